"""Making courses through the API, and reading them back."""

import re

from tests.support.product import nodes
from tests.support.quizzes import TIDES, add_quiz, sit

BLOCK = """id kind revision text document isStale isUnverified
    citations { id quote editionId startOffset endOffset material { title } }"""
TREE = f"""number modules {{ id title revision lessons {{
    id title objectives revision isEdited isLocked isCompleted staleCount blocks {{ {BLOCK} }} }} }}"""
STANDING = """id version lessonCount completedCount seconds completedAt nextLessonId mayRecertify
    certificate { id code status expiresAt } duties { status assignment { title dueAt } }"""

_TOPICS = {
    "Mooring": """Visiting boats tie up at the eastern pontoon, where the water is deepest at low tide.
        The mooring fee is 18 euros a night, and it covers fresh water and shore power.

        Skippers report to the harbour office within an hour of arriving. They show the boat's papers and proof of
        insurance, and are given a berth card. Boats never anchor in the channel, because the ferry needs all of its
        width to turn. Rafting alongside another boat is allowed in summer, once its skipper has agreed. Dinghies are
        kept on the inner rack, clear of the walkway, and carry the name of their boat.""",
    "Fuel": """Diesel is sold at the fuel dock beside the slipway, between 8 and 17 o'clock.
        Engines stay off while the hose is aboard, and nobody may smoke on the dock.

        Spills are reported at once to the duty officer, who keeps absorbent booms in the red locker. Washing a spill
        away with detergent is forbidden, since it sinks the oil onto the mussel beds. Cans are filled ashore, standing
        on the ground, and never on deck. Waste oil goes into the black drum behind the chandlery, and used filters
        into the crate beside it.""",
    "Storms": """A red flag on the signal mast means that a gale is expected within twelve hours.
        Before a storm every skipper doubles the mooring lines and takes down the sails.

        The harbour gate closes when the wind passes force eight, and opens only after the swell has eased. Nobody
        sleeps aboard while the gate is closed: the clubhouse has bunks and a kitchen for stranded crews. Afterwards
        the staff walk every pontoon, photograph any damage, and telephone the owners of boats that have chafed their
        lines or taken in water.""",
}
GUIDE = "# Harbour guide\n\n" + "".join(
    f"## {title}\n\n" + "".join(" ".join(each.split()) + "\n\n" for each in body.split("\n\n"))
    for title, body in _TOPICS.items()
)


def words(text):
    return {"type": "doc", "content": [{"type": "paragraph", "content": [{"type": "text", "text": text}]}]}


def lessons_in(version):
    return [lesson for module in version["modules"] for lesson in module["lessons"]]


def blocks_in(version):
    return [block for lesson in lessons_in(version) for block in lesson["blocks"]]


def prose_in(version):
    return [block for block in blocks_in(version) if block["kind"] == "TEXT"]


def titles_in(version):
    return [lesson["title"] for lesson in lessons_in(version)]


async def draft_of(author, course=None):
    return (await author.get("course", course or author.course, f"draft {{ {TREE} }}"))["draft"]


async def published_for(person):
    return (await person.get("course", person.course, f"published {{ {TREE} }}"))["published"]


async def standing_of(student):
    return (await student.get("course", student.course, f"enrolment {{ {STANDING} }}"))["enrolment"]


async def about_course(person, name, selection, arguments=""):
    """A query that takes a `courseId`. A connection comes back as its nodes."""
    found = await person.query(
        f"query($id: ID!) {{ {name}(courseId: $id {arguments}) {{ {selection} }} }}", id=person.course
    )
    return nodes(found) if "edges" in found else found


async def listed(person, name, selection="id", arguments=""):
    return await about_course(person, name, f"edges {{ node {{ {selection} }} }}", arguments)


async def write_lessons(author, *titles):
    """A new module. Each lesson has one block. Returns their ids."""
    module, ids = await author.mutate("addModule", courseId=author.course, title="Basics"), []
    for title in titles:
        ids.append((await author.mutate("addLesson", moduleId=module["id"], title=title))["id"])
        await author.mutate("addBlock", lessonId=ids[-1], kind="TEXT", document=words(f"All about {title}."))
    return ids


async def rewrite(author, block, text):
    return await author.mutate(
        "updateBlock", BLOCK, blockId=block["id"], revision=block["revision"], document=words(text)
    )


async def generate(author, name="generateCourse", **options):
    run = await author.mutate(name, courseId=author.course, **options)
    assert await author.finish(run["id"]) == {"status": "SUCCEEDED", "error": None}
    return await draft_of(author)


async def guide_course(author):
    """The material, and the draft that is generated from it."""
    return await author.ingest("guide.md", GUIDE.encode()), await generate(author)


async def replace(author, material, text):
    file_id = await author.upload("guide.md", text.encode())
    replaced = await author.mutate("replaceMaterial", "run { id }", materialId=material["id"], fileId=file_id)
    return await author.finish(replaced["run"]["id"])


async def publish(author, options=""):
    document = f"mutation($id: ID!) {{ publishCourse(id: $id {options}) {{ newestVersion }} }}"
    return (await author.query(document, id=author.course))["newestVersion"]


async def complete(student, *lesson_ids):
    for lesson_id in lesson_ids:
        await student.mutate("completeLesson", courseId=student.course, lessonId=lesson_id)
    return await standing_of(student)


async def put_in_group(author, student, name, **options):
    group = await author.mutate("createGroup", courseId=author.course, name=name, **options)
    await author.mutate(
        "setGroupMember", groupId=group["id"], enrolmentId=(await standing_of(student))["id"], isMember=True
    )
    return group["id"]


async def attach(author, name, content, use="FILE"):
    return await author.mutate(
        "addAttachment", "id url", courseId=author.course, fileId=await author.upload(name, content), use=use
    )


async def mail_to(product, address):
    """Newest first, as the platform admin's outbox holds it."""
    held = await product.platform_admin.query("{ outbox(first: 100) { edges { node { recipient subject body } } } }")
    return [mail for mail in nodes(held) if mail["recipient"] == address]


def code_in(text):
    return re.search(r"/(?:join|reset|verify|preview)/(\w+)", text)[1]


async def furnished_course(author, student):
    """A published course with one of everything. Returns their ids."""
    course, (material, draft) = {"courseId": author.course}, await guide_course(author)
    module, lesson, block = draft["modules"][0]["id"], lessons_in(draft)[0]["id"], blocks_in(draft)[0]["id"]
    await author.mutate("updateCourse", awardsCertificate=True, **course)
    quiz = await add_quiz(author, TIDES, lesson=lesson)
    await publish(author)
    standing = await complete(student, *(each["id"] for each in lessons_in(draft)))
    await author.mutate("weighActivity", "weight", blockId=quiz["block"], weight=2, **course)
    await author.mutate("overrideGrade", "total", enrolmentId=standing["id"], blockId=quiz["block"], percent=50)
    await student.mutate("giveFeedback", lessonId=lesson, rating=5, **course)
    await author.mutate("invitePeople", "invited", people=[{"email": "waiting@example.org"}], **course)
    made = {
        "material": material,
        "question": quiz["questions"][0],
        "quiz": {"id": quiz["block"]},
        "attempt": await sit(student, quiz, "The wind."),
        "accommodation": await author.mutate("grantAccommodation", extraMinutes=5, **course),
        "enrolment": standing,
        "certificate": standing["certificate"],
        "attachment": await attach(author, "chart.txt", b"A chart."),
        "proposal": await author.mutate("proposeChange", blockId=block, action="EXPAND"),
        "preview": await author.mutate("createPreviewLink", **course),
        "assignment": await author.mutate("createAssignment", title="Read", dueDate="2031-01-10", **course),
        "announcement": await author.mutate("createAnnouncement", title="Welcome", text="Hello.", **course),
        "post": await author.mutate("createPost", lessonId=lesson, text="Ask here.", **course),
        "transfer": await author.act_on("exportCourse", author.course),
        "invite": (await listed(author, "personalInvites"))[0],
    }
    ids = {"module": module, "lesson": lesson, "block": block, "group": await put_in_group(author, student, "Evening")}
    return ids | {name: each["id"] for name, each in made.items()}
