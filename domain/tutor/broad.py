"""Requests to sum up, answered from the digest."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from uuid import UUID

from sqlmodel import col, select

from domain.citations.citing import Quote
from domain.core.i18n import translate
from domain.digests import overview
from domain.digests.entities import EditionDigest, Spot
from domain.search.entities import Chunk
from domain.tutor import wording
from domain.tutor.evidence import Sentence
from domain.tutor.inquiry import Inquiry
from domain.verifying.details import stem
from domain.verifying.statements import sentences_of

SENTENCES = 6

Place = tuple[UUID, int]


@dataclass(frozen=True)
class Summary:
    remark: str
    sentences: list[Sentence]


async def sum_up(inquiry: Inquiry, subject: Sequence[str]) -> Summary | None:
    """Of the course, or of the materials or sections that `subject` names. None if it names none."""
    wanted, wants_terms = set(map(stem, subject)), wording.wants_terms(inquiry.reply.question)
    rankings = []
    for entry in await overview.entries(inquiry.meter.work, inquiry.scope.edition_ids):
        spots: Sequence[Spot] = _under_heading(entry.digest, wanted)
        if _names(entry.title, wanted):
            spots = entry.digest.terms if wants_terms else entry.digest.summary
        rankings.append([(entry.digest.edition_id, spot["start"]) for spot in spots])
    places = [place for place in chain.from_iterable(zip_longest(*rankings)) if place][:SENTENCES]
    order = [ranking[0][0] for ranking in rankings if ranking]
    places.sort(key=lambda place: (order.index(place[0]), place[1]))
    found = [sentence for place in places if (sentence := await _sentence_at(inquiry, place))]
    if wants_terms:
        remark = translate("These sentences bring in the key terms.", inquiry.spoken)
    else:
        remark = translate("These are the main points.", inquiry.spoken)
    return Summary(remark, list({each.quote: each for each in found}.values())) if found else None


def _names(title: str, wanted: set[str]) -> bool:
    return wanted <= set(map(stem, wording.topic_words(title)))


def _under_heading(digest: EditionDigest, wanted: set[str]) -> list[Spot]:
    spots, inside = [], None
    for section in digest.sections:
        if inside is None or section["depth"] <= inside:
            inside = section["depth"] if _names(section["text"], wanted) else None
        if inside is not None and section["summary"]:
            spots.append(section["summary"])
    return spots


async def _sentence_at(inquiry: Inquiry, place: Place) -> Sentence | None:
    edition_id, start = place
    earlier = select(Chunk).where(Chunk.edition_id == edition_id, Chunk.start_offset <= start)
    chunk = await inquiry.meter.work.first(earlier.order_by(col(Chunk.start_offset).desc()).limit(1))
    quotes: list[Quote] = sentences_of(chunk) if chunk else []
    return next((Sentence(quote, chunk, 0) for quote in quotes if chunk and start < quote.end), None)
