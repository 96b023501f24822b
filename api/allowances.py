from typing import Self

import strawberry

from api.core.fields import about
from domain.quotas.allowances import Allowance, Level

strawberry.enum(
    Level, name="AllowanceLevel", description="Past the soft cap admins are warned. At the hard cap generation pauses."
)


@strawberry.type(
    description="This month's use of models, local ones included, against its limits. Tokens are whole numbers."
)
class AiUsage:
    tokens: float = about("Tokens read and written. A whole number, which may be too large for an Int.")
    cost: float = about("In US dollars, at the providers' list prices.")
    level: Level = about("How near the cap that is.")
    cap_tokens: float | None = about("The lower of the next two. Null if there is no cap.")
    plan_tokens: float | None = about("What the plan allows.")
    hard_cap_tokens: float | None = about("The cap that an admin has set.")
    soft_cap_percent: int = about("The share of the cap at which admins are warned.")
    grace_percent: int = about("How far past the cap students still get a cheaper model.")
    cost_alert_cents: int | None = about("The cost, in US cents, at which admins are warned.")
    is_past_cost_alert: bool = about("Whether that has been reached.")

    @classmethod
    def of(cls, own: Allowance) -> Self:
        return cls(
            tokens=own.tokens,
            cost=float(own.cost),
            level=own.level,
            cap_tokens=own.cap,
            plan_tokens=own.plan_tokens,
            is_past_cost_alert=own.is_past_cost_alert,
            **own.budget.model_dump(exclude={"organization_id"}),
        )
