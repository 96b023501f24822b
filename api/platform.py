import re
from datetime import datetime
from typing import Self

import strawberry

from api.allowances import AiUsage
from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.plans import Billing
from domain.consoles import installation
from domain.core.health import check_health
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.identity import entities
from domain.quotas import allowances


@strawberry.type(description="An organisation, as the platform admin sees it: nothing of its content.")
class Tenant:
    id: strawberry.ID = about("The organisation's id.")
    name: str = about("Its name.")
    created_at: datetime = about("When it was created.")
    row: strawberry.Private[entities.Organization]

    @classmethod
    def of(cls, row: entities.Organization) -> Self:
        return cls(id=as_id(row.id), name=row.name, created_at=row.created_at, row=row)

    @strawberry.field(description="Its plan and seats.")
    async def billing(self, info: Info) -> Billing:
        async with info.context.work() as work, work.reaching(self.row.id):
            return await Billing.of(work, self.row)

    @strawberry.field(description="Its use of models this month.")
    async def ai_usage(self, info: Info) -> AiUsage:
        async with info.context.work() as work, work.reaching(self.row.id):
            return AiUsage.of(await allowances.of(work, self.row.id))


@strawberry.type(description="A part of the installation.")
class PartHealth:
    name: str = about("As in `/health`.")
    is_up: bool = about("Whether it answers.")


@strawberry.type(description="A queue that has work.")
class QueueLength:
    name: str = about("Its name.")
    waiting: int = about("How many runs wait.")
    running: int = about("How many are being done.")
    oldest_at: datetime | None = about("When the longest-waiting one was asked for.")


@strawberry.type(description="A run that failed.")
class FailedRun:
    id: strawberry.ID = about("The run's id, which the logs also have.")
    kind: str = about("What it was doing.")
    organization_name: str | None = about("Null for a person's own.")
    finished_at: datetime = about("When it failed.")
    error: str = about("Why, without the names and values, which may be the organisation's content.")


@strawberry.type(description="How the installation is doing.")
class PlatformStatus:
    parts: list[PartHealth] = about("Each part that it needs.")
    queues: list[QueueLength] = about("By name.")
    failed_runs: list[FailedRun] = about("The last 100, newest first.")


@strawberry.type
class Query:
    @strawberry.field(description="Every organisation, oldest first. For the platform admin.")
    async def tenants(
        self, info: Info, search: str | None = None, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Tenant]:
        async with info.context.work() as work:
            return connection(await installation.tenants(work, search, Slice(first, after)), Tenant.of)

    @strawberry.field(description="Health, queues and failures. For the platform admin.")
    async def platform_status(self, info: Info) -> PlatformStatus:
        async with info.context.work() as work:
            queues, failed = await installation.queues(work), await installation.failed_runs(work)

        def sentence(template: str) -> str:
            return info.context.sentence(
                {"template": template, "values": dict.fromkeys(re.findall(r"\{(\w+)", template), "…")}
            )

        return PlatformStatus(
            parts=[
                PartHealth(name=name, is_up=is_up) for name, is_up in (await check_health(info.context.runtime)).items()
            ],
            queues=[
                QueueLength(name=e.queue, waiting=e.waiting, running=e.running, oldest_at=e.oldest_at) for e in queues
            ],
            failed_runs=[
                FailedRun(
                    id=as_id(e.id),
                    kind=e.kind,
                    organization_name=e.organization,
                    finished_at=e.finished_at,
                    error=sentence(e.template),
                )
                for e in failed
            ],
        )


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Queue any organisation's failed run again. For the platform admin.")
    async def requeue_failed_run(self, info: Info, id: strawberry.ID) -> bool:
        async with info.context.work() as work:
            await installation.requeue(work, parse_id(id))
        return True
