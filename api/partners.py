from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.accounts import SignedIn, signed_in
from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.enrolments import Enrolment, with_standing
from api.organizations import OrganizationId
from api.plans import Redirect
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.core.principal import KeyAccess
from domain.identity import api_keys, entities
from domain.learning import entities as learning
from domain.partners import students

strawberry.enum(
    KeyAccess, description="READ only queries. ENROL also manages students by external id. WRITE also changes courses."
)


@strawberry.type(
    description="A bearer token for a program. It reaches one organisation's courses, and can't administer it."
)
class ApiKey:
    id: strawberry.ID = about("The key's id.")
    name: str = about("What it is for.")
    access: KeyAccess = about("What it may do.")
    secret: str | None = about("Shown once, when it is created.")
    ending: str = about("The secret's last four characters.")
    created_at: datetime = about("When it was created.")
    expires_at: datetime | None = about("When it stops working, if it does.")
    revoked_at: datetime | None = about("When it was revoked, if it was.")
    last_used_at: datetime | None = about("To the minute.")

    @classmethod
    def of(cls, row: entities.ApiKey, secret: str | None = None) -> Self:
        return cls(
            id=as_id(row.id), secret=secret, **row.model_dump(exclude={"id", "organization_id", "digest", "made_by"})
        )


@strawberry.type(description="A student's grade for one activity, as it now stands.")
class ChangedGrade:
    course_id: strawberry.ID = about("The course.")
    activity_id: strawberry.ID = about("The block of the quiz, practical or widget.")
    enrolment_id: strawberry.ID = about("The student's place in the course.")
    user_id: strawberry.ID = about("The student.")
    round: int = about("It goes up when they take the course again.")
    percent: float | None = about("With any override.")
    is_waiting: bool = about("Whether an answer has yet to be graded.")
    changed_at: datetime = about("When any of that last changed.")

    @classmethod
    def of(cls, row: learning.Result, student: learning.Enrolment) -> Self:
        ids = {
            "course_id": student.course_id,
            "activity_id": row.block_id,
            "enrolment_id": student.id,
            "user_id": student.user_id,
        }
        shown = row.model_dump(include={"round", "is_waiting", "changed_at"})
        shown |= {name: as_id(each) for name, each in ids.items()}
        return cls(percent=row.percent, **shown)

    @strawberry.field(description="The id that the student was enrolled by, if they were.")
    async def external_id(self, info: Info) -> str | None:
        return await info.context.load(students.external_ids, UUID(self.enrolment_id))


@strawberry.input(description="A new key.")
class CreateApiKeyInput:
    organization_id: strawberry.ID = about("An organisation that the caller administers.")
    name: str = about("Up to 200 characters.")
    access: KeyAccess = about("What it may do.")
    expires_in_days: int | None = about("Left out, it lasts until it is revoked.", default=None)


@strawberry.input(description="A student of a course.")
class UnenrolByExternalIdInput:
    course_id: strawberry.ID = about("The course.")
    external_id: str = about("The partner's own id for them. Up to 255 characters, and letter case counts.")


@strawberry.input(description="A student for a course.")
class EnrolByExternalIdInput(UnenrolByExternalIdInput):
    name: str = about("For their account, if the id is new.")
    email: str | None = about("Likewise. If another account has it, theirs gets a username instead.", default=None)


@strawberry.input(description="A student to sign in.")
class CreateSignInLinkInput:
    organization_id: strawberry.ID = about("Their organisation.")
    external_id: str = about("The id that they were enrolled by.")


@strawberry.type
class Query:
    @strawberry.field(description="An organisation's keys, newest first. For its admins.")
    async def api_keys(
        self, info: Info, organization_id: OrganizationId, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[ApiKey]:
        async with info.context.work() as work:
            return connection(await api_keys.listed(work, parse_id(organization_id), Slice(first, after)), ApiKey.of)

    @strawberry.field(
        description="Grades in the order of their last change. Keep the last cursor, and none is ever missed."
    )
    async def changed_grades(
        self,
        info: Info,
        organization_id: OrganizationId,
        since: Annotated[datetime | None, strawberry.argument(description="Only those changed then or later.")] = None,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[ChangedGrade]:
        async with info.context.work() as work:
            found = await students.grades_changed(work, parse_id(organization_id), since, Slice(first, after))
        return connection(found.page, lambda row: ChangedGrade.of(row, found.students[row.enrolment_id]))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Create a key. It is revoked if its maker stops being an admin.")
    async def create_api_key(self, info: Info, input: CreateApiKeyInput) -> ApiKey:
        async with info.context.work() as work:
            return ApiKey.of(
                *await api_keys.create(
                    work, parse_id(input.organization_id), input.name, input.access, input.expires_in_days
                )
            )

    @strawberry.mutation(description="Stop a key at once.")
    async def revoke_api_key(self, info: Info, id: strawberry.ID) -> ApiKey:
        async with info.context.work() as work:
            return ApiKey.of(await api_keys.revoke(work, parse_id(id)))

    @strawberry.mutation(description="Enrol a student, making their account if the id is new. Safe to repeat.")
    async def enrol_by_external_id(self, info: Info, input: EnrolByExternalIdInput) -> Enrolment:
        async with info.context.work() as work:
            return await with_standing(
                work, await students.enrol(work, parse_id(input.course_id), input.external_id, input.name, input.email)
            )

    @strawberry.mutation(description="Take a student out of a course. Their record is kept. Safe to repeat.")
    async def unenrol_by_external_id(self, info: Info, input: UnenrolByExternalIdInput) -> Enrolment:
        async with info.context.work() as work:
            return await with_standing(work, await students.unenrol(work, parse_id(input.course_id), input.external_id))

    @strawberry.mutation(
        description="A link that signs a student in, once, within five minutes. `?next=/path` chooses the page."
    )
    async def create_sign_in_link(self, info: Info, input: CreateSignInLinkInput) -> Redirect:
        async with info.context.work() as work:
            ticket = await students.sign_in_ticket(work, parse_id(input.organization_id), input.external_id)
        return Redirect(url=info.context.link(f"/enter/{ticket}"))

    @strawberry.mutation(description="Trade the end of such a link for tokens, as an app would. Open to guests.")
    async def redeem_sign_in_link(self, info: Info, ticket: str) -> SignedIn:
        async with info.context.public_work() as work:
            return await signed_in(work, await students.redeem(work, ticket))
