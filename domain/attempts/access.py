"""An attempt is for its student and the course's authors to see."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import Select

from domain.attempts.entities import Attempt, Tally
from domain.attempts.log import Record
from domain.blocks.kinds import BlockKind
from domain.core.errors import Forbidden, NotFound
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.curriculum import contents
from domain.curriculum.contents import Version
from domain.curriculum.entities import Block
from domain.learning import enrolments, reading, standing
from domain.learning.entities import Enrolment
from domain.learning.standing import Standing

Records = Select[Attempt, Tally, Enrolment]


def records() -> Records:
    joined = select(Attempt, Tally, Enrolment).join(Tally, col(Tally.attempt_id) == Attempt.id)
    return joined.join(Enrolment, col(Enrolment.id) == Attempt.enrolment_id)


async def fetch(work: UnitOfWork, chosen: Records) -> list[Record]:
    """As they are now, whatever the session has seen before."""
    return [Record(*row) for row in await work.session.exec(chosen.execution_options(populate_existing=True))]


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Record]:
    visible = records().where(enrolments.may_see(work.principal), col(Enrolment.removed_at).is_(None))
    return {each.attempt.id: each for each in await fetch(work, visible.where(among(Attempt.id, ids)))}


async def get(work: UnitOfWork, attempt_id: UUID) -> Record:
    if record := (await by_id(work, [attempt_id])).get(attempt_id):
        return record
    raise missing()


async def lock(work: UnitOfWork, attempt_id: UUID) -> Record:
    """One student's attempts change one at a time. The caller checks access."""
    owner = select(Attempt.enrolment_id).where(Attempt.id == attempt_id).scalar_subquery()
    await work.execute(sa.select(col(Enrolment.id)).where(col(Enrolment.id) == owner).with_for_update(key_share=True))
    if found := await fetch(work, records().where(Attempt.id == attempt_id)):
        return found[0]
    raise missing()


async def mine_to_change(work: UnitOfWork, attempt_id: UUID) -> Record:
    record = await lock(work, attempt_id)
    if record.enrolment.user_id != work.principal.user_id or record.enrolment.removed_at:
        await get(work, attempt_id)
        raise Forbidden("Only the student whose attempt this is can do that.")
    if record.attempt.kind is not BlockKind.QUIZ:
        raise missing()
    return record


async def to_grade(work: UnitOfWork, attempt_id: UUID) -> Record:
    await corpus_to_edit(work, (await get(work, attempt_id)).attempt.course_id)
    return await lock(work, attempt_id)


async def at(work: UnitOfWork, enrolment: Enrolment, block_id: UUID) -> list[Record]:
    """In the student's present round, oldest first."""
    own = records().where(Attempt.enrolment_id == enrolment.id, Attempt.round == enrolment.round)
    return await fetch(work, own.where(Attempt.block_id == block_id).order_by(col(Attempt.number)))


async def block_in(work: UnitOfWork, enrolment: Enrolment, block_id: UUID) -> Block | None:
    """As the student's version has it."""
    version = Version(enrolment.course_id, enrolment.version or -1)
    return await work.first(contents.parts(Block, version).where(Block.id == block_id))


async def open_block(
    work: UnitOfWork, enrolment: Enrolment, block_id: UUID, kind: BlockKind, *, is_begun: bool = False
) -> tuple[Standing, Block]:
    """What `is_begun` can be finished, even if a later version has locked its lesson."""
    block = await block_in(work, enrolment, block_id)
    if block is None or block.kind is not kind:
        raise NotFound("This part of the course doesn't exist, or you don't have access to it.")
    own = await standing.of(work, enrolment)
    if not is_begun:
        reading.open_step(own, block.lesson_id)
    return own, block


async def begin(work: UnitOfWork, enrolment: Enrolment, block: Block, number: int, **details: object) -> Record:
    place = enrolment.model_dump(include={"organization_id", "course_id", "round"})
    place |= block.model_dump(include={"lesson_id", "kind", "version"})
    own = {"enrolment_id": enrolment.id, "block_id": block.id, "number": number}
    attempt = await work.add(Attempt.model_validate(place | own | details))
    tally = await work.add(Tally(attempt_id=attempt.id, organization_id=attempt.organization_id))
    return Record(attempt, tally, enrolment)


def missing() -> NotFound:
    return NotFound("This attempt doesn't exist, or you don't have access to it.")
