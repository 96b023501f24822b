"""What differs between two versions of a course, lesson by lesson."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum
from typing import Any
from uuid import UUID

from domain.blocks import differences, kinds, references
from domain.core.work import UnitOfWork
from domain.curriculum import contents, publishing
from domain.curriculum.contents import Sourced, Version
from domain.curriculum.entities import Lesson


class Difference(StrEnum):
    ADDED = "ADDED"
    REMOVED = "REMOVED"
    EDITED = "EDITED"
    RESTYLED = "RESTYLED"
    MOVED = "MOVED"


@dataclass(frozen=True)
class LessonChange:
    lesson: Lesson
    module_title: str
    difference: Difference
    stretches: Sequence[differences.Stretch]


@dataclass(frozen=True)
class _Reading:
    lesson: Lesson
    module_title: str
    text: str
    form: Any


async def compare(work: UnitOfWork, course_id: UUID, before: int | None, after: int | None) -> list[LessonChange]:
    old, new = [await _read(work, await publishing.version_to_review(work, course_id, n)) for n in (before, after)]
    return await asyncio.to_thread(_changes, old, new)


def _changes(old: dict[UUID, _Reading], new: dict[UUID, _Reading]) -> list[LessonChange]:
    order = list(new)
    runs = SequenceMatcher(None, list(old), order, autojunk=False).get_matching_blocks()
    in_place = {each for run in runs for each in order[run.b : run.b + run.size]}
    changes = []
    for lesson_id, reading in (new | {key: each for key, each in old.items() if key not in new}).items():
        was, now = old.get(lesson_id), new.get(lesson_id)
        if was is None or now is None:
            difference = Difference.ADDED if was is None else Difference.REMOVED
        elif was.text != now.text:
            difference = Difference.EDITED
        elif was.form != now.form:
            difference = Difference.RESTYLED
        elif lesson_id not in in_place or was.module_title != now.module_title:
            difference = Difference.MOVED
        else:
            continue
        texts = was.text if was else "", now.text if now else ""
        stretches = differences.compare(*texts) if texts[0] != texts[1] else []
        changes.append(LessonChange(reading.lesson, reading.module_title, difference, stretches))
    return changes


async def _read(work: UnitOfWork, version: Version) -> dict[UUID, _Reading]:
    tree, blocks = await contents.tree(work, version), await contents.blocks(work, version)
    readings = {}
    for module in tree.modules:
        for lesson in tree.lessons_of[module.id]:
            own = blocks[lesson.id]
            texts = (kinds.text_of(each.block.kind, each.block.document) for each in own)
            text = "\n".join((lesson.title, *lesson.objectives, *texts)) + "\n"
            readings[lesson.id] = _Reading(lesson, module.title, text, list(map(_form, own)))
    return readings


def _form(sourced: Sourced) -> Any:
    """A citation that has only moved on to a new edition is no change."""
    quotes = {str(each.citation.id): each.citation.quote for each in sourced.sources}
    return references.repointed(sourced.block.document, quotes), sourced.block.is_unverified
