"""A deck as an Anki package. Importing it again updates its notes rather than doubling them."""

import asyncio
import html
import itertools
import json
import sqlite3
import time
import zipfile
from collections.abc import Sequence
from contextlib import closing
from io import BytesIO
from uuid import UUID

from sqlmodel import col, select

from domain.citations import citing
from domain.core.work import UnitOfWork
from domain.materials import access
from domain.study import aids
from domain.study.entities import Deck, Flashcard

NOTE_TYPE = 1_725_904_311  # Anki knows a note type by this number, so it must never change


async def package_of(work: UnitOfWork, deck_id: UUID) -> tuple[str, bytes]:
    """With its title."""
    deck = await aids.get(work, Deck, deck_id)
    cards = await work.all(select(Flashcard).filter_by(deck_id=deck.id).order_by(col(Flashcard.created_at)))
    cited = await citing.by_id(work, [each for card in cards for each in card.citation_ids])
    materials = await access.by_edition(work, list({each.edition_id for each in cited.values()}))
    sources = {key: f"“{each.quote}” — {materials[each.edition_id].title}" for key, each in cited.items()}
    notes = [(e.id, [e.front, e.back, "\n".join(filter(None, map(sources.get, e.citation_ids)))]) for e in cards]
    await work.commit()
    return deck.title, await asyncio.to_thread(_packed, deck, notes)


def _packed(deck: Deck, notes: Sequence[tuple[UUID, list[str]]]) -> bytes:
    import genanki

    back = '{{FrontSide}}<hr id="answer">{{Back}}<p style="color: gray; font-size: 70%">{{Source}}</p>'
    fields, templates = (
        [{"name": each} for each in ("Front", "Back", "Source")],
        [{"name": "Card", "qfmt": "{{Front}}", "afmt": back}],
    )
    kind = genanki.Model(
        NOTE_TYPE, "Coursewright", fields, templates, ".card { font: 20px sans-serif; text-align: center }"
    )
    made = genanki.Deck(2**30 + deck.id.int % 2**30, deck.title.replace("::", ":"))
    for at, (card_id, sides) in enumerate(notes):
        shown = [html.escape(each).replace("\n", "<br>") for each in sides]
        made.add_note(genanki.Note(kind, shown, guid=genanki.guid_for(card_id), due=at))
    # In memory, since genanki's own writer leaves the cards behind in a temporary file.
    with (
        closing(sqlite3.connect(":memory:")) as database,
        zipfile.ZipFile(written := BytesIO(), "w", zipfile.ZIP_DEFLATED) as package,
    ):
        genanki.Package(made).write_to_db(database.cursor(), time.time(), itertools.count(int(time.time() * 1000)))
        database.commit()
        package.writestr("collection.anki2", database.serialize())
        package.writestr("media", json.dumps({}))
    return written.getvalue()
