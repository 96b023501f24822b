from datetime import date

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import about
from api.reflection_protocols import ReflectionStage
from domain.reflection import consent, dashboard
from domain.reflection.entities import Consent

strawberry.enum(
    Consent,
    name="ResearchConsent",
    description="Whether a course's authors may export a student's reflections: not at all, under a code, or by name.",
)


@strawberry.type(description="How reflections have fared in one stage.")
class ReflectionStageFigures:
    stage: ReflectionStage = about("The stage.")
    reached: int = about("How many got to it.")
    passed: int = about("How many got past it.")
    dropped: int = about(f"How many have stood in it for {dashboard.GIVEN_UP_AFTER.days} days.")
    at_limit: int = about("How many were moved on by its turn limit, with criteria unmet.")
    mean_turns: float | None = about("The answers that it took, of those that got past it.")


@strawberry.type(description="The reflections that were begun in one week.")
class ReflectionWeek:
    begins_on: date = about("Its Monday.")
    started: int = about("How many were begun.")
    completed: int = about("How many of them have been completed.")


@strawberry.type(description="Counts of the reflections of a course's students. They name nobody.")
class ReflectionDashboard:
    version: int = about("The version of the protocol that `stages` is about.")
    student_count: int = about("The course's students.")
    participant_count: int = about("Those who have begun a reflection.")
    started: int = about("The reflections begun.")
    completed: int = about("Those completed.")
    consenting_count: int = about("The students whose reflections may be exported.")
    named_count: int = about("Those of them who may be named.")
    stages: list[ReflectionStageFigures] = about("In the protocol's order.")
    weeks: list[ReflectionWeek] = about(f"The last {dashboard.WEEKS}, oldest first.")


@strawberry.input(description="A student's choice. It holds for their past reflections too, and can be changed.")
class SetResearchConsentInput:
    course_id: strawberry.ID = about("A course that the caller takes.")
    consent: Consent = about("What they allow.")


@strawberry.type
class Query:
    @strawberry.field(description="What the caller allows in a course. Null, which counts as NONE, until they choose.")
    async def research_consent(self, info: Info, course_id: strawberry.ID) -> Consent | None:
        async with info.context.work() as work:
            return await consent.mine(work, parse_id(course_id))

    @strawberry.field(description="Participation and drop-off, by default under the newest protocol. For authors.")
    async def reflection_dashboard(
        self, info: Info, course_id: strawberry.ID, version: int | None = None
    ) -> ReflectionDashboard:
        async with info.context.work() as work:
            found = await dashboard.of_course(work, parse_id(course_id), version)
        language = info.context.caller.language
        return ReflectionDashboard(
            version=found.version,
            student_count=found.student_count,
            participant_count=found.participant_count,
            started=found.started,
            completed=found.completed,
            consenting_count=found.consents[Consent.PSEUDONYMOUS] + found.consents[Consent.NAMED],
            named_count=found.consents[Consent.NAMED],
            stages=[_figures(each, language) for each in found.stages],
            weeks=[ReflectionWeek(**each._asdict()) for each in found.weeks],
        )


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Give or withdraw consent to research on the caller's reflections.")
    async def set_research_consent(self, info: Info, input: SetResearchConsentInput) -> Consent:
        async with info.context.work() as work:
            return await consent.choose(work, parse_id(input.course_id), input.consent)


def _figures(found: dashboard.StageFigures, language: str) -> ReflectionStageFigures:
    counts = {name: value for name, value in found._asdict().items() if name != "stage"}
    return ReflectionStageFigures(stage=ReflectionStage.of(found.stage, language), **counts)
