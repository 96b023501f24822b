"""Projects, with their tasks and experiments."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Any
from uuid import UUID

from pydantic import Field, TypeAdapter
from sqlmodel import col

from domain.core.documents import Line, LongText, Shape, Text, has_repeats, parsed
from domain.core.errors import Invalid
from domain.core.paging import Page, Slice, paginate
from domain.core.text import optional_text, required_line
from domain.core.work import UnitOfWork
from domain.library import access, activity
from domain.library.access import Row
from domain.library.entities import Experiment, ExperimentStatus, Happening, Project, ProjectTask

MOST_PARTS = 500  # tasks, and experiments, in a project

Name = Annotated[Line, Field(min_length=1)]


class Setting(Shape):
    name: Name
    value: Text = ""


class Metric(Shape):
    name: Name
    value: float | None = None


class Design(Shape):
    title: Name
    hypothesis: LongText = ""
    baselines: list[Name] = Field(default=[], max_length=50)
    variables: list[Name] = Field(default=[], max_length=50)
    configuration: list[Setting] = Field(default=[], max_length=200)
    metrics: list[Metric] = Field(default=[], max_length=50)


_DESIGN = TypeAdapter(Design)


async def of_library(work: UnitOfWork, library_id: UUID, wanted: Slice) -> Page[Project]:
    rows = access.visible(Project, work.principal).filter_by(library_id=library_id)
    return await paginate(work, rows, wanted, descending=True)


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Project]:
    return await access.by_id(work, Project, ids)


async def parts(work: UnitOfWork, kind: type[Row], project_id: UUID) -> Sequence[Row]:
    rows = access.visible(kind, work.principal).filter_by(project_id=project_id)
    return await work.all(rows.order_by(col(kind.created_at)))


async def create(work: UnitOfWork, library_id: UUID, title: str, description: str) -> Project:
    project = Project(**access.place_of(await access.library_to_edit(work, library_id)), title="")
    _describe(project, title, description)
    await activity.record(work, project, Happening.PROJECT_MADE, project.title)
    return await work.add(project)


async def update(work: UnitOfWork, project_id: UUID, title: str, description: str) -> Project:
    project = await access.to_edit(work, Project, project_id)
    _describe(project, title, description)
    return project


async def delete(work: UnitOfWork, kind: type[Row], row_id: UUID) -> Row:
    row = await access.to_edit(work, kind, row_id)
    await work.session.delete(row)
    return row


async def add_task(
    work: UnitOfWork, project_id: UUID, title: str, due: date | None = None, experiment_id: UUID | None = None
) -> ProjectTask:
    place = await _room_in(work, ProjectTask, project_id)
    title = required_line(title, field="title", limit=300)
    return await work.add(ProjectTask(**place, title=title, due=due, experiment_id=experiment_id))


async def update_task(work: UnitOfWork, task_id: UUID, title: str, due: date | None, *, is_done: bool) -> ProjectTask:
    task = await access.to_edit(work, ProjectTask, task_id)
    task.title, task.due, task.is_done = required_line(title, field="title", limit=300), due, is_done
    return task


async def add_experiment(
    work: UnitOfWork, project_id: UUID, design: dict[str, Any], status: ExperimentStatus, run_id: UUID | None = None
) -> Experiment:
    experiment = Experiment(**await _room_in(work, Experiment, project_id), design={}, run_id=run_id)
    await _set(work, experiment, design, status)
    return await work.add(experiment)


async def update_experiment(
    work: UnitOfWork, experiment_id: UUID, design: dict[str, Any], status: ExperimentStatus
) -> Experiment:
    experiment = await access.to_edit(work, Experiment, experiment_id)
    await _set(work, experiment, design, status)
    return experiment


def _describe(project: Project, title: str, description: str) -> None:
    project.title = required_line(title, field="title")
    project.description = optional_text(description, field="description", limit=5000) or ""


async def _set(work: UnitOfWork, experiment: Experiment, given: dict[str, Any], status: ExperimentStatus) -> None:
    design = parsed(_DESIGN, given | {"title": required_line(given["title"], field="title", limit=300)}, field="design")
    if any(has_repeats(each.name.casefold() for each in named) for named in (design.metrics, design.configuration)):
        raise Invalid("Two of the metrics or settings have the same name.", field="design")
    experiment.design, experiment.status = design.as_json(), status
    await activity.record(work, experiment, Happening.EXPERIMENT_SAVED, design.title)


async def _room_in(work: UnitOfWork, kind: type[Row], project_id: UUID) -> dict[str, Any]:
    project = await access.to_edit(work, Project, project_id)
    if len(await parts(work, kind, project_id)) >= MOST_PARTS:
        raise Invalid("A project may have {limit} tasks and as many experiments.", limit=MOST_PARTS)
    return access.place_of(project) | {"project_id": project.id}
