"""An organisation runs one experiment at a time, on its own students' answers."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import Conflict, Invalid
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Role
from domain.core.tables import now
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.experiments import flags, statistics
from domain.experiments.entities import AnswerLog, Metric, TutorExperiment
from domain.experiments.tuning import Tuning, place_of
from domain.identity import organizations

MOST_VARIANTS = 4

_MEASURES: dict[Metric, Any] = {
    Metric.GROUNDING: col(AnswerLog.grounding),
    Metric.RETRIEVAL_PRECISION: col(AnswerLog.precision),
    Metric.CLICKS: sa.cast(col(AnswerLog.clicks) > 0, sa.Integer),
    Metric.RETRIES: sa.cast(col(AnswerLog.is_retried), sa.Integer),
}


class Treatment(NamedTuple):
    tuning: Tuning
    experiment_id: UUID | None = None
    variant: int | None = None


async def treatment(work: UnitOfWork, organization_id: UUID) -> Treatment:
    """The caller's: by the running experiment, or else by the newest flag that tunes the tutor for them."""
    if running := await _running(work, organization_id):
        variant = int(place_of(work.principal.user_id, running.id) * len(running.variants))
        return Treatment(Tuning(**running.variants[variant]), running.id, variant)
    return Treatment(Tuning(**next((each.tuning for each in await flags.mine(work) if each.tuning), {})))


async def listed(work: UnitOfWork, organization_id: UUID, wanted: Slice) -> Page[TutorExperiment]:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    return await paginate(
        work, select(TutorExperiment).filter_by(organization_id=organization_id), wanted, descending=True
    )


async def start(
    work: UnitOfWork, organization_id: UUID, name: str, metric: Metric, variants: Sequence[Tuning]
) -> TutorExperiment:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    await work.lock(f"experiments:{organization_id}")
    if await _running(work, organization_id):
        raise Conflict("An experiment is running already. Stop it first.")
    if not 2 <= len(variants) <= MOST_VARIANTS:
        raise Invalid("Give a control and up to {limit} variants.", field="variants", limit=MOST_VARIANTS - 1)
    name, stored = required_line(name, field="name"), [each.stored() for each in variants]
    return await work.add(TutorExperiment(organization_id=organization_id, name=name, metric=metric, variants=stored))


async def stop(work: UnitOfWork, experiment_id: UUID) -> TutorExperiment:
    """Stores its results, which then outlast the logs."""
    experiment = await organizations.administered(work, TutorExperiment, experiment_id)
    if experiment.stopped_at is None:
        experiment.results, experiment.stopped_at = await _measure(work, experiment), now()
    return experiment


async def results(work: UnitOfWork, experiment: TutorExperiment) -> list[dict[str, Any]]:
    """While it runs there are no p-values: stopping at the first that looks good would make far more than 5% false."""
    if experiment.results is not None:
        return experiment.results
    return [each | {"p_value": None} for each in await _measure(work, experiment)]


async def _measure(work: UnitOfWork, experiment: TutorExperiment) -> list[dict[str, Any]]:
    means = sa.select(col(AnswerLog.variant), *(sa.func.avg(each) for each in _MEASURES.values()))
    by_person = means.where(col(AnswerLog.experiment_id) == experiment.id).group_by(
        col(AnswerLog.variant), col(AnswerLog.user_id)
    )
    people, found = (await work.execute(by_person)).all(), []
    for at, metric in enumerate(_MEASURES, 1):
        samples = [
            [float(each[at]) for each in people if each[0] == variant and each[at] is not None]
            for variant in range(len(experiment.variants))
        ]
        estimates = await asyncio.to_thread(statistics.compare, samples)
        found += [{"metric": metric, "variant": variant, **asdict(each)} for variant, each in enumerate(estimates)]
    return found


async def _running(work: UnitOfWork, organization_id: UUID) -> TutorExperiment | None:
    return await work.first(select(TutorExperiment).filter_by(organization_id=organization_id, stopped_at=None))
