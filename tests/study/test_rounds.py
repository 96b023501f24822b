from uuid import UUID

import pytest

from domain.ai.metering import Meter
from domain.core.principal import GUEST
from domain.generation.author import Author
from domain.identity.sign_ins import principal_of
from domain.items import kinds
from domain.study.entities import Turn
from domain.study.rounds import adapting, judging
from tests.support.courses import GUIDE
from tests.support.study import answer, made, mastery_of, next_turn


def key_of(product, turn):
    [(stored,)] = product.sql("SELECT question FROM study_turns WHERE id = %s", turn["id"])
    key = judging.answer_of(kinds.QUESTION.validate_python(stored))
    return next((each["id"] for each in turn["options"] if each["text"] == key), key)


async def test_a_round_asks_one_thing_at_a_time_and_keeps_its_answer_back(product, learner):
    round_id, seen = await made(learner, "startStudyRound", length=6), []
    while turn := await next_turn(learner, round_id):
        assert (turn["answer"], turn["isRight"]) == (None, None)
        assert await next_turn(learner, round_id) == turn
        seen.append(await answer(learner, turn, key_of(product, turn)))
    assert len({each["prompt"] for each in seen}) == 6
    assert all(each["isRight"] and each["citation"]["quote"] in GUIDE for each in seen)
    assert len({each["topic"] for each in seen}) > 1 < len({each["kind"] for each in seen})
    known = [each for each in (await mastery_of(learner)).values() if each["origins"]]
    assert (sum(each["answerCount"] for each in known), {each["accuracy"] for each in known}) == (6, {1})


async def test_a_wrong_answer_may_be_tried_again_and_the_retry_is_recorded(product, learner):
    round_id = await made(learner, "startStudyRound", length=12)
    while (turn := await next_turn(learner, round_id))["kind"] == "TRUE_FALSE":
        await answer(learner, turn, key_of(product, turn))
    missed = await answer(learner, turn, "seaweed")
    assert (missed["isRight"], missed["answer"], missed["tries"]) == (None, None, 1)
    assert "Try again" in missed["feedback"]
    settled = await answer(learner, turn, key_of(product, turn))
    assert settled["isRight"]
    assert await answer(learner, turn, "seaweed") == settled
    topic = (await mastery_of(learner))[turn["topic"]]
    assert (topic["retries"], topic["seconds"] > 0) == (1, True)


async def test_an_exam_driven_student_begins_with_what_went_worst(learner):
    key = (await mastery_of(learner))["Storms"]["key"]
    turn = await next_turn(learner, await made(learner, "startStudyRound", topicKey=key))
    assert (await answer(learner, turn, None))["isRight"] is False
    await learner.mutate("updateProfile", "style", style="EXAM_DRIVEN")
    assert (await next_turn(learner, await made(learner, "startStudyRound", length=3)))["topic"] == "Storms"


def test_success_leads_on_and_up_and_a_struggle_stays_and_eases():
    def turn(rank, difficulty, **more):
        return Turn(rank=rank, knowledge=0, question={"difficulty": difficulty}, **more)

    def after(*asked):
        chosen = adapting.next_turn(asked, [turn(r, d) for r in (0, 1) for d in ("EASY", "MEDIUM", "HARD")])
        return chosen.rank, chosen.question["difficulty"]

    right, wrong = turn(0, "EASY", is_right=True, tries=1), turn(1, "HARD", is_right=False, tries=3)
    assert [after(), after(right), after(right, right)] == [(0, "EASY"), (1, "MEDIUM"), (1, "HARD")]
    assert after(right, right, wrong) == (1, "EASY")


@pytest.mark.parametrize(
    ("sentence", "key", "right", "wrong"),
    [
        ("Visiting boats tie up at the _____.", "eastern pontoon", "the easten pontoon", "western pontoon"),
        ("Spills are reported to the duty officer _____.", "at once", "immediately", "next week"),
        ("The _____ needs the whole channel to turn.", "ferry", "The ferry needs it", "not the ferry"),
        ("Water puts out a _____ fire.", "Class A", "class a", "Class B"),
        ("Перед штормом шкипер убирает _____.", "паруса", "парус", "якорь"),
    ],
)
async def test_a_short_answer_is_judged_by_its_meaning(product, author, sentence, key, right, wrong):
    content = {"kind": "SHORT_ANSWER", "prompt": sentence, "options": [{"text": key, "credit": 1}]}
    async with product.runtime.work(GUEST) as work:
        await work.act_as(await principal_of(work, UUID((await author.query("{ viewer { id } }"))["id"])))
        judge = Author(Meter(work, UUID(author.organization), "study"), [])
        question = kinds.QUESTION.validate_python(content)
        assert [await judging.is_right(judge, question, each) for each in (right, wrong)] == [True, False]
