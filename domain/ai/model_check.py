"""Tries a model, as a run, so that the web process never loads litellm."""

from dataclasses import replace
from pathlib import Path
from uuid import UUID

from domain.ai import gateway, model_choice, policies, rests, routing
from domain.ai.metering import Meter
from domain.ai.models import Model, Tier
from domain.core.errors import Conflict
from domain.core.work import UnitOfWork
from domain.runs import requests
from domain.runs.entities import Run
from domain.runs.leases import Lease

CHECK_MODEL = requests.RunKind("check_model", queue="interactive")

_TASK = gateway.Task(
    Path(__file__).parent / "prompts" / "check.v1.md",
    gateway.object_with(ready={"type": "boolean"}),
    max_tokens=256,
)


async def request(work: UnitOfWork) -> Run:
    if not (await model_choice.for_admin(work)).can_write:
        raise Conflict("No language model is set, so there is nothing to test.")
    return await requests.start(work, CHECK_MODEL, work.principal.workspace_id)


async def request_for_provider(work: UnitOfWork, provider_id: UUID) -> Run:
    row = await policies.provider_to_edit(work, provider_id)
    return await requests.start(work, CHECK_MODEL, row.organization_id, provider_id=str(row.id))


async def check_model(lease: Lease) -> None:
    """Each of its tiers that has a name of its own."""
    async with lease.runtime.work(lease.principal) as work:
        meter, model = Meter(work, lease.run.organization_id, "check"), await _model_to_check(work, lease.run)
        for name, tier in {model.at(tier).name: tier for tier in Tier}.items():
            await rests.end(lease.runtime, replace(model, name=name))
            await gateway.complete(
                meter, [model], replace(_TASK, tier=tier), gateway.Question({"question": "Are you ready?"})
            )


async def _model_to_check(work: UnitOfWork, run: Run) -> Model:
    if "provider_id" not in run.arguments:
        return await model_choice.for_admin(work)
    model = routing.model_of(work, await policies.provider_to_edit(work, UUID(run.arguments["provider_id"])))
    if model not in await routing.route_for(work, run.organization_id):
        raise Conflict("The organisation's rules leave this provider out, so nothing was sent to it.")
    return model
