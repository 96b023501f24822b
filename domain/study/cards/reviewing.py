"""Which cards wait, and when each comes back."""

from datetime import timedelta
from enum import StrEnum
from typing import Any, NamedTuple, cast
from uuid import UUID

import fsrs
import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.paging import check_page_size
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.profiles import own, styles
from domain.study import aids, mastery
from domain.study.cards import decks
from domain.study.entities import Flashcard, Origin

MOST_COUNTED = 500  # so that the work doesn't grow with a backlog
LONGEST_LOOK = 300  # seconds
LEARN_AHEAD = timedelta(minutes=5)  # a card that was just missed comes back before the sitting ends


class Recall(StrEnum):
    AGAIN = "AGAIN"
    HARD = "HARD"
    GOOD = "GOOD"
    EASY = "EASY"


SHARES = {Recall.AGAIN: 0.0, Recall.HARD: 0.6, Recall.GOOD: 1.0, Recall.EASY: 1.0}


class Waiting(NamedTuple):
    due: int
    new: int  # as many as the day still has room for


class Queue:
    def __init__(self, work: UnitOfWork, corpus_id: UUID | None = None, deck_id: UUID | None = None) -> None:
        narrowed = {name: each for name, each in (("corpus_id", corpus_id), ("deck_id", deck_id)) if each}
        self._work, self._is_one_deck = work, deck_id is not None
        self._own = select(Flashcard).where(aids.is_own(Flashcard, work.principal)).filter_by(**narrowed)
        self._new = self._own.where(col(Flashcard.due_at).is_(None))

    async def waiting(self) -> Waiting:
        due = await self._count(self._due_by(timedelta()), MOST_COUNTED)
        return Waiting(due, await self._count(self._new, await self._room()))

    async def next(self, first: int) -> list[Flashcard]:
        """Those that are due, then new ones, then those that are due in a few minutes."""
        check_page_size(first)
        found = [*await self._work.all(self._due_by(timedelta()).limit(first))]
        new = self._new.order_by(col(Flashcard.due_at), col(Flashcard.created_at))
        found += await self._work.all(new.limit(min(first - len(found), await self._room())))
        return found or [*await self._work.all(self._due_by(LEARN_AHEAD).limit(first))]

    def _due_by(self, ahead: timedelta) -> SelectOfScalar[Flashcard]:
        return self._own.where(col(Flashcard.due_at) <= now() + ahead).order_by(col(Flashcard.due_at))

    async def _room(self) -> int:
        """Someone who opens one deck wants all of it."""
        if self._is_one_deck:
            return MOST_COUNTED
        profile = await own.get(self._work)
        most = styles.defaults_of(profile).new_cards_a_day
        begun = select(Flashcard).filter_by(organization_id=profile.organization_id)
        return most - await self._count(begun.where(col(Flashcard.begun_at) >= own.day_began(profile)), most)

    async def _count(self, cards: SelectOfScalar[Flashcard], most: int) -> int:
        some = cards.with_only_columns(col(Flashcard.id)).limit(most).subquery()
        return int((await self._work.execute(sa.select(sa.func.count()).select_from(some))).scalar_one())


async def review(work: UnitOfWork, card_id: UUID, recall: Recall, seconds: float | None) -> Flashcard:
    card, at = await decks.card_to_change(work, card_id), now()
    scheduler = fsrs.Scheduler(desired_retention=styles.defaults_of(await own.get(work)).retention)
    before = fsrs.Card.from_dict(cast(Any, card.memory)) if card.memory else fsrs.Card(card_id=0, due=at)
    after, _ = scheduler.review_card(before, fsrs.Rating[recall.title()], at)
    is_just_seen = before.last_review is not None and at - before.last_review < timedelta(hours=1)
    card.memory, card.due_at, card.begun_at = dict(after.to_dict()), after.due, card.begun_at or at
    if card.citation_ids and not is_just_seen:  # or going through a deck again would pass for mastery
        spent = min(max(seconds or 0, 0), LONGEST_LOOK)
        await mastery.record(work, card.corpus_id, card.citation_ids[-1], Origin.CARD, SHARES[recall], seconds=spent)
    return card
