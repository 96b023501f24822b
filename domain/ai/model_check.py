"""Tries the chosen model, as a run, so that the web process never loads litellm."""

from pathlib import Path

from domain.ai import gateway, model_choice
from domain.ai.metering import Meter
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


async def check_model(lease: Lease) -> None:
    async with lease.runtime.work(lease.principal) as work:
        meter = Meter(work, lease.run.organization_id, "check")
        await gateway.complete(
            meter, await model_choice.for_admin(work), _TASK, gateway.Question({"question": "Are you ready?"})
        )
