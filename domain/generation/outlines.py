"""A course's outline, as its authors read and edit it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID, uuid4, uuid5

from sqlmodel import select

from domain.blocks.kinds import BlockKind
from domain.core.errors import Conflict, Invalid
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.curriculum import contents, draft
from domain.curriculum.contents import Version
from domain.curriculum.entities import DRAFT, Lesson, Module
from domain.curriculum.structure import checked_objectives
from domain.generation import sections
from domain.generation.entities import Outline, PlannedLesson, PlannedModule
from domain.generation.pieces import Piece
from domain.generation.sections import Section, Source

MAX_SECTIONS = 100  # in a lesson
MIN_GAP_WORDS = 4


@dataclass(frozen=True)
class Covered:
    source: Source
    section: Section
    share: float  # of its text that the draft cites
    gaps: Sequence[Piece]  # the passages of which it cites nothing


async def of_course(work: UnitOfWork, course_id: UUID) -> Outline:
    """Empty, and not yet stored, if none has been made."""
    corpus = await corpus_to_edit(work, course_id)
    stored = select(Outline).where(Outline.course_id == course_id).execution_options(populate_existing=True)
    return await work.first(stored) or Outline(course_id=course_id, organization_id=corpus.organization_id)


async def in_force(work: UnitOfWork, outline: Outline, known: Sequence[str] | set[str]) -> list[PlannedModule]:
    """Without the sections that have gone from the materials, or whose lessons an author has deleted."""
    wanted = set(known) - {key for row in await _deleted(work, outline.course_id) for key in row.section_keys}
    modules = []
    for module in outline.modules:
        trimmed = [(each, [key for key in each["sections"] if key in wanted]) for each in module["lessons"]]
        lessons = [PlannedLesson(**each) | {"sections": keys} for each, keys in trimmed if keys or not each["sections"]]
        if lessons or not module["lessons"]:
            modules.append(PlannedModule(id=module["id"], title=module["title"], lessons=lessons))
    return modules


async def save(work: UnitOfWork, course_id: UUID, revision: int, modules: Sequence[PlannedModule]) -> Outline:
    await draft.lock(work, course_id)
    outline = await of_course(work, course_id)
    if revision != outline.revision:
        raise Conflict("Someone else has changed this meanwhile. Look at their version first.", field="revision")
    draft.check_room(len(modules), draft.MAX_MODULES)
    draft.check_room(sum(len(each["lessons"]) for each in modules), draft.MAX_LESSONS)
    keys = [key for module in modules for lesson in module["lessons"] for key in lesson["sections"]]
    if len(set(keys)) < len(keys) or not all(len(key) < 60 and key.isprintable() for key in keys):
        raise Invalid("A section can be in only one lesson.", field="sectionIds")
    module_ids = _Ids(course_id, {module["id"] for module in outline.modules})
    lesson_ids = _Ids(course_id, {lesson["id"] for module in outline.modules for lesson in module["lessons"]})
    outline.modules = [
        PlannedModule(
            id=module_ids.claim(module["id"]),
            title=required_line(module["title"], field="title"),
            lessons=[_checked(lesson, lesson_ids) for lesson in module["lessons"]],
        )
        for module in modules
    ]
    for lesson in await _deleted(work, course_id):  # the author wants these sections back
        lesson.section_keys = [key for key in lesson.section_keys if key not in set(keys)]
    outline.material_ids = sorted({*outline.material_ids, *(key.partition(":")[0] for key in keys)})
    outline.revision, outline.is_edited = outline.revision + 1, True
    return await work.add(outline)


async def coverage(work: UnitOfWork, course_id: UUID) -> list[Covered]:
    """Every section of every material, judged by what the draft cites, whoever wrote it."""
    await corpus_to_edit(work, course_id)
    tree, blocks = await contents.tree(work, Version(course_id)), await contents.blocks(work, Version(course_id))
    cited = defaultdict(list)
    teaching = (each for row in tree.lessons for each in blocks[row.id] if each.block.kind is not BlockKind.QUIZ)
    for source in (source for each in teaching for source in each.sources):
        place = source.successor or source.citation
        cited[place.edition_id].append((place.start_offset, place.end_offset))
    covered = []
    for material in await sections.sources_of(work, course_id):
        is_cited = bytearray(max((each.pieces[-1].end for each in material.sections), default=0))
        for start, end in cited[material.edition.id]:
            is_cited[start:end] = b"\1" * len(is_cited[start:end])
        for section in material.sections:
            counts = [(piece, is_cited.count(1, piece.start, piece.end)) for piece in section.pieces]
            share = sum(count for _, count in counts) / sum(len(piece.text) for piece in section.pieces)
            gaps = [piece for piece, count in counts if not count and piece.words >= MIN_GAP_WORDS]
            covered.append(Covered(material, section, share, gaps))
    return covered


class _Ids:
    """An id that a client made up is never taken as it is, since it could be another course's."""

    def __init__(self, course_id: UUID, known: set[str]) -> None:
        self._course_id, self._known, self._taken = course_id, known, set[str]()

    def claim(self, given: str) -> str:
        own = given if given in self._known else str(uuid5(self._course_id, ascii(given)))
        own = str(uuid4()) if own in self._taken or not given else own
        self._taken.add(own)
        return own


def _checked(lesson: PlannedLesson, ids: _Ids) -> PlannedLesson:
    draft.check_room(len(lesson["sections"]), MAX_SECTIONS)
    return PlannedLesson(
        id=ids.claim(lesson["id"]),
        title=required_line(lesson["title"], field="title"),
        objectives=checked_objectives(lesson["objectives"]),
        sections=lesson["sections"],
    )


async def _deleted(work: UnitOfWork, course_id: UUID) -> Sequence[Lesson]:
    own = select(Lesson).filter_by(course_id=course_id, version=DRAFT).join(Module)
    return await work.all(own.where(Lesson.is_deleted | Module.is_deleted))
