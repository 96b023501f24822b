from datetime import date
from typing import Annotated, Any, Self
from uuid import UUID

import strawberry

from api.allowances import AiUsage
from api.core.context import Info, parse_id
from api.core.fields import about
from api.organizations import Organization, OrganizationId
from api.users import load_name
from domain.consoles import usage
from domain.quotas import allowances

strawberry.enum(usage.Grouping, name="UsageGrouping", description="What usage is summed by. Days are in UTC.")


@strawberry.type(description="The model calls that share a day, task, model or person.")
class UsageLine:
    key: str | None = about("The day, task, model or person's id. Null for use that is kept under nobody's name.")
    calls: int = about("How many there were.")
    input_tokens: float = about("Tokens read, cached ones included.")
    output_tokens: float = about("Tokens written.")
    cached_tokens: float = about("Tokens that the provider read from its cache.")
    cost: float = about("In US dollars.")
    user_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, line: usage.Line) -> Self:
        shown: dict[str, Any] = vars(line) | {"key": line.key and str(line.key), "cost": float(line.cost)}
        return cls(**shown, user_id=line.key if isinstance(line.key, UUID) else None)

    @strawberry.field(description="The person's name, when summed by person.")
    async def name(self, info: Info) -> str | None:
        return await load_name(info, self.user_id)


@strawberry.type(description="An organisation's use of models in one month.")
class UsageReport:
    answers: int = about("How many times the tutor answered from the materials.")
    cache_hit_rate: float | None = about("The share of those that came from the answer cache, from 0 to 1.")
    organization_id: strawberry.Private[UUID]
    month: strawberry.Private[date | None]

    @strawberry.field(description="Days in order. Otherwise the 50 that used most.")
    async def lines(self, info: Info, by: usage.Grouping) -> list[UsageLine]:
        async with info.context.work() as work:
            return [*map(UsageLine.of, await usage.lines(work, self.organization_id, self.month, by))]


@strawberry.input(description="An organisation's own limits. What is left out stays as it is.")
class SetAiBudgetInput:
    organization_id: strawberry.ID = about("An organisation that the caller administers.")
    hard_cap_tokens: int | None = about("At or below the plan's allowance. Null lifts it.", default=strawberry.UNSET)
    soft_cap_percent: int | None = about("From 1 to 100.", default=None)
    grace_percent: int | None = about("From 0 to 100.", default=None)
    cost_alert_cents: int | None = about("In US cents. Null lifts it.", default=strawberry.UNSET)


@strawberry.type
class Query:
    @strawberry.field(description="An organisation's use of models. For its admins.")
    async def usage_report(
        self,
        info: Info,
        organization_id: OrganizationId,
        month: Annotated[
            date | None, strawberry.argument(description="Any day of it. This month, if left out.")
        ] = None,
    ) -> UsageReport:
        async with info.context.work() as work:
            total, cached = await usage.answers(work, parse_id(organization_id), month)
        return UsageReport(
            answers=total,
            cache_hit_rate=cached / total if total else None,
            organization_id=parse_id(organization_id),
            month=month,
        )

    @strawberry.field(description="The caller's own allowance, which their notebooks and private libraries use.")
    async def my_ai_usage(self, info: Info) -> AiUsage:
        async with info.context.work() as work:
            return AiUsage.of(await allowances.of(work, work.principal.workspace_id))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Set an organisation's caps and its cost alert.")
    async def set_ai_budget(self, info: Info, input: SetAiBudgetInput) -> Organization:
        given = {
            name: each
            for name, each in vars(input).items()
            if name != "organization_id" and each is not strawberry.UNSET
        }
        changes = {name: each for name, each in given.items() if each is not None or not name.endswith("percent")}
        async with info.context.work() as work:
            return Organization.of(await allowances.set_budget(work, parse_id(input.organization_id), changes))
