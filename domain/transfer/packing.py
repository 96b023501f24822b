"""A course's draft, materials and settings as a document. Students and publications stay behind."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.attempts.entities import Weighting
from domain.bank import shelves
from domain.bank.entities import BankQuestion
from domain.blocks import references
from domain.citations import succession
from domain.core.errors import Invalid
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.curriculum import attachments, contents, refreshing
from domain.curriculum.contents import Sourced, Version
from domain.curriculum.entities import Attachment
from domain.files.entities import File
from domain.files.limits import suffix_of
from domain.generation import outlines
from domain.learning import assignments, groups
from domain.materials import access
from domain.materials.entities import Edition, Material, Picture
from domain.questions.entities import FaqEntry
from domain.transfer import document as parts
from domain.transfer.document import CourseDocument, omission


@dataclass
class Package:
    document: CourseDocument
    files: dict[str, File] = field(default_factory=dict)  # by path
    transcribed: dict[UUID, UUID] = field(default_factory=dict)  # editions, by material
    left_out: list[dict[str, Any]] = field(default_factory=list)

    async def path_for(self, work: UnitOfWork, file_id: UUID) -> str:
        file = (await work.session.exec(select(File).where(File.id == file_id))).one()
        self.files[path := f"files/{file.digest[:32]}{suffix_of(file.name)[:12]}"] = file
        return path


async def pack(work: UnitOfWork, course_id: UUID) -> Package:
    course = await catalogue.course_to_edit(work, course_id)
    faq = await work.all(select(FaqEntry).filter_by(corpus_id=course_id).order_by(col(FaqEntry.created_at)))
    set_work = await assignments.of_course(work, course_id)
    package = Package(
        CourseDocument(
            settings=parts.Settings(**course.model_dump()),
            is_rearranged=course.is_rearranged,
            groups=[parts.GroupPart(**each.model_dump()) for each in await groups.of_course(work, course_id)],
            assignments=[parts.AssignmentPart(**each.model_dump()) for each in set_work],
            faq=[parts.AnswerPart(question=each.question, answer=each.answer) for each in faq],
        )
    )
    await _pack_outline(work, package.document, course_id)
    blocks = await _pack_draft(work, package, course_id)
    await _pack_assessment(work, package.document, course_id)
    editions = await _pack_materials(work, package, course_id)
    shown = {attachment for each in blocks for attachment in each.block.attachment_ids}
    shown.update(references.ids_in([each.content for each in package.document.questions], references.ATTACHMENT))
    await _pack_attachments(
        work, package, editions, select(Attachment).filter_by(course_id=course_id).where(among(Attachment.id, shown))
    )
    return package


async def _pack_outline(work: UnitOfWork, document: CourseDocument, course_id: UUID) -> None:
    outline = await outlines.of_course(work, course_id)
    keys = {key for module in outline.modules for lesson in module["lessons"] for key in lesson["sections"]}
    plan = await outlines.in_force(work, outline, keys)
    document.outline = [parts.PlannedModulePart.model_validate(each) for each in plan]
    document.is_outline_edited = outline.is_edited or plan != outline.modules


async def _pack_draft(work: UnitOfWork, package: Package, course_id: UUID) -> list[Sourced]:
    tree, blocks = await contents.tree(work, Version(course_id)), await contents.blocks(work, Version(course_id))
    for module in tree.modules:
        package.document.modules.append(packed := parts.ModulePart(**module.model_dump()))
        for lesson in tree.lessons_of[module.id]:
            packed.lessons.append(parts.LessonPart(**lesson.model_dump(), blocks=list(map(_block, blocks[lesson.id]))))
            if any(each.is_stale for each in blocks[lesson.id]):
                reason = Invalid("It was out of date. Its words were kept, and marked as unverified.")
                package.left_out.append(omission(lesson.title, reason))
    kept = [each for lesson in tree.lessons for each in blocks[lesson.id]]
    sources = (source for each in kept for source in each.sources if source.material.archived_at is None)
    current = {c.id: (c, s.material.id) for s in sources if (c := s.latest if s.is_sound else s.successor)}
    package.document.citations = [
        parts.CitationPart(id=cited.id, material_id=material_id, start=cited.start_offset, quote=cited.quote)
        for cited, material_id in current.values()
    ]
    return kept


async def _pack_assessment(work: UnitOfWork, document: CourseDocument, course_id: UUID) -> None:
    """A question whose source has changed goes without it, and so is out of date in the new course too."""
    rows = await work.all(shelves.of_course(course_id).order_by(col(BankQuestion.created_at).desc()))
    sources = await succession.sources(work, course_id, {each for row in rows for each in row.citation_ids})
    sound = {str(key): each for key, each in sources.items() if each.is_sound}
    moves = {key: str(each.latest.id) for key, each in sound.items()}
    document.questions = [
        parts.QuestionPart(**row.model_dump() | {"content": references.repointed(row.content, moves)}) for row in rows
    ]
    known = {each.id for each in document.citations}
    fresh = {each.latest.id: each for each in sound.values() if each.latest.id not in known}
    document.citations += [
        parts.CitationPart(id=key, material_id=s.material.id, start=s.latest.start_offset, quote=s.latest.quote)
        for key, s in fresh.items()
    ]
    weightings = await work.all(select(Weighting).filter_by(course_id=course_id))
    document.weightings = [parts.WeightingPart(id=each.block_id, **each.model_dump()) for each in weightings]


def _block(sourced: Sourced) -> parts.BlockPart:
    """Only current editions travel, so a stale block goes with what they say in its sources' places."""
    part = parts.BlockPart(**sourced.block.model_dump() | {"document": sourced.document})
    if sourced.is_stale:
        moves = {str(each.citation.id): str(each.latest.id) for each in sourced.sources}
        part.document = references.repointed(refreshing.proposed(sourced, keeps_text=True), moves)
        part.is_unverified = True
    return part


async def _pack_materials(work: UnitOfWork, package: Package, course_id: UUID) -> dict[UUID, Edition]:
    own = access.visible(work.principal).filter_by(corpus_id=course_id, archived_at=None)
    materials = await work.all(own.order_by(col(Material.created_at)))
    editions = await access.current_editions(work, [each.id for each in materials])
    for material in materials:
        if (edition := editions.get(material.id)) is None:
            package.left_out.append(omission(material.title, Invalid("It hasn't been read yet, or couldn't be.")))
            continue
        path = await package.path_for(work, edition.file_id)
        captions = await package.path_for(work, edition.captions_id) if edition.captions_id else None
        package.document.materials.append(
            parts.MaterialPart(
                **material.model_dump(), name=package.files[path].name, path=path, captions_path=captions
            )
        )
        if edition.format.is_recording and not captions:
            package.transcribed[material.id] = edition.id
    return {edition.id: edition for edition in editions.values()}


async def _pack_attachments(
    work: UnitOfWork, package: Package, editions: dict[UUID, Edition], shown: SelectOfScalar[Attachment]
) -> None:
    for each in await work.all(shown):
        packed = parts.AttachmentPart(id=each.id, name=each.name)
        if each.edition_id in editions and each.edition_id:
            packed.material_id = editions[each.edition_id].material_id
            packed.picture = await work.first(select(Picture.number).filter_by(file_id=each.file_id))
        elif not await work.first(attachments.hiding(each)):  # as a file of its own, it would be open to students
            packed.path = await package.path_for(work, each.file_id)
        package.document.attachments.append(packed)
