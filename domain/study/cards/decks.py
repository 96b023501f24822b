"""A student's hand on their decks and cards."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.paging import Page, Slice, paginate
from domain.core.tables import among
from domain.core.text import required_line, required_text
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_read
from domain.study import aids
from domain.study.cards.faces import LONGEST
from domain.study.entities import Deck, Flashcard


async def create(work: UnitOfWork, corpus_id: UUID, title: str) -> Deck:
    await corpus_to_read(work, corpus_id)
    title = required_line(title, field="title")
    return await work.add(Deck(organization_id=work.principal.workspace_id, corpus_id=corpus_id, title=title))


async def rename(work: UnitOfWork, deck_id: UUID, title: str) -> Deck:
    deck = await aids.get(work, Deck, deck_id)
    deck.title = required_line(title, field="title")
    return deck


async def cards_of(work: UnitOfWork, deck_id: UUID, wanted: Slice) -> Page[Flashcard]:
    await aids.get(work, Deck, deck_id)
    return await paginate(work, select(Flashcard).filter_by(deck_id=deck_id), wanted)


async def counts(work: UnitOfWork, deck_ids: Sequence[UUID]) -> dict[UUID, int]:
    deck = col(Flashcard.deck_id)
    rows = await work.execute(sa.select(deck, sa.func.count()).where(among(deck, deck_ids)).group_by(deck))
    return {row[0]: row[1] for row in rows}


async def card_to_change(work: UnitOfWork, card_id: UUID) -> Flashcard:
    own = select(Flashcard).where(Flashcard.id == card_id, aids.is_own(Flashcard, work.principal))
    if card := await work.first(own.with_for_update(key_share=True)):
        return card
    raise aids.missing()


async def add_card(work: UnitOfWork, deck_id: UUID, front: str, back: str) -> Flashcard:
    place = (await aids.get(work, Deck, deck_id)).model_dump(include={"organization_id", "corpus_id"})
    return await work.add(Flashcard(**place, deck_id=deck_id, front=_side(front, "front"), back=_side(back, "back")))


async def update_card(work: UnitOfWork, card_id: UUID, front: str, back: str) -> Flashcard:
    """It keeps its schedule and its sources."""
    card = await card_to_change(work, card_id)
    card.front, card.back = _side(front, "front"), _side(back, "back")
    return card


async def delete_card(work: UnitOfWork, card_id: UUID) -> Flashcard:
    await work.session.delete(card := await card_to_change(work, card_id))
    return card


def _side(text: str, field: str) -> str:
    return required_text(text, field=field, limit=LONGEST)
