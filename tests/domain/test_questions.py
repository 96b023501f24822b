import pytest

from tests.support.documents import FEE, FEE_QUOTE, NOTES
from tests.support.product import nodes, refusal

EXAM, EXAM_ANSWER = "When is the final exam?", "On 14 June, in the boathouse."


async def listed(who, name, selection, arguments=""):
    document = f"query($id: ID!) {{ {name}(corpusId: $id {arguments}) {{ edges {{ node {{ {selection} }} }} }} }}"
    return nodes(await who.query(document, id=who.course))


async def test_an_escalation_is_answered_pinned_and_served_to_the_next_student(product, author, student):
    await author.ingest("notes.md", NOTES)
    other, declined = await product.student_of(author), await student.ask(EXAM)
    for _ in range(2):
        await student.mutate("escalateMessage", messageId=declined["id"], note="I am away in May.")
    [waiting] = await listed(author, "escalations", "id question note student { email }", "isOpen: true")
    assert (waiting["question"], waiting["note"], waiting["student"]) == (
        EXAM,
        "I am away in May.",
        {"email": student.email},
    )
    assert await author.get("course", author.course, "openEscalationCount") == {"openEscalationCount": 1}
    assert await listed(other, "escalations", "id") == []
    for who, code in ((student, "FORBIDDEN"), (other, "NOT_FOUND")):
        assert (await refusal(who.mutate("answerEscalation", escalationId=waiting["id"], answer="No"))).code == code
        assert (await refusal(who.act_on("dismissEscalation", waiting["id"]))).code == code

    await author.mutate("answerEscalation", escalationId=waiting["id"], answer=EXAM_ANSWER, pinAs=EXAM)
    seen = await student.get("message", declined["id"], "escalation { status answer }")
    assert seen["escalation"] == {"status": "ANSWERED", "answer": EXAM_ANSWER}
    assert await listed(other, "faq", "question answer") == [{"question": EXAM, "answer": EXAM_ANSWER}]
    served = await other.ask(EXAM)  # though its refusal is in the cache
    assert (served["grounding"], served["text"]) == ("PINNED", EXAM_ANSWER)
    again = await other.read(await other.act_on("regenerateMessage", served["id"], "id run { id }"))
    assert again["grounding"] == "NOT_COVERED"


@pytest.fixture(scope="module")
async def with_faq(product):
    author = await product.author()
    for question in (
        EXAM,
        "Can I use a calculator in the exam?",
        "How do I submit homework 2?",
        "How do I convert metres to feet?",
    ):
        await author.mutate("pinAnswer", corpusId=author.course, question=question, answer=f"About: {question}")
    return author


@pytest.mark.parametrize(
    ("question", "pinned"),
    [
        ("when is the FINAL exam", EXAM),
        ("What date is the final exam?", EXAM),
        ("When does the final exam take place?", EXAM),
        ("Когда будет итоговый экзамен?", EXAM),
        ("Am I allowed to use a calculator during the exam?", "Can I use a calculator in the exam?"),
        ("How can I hand in homework 2?", "How do I submit homework 2?"),
        ("When is the midterm exam?", None),
        ("Where is the final exam?", None),
        ("How long is the final exam?", None),
        ("When is the final exam resit?", None),
        ("Can I use a dictionary in the exam?", None),
        ("Why can't I use a calculator in the exam?", None),
        ("How do I submit homework 3?", None),
        ("How do I convert feet to metres?", None),
    ],
)
async def test_a_pinned_answer_serves_paraphrases_but_not_look_alikes(with_faq, question, pinned):
    reply = await with_faq.ask(question)
    assert (reply["text"] if reply["grounding"] == "PINNED" else None) == (pinned and f"About: {pinned}")


async def test_a_changed_or_unpinned_answer_is_no_longer_served(author, student):
    entry = await author.mutate("pinAnswer", corpusId=author.course, question=EXAM, answer="In May.")
    assert await author.mutate("pinAnswer", corpusId=author.course, question=EXAM.upper(), answer=EXAM_ANSWER) == entry
    assert (await student.ask("What date is the final exam?"))["text"] == EXAM_ANSWER
    assert (await refusal(student.act_on("deleteFaqEntry", entry["id"]))).code == "FORBIDDEN"
    await author.mutate("updateFaqEntry", faqEntryId=entry["id"], question="Where is the library?")
    assert (await student.ask("What date is the final exam?"))["grounding"] == "NOT_COVERED"
    assert (await student.ask("Where can I find the library?"))["grounding"] == "PINNED"
    await author.act_on("deleteFaqEntry", entry["id"])
    assert (await student.ask("Where is the library?"))["grounding"] == "NOT_COVERED"


async def test_the_log_and_its_topics_show_what_the_materials_miss(author, student):
    await author.ingest("notes.md", NOTES)
    answered = await student.ask(FEE)
    await student.ask("Thanks!", answered)
    await student.mutate("rateMessage", messageId=answered["id"], rating="UNHELPFUL", comment="Per boat?")
    for question in (
        EXAM,
        "Where is the final exam held?",
        "How long does the exam last?",
        "Who painted the Sistine Chapel?",
    ):
        await student.ask(question)
    assert await listed(author, "questionLog", "question answer ratingComment", "only: UNHELPFUL") == [
        {"question": FEE, "answer": FEE_QUOTE, "ratingComment": "Per boat?"}
    ]
    assert len(await listed(author, "questionLog", "id", "only: NOT_COVERED")) == 4
    topics = await author.query(
        "query($id: ID!) { questionTopics(corpusId: $id) { label count notCoveredCount unhelpfulCount } }",
        id=author.course,
    )
    assert [tuple(topic.values())[1:] for topic in topics] == [(3, 3, 0), (1, 1, 0), (1, 0, 1)]
    assert "exam" in topics[0]["label"]
    rated = await student.ask(EXAM)
    await student.mutate("rateMessage", messageId=rated["id"], rating="UNHELPFUL")
    assert (await student.read(await student.act_on("regenerateMessage", rated["id"], "id rating run { id }")))[
        "rating"
    ] is None
    assert await listed(author, "questionLog", "isRatingOutdated", "only: UNHELPFUL") == [
        {"isRatingOutdated": each} for each in (True, False)
    ]
    await student.act_on("deleteConversation", answered["conversation"])
    assert len(await listed(author, "questionLog", "id")) == 5


async def test_an_escalation_carries_nothing_from_earlier_turns(author, student):
    reply = await student.ask("Who decides it?", await student.ask("Will I be expelled for cheating?"))
    assert "cheating" in reply["understoodAs"]
    await student.mutate("escalateMessage", messageId=reply["id"])
    assert await listed(author, "escalations", "question") == [{"question": "Who decides it?"}]
