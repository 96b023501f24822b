from dataclasses import dataclass
from uuid import UUID

from sqlmodel import col, select

from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.plans.entities import Audience, Plan, Subscription


@dataclass(frozen=True)
class Terms:
    plan: Plan | None
    subscription: Subscription | None  # the one in force, or else the last
    has_lapsed: bool

    @property
    def monthly_tokens(self) -> int | None:
        return self.plan.monthly_tokens if self.plan else self._without_a_plan

    @property
    def seats(self) -> int | None:
        return self.plan.seats if self.plan else self._without_a_plan

    @property
    def _without_a_plan(self) -> int | None:
        """Whoever never had one has no limits, but letting one lapse must not lift them."""
        return 0 if self.has_lapsed else None


async def of(work: UnitOfWork, organization_id: UUID, *, is_personal: bool) -> Terms:
    """The newest subscription that has not ended decides. The caller has checked access."""
    has_ended = col(Subscription.ends_at) <= now()
    held = select(Subscription, Plan).join(Plan).where(Subscription.organization_id == organization_id)
    found = (await work.session.exec(held.order_by(has_ended, col(Subscription.created_at).desc()).limit(1))).first()
    if found and found[0].ends_at > now():
        return Terms(found[1], found[0], has_lapsed=False)
    audience = Audience.PERSON if is_personal else Audience.ORGANIZATION
    default = await work.first(select(Plan).filter_by(audience=audience, is_default=True))
    return Terms(default, found[0] if found else None, has_lapsed=found is not None)
