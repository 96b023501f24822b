from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.organizations import Organization
from domain.ai import routing
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.corpora import access as corpora
from domain.courses import catalogue, entities
from domain.courses.entities import TutorMode
from domain.identity import organizations
from domain.materials import access as materials
from domain.questions import inbox

strawberry.enum(TutorMode, description="A DIRECT tutor answers at once. A SOCRATIC one gives two hints first.")


@strawberry.type(description="A course. Its id also serves as a `corpusId`.")
class Course:
    id: strawberry.ID = about("The course's id.")
    title: str = about("Its title.")
    created_at: datetime = about("When it was created.")
    tutor_mode: TutorMode = about("How its tutor teaches.")
    allows_general_knowledge: bool = about("Whether students may ask for an answer from outside the materials.")
    organization_id: strawberry.Private[UUID]

    @classmethod
    def of(cls, row: entities.Course) -> Self:
        return cls(id=as_id(row.id), **row.model_dump(exclude={"id"}))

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


@strawberry.input(description="A new course.")
class CreateCourseInput:
    organization_id: strawberry.ID = about("An organisation in which the caller is an educator or admin.")
    title: str = about("Up to 200 characters.")


@strawberry.input(description="A change to a course.")
class UpdateCourseInput:
    course_id: strawberry.ID = about("The course.")
    title: str | None = about("Its new title. Left out, it stays.", default=None)
    tutor_mode: TutorMode | None = about("Left out, it stays.", default=None)
    allows_general_knowledge: bool | None = about("Left out, it stays.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="A course that the caller authors, studies or administers.")
    async def course(self, info: Info, id: strawberry.ID) -> Course:
        async with info.context.work() as work:
            return Course.of(await catalogue.course_to_read(work, parse_id(id)))

    @strawberry.field(description="The caller's courses in all their organisations, newest first.")
    async def courses(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[Course]:
        async with info.context.work() as work:
            return connection(await catalogue.mine(work, Slice(first, after)), Course.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Create a course, with the caller as its author.")
    async def create_course(self, info: Info, input: CreateCourseInput) -> Course:
        async with info.context.work() as work:
            return Course.of(await catalogue.create(work, parse_id(input.organization_id), input.title))

    @strawberry.mutation(description="Change a course. For its authors.")
    async def update_course(self, info: Info, input: UpdateCourseInput) -> Course:
        async with info.context.work() as work:
            changes = {name: value for name, value in vars(input).items() if name != "course_id"}
            return Course.of(await catalogue.update(work, parse_id(input.course_id), **changes))

    @strawberry.mutation(description="Delete a course with its materials and conversations. For its authors.")
    async def delete_course(self, info: Info, id: strawberry.ID) -> Course:
        async with info.context.work() as work:
            return Course.of(await catalogue.delete(work, parse_id(id)))
