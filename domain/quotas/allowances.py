from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.core.errors import Invalid, QuotaExceeded
from domain.core.money import MOST_MINOR_UNITS
from domain.core.principal import Role
from domain.core.tables import now
from domain.core.text import within
from domain.core.work import UnitOfWork
from domain.identity import organizations
from domain.identity.entities import Organization
from domain.plans import terms
from domain.quotas.entities import Budget, UsageMonth

MOST_TOKENS = 10**15
_RANGES = {
    "hard_cap_tokens": ("hardCapTokens", 0, MOST_TOKENS),
    "soft_cap_percent": ("softCapPercent", 1, 100),
    "grace_percent": ("gracePercent", 0, 100),
    "cost_alert_cents": ("costAlertCents", 1, MOST_MINOR_UNITS),
}


class Level(StrEnum):
    WITHIN = "WITHIN"
    PAST_SOFT_CAP = "PAST_SOFT_CAP"
    AT_HARD_CAP = "AT_HARD_CAP"


@dataclass(frozen=True)
class Allowance:
    budget: Budget
    plan_tokens: int | None
    tokens: int  # used this month
    cost: Decimal

    @property
    def cap(self) -> int | None:
        return min((each for each in (self.plan_tokens, self.budget.hard_cap_tokens) if each is not None), default=None)

    @property
    def level(self) -> Level:
        if self.cap is None or 100 * self.tokens < self.cap * self.budget.soft_cap_percent:
            return Level.WITHIN
        return Level.PAST_SOFT_CAP if self.tokens < self.cap else Level.AT_HARD_CAP

    @property
    def is_past_cost_alert(self) -> bool:
        return self.budget.cost_alert_cents is not None and 100 * self.cost >= self.budget.cost_alert_cents


def this_month() -> date:
    return now().date().replace(day=1)


async def of(work: UnitOfWork, organization_id: UUID) -> Allowance:
    """The caller has checked access."""
    is_current = (col(UsageMonth.organization_id) == Organization.id) & (col(UsageMonth.month) == this_month())
    asked = select(col(Organization.is_personal), Budget, col(UsageMonth.tokens), col(UsageMonth.cost)).select_from(
        Organization
    )
    asked = asked.outerjoin(Budget).outerjoin(UsageMonth, is_current).where(Organization.id == organization_id)
    found = (await work.session.exec(asked.execution_options(populate_existing=True))).first()
    is_personal, budget, tokens, cost = found or (False, None, 0, None)
    plan_tokens = (await terms.of(work, organization_id, is_personal=is_personal)).monthly_tokens
    return Allowance(budget or Budget(organization_id=organization_id), plan_tokens, tokens or 0, cost or Decimal(0))


async def require_room(work: UnitOfWork, organization_id: UUID) -> None:
    if (await of(work, organization_id)).level is Level.AT_HARD_CAP:
        raise spent(work, organization_id)


def spent(work: UnitOfWork, organization_id: UUID) -> QuotaExceeded:
    if organization_id == work.principal.workspace_id:
        return QuotaExceeded(
            "Your own AI allowance for this month is used up. "
            "It renews on the 1st, or you can change your plan under Account."
        )
    return QuotaExceeded(
        "Too little is left of this month's AI allowance, so this is paused. "
        "It renews on the 1st, or an admin can raise it."
    )


async def set_budget(work: UnitOfWork, organization_id: UUID, changes: dict[str, Any]) -> Organization:
    organization = await organizations.get(work, organization_id, needs=Role.ADMIN)
    for name, value in changes.items():
        field, least, most = _RANGES[name]
        changes[name] = None if value is None else within(value, least, most, field=field)
    allowed = (await of(work, organization_id)).plan_tokens
    if allowed is not None and (changes.get("hard_cap_tokens") or 0) > allowed:
        raise Invalid(
            "The cap can't be above the plan's allowance of {limit} tokens.", field="hardCapTokens", limit=allowed
        )
    if changes:
        row = Budget(organization_id=organization_id, **changes).model_dump()
        await work.execute(
            insert(Budget).values(row).on_conflict_do_update(index_elements=["organization_id"], set_=changes)
        )
    await work.execute(
        sa.update(UsageMonth).filter_by(organization_id=organization_id, month=this_month()).values(is_checked=False)
    )
    return organization
