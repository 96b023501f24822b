from datetime import timedelta
from pathlib import Path

import domain.demo
from domain.core.tables import now
from domain.study.entities import Evidence, Origin
from domain.study.mastery import FAMILIAR, MASTERED, knowledge_from
from tests.support.courses import GUIDE, publish, replace
from tests.support.product import refusal
from tests.support.quizzes import add_quiz, choice, sit, start
from tests.support.scenes import add_scene, begin, do, fire
from tests.support.study import CARD, in_corpus, made, mastery_of, new_cards, rate

FLAG = choice("What does a flag on the signal mast mean?", "A gale is expected", ("Lunch", "A regatta"))


async def test_a_quiz_mistake_becomes_a_card_only_once_answers_may_be_shown(author, student):
    await author.ingest("guide.md", GUIDE.encode())
    quiz = await add_quiz(author, FLAG, maxAttempts=2, reveal="AFTER_LAST_ATTEMPT")
    await publish(author)
    await sit(student, quiz, "Lunch")
    assert await in_corpus(student, "dueFlashcards", CARD) == []
    assert {each["level"] for each in (await mastery_of(student)).values()} == {"NEW"}
    await sit(student, quiz, "A regatta")
    [card] = await in_corpus(student, "dueFlashcards", CARD)
    assert card["back"] == "A gale is expected"
    assert card["citations"][0]["quote"].startswith("A red flag on the signal mast")
    storms = (await mastery_of(student))["Storms"]
    assert (storms["level"], storms["origins"], storms["answerCount"]) == ("LEARNING", ["QUIZ"], 2)


async def test_a_mistake_in_a_practical_becomes_a_card_on_its_passage(author, student):
    for path in (Path(domain.demo.__file__).parent / "materials").glob("*.md"):
        await author.ingest(path.name, path.read_bytes())
    play = await do(student, await begin(student, await add_scene(author, fire())), "walk bag", "pick bag")
    await student.act_on("finishSceneAttempt", play["id"])
    quotes = [cited["quote"] for each in await in_corpus(student, "dueFlashcards", CARD) for cited in each["citations"]]
    assert "Do not stop to collect belongings." in quotes
    assert ["PRACTICAL"] in [each["origins"] for each in (await mastery_of(student)).values()]


async def test_nothing_is_made_during_a_locked_exam(author, student):
    await author.ingest("guide.md", GUIDE.encode())
    quiz = await add_quiz(author, FLAG, isGraded=True, lockdown="CLARIFY")
    await publish(author)
    await start(student, quiz)
    assert "Seamanship test" in (await refusal(made(student, "generateFlashcards"))).message


async def test_cards_count_once_a_sitting_and_follow_a_new_edition(learner):
    [card] = await new_cards(learner, 1)
    for _ in range(3):
        await rate(learner, card, "GOOD")
    before = await mastery_of(learner)
    assert [each["answerCount"] for each in before.values() if each["origins"] == ["CARD"]] == [1]
    await replace(learner, {"id": learner.material}, GUIDE.replace("## Mooring\n\n", "## Mooring\n\nWelcome to us. "))
    assert await mastery_of(learner) == before


def test_knowledge_needs_repeating_leans_on_the_latest_and_fades():
    def known(*shares, days=0):
        evidence = [Evidence(origin=Origin.QUIZ, share=each, created_at=now()) for each in shares]
        return knowledge_from(evidence, now() + timedelta(days))

    assert FAMILIAR < known(1) < MASTERED < known(1, 1)
    assert known(1, 0) > known(0, 1)
    assert known(1, 1, days=200) < FAMILIAR
