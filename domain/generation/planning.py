"""Dealing a material's sections out to lessons and modules. It needs no model, and leaves out only apparatus."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from domain.generation import cues
from domain.generation.pieces import Role
from domain.generation.sections import Section, Source
from domain.verifying.details import stems

LESSON_WORDS = (100, 550)  # a short material gets short lessons, so that it still has several
LESSONS_IN_SHORT_MATERIAL = 4.5
MAX_SECTIONS = 12
MAX_MODULE, EVEN_MODULE = 8, 5  # lessons

Run = Sequence[Section]


@dataclass(frozen=True)
class Chapter:
    title: str | None  # None if the material gives it none
    lessons: Sequence[Run]


def chapters_of(source: Source, *, is_alone: bool) -> list[Chapter]:
    sections = [each for each in source.sections if not each.is_apparatus]
    size = min(max(sum(each.words for each in sections) / LESSONS_IN_SHORT_MATERIAL, LESSON_WORDS[0]), LESSON_WORDS[1])
    whole = _lessons(sections, size)
    if len(whole) <= (3 if is_alone else MAX_MODULE):
        return [Chapter(source.title, whole)] if whole else []
    named = _by_agenda(source, sections) or _by_top_headings(sections, size)
    if named:
        return [Chapter(title or source.title, _lessons(run, size)) for title, run in named]
    count = max(2, round(len(whole) / EVEN_MODULE))
    bounds = [round(at * len(whole) / count) for at in range(count + 1)]
    return [Chapter(None, whole[start:end]) for start, end in pairwise(bounds)]


def _by_agenda(source: Source, sections: Run) -> list[tuple[str, Run]]:
    """A deck's list of topics, where most of them are also the titles of slides."""
    agenda = next((each for each in source.sections if cues.is_agenda(each.title)), None)
    topics = [cues.as_title(p.text) for p in (agenda.pieces if agenda else ()) if p.mark and p.mark.depth == 0]
    titles, starts = [each.title.casefold() for each in sections], {0: topics[0]} if topics else {}
    for topic in topics[1:]:
        if topic.casefold() in titles[max(starts) + 1 :]:
            starts[titles.index(topic.casefold(), max(starts) + 1)] = topic
    if len(starts) < max(2, 0.6 * len(topics)) or len(starts) > len(sections) / 2:
        return []
    ends = [*list(starts)[1:], len(sections)]
    return [(title, sections[start:end]) for (start, title), end in zip(starts.items(), ends, strict=True)]


def _by_top_headings(sections: Run, size: float) -> list[tuple[str, Run]]:
    """The first level of headings that divides the material, if its parts are each worth a few lessons."""
    for depth in range(3):
        runs = [(path, list(run)) for path, run in groupby(sections, lambda each, n=depth: each.path[n : n + 1])]  # type: ignore[misc]
        if sum(bool(path) for path, _ in runs) < 2:
            continue
        if sum(each.words for each in sections) / len(runs) < 1.5 * size:
            break
        while len(runs) > 2 and sum(each.words for each in runs[0][1]) < size:  # a few words of introduction
            runs[:2] = [(runs[1][0], runs[0][1] + runs[1][1])]
        return [("".join(path), run) for path, run in runs]
    return []


def _lessons(sections: Run, size: float) -> list[Run]:
    """The breaks that give lessons closest to the size, and keep together what belongs together."""
    ties = [0.0, *(_tie(before, after) for before, after in pairwise(sections))]
    best: list[tuple[float, int]] = [(0, 0)]
    for end in range(1, len(sections) + 1):
        choices, words = [], 0
        for start in range(end - 1, max(-1, end - 1 - MAX_SECTIONS), -1):
            words += sections[start].words
            choices.append((best[start][0] + math.log(max(words, 1) / size) ** 2 + ties[start], start))
        best.append(min(choices))
    lessons, end = [], len(sections)
    while end:
        lessons.append(sections[best[end][1] : end])
        end = best[end][1]
    return lessons[::-1]


def _tie(before: Section, after: Section) -> float:
    """The cost of a break between them. It is negative where the material itself starts something new."""
    if after.carries_on or after.is_labelled:
        return 0.1
    if before.path and after.path[: len(before.path)] == before.path:
        return 0.5
    shared = len(stems(before.title) & stems(after.title)) / max(len(stems(after.title)), 1)
    is_intro = before.pieces[-1].role is Role.PROSE and not before.path
    return 0.2 * shared + 0.5 * is_intro - (0.6 if len(after.path) < len(before.path) else 0.3)
