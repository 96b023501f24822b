from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.enrolments import Enrolment
from api.lessons import CourseVersion
from api.organizations import Organization
from domain.ai import routing
from domain.attempts import reviewing
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.corpora import access as corpora
from domain.courses import catalogue, entities
from domain.courses.entities import Moderation, Navigation, TutorMode
from domain.courses.rules import Rules
from domain.curriculum import contents, publishing
from domain.discussions import posts
from domain.identity import organizations
from domain.learning import progress, reading, standing
from domain.learning.reading import Seat
from domain.materials import access as materials
from domain.questions import inbox

strawberry.enum(TutorMode, description="A DIRECT tutor answers at once. A SOCRATIC one gives two hints first.")
strawberry.enum(Navigation, description="In a LINEAR course a lesson opens once those before it are finished.")
strawberry.enum(Moderation, description="Whether posts are refused, shown at once, or held for an author's approval.")


@strawberry.type(description="A course. Its id also serves as a `corpusId`.")
class Course:
    id: strawberry.ID = about("The course's id.")
    title: str = about("Its title.")
    created_at: datetime = about("When it was created.")
    tutor_mode: TutorMode = about("How its tutor teaches.")
    allows_general_knowledge: bool = about("Whether students may ask for an answer from outside the materials.")
    navigation: Navigation = about("In what order students may open its lessons.")
    moderation: Moderation = about("How the discussions under its lessons are run.")
    time_zone: str = about("An IANA name. Due dates and reports are in it.")
    awards_certificate: bool = about("Whether finishing it earns a certificate.")
    certificate_months: int = about("How long a new certificate is valid. 0 is for ever.")
    organization_id: strawberry.Private[UUID]
    draft_revision: strawberry.Private[int]

    @classmethod
    def of(cls, row: entities.Course) -> Self:
        return cls(id=as_id(row.id), **row.model_dump(exclude={"id", "is_rearranged"}))

    @strawberry.field(description="The organisation that it belongs to.")
    async def organization(self, info: Info) -> Organization:
        return Organization.of(await info.context.load_required(organizations.by_id, self.organization_id))

    @strawberry.field(description="Whether the caller is one of its authors, or an admin of its organisation.")
    async def viewer_can_edit(self, info: Info) -> bool:
        return bool(await info.context.load(corpora.editable_among, UUID(self.id)))

    @strawberry.field(description="How many of its materials the caller can see.")
    async def material_count(self, info: Info) -> int:
        return await info.context.load(materials.counts_by_corpus, UUID(self.id)) or 0

    @strawberry.field(description="Its unanswered escalations: all of them for an author, else the caller's own.")
    async def open_escalation_count(self, info: Info) -> int:
        return await info.context.load(inbox.open_counts, UUID(self.id)) or 0

    @strawberry.field(description="Whether its organisation has a language model that may write for it.")
    async def has_language_model(self, info: Info) -> bool:
        return bool(await info.context.load(routing.by_organization, self.organization_id))

    @strawberry.field(description="What its authors are working on. Only they may ask.")
    async def draft(self, info: Info) -> CourseVersion:
        async with info.context.work() as work:
            return CourseVersion.of(info.context, Seat(await publishing.version_to_review(work, UUID(self.id), None)))

    @strawberry.field(
        description="The version that the caller is pinned to; for an author, the newest. Null before that."
    )
    async def published(self, info: Info) -> CourseVersion | None:
        async with info.context.work() as work:
            seat = await reading.seat_in(work, UUID(self.id))
        return CourseVersion.of(info.context, seat) if seat else None

    @strawberry.field(description="The number of its newest publication, which the caller may not be on.")
    async def newest_version(self, info: Info) -> int | None:
        newest = await info.context.load(publishing.newest_by_course, UUID(self.id))
        return newest.number if newest else None

    @strawberry.field(description="Whether the draft has been changed since it was last published. False for students.")
    async def has_unpublished_changes(self, info: Info) -> bool:
        newest = await info.context.load(publishing.newest_by_course, UUID(self.id))
        is_changed = self.draft_revision != (newest.draft_revision if newest else 0)
        return is_changed and bool(await info.context.load(corpora.editable_among, UUID(self.id)))

    @strawberry.field(description="How many of the draft's lessons have a stale block. 0 for students.")
    async def stale_lesson_count(self, info: Info) -> int:
        if not await info.context.load(corpora.editable_among, UUID(self.id)):
            return 0
        async with info.context.work() as work:
            return len(await contents.stale_counts(work, contents.Version(UUID(self.id))))

    @strawberry.field(description="The caller's own, if they study it.")
    async def enrolment(self, info: Info) -> Enrolment | None:
        own = await info.context.load(standing.mine, UUID(self.id))
        return Enrolment.of(own) if own else None

    @strawberry.field(description="How many posts are pending or reported. 0 for students.")
    async def posts_to_review(self, info: Info) -> int:
        return await info.context.load(posts.review_counts, UUID(self.id)) or 0

    @strawberry.field(description="How many answers wait for a person's grade. 0 for students.")
    async def answers_to_review(self, info: Info) -> int:
        return await info.context.load(reviewing.waiting_counts, UUID(self.id)) or 0


@strawberry.input(description="A new course.")
class CreateCourseInput:
    organization_id: strawberry.ID = about("An organisation in which the caller is an educator or admin.")
    title: str = about("Up to 200 characters.")
    time_zone: str | None = about("An IANA name. Left out, UTC.", default=None)


@strawberry.input(description="A change to a course.")
class UpdateCourseInput:
    course_id: strawberry.ID = about("The course.")
    title: str | None = about("Its new title. Left out, it stays.", default=None)
    tutor_mode: TutorMode | None = about("Left out, it stays.", default=None)
    allows_general_knowledge: bool | None = about("Left out, it stays.", default=None)
    navigation: Navigation | None = about("Left out, it stays.", default=None)
    moderation: Moderation | None = about("Left out, it stays.", default=None)
    time_zone: str | None = about("Due dates keep their day and time in the new one.", default=None)
    awards_certificate: bool | None = about("Turning it on also awards those who have finished.", default=None)
    certificate_months: int | None = about("For certificates issued from now on. 0 is for ever.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="A course that the caller authors, studies or administers.")
    async def course(self, info: Info, id: strawberry.ID) -> Course:
        async with info.context.work() as work:
            return Course.of(await catalogue.course_to_read(work, parse_id(id)))

    @strawberry.field(description="The caller's courses in all their organisations, newest first.")
    async def courses(
        self, info: Info, first: First = DEFAULT_PAGE, after: After = None, organization_id: strawberry.ID | None = None
    ) -> Connection[Course]:
        async with info.context.work() as work:
            return connection(
                await catalogue.mine(work, Slice(first, after), parse_optional_id(organization_id)), Course.of
            )


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Create a course, with the caller as its author.")
    async def create_course(self, info: Info, input: CreateCourseInput) -> Course:
        async with info.context.work() as work:
            rules = Rules(title=input.title, time_zone=input.time_zone)
            return Course.of(await catalogue.create(work, parse_id(input.organization_id), rules))

    @strawberry.mutation(description="Change a course. For its authors.")
    async def update_course(self, info: Info, input: UpdateCourseInput) -> Course:
        async with info.context.work() as work:
            changes = {name: value for name, value in vars(input).items() if name != "course_id"}
            course = await catalogue.update(work, parse_id(input.course_id), Rules(**changes))
            if input.awards_certificate:
                await progress.award_outstanding(work, course.id)
            return Course.of(course)

    @strawberry.mutation(
        description="Delete a course with all that is in it. Certificates stay valid. For its first author, and admins."
    )
    async def delete_course(self, info: Info, id: strawberry.ID) -> Course:
        async with info.context.work() as work:
            return Course.of(await catalogue.delete(work, parse_id(id)))
