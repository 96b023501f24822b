"""A summary of some materials, or their outline."""

import math
from collections.abc import Awaitable, Callable, Sequence

from domain.citations.citing import Quote
from domain.generation.author import Author
from domain.generation.pieces import Role
from domain.generation.questions import facts
from domain.generation.sections import Section, Source
from domain.study import topics
from domain.study.entities import Backing
from domain.study.notes import drafts
from domain.study.notes.drafts import Draft

SUMMARY_PARTS, WORDS_PER_POINT, MOST_POINTS = 12, 90, 4
MOST_HEADINGS, DEEPEST = 150, 3


def _sentences(source: Source, sections: Sequence[Section]) -> list[Quote]:
    pieces = [piece for each in sections for piece in each.pieces if piece.role is not Role.CODE]
    return [one for each in pieces for one in facts.sentences_of(source.edition.id, each, source.edition.language)]


async def summary(author: Author, sources: Sequence[Source], report: Callable[[float], Awaitable[None]]) -> list[Draft]:
    """Neighbouring topics are taken together, so that a book's summary is no longer than a chapter's."""
    found: list[Draft] = []
    for done, source in enumerate(sources):
        listed = topics.topics_in(source)
        size = math.ceil(len(listed) / max(SUMMARY_PARTS // len(sources), 1)) or 1
        found += [Draft(source.title, heading=1)] * (len(sources) > 1)
        for at in range(0, len(listed), size):
            await report((done + at / len(listed)) / len(sources))
            own = listed[at : at + size]
            sections = [
                e for e in source.sections if own[0].start <= e.first.start < own[-1].end and not e.is_apparatus
            ]
            count = min(
                math.ceil(sum(each.words for each in own) / WORDS_PER_POINT), MOST_POINTS * (1 + (len(listed) == 1))
            )
            points = await drafts.summed_up(
                author, own[0].title, _sentences(source, sections), source.edition.language, count
            )
            is_titled = size == 1 < len(listed) and bool(points and sections[0].path)
            found += [Draft(own[0].title, heading=2)] * is_titled + points
    return found


def outline(sources: Sequence[Source]) -> list[Draft]:
    """As many levels of headings as fit, with a sentence under each. A part that has no heading gets three."""
    found: list[Draft] = []
    for source in sources:
        taught = [each for each in source.sections if not each.is_apparatus]
        most = max(MOST_HEADINGS // len(sources), 5)
        depth = next((d for d in range(DEEPEST, 1, -1) if len({each.path[:d] for each in taught}) <= most), 1)
        found += [Draft(source.title, heading=1)] * (len(sources) > 1)
        above: tuple[str, ...] = ()
        for section in taught:
            path, opening = section.path[:depth], Quote(source.edition.id, section.first.start, section.first.text)
            if path and path == above:
                continue
            fresh = [at for at in range(len(path)) if path[: at + 1] != above[: at + 1]]
            found += [Draft(path[at], Backing.QUOTED, opening, at + 1 + (len(sources) > 1)) for at in fresh]
            found += map(
                drafts.quoted, drafts.key_sentences(_sentences(source, [section]), section.topic, 1 if path else 3)
            )
            above = path
    return found
