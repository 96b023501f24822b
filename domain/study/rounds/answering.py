"""A round as it is played."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from sqlmodel import col, select

from domain.core.errors import Conflict
from domain.core.i18n import translate
from domain.core.tables import now
from domain.core.text import required_text
from domain.core.work import UnitOfWork
from domain.items import kinds
from domain.profiles import own
from domain.profiles.entities import Tone
from domain.study import aids, mastery
from domain.study.entities import Origin, Round, Turn
from domain.study.rounds import adapting, judging

MOST_TRIES = 3
LONGEST_ANSWER = 1000
LONGEST_THOUGHT = 300  # seconds. Any longer, and the student was away.


class Sitting(NamedTuple):
    round: Round
    asked: Sequence[Turn]  # in order
    tone: Tone


async def get(work: UnitOfWork, round_id: UUID) -> Sitting:
    return await _sitting(work, await aids.get(work, Round, round_id))


async def advance(work: UnitOfWork, round_id: UUID) -> Sitting:
    """Asks the next question, or ends the round. While a question is open, it changes nothing."""
    round_, asked, _ = sitting = await _sitting(work, await aids.get(work, Round, round_id, lock=True))
    if round_.finished_at or (asked and asked[-1].is_right is None):
        return sitting
    unasked = await work.all(select(Turn).filter_by(round_id=round_.id, position=None).order_by(col(Turn.created_at)))
    if not (asked or unasked):
        raise Conflict("This round has no questions yet.")
    if len(asked) >= round_.length or not unasked:
        round_.finished_at = now()
        return sitting
    turn = adapting.next_turn(asked, unasked)
    turn.position, turn.asked_at = len(asked), now()
    return sitting._replace(asked=[*asked, turn])


async def answer(work: UnitOfWork, turn_id: UUID, given: str | None) -> Sitting:
    """With None, the student asks to be shown."""
    turn = await work.first(select(Turn).filter_by(id=turn_id, organization_id=work.principal.workspace_id))
    if turn is None or turn.asked_at is None:
        raise aids.missing()
    round_, question, tries = await aids.get(work, Round, turn.round_id), question_of(turn), turn.tries
    is_right = False
    if given is not None and turn.is_right is None:
        words = required_text(given, field="answer", limit=LONGEST_ANSWER)
        is_right = await judging.is_right(await aids.author_for(work, round_.corpus_id), question, words)
    await work.session.refresh(turn, with_for_update=True)
    if turn.is_right is None and turn.tries == tries:  # or it is a second click
        turn.tries += given is not None
        choices = 2 if isinstance(question, kinds.TrueFalse) else len(judging.options_of(question)) or MOST_TRIES + 1
        if is_right or given is None or turn.tries >= min(MOST_TRIES, choices - 1):
            turn.is_right, turn.seconds = (
                is_right,
                min((work.asked_at - turn.asked_at).total_seconds(), LONGEST_THOUGHT),
            )
            share = 0.5 ** (turn.tries - 1) if is_right else 0
            await mastery.record(
                work, round_.corpus_id, turn.citation_id, Origin.ROUND, share, tries=turn.tries, seconds=turn.seconds
            )
    return await _sitting(work, round_)


def question_of(turn: Turn) -> kinds.Question:
    return kinds.QUESTION.validate_python(turn.question)


def feedback(turn: Turn, tone: Tone, language: str) -> str | None:
    """Of the three, for a neutral, a friendly and a brief tone."""
    if turn.is_right:
        said = (
            translate("That's right.", language),
            translate("Yes, you've got it.", language),
            translate("Right.", language),
        )
    elif turn.is_right is False:
        said = (
            translate("Here is the answer, and where it comes from.", language),
            translate("No worries. Here is the answer, and it will come round again.", language),
            translate("The answer:", language),
        )
    elif turn.tries:
        said = (
            translate("Not quite. Try again, or look at the source.", language),
            translate("Not quite, and that's fine. Have another go, or peek at the source.", language),
            translate("Not quite.", language),
        )
    else:
        return None
    return said[list(Tone).index(tone)]


async def _sitting(work: UnitOfWork, round_: Round) -> Sitting:
    asked = select(Turn).where(Turn.round_id == round_.id, col(Turn.position).is_not(None)).order_by(col(Turn.position))
    return Sitting(round_, await work.all(asked), (await own.get(work)).tone)
