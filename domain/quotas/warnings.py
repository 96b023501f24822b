"""Mail to admins at the soft cap, the hard cap and the cost alert: once a month for each, unless the limit moves."""

import sqlalchemy as sa
from sqlmodel import select

from domain.core.i18n import translate
from domain.core.principal import GUEST, Role
from domain.core.runtime import Runtime
from domain.core.work import UnitOfWork
from domain.identity.entities import Membership, Organization, User
from domain.mail import outbox
from domain.quotas import allowances
from domain.quotas.allowances import Allowance, Level
from domain.quotas.entities import UsageMonth


async def send(runtime: Runtime) -> None:
    month = allowances.this_month()
    async with runtime.work(GUEST) as work:
        grown = (await work.execute(sa.select(sa.func.organizations_with_new_usage(month)))).scalars().all()
    for organization_id in grown:
        async with runtime.work(GUEST.joining(organization_id, Role.STUDENT)) as work:
            if row := await work.session.get(UsageMonth, (organization_id, month), with_for_update=True):
                await _check(work, row)


async def _check(work: UnitOfWork, row: UsageMonth) -> None:
    allowance = await allowances.of(work, row.organization_id)
    reached = {
        f"{allowance.level} {allowance.cap}": allowance.level is not Level.WITHIN,
        f"COST {allowance.budget.cost_alert_cents}": allowance.is_past_cost_alert,
    }
    fresh = [name for name, is_reached in reached.items() if is_reached and name not in row.warned_of]
    row.is_checked, row.warned_of = True, [*row.warned_of, *fresh]
    for name in fresh:
        organization = await work.session.get_one(Organization, row.organization_id)
        path = "/account" if organization.is_personal else f"/organizations/{organization.id}/usage"
        admins = select(User).join(Membership).filter_by(organization_id=organization.id, role=Role.ADMIN)
        for admin in await work.all(admins):
            subject = _headline(allowance, name.startswith("COST"), admin.language, organization.name)
            await outbox.post(
                work, [outbox.Letter(admin.email, subject, f"{subject}\n\n{work.runtime.settings.own_url}{path}")]
            )


def _headline(allowance: Allowance, is_of_cost: bool, language: str, name: str) -> str:
    if is_of_cost:
        return translate("{name} has spent ${cost} on AI this month", language, name=name, cost=f"{allowance.cost:.2f}")
    if allowance.level is Level.AT_HARD_CAP:
        return translate("{name} has used up this month's AI allowance, so generation is paused", language, name=name)
    percent = 100 * allowance.tokens // (allowance.cap or 1)
    return translate("{name} has used {percent}% of this month's AI allowance", language, name=name, percent=percent)
