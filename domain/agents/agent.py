"""What every workflow works with: a log, traced tools, and a language model on a budget."""

import json
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlmodel import col

from domain.agents import runs
from domain.agents.entities import AgentRun, Step
from domain.agents.report import Report
from domain.ai import gateway
from domain.ai.metering import Meter
from domain.ai.provider import ProviderError
from domain.ai.routing import Route
from domain.core.errors import DomainError, Invalid, Unavailable
from domain.core.i18n import translate
from domain.core.text import storable
from domain.core.work import UnitOfWork
from domain.library.services.web import Web
from domain.runs.leases import Lease

T = TypeVar("T")

MODEL_MINUTES = 30  # after which the rest is done without it
MOST_MISFIRES = 3


class BudgetSpent(ProviderError):
    pass


@dataclass(frozen=True)
class _Budgeted(Meter):
    """The spending is kept on the run's row, so that an interrupted run does not get its budget twice."""

    own: AgentRun
    deadline: float

    async def admit(self, tokens: int, cost: float) -> None:
        spent = sa.select(col(AgentRun.tokens), col(AgentRun.cost)).filter_by(id=self.own.id)
        so_far = (await self.work.execute(spent)).one()
        if so_far.tokens + tokens > self.own.token_budget or so_far.cost + cost > self.own.cost_budget:
            raise BudgetSpent("Another call could have gone over this run's budget.")
        if time.monotonic() > self.deadline:
            raise BudgetSpent("The language model took too long to answer.")
        await super().admit(tokens, cost)

    async def record(
        self, model: str, input_tokens: int, output_tokens: int = 0, cached_tokens: int = 0, cost: float = 0
    ) -> None:
        if output_tokens:  # the local encoders write none, and are free
            added = {"tokens": col(AgentRun.tokens) + input_tokens + output_tokens, "cost": col(AgentRun.cost) + cost}
            await self.work.execute(sa.update(AgentRun).filter_by(id=self.own.id).values(added))
        await super().record(model, input_tokens, output_tokens, cached_tokens, cost)


class Agent:
    def __init__(self, lease: Lease, work: UnitOfWork, own: AgentRun, route: Route, web: Web) -> None:
        self.lease, self.work, self.own, self.route, self.web = lease, work, own, route, web
        self.meter = _Budgeted(work, own.organization_id, "research", own, time.monotonic() + 60 * MODEL_MINUTES)
        self.language, self.report = own.language, Report()
        self._answered: dict[str, Any] = {}
        self._position = self._misfires = 0

    async def resume(self) -> None:
        earlier = await runs.steps(self.work, self.own.id)
        self._answered = {_key(e.tool, e.arguments): e.result for e in earlier if e.tool and not e.has_failed}
        self._position = len(earlier)
        if earlier:
            await self.log(translate("Carrying on after an interruption.", self.language))

    async def log(self, text: str, **call: Any) -> None:
        await self.work.commit()
        async with self.lease.work() as work:
            place: dict[str, Any] = {"organization_id": self.own.organization_id, "run_id": self.own.id}
            await work.add(Step(**place, position=self._position, text=text, **call))
        self._position += 1

    async def notice(self, text: str) -> None:
        """Something that the report's reader should know."""
        if text not in self.report.notices:
            self.report.notices.append(text)
            await self.log(text)

    async def use(
        self, tool: str, arguments: Mapping[str, Any], call: Callable[[], Awaitable[T]], told: Callable[[T], str]
    ) -> T:
        """The result must be JSON. A call that an earlier attempt finished is not made, or paid for, again."""
        if (key := _key(tool, arguments)) not in self._answered:
            began, traced = time.monotonic(), {"tool": tool, "arguments": dict(arguments)}
            await self.work.commit()
            try:
                result = await call()
            except DomainError as error:
                await self.log(
                    error.sentence(self.language), **traced, has_failed=True, seconds=time.monotonic() - began
                )
                raise
            await self.log(told(result), **traced, result=result, seconds=time.monotonic() - began)
            self._answered[key] = result
        answer: T = self._answered[key]
        return answer

    async def ask(self, task: gateway.Task, data: Mapping[str, Any], told: str) -> dict[str, Any] | None:
        """None if there is no language model, or it has let us down."""

        async def call() -> dict[str, Any]:
            draft = await gateway.complete(self.meter, self.route, task, gateway.Question(data))
            return dict(_cleaned(draft.document))

        if not self.route:
            return None
        try:
            return await self.use(f"model.{task.prompt.stem}", data, call, lambda _: told)
        except (Unavailable, Invalid) as error:
            self._misfires += 1
            if isinstance(error, BudgetSpent) or getattr(error, "is_outage", True) or self._misfires >= MOST_MISFIRES:
                self.route, reason = [], error.sentence(self.language)
                await self.notice(
                    translate("{reason} The rest was done without the language model.", self.language, reason=reason)
                )
            return None


def _key(tool: str, arguments: Mapping[str, Any] | None) -> str:
    return json.dumps([tool, arguments], sort_keys=True)


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _cleaned(each) for name, each in value.items()}
    if isinstance(value, list):
        return [*map(_cleaned, value)]
    return " ".join(storable(value).split()) if isinstance(value, str) else value
