"""Writing one lesson's blocks. Select, write, verify: without a model, the writing is quoting."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from uuid import UUID, uuid5

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import select

from domain.ai import gateway
from domain.blocks import rich_text
from domain.blocks.kinds import BlockKind, Document
from domain.citations.citing import Quote
from domain.core.work import UnitOfWork
from domain.curriculum.entities import Attachment, Lesson
from domain.generation.author import Author, sentences_in
from domain.generation.pieces import Piece, Role
from domain.generation.questions.writing import write_questions
from domain.generation.sections import Section, Source
from domain.generation.typesetting import Typesetter
from domain.materials import kinds
from domain.materials.entities import Edition, Picture
from domain.verifying.statements import Statement
from domain.verifying.support import Verifier

ROOM = 6000  # characters of a section that a model is given at once
MIN_KEPT = 0.6  # of a paragraph, that the checked sentences must rest on if they are to replace it
INTRODUCTION = 3  # sentences, before a section that is all lists or tables
BARE_SLIDE_WORDS = 8
QUESTIONS_IN_A_LESSON = 5

TEACH = gateway.Task(
    Path(__file__).parent / "prompts" / "teach.v1.md",
    gateway.object_with(sentences={"type": "array", "items": {"type": "string"}}),
    max_tokens=2000,
    patience_seconds=60,
)


@dataclass
class Manuscript:
    typesetter: Typesetter = field(default_factory=Typesetter)
    blocks: dict[UUID, tuple[BlockKind, Document]] = field(default_factory=dict)
    attachments: list[Attachment] = field(default_factory=list)
    questions: list[Document] = field(default_factory=list)
    language: str | None = None

    async def store_attachments(self, work: UnitOfWork) -> None:
        for each in self.attachments:
            await work.execute(insert(Attachment).values(each.model_dump()).on_conflict_do_nothing())


async def write(author: Author, lesson: Lesson, sections: Sequence[tuple[Source, Section]]) -> Manuscript:
    """A block's id follows from its section, so writing it again changes it in place."""
    script = Manuscript()
    for at, (source, section) in enumerate(sections):
        edition, setter = source.edition, script.typesetter
        if edition.format.is_recording and edition.view_type:
            script.blocks[uuid5(lesson.id, f"clip {section.key}")] = (
                BlockKind.VIDEO,
                _clip(script, lesson, source, section),
            )
        introduction, written = await _worded(author, source, section)
        body = [setter.statements(introduction)] if introduction else []
        body += await _slide_pictures(author.meter.work, script, lesson, edition, section)
        body += setter.body(edition.id, section.pieces, written)
        if section.heading and not (section.carries_on and at > 0):
            if (
                at > 0
                or not lesson.title.startswith(section.title)
                or (len(sections) > 1 and lesson.title != section.title)
            ):
                body.insert(0, setter.heading(edition.id, section.heading))
            elif len(section.title.split()) > 4 and (line := next(rich_text.passages({"content": body}), None)):
                line.setdefault("content", []).append(
                    setter.mark(edition.id, section.heading)
                )  # the title is a claim too
        script.blocks[uuid5(lesson.id, section.key)] = BlockKind.TEXT, rich_text.document(*body)
    return script


async def set_questions(
    author: Author, script: Manuscript, lesson: Lesson, sections: Sequence[tuple[Source, Section]]
) -> None:
    written = await write_questions(author, script.typesetter, sections, count=QUESTIONS_IN_A_LESSON)
    script.questions = [each.as_json() | {"tags": [lesson.title]} for each in written]
    script.language = sections[0][0].edition.language if sections else None


async def _worded(
    author: Author, source: Source, section: Section
) -> tuple[list[Statement], dict[int, list[Statement]]]:
    """An introduction, and sentences for the paragraphs that they do justice to. Lists and tables stay as they are."""
    pieces, edition = section.pieces, source.edition
    by_piece: defaultdict[int, list[Statement]] = defaultdict(list)
    for batch in _batches(pieces, author.room(ROOM)) if author.can_write else ():
        asked = {"language": edition.language, "heading": section.title, "passages": [each.text for each in batch]}
        reply = await author.ask(TEACH, asked)
        chunks = await author.chunks_between(edition.id, batch[0].start, batch[-1].end) if reply else ()
        verifier = Verifier(
            author.meter, author.route, chunks, {edition.id: edition.language}, edition.language or "en"
        )
        said = (
            [s for each in reply["sentences"] for s in sentences_in(each, edition.language)] if reply and chunks else []
        )
        for sentence in list(dict.fromkeys(said))[: 8 * len(batch)]:
            statement = (await verifier.check(sentence)).statement
            if statement and batch[0].start < statement.quote.end and statement.quote.start < batch[-1].end:
                by_piece[max(0, bisect_right(pieces, statement.quote.end - 1, key=lambda p: p.start) - 1)].append(
                    statement
                )
    if not any(piece.role is Role.PROSE and piece.words > 15 for piece in pieces):
        fresh = [each for at in sorted(by_piece) for each in by_piece[at] if each.text not in section.text]
        return fresh[:INTRODUCTION], {}
    return [], {pieces[at].start: own for at, own in by_piece.items() if _does_justice(own, pieces[at])}


def _does_justice(said: Sequence[Statement], piece: Piece) -> bool:
    backed = {at for each in said for at in range(max(each.quote.start, piece.start), min(each.quote.end, piece.end))}
    return piece.role is Role.PROSE and len(backed) >= MIN_KEPT * len(piece.text)


def _batches(pieces: Sequence[Piece], room: int) -> list[list[Piece]]:
    batches: list[list[Piece]] = []
    for piece in (each for each in pieces if each.role is not Role.CODE):
        if not batches or piece.end - batches[-1][0].start > room:
            batches.append([])
        batches[-1].append(piece)
    return batches


def _clip(script: Manuscript, lesson: Lesson, source: Source, section: Section) -> Document:
    edition, first = source.edition, section.pieces[0]
    file_id, media_type = edition.view_id or edition.file_id, edition.view_type or ""
    return {
        "attachmentId": _attach(script, lesson, edition, file_id, source.material.title, media_type),
        "title": source.material.title,
        "startSeconds": first.row.start_seconds,
        "endSeconds": section.pieces[-1].row.end_seconds,
        **script.typesetter.cite(Quote(edition.id, first.start, first.text))["attrs"],
    }


async def _slide_pictures(
    work: UnitOfWork, script: Manuscript, lesson: Lesson, edition: Edition, section: Section
) -> list[Document]:
    """A slide with next to no words, or whose artwork was described, is shown as it is."""
    shown = [each for each in section.pieces if each.row.kind is not kinds.BlockKind.SPEAKER_NOTE]
    is_pictured = sum(p.words for p in shown) < BARE_SLIDE_WORDS or any(p.row.picture for p in shown)
    if edition.format is not kinds.Format.PPTX or not is_pictured:
        return []
    number = section.first.row.page
    file_id = await work.first(select(Picture.file_id).filter_by(edition_id=edition.id, number=number))
    if file_id is None:
        return []
    attachment_id = _attach(script, lesson, edition, file_id, f"{number}.jpg", "image/jpeg")
    return [rich_text.node("image", attachmentId=attachment_id, alt=section.title)]


def _attach(script: Manuscript, lesson: Lesson, edition: Edition, file_id: UUID, name: str, media_type: str) -> str:
    attachment = Attachment(
        id=uuid5(edition.id, str(file_id)),
        organization_id=lesson.organization_id,
        course_id=lesson.course_id,
        file_id=file_id,
        edition_id=edition.id,
        name=name,
        media_type=media_type,
    )
    script.attachments.append(attachment)
    return str(attachment.id)
