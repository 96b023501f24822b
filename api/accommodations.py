from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about, as_id, optional_id
from api.users import load_name
from domain.attempts import accommodations, entities
from domain.core.errors import Invalid
from domain.learning import enrolments


@strawberry.type(description="More time or attempts. Where several apply, the most generous counts.")
class Accommodation:
    id: strawberry.ID = about("The accommodation's id.")
    enrolment_id: strawberry.ID | None = about("The student. Null for everyone.")
    block_id: strawberry.ID | None = about("The quiz. Null for all of them.")
    extra_percent: int = about("Of a quiz's time limit. Its closing moves by as much.")
    extra_minutes: int = about("Added to a quiz's time limit and its closing.")
    extra_attempts: int = about("Added to a quiz's limit.")
    closes_at: datetime | None = about("A later closing, on the course's clock and with no offset.")

    @classmethod
    def of(cls, row: entities.Accommodation) -> Self:
        shown = row.model_dump(include={"extra_percent", "extra_minutes", "extra_attempts", "closes_at"})
        return cls(
            id=as_id(row.id), enrolment_id=optional_id(row.enrolment_id), block_id=optional_id(row.block_id), **shown
        )

    @strawberry.field(description="The student's name. Null for everyone, and for one who has been removed.")
    async def student_name(self, info: Info) -> str | None:
        own = await info.context.load(enrolments.by_id, UUID(self.enrolment_id) if self.enrolment_id else None)
        return await load_name(info, own.user_id if own else None)


@strawberry.input(description="It replaces the one for the same student and quiz, and extends a running attempt.")
class GrantAccommodationInput:
    course_id: strawberry.ID = about("The course.")
    enrolment_id: strawberry.ID | None = about("The student. Left out, everyone.", default=None)
    block_id: strawberry.ID | None = about("The quiz. Left out, all of them.", default=None)
    extra_percent: int = about("Of the time limit.", default=0)
    extra_minutes: int = about("Added to the time limit.", default=0)
    extra_attempts: int = about("Added to the limit of attempts.", default=0)
    closes_at: datetime | None = about("For one quiz: a later closing, with no offset.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="A course's accommodations, oldest first. For its authors.")
    async def accommodations(self, info: Info, course_id: strawberry.ID) -> list[Accommodation]:
        async with info.context.work() as work:
            return list(map(Accommodation.of, await accommodations.listed(work, parse_id(course_id))))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Give more time or attempts. For authors.")
    async def grant_accommodation(self, info: Info, input: GrantAccommodationInput) -> Accommodation:
        ids = parse_id(input.course_id), parse_optional_id(input.enrolment_id), parse_optional_id(input.block_id)
        extras = input.extra_percent, input.extra_minutes, input.extra_attempts
        async with info.context.work() as work:
            if input.closes_at and input.closes_at.tzinfo:
                raise Invalid("Give the time on the course's clock, with no offset.", field="closesAt")
            return Accommodation.of(await accommodations.grant(work, *ids, extras, input.closes_at))

    @strawberry.mutation(description="Take an accommodation back. An attempt that is under way keeps its time.")
    async def withdraw_accommodation(self, info: Info, id: strawberry.ID) -> Accommodation:
        async with info.context.work() as work:
            return Accommodation.of(await accommodations.withdraw(work, parse_id(id)))
