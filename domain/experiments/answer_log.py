from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col

from domain.core.work import UnitOfWork
from domain.experiments.entities import AnswerLog

MOST_CLICKS = 1000


async def add(work: UnitOfWork, row: AnswerLog) -> None:
    """An earlier answer in the same message's place has thereby been retried."""
    await _change(work, row.message_id, col(AnswerLog.id) != row.id, is_retried=True)
    await work.execute(insert(AnswerLog).values(row.model_dump()).on_conflict_do_nothing())


async def note_click(work: UnitOfWork, message_id: UUID) -> None:
    await _change(
        work, message_id, ~col(AnswerLog.is_retried), clicks=sa.func.least(col(AnswerLog.clicks) + 1, MOST_CLICKS)
    )


async def _change(work: UnitOfWork, message_id: UUID, chosen: sa.ColumnElement[bool], **values: Any) -> None:
    own = sa.update(AnswerLog).filter_by(message_id=message_id, user_id=work.principal.user_id)
    await work.execute(own.where(chosen).values(values))
