from uuid import UUID

import sqlalchemy as sa

from domain.core.principal import GUEST, Role
from domain.core.runtime import Runtime
from domain.core.text import within
from domain.core.work import UnitOfWork
from domain.identity import organizations
from domain.notifications import sending
from domain.privacy.entities import ANSWER_LOG_DAYS, Retention

MOST_DAYS = 3660
DELIVERY_DAYS = 30


async def of(work: UnitOfWork, organization_id: UUID) -> Retention:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    return await work.session.get(Retention, organization_id) or Retention(organization_id=organization_id)


async def change(
    work: UnitOfWork, organization_id: UUID, conversation_days: int | None, answer_log_days: int
) -> Retention:
    row = await of(work, organization_id)
    row.conversation_days = (
        None if conversation_days is None else within(conversation_days, 1, MOST_DAYS, field="conversationDays")
    )
    row.answer_log_days = within(answer_log_days, 1, MOST_DAYS, field="answerLogDays")
    return await work.add(row)


async def forget_old(runtime: Runtime) -> None:
    async with runtime.work(GUEST) as work:
        await work.execute(
            sa.select(sa.func.forget_old_records(runtime.settings.audit_days, ANSWER_LOG_DAYS, DELIVERY_DAYS))
        )
        await sending.forget_old(work)
