"""Making quizzes through the API, and sitting them."""

from tests.support.pictures import card, encoded

SOLUTION = """solution { points key parts feedback explanation citations { quote } criteria { text share evidence }
    suggestion { points confidence flags } }"""
ITEM = f"questionId view maxPoints response answerNumber fileName dispute comment isOverridden {SOLUTION}"
ATTEMPT = f"""id number deadline secondsLeft finishedAt lockdown points maxPoints percent waitingCount
    items {{ {ITEM} }}"""
GRADES = "enrolmentId total grades { blockId percent attemptCount isWaiting isOverridden isMissed isPassed }"

TIDES = {
    "kind": "ESSAY",
    "prompt": "What causes the tides?",
    "points": 4,
    "rubric": {
        "modelAnswer": "The gravity of the Moon pulls on the oceans.",
        "criteria": [{"id": "moon", "text": "The gravity of the Moon pulls on the oceans."}],
        "isApproved": True,
    },
}


def choice(prompt="Which colour marks the port side?", right="Red", wrong=("Green", "Yellow"), **more):
    options = [{"id": f"o{at}", "text": text, "credit": int(not at)} for at, text in enumerate((right, *wrong))]
    return {"kind": "SINGLE_CHOICE", "prompt": prompt, "options": options, **more}


def number(value, **more):
    return {"kind": "NUMERIC", "prompt": f"What is half of {2 * value}?", "ranges": [{"value": value}], **more}


async def one_of_each_kind(author):
    upload = await author.upload("chart.png", encoded(card("West                                              East")))
    attached = await author.mutate("addAttachment", courseId=author.course, fileId=upload, use="IMAGE")
    picture = {"attachmentId": attached["id"], "alt": "A chart of the harbour"}

    def parts(*texts):
        return [{"id": text.lower(), "text": text} for text in texts]

    lights = [each | {"credit": int(each["text"] != "Pink")} for each in parts("Masthead", "Stern", "Pink")]
    blanks = [
        {"id": "side", "options": [{"text": "starboard", "credit": 1}]},
        {"id": "end", "isMenu": True, "options": [{"id": "bow", "text": "bow", "credit": 1}, {"text": "keel"}]},
    ]
    flags = [{"text": "Diver down", "targetId": "alfa"}, {"text": "Man overboard", "targetId": "oscar"}]
    places = [{"x": 0.2, "y": 0.5, "targetId": "west"}, {"x": 0.8, "y": 0.5, "targetId": "east"}]
    spot = {"x": 0.6, "y": 0.4, "width": 0.3, "height": 0.2, "credit": 1}
    return [
        choice(),
        {"kind": "MULTIPLE_CHOICE", "prompt": "Which lights does a motor boat show?", "options": lights},
        {"kind": "TRUE_FALSE", "prompt": "A knot is a unit of length.", "isTrue": False},
        {"kind": "ORDERING", "prompt": "Put the steps of mooring in order.", "steps": parts("Slow", "Throw", "Tie")},
        {"kind": "MATCHING", "prompt": "Match the flags.", "slots": flags, "targets": parts("Alfa", "Oscar", "Zulu")},
        {"kind": "FILL_BLANK", "prompt": "Right is [[1]], and the front is the [[2]].", "blanks": blanks},
        {"kind": "NUMERIC", "prompt": r"What is \(\frac{3}{2}\)?", "ranges": [{"value": 1.5}], "unit": "m"},
        {"kind": "SHORT_ANSWER", "prompt": "Name the loop knot.", "options": [{"text": "Bow line", "credit": 1}]},
        TIDES | {"points": 1, "takesFile": True},
        {"kind": "HOTSPOT", "prompt": "Mark the eastern basin.", "picture": picture, "spots": [spot]},
        {
            "kind": "DRAG_LABEL",
            "prompt": "Label the basins.",
            "picture": picture,
            "slots": places,
            "targets": parts("West", "East"),
        },
    ]


async def add_question(author, content):
    return await author.mutate("createQuestion", "id revision content", courseId=author.course, content=content)


async def add_block(author, kind, document, lesson=None):
    """In a lesson of its own, unless one is given. Returns its ids."""
    if lesson is None:
        module = await author.mutate("addModule", courseId=author.course, title="Tests")
        lesson = (await author.mutate("addLesson", moduleId=module["id"], title=document["title"]))["id"]
    block = await author.mutate("addBlock", lessonId=lesson, kind=kind, document=document)
    return {"block": block["id"], "lesson": lesson}


async def add_quiz(author, *contents, lesson=None, **rules):
    questions = [await add_question(author, each) for each in contents]
    document = {"title": "Seamanship test", "entries": [{"questionId": each["id"]} for each in questions], **rules}
    return await add_block(author, "QUIZ", document, lesson) | {"questions": questions}


async def change_quiz(author, quiz, **rules):
    block = await author.get("block", quiz["block"], "revision document")
    await author.mutate(
        "updateBlock", blockId=quiz["block"], revision=block["revision"], document=block["document"] | rules
    )


async def start(student, quiz):
    return await student.mutate("startAttempt", ATTEMPT, courseId=student.course, blockId=quiz["block"])


def option(view, text):
    return next(each["id"] for each in view["options"] if each["text"] == text)


def response_to(item, answer):
    """A text names an option, or is typed."""
    if not isinstance(answer, str):
        return answer
    return {"optionIds": [option(item["view"], answer)]} if "options" in item["view"] else {"text": answer}


async def save(student, attempt, at, answer, **more):
    item = attempt["items"][at]
    given = {"attemptId": attempt["id"], "questionId": item["questionId"], "response": response_to(item, answer)}
    return (await student.mutate("saveAnswer", "number", **given, **more))["number"]


async def submit(student, attempt):
    return await student.mutate("submitAttempt", ATTEMPT, attemptId=attempt["id"])


async def sit(student, quiz, *answers):
    attempt = await start(student, quiz)
    for at, answer in enumerate(answers):
        await save(student, attempt, at, answer)
    return await submit(student, attempt)


async def reread(person, attempt):
    return await person.get("attempt", attempt["id"], ATTEMPT)


async def grades_of(student):
    return await student.query(f"query($id: ID!) {{ grades(courseId: $id) {{ {GRADES} }} }}", id=student.course)


async def do_runs(product, kind):
    for (run_id,) in product.sql("SELECT id FROM runs WHERE kind = %s AND status = 'QUEUED'", kind):
        await product.do(str(run_id))


def run_clock_out(product, attempt, seconds_ago=60):
    moved = "UPDATE attempt_tallies SET deadline = now() - %s * interval '1 second' WHERE attempt_id = %s"
    product.sql(moved, seconds_ago, attempt["id"])
