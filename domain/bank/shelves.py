"""Finding questions. They hold their keys, so only a course's authors can."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.bank.entities import BankQuestion
from domain.citations import succession
from domain.citations.succession import Source
from domain.core.errors import NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.tables import among
from domain.core.text import storable
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.items.kinds import Difficulty, QuestionKind

_CONTENT = col(BankQuestion.content)


@dataclass(frozen=True)
class Filter:
    search: str | None = None
    kind: QuestionKind | None = None
    difficulty: Difficulty | None = None
    tag: str | None = None


def of_course(course_id: UUID, wanted: Filter | None = None) -> SelectOfScalar[BankQuestion]:
    chosen, wanted = select(BankQuestion).filter_by(course_id=course_id, is_deleted=False), wanted or Filter()
    fields = {"kind": wanted.kind, "difficulty": wanted.difficulty, "tags": wanted.tag and [storable(wanted.tag)]}
    if required := {name: value for name, value in fields.items() if value}:
        chosen = chosen.where(_CONTENT.contains(required))
    if words := storable(wanted.search or "").strip():
        texts = (_CONTENT[name].as_string() for name in ("prompt", "name"))
        chosen = chosen.where(sa.or_(*(each.icontains(words, autoescape=True) for each in texts)))
    return chosen


async def listed(work: UnitOfWork, course_id: UUID, wanted: Filter, part: Slice) -> Page[BankQuestion]:
    await corpora.corpus_to_edit(work, course_id)
    return await paginate(work, of_course(course_id, wanted), part, descending=True)


async def find(work: UnitOfWork, question_id: UUID) -> BankQuestion:
    own = select(BankQuestion).where(col(BankQuestion.course_id).in_(corpora.editable_ids(work.principal)))
    if row := await work.first(own.filter_by(id=question_id).execution_options(populate_existing=True)):
        return row
    raise NotFound("This question doesn't exist, or you don't have access to it.")


async def tag_counts(work: UnitOfWork, course_id: UUID) -> tuple[int, list[tuple[str, int]]]:
    """How many questions there are, and how many have each tag."""
    await corpora.corpus_to_edit(work, course_id)
    lists = (await work.execute(of_course(course_id).with_only_columns(_CONTENT["tags"]))).scalars().all()
    return len(lists), sorted(Counter(tag for tags in lists for tag in tags).items(), key=lambda e: e[0].casefold())


async def sources_by_question(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, list[Source]]:
    own = select(BankQuestion).where(col(BankQuestion.course_id).in_(corpora.editable_ids(work.principal)))
    rows, found = await work.all(own.where(among(BankQuestion.id, ids))), dict[UUID, Source]()
    for course_id in {row.course_id for row in rows}:
        cited = {each for row in rows if row.course_id == course_id for each in row.citation_ids}
        found |= await succession.sources(work, course_id, cited)
    return {row.id: [found[each] for each in row.citation_ids if each in found] for row in rows}
