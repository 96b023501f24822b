from datetime import datetime
from typing import Any, Self

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.organizations import OrganizationId
from domain.conversations import access as conversations
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.experiments import answer_log, entities, flags, running, statistics, tuning
from domain.experiments.entities import Metric
from domain.search.hybrid import RERANKED, Retrieval

strawberry.enum(Retrieval, description="Which indexes find the passages that are reranked.")
strawberry.enum(tuning.Prompt, name="TutorPrompt", description="How a language model is asked to word an answer.")
strawberry.enum(Metric, name="TutorMetric", description="Each is from 0 to 1, and is first averaged for each person.")


@strawberry.type(description="A variant of the tutor.")
class Tuning:
    retrieval: Retrieval = about("Which indexes are searched.")
    reranked: int = about("How many passages are reranked.")
    prompt: tuning.Prompt = about("It matters only with a language model.")

    @classmethod
    def of(cls, stored: dict[str, object]) -> Self:
        return cls(**dict(tuning.Tuning.model_validate(stored)))


@strawberry.input(description="A variant of the tutor. The defaults are the usual tutor.")
class TuningInput:
    retrieval: Retrieval = about("Which indexes are searched.", default=Retrieval.HYBRID)
    reranked: int = about("From 4 to 40.", default=RERANKED)
    prompt: tuning.Prompt = about("It matters only with a language model.", default=tuning.Prompt.STANDARD)


@strawberry.type(description="One metric of one variant. Intervals are at 95%.")
class VariantResult:
    metric: Metric = about("What is measured.")
    variant: int = about("Its place among the variants. 0 is the control.")
    people: int = about("How many it rests on.")
    mean: float | None = about("Of their own means.")
    low: float | None = about("Its interval's lower end.")
    high: float | None = about("Its upper end.")
    difference: float | None = about("From the control, once both have ten people.")
    difference_low: float | None = about("Its interval's lower end.")
    difference_high: float | None = about("Its upper end.")
    p_value: float | None = about(
        "Welch's test, corrected for the number of variants. Null until the experiment is stopped."
    )

    @strawberry.field(description="Whether that is under 0.05.")
    def is_significant(self) -> bool:
        return statistics.Estimate(self.people, p_value=self.p_value).is_significant


@strawberry.type(description="A comparison of variants of the tutor. Each person always gets the same one.")
class TutorExperiment:
    id: strawberry.ID = about("The experiment's id.")
    name: str = about("Its name.")
    metric: Metric = about("The one that was chosen beforehand to decide it.")
    variants: list[Tuning] = about("The control first.")
    created_at: datetime = about("When it began.")
    stopped_at: datetime | None = about("When it was stopped.")
    row: strawberry.Private[entities.TutorExperiment]

    @classmethod
    def of(cls, row: entities.TutorExperiment) -> Self:
        shown = row.model_dump(include={"name", "metric", "created_at", "stopped_at"})
        return cls(id=as_id(row.id), variants=[*map(Tuning.of, row.variants)], row=row, **shown)

    @strawberry.field(description="As they stand, or as they were stored when it was stopped.")
    async def results(self, info: Info) -> list[VariantResult]:
        async with info.context.work() as work:
            return [
                VariantResult(**dict[str, Any](each, metric=Metric(each["metric"])))
                for each in await running.results(work, self.row)
            ]


@strawberry.type(description="A switch that is on for a share of people.")
class Flag:
    id: strawberry.ID = about("The flag's id.")
    key: str = about("What `myFlags` lists it as.")
    description: str = about("What it is for.")
    percent: int = about("The share of people who have it on.")
    earlier_percent: int | None = about("What rolling back would make that.")
    tuning: Tuning | None = about("The tutor that they get, outside experiments.")

    @classmethod
    def of(cls, row: entities.Flag) -> Self:
        return cls(
            id=as_id(row.id),
            earlier_percent=row.earlier_percents[-1] if row.earlier_percents else None,
            tuning=Tuning.of(row.tuning) if row.tuning else None,
            **row.model_dump(include={"key", "description", "percent"}),
        )


@strawberry.input(description="A new experiment.")
class StartTutorExperimentInput:
    organization_id: strawberry.ID = about("An organisation that the caller administers, with none running.")
    name: str = about("Up to 200 characters.")
    metric: Metric = about("The one that will decide it.")
    variants: list[TuningInput] = about("The control, and one to three more. People are split evenly.")


@strawberry.input(description="A new flag, which starts off for everyone.")
class CreateFlagInput:
    key: str = about("Up to 60 Latin letters, digits, dots, hyphens or underscores.")
    description: str = about("Up to 500 characters.", default="")
    tuning: TuningInput | None = about("The tutor for those who have it on.", default=None)


@strawberry.input(description="A flag's new share.")
class RollOutFlagInput:
    flag_id: strawberry.ID = about("The flag.")
    percent: int = about("From 0 to 100. Raising it only adds people.")


@strawberry.type
class Query:
    @strawberry.field(description="An organisation's experiments, newest first. For its admins.")
    async def tutor_experiments(
        self, info: Info, organization_id: OrganizationId, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[TutorExperiment]:
        async with info.context.work() as work:
            return connection(
                await running.listed(work, parse_id(organization_id), Slice(first, after)), TutorExperiment.of
            )

    @strawberry.field(description="Every flag. For the platform admin.")
    async def flags(self, info: Info) -> list[Flag]:
        async with info.context.work() as work:
            return [*map(Flag.of, await flags.listed(work))]

    @strawberry.field(description="The keys of the flags that are on for the caller.")
    async def my_flags(self, info: Info) -> list[str]:
        async with info.context.work() as work:
            return [each.key for each in await flags.mine(work)]


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Start an experiment on an organisation's tutor.")
    async def start_tutor_experiment(self, info: Info, input: StartTutorExperimentInput) -> TutorExperiment:
        variants = [tuning.Tuning(**vars(each)) for each in input.variants]
        async with info.context.work() as work:
            return TutorExperiment.of(
                await running.start(work, parse_id(input.organization_id), input.name, input.metric, variants)
            )

    @strawberry.mutation(description="Stop an experiment, test it and store its results.")
    async def stop_tutor_experiment(self, info: Info, id: strawberry.ID) -> TutorExperiment:
        async with info.context.work() as work:
            return TutorExperiment.of(await running.stop(work, parse_id(id)))

    @strawberry.mutation(description="Log that the caller opened a citation of this reply of the tutor's.")
    async def note_citation_click(self, info: Info, id: strawberry.ID) -> bool:
        async with info.context.work() as work:
            await answer_log.note_click(work, (await conversations.message(work, parse_id(id))).message.id)
        return True

    @strawberry.mutation(description="Create a flag. For the platform admin, as are the three below.")
    async def create_flag(self, info: Info, input: CreateFlagInput) -> Flag:
        tuned = tuning.Tuning(**vars(input.tuning)) if input.tuning else None
        async with info.context.work() as work:
            return Flag.of(await flags.create(work, input.key, input.description, tuned))

    @strawberry.mutation(description="Set the share of people who have a flag on.")
    async def roll_out_flag(self, info: Info, input: RollOutFlagInput) -> Flag:
        async with info.context.work() as work:
            return Flag.of(await flags.roll_out(work, parse_id(input.flag_id), input.percent))

    @strawberry.mutation(description="Undo a flag's last change of share.")
    async def roll_back_flag(self, info: Info, id: strawberry.ID) -> Flag:
        async with info.context.work() as work:
            return Flag.of(await flags.roll_back(work, parse_id(id)))

    @strawberry.mutation(description="Delete a flag, which turns it off for everyone.")
    async def delete_flag(self, info: Info, id: strawberry.ID) -> Flag:
        async with info.context.work() as work:
            return Flag.of(await flags.delete(work, parse_id(id)))
