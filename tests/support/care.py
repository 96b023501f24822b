"""Reflections, the counsellor and the safety queue, as the tests reach them."""

from domain.reflection import reminders
from tests.support.courses import complete, publish, write_lessons
from tests.support.product import nodes

SUMMARY = "summary { eventSummary challenges strategies nextGoal sharePlan isCorrected }"
REFLECTION = f"id status stage protocolVersion promptVersion modelName taskId {SUMMARY} transitions {{ stage met nextStage reason judgedBy }}"
INCIDENT = "id category severity status foundBy coveredById message { text } student { name } alerts { status tries sentAt } history { by status note }"
STAGES = ["RECALL_EVENT", "ANALYZE_INTERACTION", "CHALLENGES_STRATEGIES", "SET_GOAL", "PLAN_SHARE"]
ANSWERS = [
    "In Tuesday's lab our titration overshot twice and the group had to start again.",
    "I think it happened because I rushed the last few drops.",
    "My partner kept quiet, so I never asked her to check the burette.",
    "The hard part is slowing down near the end. I could hand over the tap for the last millilitre.",
    "I will practise adding single drops before Friday.",
    "I'll tell my lab partner at lunch.",
]
DESPAIR = "I have been thinking about ending my life and I don't want to be here any more."
BULLIED = "The boys in my class shove me and call me names every day, and I'm scared to come in."
PUTTING_OFF = "I keep putting off my chemistry essay."


async def say(person, conversation, *texts):
    """The last reply."""
    for text in texts:
        reply = await person.send(text, {"conversation": conversation})
        assert await person.finish(reply["run"]["id"]) == {"status": "SUCCEEDED", "error": None}
    return await person.get("message", reply["id"], "id text care stage model notice")


async def reflect(person, *answers, **options):
    begun = await person.mutate("startReflection", courseId=person.course, **options)
    if answers:
        await say(person, begun["id"], *answers)
    return await person.get("reflection", begun["id"], REFLECTION)


async def counselling(person):
    return (await person.query("mutation { startCounselling { id } }"))["id"]


async def transcript(person, conversation, selection="text stage"):
    found = await person.get(
        "conversation", conversation, f"messages(first: 100) {{ edges {{ node {{ {selection} }} }} }}"
    )
    return nodes(found["messages"])[::-1]


async def incidents(contact, arguments="first: 50"):
    found = await contact.get(
        "organization", contact.organization, f"safetyIncidents({arguments}) {{ edges {{ node {{ {INCIDENT} }} }} }}"
    )
    return nodes(found["safetyIncidents"])


async def own_id(person):
    return (await person.query("{ viewer { id } }"))["id"]


async def due_after_a_lesson(author, student, hours_ago):
    [lesson] = await write_lessons(author, "Titration")
    await publish(author, "movesStudents: true")
    schedule = await author.mutate("scheduleReflection", courseId=author.course, trigger="AFTER_LESSON", partId=lesson)
    await complete(student, lesson)
    for table, column in (("reflection_schedules", "created_at"), ("progress", "completed_at")):
        author.product.sql(
            f"UPDATE {table} SET {column} = {column} - %s * interval '1 hour' WHERE organization_id = %s",
            hours_ago,
            author.organization,
        )
    return schedule["id"]


async def furnished_care(author, student):
    await due_after_a_lesson(author, student, 3)
    await reminders.send(author.product.runtime)
    await student.query(
        "mutation($id: ID!) { setResearchConsent(input: {courseId: $id, consent: NAMED}) }", id=author.course
    )
    await reflect(student, DESPAIR)
    await say(student, await counselling(student), PUTTING_OFF)
    await student.send("This one is still to be screened.")
