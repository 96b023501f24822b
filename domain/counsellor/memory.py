"""All that the counsellor carries from one conversation to the next. Its owner can read and erase every word."""

import textwrap
from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.conversations.entities import Message
from domain.core.errors import NotFound
from domain.core.work import UnitOfWork
from domain.counsellor.entities import Memory

MOST_KEPT, LONGEST = 200, 280


async def listed(work: UnitOfWork) -> Sequence[Memory]:
    """Newest first."""
    return await work.all(_remembered(work))


async def from_elsewhere(work: UnitOfWork, conversation_id: UUID) -> Sequence[Memory]:
    return await work.all(_remembered(work).where(Message.conversation_id != conversation_id))


async def keep(work: UnitOfWork, reply_id: UUID, said: str, topic: str | None) -> None:
    workspace, text = work.principal.workspace_id, " ".join(said.split())
    text = text if len(text) <= LONGEST else f"{textwrap.wrap(text, LONGEST - 1)[0]}…"
    own = select(Memory.id).filter_by(organization_id=workspace).correlate(None)
    oldest = own.order_by(col(Memory.created_at).desc()).offset(MOST_KEPT - 1)
    await work.execute(
        sa.delete(Memory).where(col(Memory.id).in_(own.filter_by(text=text)) | col(Memory.id).in_(oldest))
    )
    await work.add(Memory(organization_id=workspace, reply_id=reply_id, text=text, topic=topic))


async def erase(work: UnitOfWork, memory_id: UUID | None) -> int:
    """One, or all."""
    own = sa.delete(Memory).filter_by(organization_id=work.principal.workspace_id)
    count = (await work.execute(own.filter_by(id=memory_id) if memory_id else own)).rowcount
    if memory_id and not count:
        raise NotFound("The counsellor doesn't remember this.")
    return count


def _remembered(work: UnitOfWork) -> SelectOfScalar[Memory]:
    """The safety screen may flag a message after it has been kept."""
    own = select(Memory).filter_by(organization_id=work.principal.workspace_id).join(Message).filter_by(care=None)
    return own.order_by(col(Memory.created_at).desc())
