"""A corpus as topics: stretches of its materials, each under one heading."""

import hashlib
import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from domain.core.work import UnitOfWork
from domain.generation import sections
from domain.generation.questions import grammar
from domain.generation.sections import Section, Source
from domain.search import hybrid
from domain.search.scope import scope_of

MOST_IN_A_MATERIAL = 40
TITLE_WORDS = 7
KEPT_SECONDS = 7 * 86400


class Topic(NamedTuple):
    key: str  # the same in another edition, while its headings are
    title: str
    material_id: str
    edition_id: str
    start: int
    end: int
    words: int
    seconds: float  # how long it plays, if it is a recording's


def topics_in(source: Source) -> list[Topic]:
    """Under as many levels of headings as keep them few."""
    taught = [each for each in source.sections if not each.is_apparatus]
    runs: list[list[Section]] = []
    for depth in range(max((len(each.path) for each in taught), default=0), 0, -1):
        runs = [list(own) for _, own in groupby(taught, lambda e, d=depth: _path(e)[:d] or id(e))]  # type: ignore[misc]
        if len(runs) <= MOST_IN_A_MATERIAL:
            break
    else:
        depth, runs = 1, runs or [[each] for each in taught]
    found, seen = [], Counter[tuple[str, ...]]()
    for own in runs:
        path, first, last = _path(own[0])[:depth], own[0].first, own[-1].pieces[-1]
        seen[path] += 1
        key = f"{source.material.id}:{hashlib.sha256(repr((path, seen[path])).encode()).hexdigest()[:12]}"
        title = path[-1] if path else source.title if len(runs) == 1 else _opening(first.text)
        seconds = (last.row.end_seconds or 0) - (first.row.start_seconds or 0)
        place = str(source.material.id), str(source.edition.id), first.start, last.end
        found.append(Topic(key, title[:200], *place, sum(each.words for each in own), max(seconds, 0)))
    return found


async def of_corpus(work: UnitOfWork, corpus_id: UUID) -> list[Topic]:
    """Dividing a book is slow, so each edition's are kept."""
    found: list[Topic] = []
    for edition in await work.all(sections.teachable(work, corpus_id)):
        if kept := await work.runtime.redis.get(key := f"topics:1:{edition.id}"):
            found += [Topic(*each) for each in json.loads(kept)]
            continue
        own = [t for each in await sections.sources_of(work, corpus_id, edition.material_id) for t in topics_in(each)]
        await work.runtime.redis.set(key, json.dumps(own), ex=KEPT_SECONDS)
        found += own
    return found


async def about(work: UnitOfWork, corpus_id: UUID, words: str, roots: set[str]) -> Topic | None:
    """The one whose title has these roots, or else the one with the passage that best has them all."""
    known = await of_corpus(work, corpus_id)
    if named := [each for each in known if roots <= grammar.roots(each.title)]:
        return min(named, key=lambda each: len(each.title))
    found, locator = await hybrid.candidates(work, await scope_of(work, corpus_id), words, None, 10), Locator(known)
    places = (locator.at(each.edition_id, each.start_offset) for each in found if roots <= grammar.roots(each.text))
    return next(filter(None, places), None)


class Locator:
    def __init__(self, topics: Sequence[Topic]) -> None:
        self._by_edition = {edition: list(own) for edition, own in groupby(topics, lambda each: each.edition_id)}

    def at(self, edition_id: UUID, offset: int) -> Topic | None:
        own = self._by_edition.get(str(edition_id), [])
        place = bisect_right(own, offset, key=lambda each: each.start) - 1
        return own[place] if place >= 0 and offset < own[place].end else None


def _path(section: Section) -> tuple[str, ...]:
    return section.path[:-1] if section.is_labelled and len(section.path) > 1 else section.path


def _opening(text: str) -> str:
    return " ".join(text.split()[:TITLE_WORDS]).rstrip(".,;:") + "…"
