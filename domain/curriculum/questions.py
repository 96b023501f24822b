"""Changing the bank, which is part of the draft, and keeping the quizzes that list its questions in step."""

import asyncio
from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.bank import shelves
from domain.bank.entities import BankQuestion, QuestionRevision
from domain.blocks import references
from domain.blocks.kinds import BlockKind, Document
from domain.citations import succession
from domain.core.errors import Conflict, Invalid
from domain.core.tables import among, now
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.courses.entities import Course
from domain.curriculum import draft
from domain.curriculum.entities import DRAFT, Attachment, Block
from domain.items import checks
from domain.items.kinds import BLANK
from domain.items.quiz import QUIZ, Entry

MAX_BANK = 20_000
SHOWN_PROMPT = 600  # characters, in a quiz's document


class Origin(NamedTuple):
    id: UUID
    lesson_id: UUID | None
    is_edited: bool


async def create(work: UnitOfWork, course_id: UUID, content: Any) -> BankQuestion:
    await corpus_to_edit(work, course_id)
    checked = (await asyncio.to_thread(checks.checked, content)).as_json()
    course = await draft.begin_change(work, course_id)
    await _check_references(work, course, checked, {})
    return (await add_all(work, course, [checked]))[0]


async def update(work: UnitOfWork, question_id: UUID, revision: int, content: Any) -> BankQuestion:
    course, row = await to_change(work, question_id)
    checked = checks.checked(content).as_json()
    if row.is_deleted:
        raise draft.deleted()
    if revision != row.revision:
        raise Conflict("Someone else has changed this meanwhile. Look at their version first.", field="revision")
    await _check_references(work, course, checked, row.content)
    row.is_edited = True
    if checked != row.content:
        revise(work, course, row, checked)
        await update_quizzes(work, course.id, [row.id])
    return row


async def set_deleted(work: UnitOfWork, question_id: UUID, is_deleted: bool) -> BankQuestion:
    """A deleted question leaves the draft's quizzes. Publications and attempts keep it."""
    course, row = await to_change(work, question_id)
    if row.is_deleted != is_deleted:
        row.is_deleted, row.is_edited = is_deleted, True
        revise(work, course, row, row.content)
        await update_quizzes(work, course.id, [row.id])
    return row


async def vouch_for(work: UnitOfWork, course: Course, question_ids: Collection[UUID]) -> None:
    """The author says that they still hold. Each then cites what stands in its source's place, if anything does."""
    rows = await work.all(shelves.of_course(course.id).where(among(BankQuestion.id, question_ids)))
    sources = await succession.sources(work, course.id, {each for row in rows for each in row.citation_ids})
    standing = {k: s.citation if s.is_sound else s.successor for k, s in sources.items() if not s.material.archived_at}
    for row in rows:
        cited = [{references.CITATION: str(c.id)} for each in row.citation_ids if (c := standing.get(each))]
        if cited != row.content["citations"]:
            row.is_edited = True
            revise(work, course, row, row.content | {"citations": cited})
    await update_quizzes(work, course.id, question_ids)


async def to_change(work: UnitOfWork, question_id: UUID) -> tuple[Course, BankQuestion]:
    course = await draft.begin_change(work, (await shelves.find(work, question_id)).course_id)
    return course, await shelves.find(work, question_id)


async def add_all(
    work: UnitOfWork, course: Course, contents: Sequence[Document], origins: Sequence[Origin] = ()
) -> list[BankQuestion]:
    """They have been checked, and a change to the draft has begun. The bank, newest first, lists them in order."""
    count = (
        await work.execute(shelves.of_course(course.id).with_only_columns(sa.func.count(col(BankQuestion.id))))
    ).scalar_one()
    draft.check_room(count + len(contents), MAX_BANK)
    began, rows = now(), []
    for at in range(len(contents)):
        row = BankQuestion(organization_id=course.organization_id, course_id=course.id)
        row.created_at = began - timedelta(microseconds=at)
        rows.append(row.sqlmodel_update(origins[at]._asdict() if origins else {}))
    made = [_next_revision(course, row, content) for row, content in zip(rows, contents, strict=True)]
    await work.insert(rows)
    await work.insert(made)
    return rows


def revise(work: UnitOfWork, course: Course, row: BankQuestion, content: Document) -> None:
    work.session.add(_next_revision(course, row, content))


async def filled(work: UnitOfWork, course_id: UUID, document: Document, *, is_strict: bool = True) -> Document:
    """A quiz's document, with what it copies from the bank. Questions that have been deleted drop out."""
    quiz = QUIZ.validate_python(document)
    ids = [each.question_id for each in quiz.entries]
    own = select(BankQuestion).where(BankQuestion.course_id == course_id, among(BankQuestion.id, ids))
    rows = {row.id: row for row in await work.all(own)}
    if is_strict and len(rows) < len(ids):
        raise Invalid("This quiz lists a question that isn't in this course's bank.", field="document")
    quiz.entries = [_entry(rows[each]) for each in ids if each in rows and not rows[each].is_deleted]
    return quiz.as_json()


async def update_quizzes(work: UnitOfWork, course_id: UUID, question_ids: Collection[UUID]) -> None:
    """Their revisions stay, since no author's words in them change."""
    changed = set(map(str, question_ids))
    for block in await work.all(select(Block).filter_by(course_id=course_id, version=DRAFT, kind=BlockKind.QUIZ)):
        if any(each["questionId"] in changed for each in block.document["entries"]):
            block.holding(await filled(work, course_id, block.document))


def _next_revision(course: Course, row: BankQuestion, content: Document) -> QuestionRevision:
    row.revision, row.content = row.revision + 1, content
    row.citation_ids = references.ids_in(content, references.CITATION)
    return QuestionRevision(
        organization_id=course.organization_id,
        course_id=course.id,
        question_id=row.id,
        number=row.revision,
        draft_revision=course.draft_revision,
        content=content,
        is_deleted=row.is_deleted,
    )


def _entry(row: BankQuestion) -> Entry:
    prompt = BLANK.sub("_____", row.content["prompt"])[:SHOWN_PROMPT]
    copied = {name: row.content[name] for name in ("kind", "citations")}
    return Entry(question_id=row.id, revision=row.revision, prompt=prompt, **copied)


async def _check_references(work: UnitOfWork, course: Course, content: Document, before: Document) -> None:
    def added(name: str) -> set[UUID]:
        return set(references.ids_in(content, name)) - set(references.ids_in(before, name))

    if pictures := added(references.ATTACHMENT):
        own = (
            select(Attachment.id).filter_by(course_id=course.id, edition_id=None).where(among(Attachment.id, pictures))
        )
        if len(await work.all(own.where(col(Attachment.media_type).startswith("image/")))) < len(pictures):
            raise Invalid("This question shows a picture that isn't in this course. Upload it here.", field="content")
    if (cited := added(references.CITATION)) and len(await succession.sources(work, course.id, cited)) < len(cited):
        raise Invalid("That passage isn't in this course's materials.", field="content")
