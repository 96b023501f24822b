"""Turns a student's finished quizzes and practicals into evidence, and their mistakes into cards.

It is done when they next look, and only for attempts whose answers they may see: a map that moved sooner would tell
them what they got right.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID, uuid5

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.attempts import access, lockdown, marking, showing
from domain.attempts.entities import Attempt, Tally
from domain.attempts.log import Record
from domain.blocks.kinds import BlockKind
from domain.citations.citing import cite
from domain.citations.entities import Citation
from domain.core.i18n import translate
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.corpora.access import readable_ids
from domain.identity import accounts
from domain.items import kinds, scoring
from domain.learning.entities import Enrolment
from domain.practicals import access as plays
from domain.practicals import coaching
from domain.practicals.coaching import Debrief
from domain.practicals.entities import Mode, Play
from domain.search import keywords
from domain.search.entities import Chunk
from domain.search.scope import scope_of
from domain.study import mastery
from domain.study.cards import faces
from domain.study.entities import Deck, Flashcard, Harvest, Origin
from domain.verifying.details import stems
from domain.verifying.statements import sentences_of

AT_A_TIME = 30
GOOD_ENOUGH = 0.75  # a share of the marks, from which an answer is no mistake
SAME_MATTER = 0.6  # of a question's words, in the sentence that is taken for its passage


class Outcome(NamedTuple):
    share: float
    citations: Sequence[Citation]
    card: tuple[str, str] | None  # its front and back


async def catch_up(work: UnitOfWork) -> None:
    principal = work.principal

    own = access.records().where(Enrolment.user_id == principal.user_id, col(Enrolment.removed_at).is_(None))
    graded = own.where(Attempt.kind == BlockKind.QUIZ, col(Tally.finished_at).is_not(None), Tally.waiting_count == 0)
    fresh = graded.where(_is_fresh(Attempt.id)).order_by(col(Tally.finished_at).desc())
    played = select(Play).where(Play.user_id == principal.user_id, Play.mode != Mode.PREVIEW, _is_fresh(Play.id))
    played = played.where(col(Play.finished_at).is_not(None), col(Play.course_id).in_(readable_ids(principal)))
    records, finished = await access.fetch(work, fresh.limit(AT_A_TIME)), await work.all(played.limit(AT_A_TIME))
    if not (records or finished) or await lockdown.exams_under_way(work):
        return
    language = (await accounts.me(work)).language
    for record in reversed(records):
        if await showing.may_see_answers(work, record) and await _claim(work, record.attempt.id):
            outcomes = await _of_quiz(work, record, language)
            await _keep(work, record.attempt.course_id, Origin.QUIZ, record.tally.finished_at, outcomes, language)
    for play in finished:
        sight = await plays.sight_of(work, play)
        if (debrief := await coaching.debrief(work, sight)) and await _claim(work, play.id):
            outcomes = list(_of_play(sight.world.document["title"], debrief, language))
            await _keep(work, play.course_id, Origin.PRACTICAL, play.finished_at, outcomes, language)


def _is_fresh(origin_id: UUID) -> sa.ColumnElement[bool]:
    return ~select(Harvest.id).where(Harvest.id == origin_id).exists()


async def _claim(work: UnitOfWork, origin_id: UUID) -> bool:
    adding = insert(Harvest).values(id=origin_id, organization_id=work.principal.workspace_id)
    return bool((await work.execute(adding.on_conflict_do_nothing().returning(col(Harvest.id)))).scalar())


async def _of_quiz(work: UnitOfWork, record: Record, language: str) -> list[Outcome]:
    items = (await showing.items_by_attempt(work, [record.attempt.id]))[record.attempt.id]
    found = []
    for item, asked in zip(items, await marking.paper_of(work, record.attempt), strict=True):
        if item.solution and item.trail.share is not None:
            citations = item.solution.citations or await _passage_for(work, record.attempt.course_id, asked.question)
            has_key = not item.solution.key.is_empty
            card = faces.of_question(asked.question, language) if has_key else None
            found.append(Outcome(item.trail.share, citations, card))
    return found


async def _passage_for(work: UnitOfWork, course_id: UUID, question: kinds.Question) -> list[Citation]:
    """Of a question that cites none: the sentence that has its answer and most of its words, if there is one."""
    answer, scope = stems(scoring.answer_words(question)), await scope_of(work, course_id)
    wanted, text = stems(question.prompt) | answer, f"{question.prompt} {scoring.answer_words(question)}"[:500]
    chunks = await work.all(select(Chunk).where(col(Chunk.id).in_(await keywords.best(work, scope, text, 3))))
    quotes = (each for chunk in chunks for each in sentences_of(chunk) if not answer or answer & stems(each.text))
    best = max(quotes, key=lambda each: len(wanted & stems(each.text)), default=None)
    is_it = best and len(wanted & stems(best.text)) >= max(SAME_MATTER * len(wanted), 2)
    return [await cite(work, best)] if best and is_it else []


def _of_play(title: str, debrief: Debrief, language: str) -> Iterator[Outcome]:
    """Steps after the first that was left undone were never reached, and say nothing."""
    before = None
    for step in (each for each in debrief.steps if each.is_done or not each.is_optional):
        asked = (
            translate("What comes after “{step}”?", language, step=before)
            if before
            else translate("What comes first?", language)
        )
        yield Outcome(float(step.is_done and not step.penalty), step.citations, (f"{title}\n{asked}", step.title))
        if not step.is_done:
            break
        before = step.title
    for each in debrief.mistakes:
        reason = each.text or " ".join(citation.quote for citation in each.citations)
        asked = translate("Why is this a mistake: “{deed}”?", language, deed=each.title)
        yield Outcome(0, each.citations, (f"{title}\n{asked}", reason) if reason else None)


async def _keep(
    work: UnitOfWork, course_id: UUID, origin: Origin, at: datetime | None, outcomes: list[Outcome], language: str
) -> None:
    own = {"organization_id": work.principal.workspace_id, "corpus_id": course_id}
    deck_id = uuid5(work.principal.workspace_id, f"mistakes {course_id}")
    for share, citations, card in outcomes:
        if citations:
            await mastery.record(work, course_id, citations[-1].id, origin, share, created_at=at or now())
        if card and share < GOOD_ENOUGH:
            deck = {"id": deck_id, "title": translate("From my mistakes", language), "is_for_mistakes": True}
            await work.execute(
                insert(Deck).values(Deck.model_validate(own | deck).model_dump()).on_conflict_do_nothing()
            )
            sides = {"front": card[0][: faces.LONGEST], "back": card[1][: faces.LONGEST], "due_at": now()}
            place = {"id": uuid5(deck_id, card[0]), "deck_id": deck_id, "citation_ids": [each.id for each in citations]}
            adding = insert(Flashcard).values(Flashcard.model_validate(own | sides | place).model_dump())
            await work.execute(adding.on_conflict_do_update(index_elements=["id"], set_={"due_at": now()}))
