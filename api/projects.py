"""A library's projects, with their tasks and experiments."""

from dataclasses import asdict
from datetime import date, datetime
from typing import Any, Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, optional_id
from api.papers import LibraryNote, notes_on
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.library import access, entities, projects
from domain.library.entities import ExperimentStatus

strawberry.enum(ExperimentStatus, name="ProjectExperimentStatus", description="Where a project's experiment stands.")


@strawberry.type(description="One setting of an experiment.")
class ExperimentSetting:
    name: str = about("Such as `learning rate`.")
    value: str = about("As it was typed.")


@strawberry.type(description="Something that an experiment measures.")
class ExperimentMetric:
    name: str = about("Experiments are compared by those of the same name.")
    value: float | None = about("Null until it has been measured.")


@strawberry.type(description="What an experiment sets out to do, and what it measured.")
class ExperimentDesign:
    title: str = about("Its name.")
    hypothesis: str = about("What it expects.")
    baselines: list[str] = about("What it is compared with.")
    variables: list[str] = about("What it changes.")
    configuration: list[ExperimentSetting] = about("How it is set up.")
    metrics: list[ExperimentMetric] = about("What it measures.")

    @classmethod
    def of(cls, stored: dict[str, Any]) -> Self:
        own = projects.Design.model_validate(stored)
        return cls(
            **own.model_dump(include={"title", "hypothesis", "baselines", "variables"}),
            configuration=[ExperimentSetting(name=each.name, value=each.value) for each in own.configuration],
            metrics=[ExperimentMetric(name=each.name, value=each.value) for each in own.metrics],
        )


@strawberry.type(description="An experiment of a research project.")
class ProjectExperiment:
    id: strawberry.ID = about("The experiment's id.")
    status: ExperimentStatus = about("Where it stands.")
    design: ExperimentDesign = about("Its plan and its results.")
    run_id: strawberry.ID | None = about("The agent's run that proposed it.")

    @classmethod
    def of(cls, row: entities.Experiment) -> Self:
        design = ExperimentDesign.of(row.design)
        return cls(id=as_id(row.id), status=row.status, design=design, run_id=optional_id(row.run_id))


@strawberry.type(description="Something to do in a project.")
class ProjectTask:
    id: strawberry.ID = about("The task's id.")
    title: str = about("What to do.")
    due: date | None = about("By when.")
    is_done: bool = about("Whether it is ticked.")
    experiment_id: strawberry.ID | None = about("The experiment that it came with.")

    @classmethod
    def of(cls, row: entities.ProjectTask) -> Self:
        shown = row.model_dump(include={"title", "due", "is_done"})
        return cls(id=as_id(row.id), experiment_id=optional_id(row.experiment_id), **shown)


@strawberry.type(description="A piece of research. `PaperFilter` finds its linked papers.")
class Project:
    id: strawberry.ID = about("The project's id.")
    library_id: strawberry.ID = about("Its library.")
    title: str = about("Its name.")
    description: str = about("What it is about. Agents take this for their topic, unless given another.")
    created_at: datetime = about("When it was made.")

    @classmethod
    def of(cls, row: entities.Project) -> Self:
        shown = row.model_dump(include={"title", "description", "created_at"})
        return cls(id=as_id(row.id), library_id=as_id(row.library_id), **shown)

    @strawberry.field(description=f"Oldest first, and {projects.MOST_PARTS} at most.")
    async def experiments(self, info: Info) -> list[ProjectExperiment]:
        async with info.context.work() as work:
            return [*map(ProjectExperiment.of, await projects.parts(work, entities.Experiment, UUID(self.id)))]

    @strawberry.field(description=f"Oldest first, and {projects.MOST_PARTS} at most.")
    async def tasks(self, info: Info) -> list[ProjectTask]:
        async with info.context.work() as work:
            return [*map(ProjectTask.of, await projects.parts(work, entities.ProjectTask, UUID(self.id)))]

    @strawberry.field(description="Its notes, newest first.")
    async def notes(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[LibraryNote]:
        return await notes_on(info, self.id, Slice(first, after))


@strawberry.input(description="A new project.")
class CreateProjectInput:
    library_id: strawberry.ID = about("A library that the caller authors.")
    title: str = about("Up to 200 characters.")
    description: str = about("Up to 5,000 characters.", default="")


@strawberry.input(description="A project's name and description.")
class UpdateProjectInput:
    project_id: strawberry.ID = about("The project.")
    title: str = about("Up to 200 characters.")
    description: str = about("Up to 5,000 characters.")


@strawberry.input(description="A new task.")
class AddProjectTaskInput:
    project_id: strawberry.ID = about("The project.")
    title: str = about("Up to 300 characters.")
    due: date | None = about("By when.", default=None)


@strawberry.input(description="A task as it should be.")
class UpdateProjectTaskInput:
    task_id: strawberry.ID = about("The task.")
    title: str = about("Up to 300 characters.")
    is_done: bool = about("Whether it is ticked.")
    due: date | None = about("By when.", default=None)


@strawberry.input(description="One setting of an experiment.")
class ExperimentSettingInput:
    name: str = about("Its name.")
    value: str = about("Any text.")


@strawberry.input(description="Something that an experiment measures.")
class ExperimentMetricInput:
    name: str = about("Its name.")
    value: float | None = about("Null until it has been measured.", default=None)


@strawberry.input(description="An experiment's whole plan and results.")
class ExperimentDesignInput:
    title: str = about("Up to 300 characters.")
    hypothesis: str = about("What it expects.", default="")
    baselines: list[str] = about("What it is compared with.", default_factory=list)
    variables: list[str] = about("What it changes.", default_factory=list)
    configuration: list[ExperimentSettingInput] = about("How it is set up.", default_factory=list)
    metrics: list[ExperimentMetricInput] = about("What it measures.", default_factory=list)


@strawberry.input(description="A new experiment.")
class AddProjectExperimentInput:
    project_id: strawberry.ID = about("The project.")
    design: ExperimentDesignInput = about("Its plan and results.")
    status: ExperimentStatus = about("Where it stands.", default=ExperimentStatus.PLANNED)


@strawberry.input(description="An experiment as it should be.")
class UpdateProjectExperimentInput:
    experiment_id: strawberry.ID = about("The experiment.")
    design: ExperimentDesignInput = about("Its plan and results.")
    status: ExperimentStatus = about("Where it stands.")


@strawberry.type
class Query:
    @strawberry.field(description="A project in one of the caller's libraries.")
    async def project(self, info: Info, id: strawberry.ID) -> Project:
        async with info.context.work() as work:
            return Project.of(await access.to_read(work, entities.Project, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Start a project.")
    async def create_project(self, info: Info, input: CreateProjectInput) -> Project:
        async with info.context.work() as work:
            return Project.of(await projects.create(work, parse_id(input.library_id), input.title, input.description))

    @strawberry.mutation(description="Rename or describe a project.")
    async def update_project(self, info: Info, input: UpdateProjectInput) -> Project:
        async with info.context.work() as work:
            return Project.of(await projects.update(work, parse_id(input.project_id), input.title, input.description))

    @strawberry.mutation(description="Delete a project, with its tasks, notes and experiments. The papers stay.")
    async def delete_project(self, info: Info, id: strawberry.ID) -> Project:
        async with info.context.work() as work:
            return Project.of(await projects.delete(work, entities.Project, parse_id(id)))

    @strawberry.mutation(description="Add a task.")
    async def add_project_task(self, info: Info, input: AddProjectTaskInput) -> ProjectTask:
        async with info.context.work() as work:
            return ProjectTask.of(await projects.add_task(work, parse_id(input.project_id), input.title, input.due))

    @strawberry.mutation(description="Change or tick a task.")
    async def update_project_task(self, info: Info, input: UpdateProjectTaskInput) -> ProjectTask:
        async with info.context.work() as work:
            task = await projects.update_task(
                work, parse_id(input.task_id), input.title, input.due, is_done=input.is_done
            )
            return ProjectTask.of(task)

    @strawberry.mutation(description="Delete a task.")
    async def delete_project_task(self, info: Info, id: strawberry.ID) -> ProjectTask:
        async with info.context.work() as work:
            return ProjectTask.of(await projects.delete(work, entities.ProjectTask, parse_id(id)))

    @strawberry.mutation(description="Add an experiment.")
    async def add_project_experiment(self, info: Info, input: AddProjectExperimentInput) -> ProjectExperiment:
        async with info.context.work() as work:
            made = await projects.add_experiment(work, parse_id(input.project_id), asdict(input.design), input.status)
            return ProjectExperiment.of(made)

    @strawberry.mutation(description="Change an experiment, or record its results.")
    async def update_project_experiment(self, info: Info, input: UpdateProjectExperimentInput) -> ProjectExperiment:
        async with info.context.work() as work:
            own = await projects.update_experiment(
                work, parse_id(input.experiment_id), asdict(input.design), input.status
            )
            return ProjectExperiment.of(own)

    @strawberry.mutation(description="Delete an experiment. Its tasks stay.")
    async def delete_project_experiment(self, info: Info, id: strawberry.ID) -> ProjectExperiment:
        async with info.context.work() as work:
            return ProjectExperiment.of(await projects.delete(work, entities.Experiment, parse_id(id)))
