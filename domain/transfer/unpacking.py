"""A document becomes a course: first its files, and once the materials have been read, its lessons."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from uuid import UUID

from sqlmodel import select

from domain.blocks import kinds, references
from domain.citations import matching
from domain.citations.citing import Quote, cite_all
from domain.core.errors import DomainError, Invalid
from domain.core.tables import blended
from domain.core.work import UnitOfWork
from domain.courses.entities import Course
from domain.curriculum import attachments
from domain.curriculum.entities import Attachment, Block, Lesson, Module
from domain.curriculum.structure import checked_objectives
from domain.files.entities import File
from domain.files.keeping import copy_of
from domain.generation import outlines
from domain.generation.entities import PlannedLesson, PlannedModule
from domain.ingestion import adding
from domain.learning import assignments, groups
from domain.materials import access, excerpts
from domain.materials.entities import Edition, Material, Picture
from domain.questions import faq
from domain.transfer import assessment
from domain.transfer.bundles import missing_file
from domain.transfer.document import CourseDocument, LessonPart, PlannedLessonPart, omission


@dataclass
class Unpacker:
    work: UnitOfWork
    course: Course
    document: CourseDocument
    left_out: list[dict[str, Any]] = field(default_factory=list)

    def own(self, old_id: UUID) -> UUID:
        """Planned ids are blended from their material's, so they come out as planning here would make them."""
        return blended(old_id, self.course.id)

    async def place_files(self, files: Mapping[str, File]) -> None:
        for part in self.document.materials:
            material = Material(
                id=self.own(part.id),
                organization_id=self.course.organization_id,
                corpus_id=self.course.id,
                **part.model_dump(include={"title", "is_authors_only"}),
            )
            async with self._or_left_out(part.title):
                file = await self._hold(files, part.path, part.name)
                captions = await self._hold(files, part.captions_path, "captions.vtt") if part.captions_path else None
                await adding.add_held_file(self.work, material, file, captions)
        for each in (each for each in self.document.attachments if each.path):
            async with self._or_left_out(each.name):
                attachment = await attachments.of_file(
                    self.work, self.course.id, await self._hold(files, each.path, each.name)
                )
                await self.work.add(attachment.sqlmodel_update({"id": self.own(each.id)}))

    async def write_draft(self, shift_days: int) -> None:
        editions = await access.current_editions(self.work, [self.own(each.id) for each in self.document.materials])
        materials = await self.work.all(select(Material).filter_by(corpus_id=self.course.id))
        reason = Invalid("It hasn't been read yet, or couldn't be.")
        self.left_out += [omission(each.title, reason) for each in materials if each.id not in editions]
        await self._attach_from_materials(editions)
        moves = await self._anchor_citations(editions)
        moves |= {str(each.id): str(self.own(each.id)) for each in self.document.attachments}
        attached = set(await self.work.all(select(Attachment.id).filter_by(course_id=self.course.id)))
        place = {"organization_id": self.course.organization_id, "course_id": self.course.id}
        modules, lessons, blocks = [], [], []
        for position, part in enumerate(self.document.modules):
            own = part.model_dump(include={"title", "is_edited"}) | {"id": self.own(part.id), "position": position}
            modules.append(Module.model_validate(place | own))
            for at, lesson in enumerate(part.lessons):
                lessons.append(self._lesson(lesson, place | {"module_id": modules[-1].id, "position": at}))
                within = place | {"lesson_id": lessons[-1].id}
                blocks += await asyncio.to_thread(self._blocks, lesson, within, moves, attached)
        await assessment.unpack_bank(self, moves, attached)
        await assessment.settle_quizzes(self, blocks, shift_days)
        for rows in (modules, lessons, blocks):
            await self.work.insert(rows)
        self.course.is_rearranged = self.document.is_rearranged
        await self._plan()
        await self._set_work(shift_days, {each.id for each in (*modules, *lessons)})
        for entry in self.document.faq:
            async with self._or_left_out(entry.question):
                await faq.pin(self.work, self.course.id, entry.question, entry.answer)

    def _lesson(self, part: LessonPart, place: Mapping[str, Any]) -> Lesson:
        own = {
            "id": self.own(part.id),
            "objectives": self._objectives(part),
            "section_keys": self._keys(part.section_keys),
        }
        return Lesson.model_validate({**place, **own, **part.model_dump(include={"title", "is_edited"})})

    def _objectives(self, part: LessonPart | PlannedLessonPart) -> list[str]:
        try:
            return checked_objectives(part.objectives)
        except Invalid as fault:
            self.left_out.append(omission(part.title, fault))
            return []

    def _keys(self, section_keys: list[str]) -> list[str]:
        keys = []
        for material, _, rest in (key.partition(":") for key in section_keys):
            with suppress(ValueError):
                keys.append(f"{self.own(UUID(material))}:{rest}")
        return keys

    def _blocks(
        self, lesson: LessonPart, place: Mapping[str, Any], moves: Mapping[str, str], attached: set[UUID]
    ) -> list[Block]:
        blocks = []
        for position, part in enumerate(lesson.blocks):
            try:
                document = references.repointed(kinds.checked(part.kind, part.document), moves)
            except Invalid as fault:
                self.left_out.append(omission(lesson.title, fault))
                continue
            if lost := set(references.ids_in(document, references.ATTACHMENT)) - attached:
                self.left_out.append(
                    omission(lesson.title, Invalid("A picture, recording or file in it couldn't come along."))
                )
                if part.kind is not kinds.BlockKind.TEXT:
                    continue
                document = _without_pictures(document, set(map(str, lost)))
            own = {"id": self.own(part.id), "position": position, **part.model_dump(include={"kind", "is_unverified"})}
            blocks.append(Block.model_validate({**place, **own}).holding(document))
        return blocks

    async def _plan(self) -> None:
        def lesson(part: PlannedLessonPart) -> PlannedLesson:
            aims, keys = self._objectives(part), self._keys(part.sections)
            return PlannedLesson(id=str(self.own(part.id)), title=part.title, objectives=aims, sections=keys)

        outline = await outlines.of_course(self.work, self.course.id)
        outline.modules = [
            PlannedModule(id=str(self.own(each.id)), title=each.title, lessons=list(map(lesson, each.lessons)))
            for each in self.document.outline
        ]
        if outline.modules:
            outline.material_ids = sorted(str(self.own(each.id)) for each in self.document.materials)
            outline.revision, outline.is_edited = outline.revision + 1, self.document.is_outline_edited
            await self.work.add(outline)

    async def _anchor_citations(self, editions: Mapping[UUID, Edition]) -> dict[str, str]:
        """Each quote is sought in the material as it was read here. One that is not found leaves its block stale."""
        by_material, moves = defaultdict(list), dict[str, str]()
        for each in self.document.citations:
            by_material[each.material_id].append(each)
        for part in self.document.materials:
            wanted, quotes = by_material[part.id], {}
            if wanted and (edition := editions.get(self.own(part.id))):
                text = await asyncio.to_thread(matching.Text, await excerpts.whole_text(self.work, edition.id))
                spans = await asyncio.to_thread(matching.locate, text, [(each.quote, each.start) for each in wanted])
                found = ((each, span) for each, span in zip(wanted, spans, strict=True) if span)
                quotes = {each.id: Quote(edition.id, span[0], text.text[slice(*span)]) for each, span in found}
            cited = await cite_all(self.work, quotes.values())
            moves |= {str(key): str(cited[quote].id) for key, quote in quotes.items()}
            if lost := len(wanted) - len(quotes):
                reason = Invalid("Quotes not found in it: {count}. Their blocks are marked out of date.", count=lost)
                self.left_out.append(omission(part.title, reason))
        return moves

    async def _attach_from_materials(self, editions: Mapping[UUID, Edition]) -> None:
        for each in self.document.attachments:
            if each.material_id and not each.path and (edition := editions.get(self.own(each.material_id))):
                slide = select(Picture.file_id).filter_by(edition_id=edition.id, number=each.picture)
                file_id = await self.work.first(slide) if each.picture else edition.view_id or edition.file_id
                media_type = "image/jpeg" if each.picture else edition.view_type
                if file_id and media_type:
                    place = {"organization_id": edition.organization_id, "course_id": self.course.id, "name": each.name}
                    own = {
                        "id": self.own(each.id),
                        "edition_id": edition.id,
                        "file_id": file_id,
                        "media_type": media_type,
                    }
                    await self.work.add(Attachment.model_validate(place | own))

    async def _set_work(self, shift_days: int, part_ids: set[UUID]) -> None:
        made = {}
        for group in self.document.groups:
            async with self._or_left_out(group.name):
                made[group.id] = (
                    await groups.create(self.work, self.course.id, group.name, is_pilot=group.is_pilot)
                ).id
        for each in self.document.assignments:
            part_id, group_id = self.own(each.part_id) if each.part_id else None, made.get(each.group_id or each.id)
            terms = assignments.Terms(
                each.title, each.due_date + timedelta(shift_days), each.due_time, part_id, group_id
            )
            async with self._or_left_out(each.title):
                if part_id and part_id not in part_ids:
                    raise Invalid("Its lesson or module is no longer in the draft.")
                await assignments.create(self.work, self.course.id, terms)

    async def _hold(self, files: Mapping[str, File], path: str | None, name: str) -> File:
        if path not in files or path is None:
            raise missing_file()
        return await self.work.add(copy_of(files[path], self.course.organization_id).sqlmodel_update({"name": name}))

    @asynccontextmanager
    async def _or_left_out(self, name: str) -> AsyncIterator[None]:
        try:
            async with self.work.session.begin_nested():
                yield
        except DomainError as fault:
            self.left_out.append(omission(name, fault))


def _without_pictures(node: dict[str, Any], lost: set[str]) -> dict[str, Any]:
    if node.get("attrs", {}).get(references.ATTACHMENT) in lost:
        return {"type": "paragraph"}
    return (
        node | {"content": [_without_pictures(each, lost) for each in node["content"]]} if "content" in node else node
    )
