"""A course's draft, materials and settings as a document. Students and publications stay behind."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from sqlmodel import col, select

from domain.core.errors import Invalid
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.curriculum import contents
from domain.curriculum.contents import Version
from domain.curriculum.entities import Attachment
from domain.files.entities import File
from domain.files.limits import suffix_of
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
    tree, blocks = await contents.tree(work, Version(course_id)), await contents.blocks(work, Version(course_id))
    kept = [each for lesson in tree.lessons for each in blocks[lesson.id]]
    sound = {source.latest.id: source for each in kept for source in each.sources if source.is_sound}
    faq = await work.all(select(FaqEntry).filter_by(corpus_id=course_id).order_by(col(FaqEntry.created_at)))
    document = CourseDocument(
        settings=parts.Settings(**course.model_dump()),
        is_rearranged=course.is_rearranged,
        groups=[parts.GroupPart(**each.model_dump()) for each in await groups.of_course(work, course_id)],
        assignments=[
            parts.AssignmentPart(**each.model_dump()) for each in await assignments.of_course(work, course_id)
        ],
        faq=[parts.AnswerPart(question=each.question, answer=each.answer) for each in faq],
        citations=[
            parts.CitationPart(id=key, material_id=s.material.id, start=s.latest.start_offset, quote=s.latest.quote)
            for key, s in sound.items()
        ],
    )
    for module in tree.modules:
        document.modules.append(packed := parts.ModulePart(**module.model_dump()))
        for lesson in tree.lessons_of[module.id]:
            own = [
                parts.BlockPart(**each.block.model_dump() | {"document": each.document}) for each in blocks[lesson.id]
            ]
            packed.lessons.append(parts.LessonPart(**lesson.model_dump(), blocks=own))
    package = Package(document)
    editions = await _pack_materials(work, package, course_id)
    await _pack_attachments(work, package, editions, {each for row in kept for each in row.block.attachment_ids})
    return package


async def _pack_materials(work: UnitOfWork, package: Package, course_id: UUID) -> dict[UUID, Edition]:
    own = access.visible(work.principal).filter_by(corpus_id=course_id, archived_at=None)
    materials = await work.all(own.order_by(col(Material.created_at)))
    editions = await access.current_editions(work, [each.id for each in materials])
    for material in materials:
        if (edition := editions.get(material.id)) is None:
            package.left_out.append(omission(material.title, Invalid("It hasn't been read yet.")))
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


async def _pack_attachments(work: UnitOfWork, package: Package, editions: dict[UUID, Edition], ids: set[UUID]) -> None:
    for each in await work.all(select(Attachment).where(among(Attachment.id, ids))):
        packed = parts.AttachmentPart(id=each.id, name=each.name)
        if each.edition_id in editions and each.edition_id:
            packed.material_id = editions[each.edition_id].material_id
            packed.picture = await work.first(select(Picture.number).filter_by(file_id=each.file_id))
        else:
            packed.path = await package.path_for(work, each.file_id)
        package.document.attachments.append(packed)
