from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.courses import Course
from api.organizations import Organization
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.core.principal import Role
from domain.courses import catalogue
from domain.identity import organizations
from domain.invites import entities, links


@strawberry.type(description="A link that admits whoever holds it, until it expires or is revoked.")
class InviteLink:
    id: strawberry.ID = about("The link's id, which is not enough to use it.")
    role: Role = about("The role that it grants.")
    expires_at: datetime = about("When it stops working.")
    revoked_at: datetime | None = about("When it was withdrawn, if it was.")

    @classmethod
    def of(cls, row: entities.Invite) -> Self:
        return cls(id=as_id(row.id), role=row.role, expires_at=row.expires_at, revoked_at=row.revoked_at)

    @strawberry.field(description="The secret to pass to `acceptInvite` or `signUp`.")
    def code(self, info: Info) -> str:
        return links.code_of(info.context.runtime.keys, UUID(self.id))

    @strawberry.field(description="The page to send people to.")
    def url(self, info: Info) -> str:
        return info.context.link(f"/join/{links.code_of(info.context.runtime.keys, UUID(self.id))}")


@strawberry.type(description="What an invite link offers.")
class Invitation:
    organization_name: str = about("The organisation that it leads into.")
    course_title: str | None = about("The course that it leads into, if any.")
    role: Role = about("The role that it grants.")
    email: str | None = about("For a personal invitation, the one address that can accept it.")
    name: str | None = about("For a personal invitation, the name that it was written to.")


@strawberry.type(description="What the caller has just joined.")
class AcceptedInvite:
    organization: Organization = about("The organisation.")
    course: Course | None = about("The course, if the link was for one.")


@strawberry.input(description="A new link, for a course or for an organisation.")
class CreateInviteLinkInput:
    course_id: strawberry.ID | None = about("Bring people into this course as students. For its authors.", default=None)
    organization_id: strawberry.ID | None = about("Bring people into this organisation. For its admins.", default=None)
    role: Role = about("The role in that organisation.", default=Role.STUDENT)
    expires_in_days: int = about(f"From 1 to {links.MAX_DAYS}.", default=30)


@strawberry.input(description="An invite link to accept.")
class AcceptInviteInput:
    code: str = about("The link's code.")


@strawberry.type
class Query:
    @strawberry.field(description="What a code would let its holder join. Open to guests.")
    async def invitation(self, info: Info, code: str) -> Invitation:
        async with info.context.public_work() as work:
            found = await links.look_up(work, code)
        return Invitation(**{name: value for name, value in vars(found).items() if not name.endswith("_id")})

    @strawberry.field(description="The working links of a course or of an organisation, newest first.")
    async def invite_links(
        self,
        info: Info,
        course_id: strawberry.ID | None = None,
        organization_id: strawberry.ID | None = None,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[InviteLink]:
        async with info.context.work() as work:
            page = await links.active(work, Slice(first, after), **_target(course_id, organization_id))
        return connection(page, InviteLink.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Create an invite link. Any number of people may use it.")
    async def create_invite_link(self, info: Info, input: CreateInviteLinkInput) -> InviteLink:
        target = _target(input.course_id, input.organization_id)
        async with info.context.work() as work:
            return InviteLink.of(await links.create(work, role=input.role, days=input.expires_in_days, **target))

    @strawberry.mutation(description="Withdraw a link. Those who have joined by it stay.")
    async def revoke_invite_link(self, info: Info, id: strawberry.ID) -> InviteLink:
        async with info.context.work() as work:
            return InviteLink.of(await links.revoke(work, parse_id(id)))

    @strawberry.mutation(description="Join what a link leads into. Doing it twice is harmless, and it never demotes.")
    async def accept_invite(self, info: Info, input: AcceptInviteInput) -> AcceptedInvite:
        async with info.context.work() as work:
            joined = await links.accept(work, input.code)
            return AcceptedInvite(
                organization=Organization.of(await organizations.get(work, joined.organization_id)),
                course=Course.of(await catalogue.course_to_read(work, joined.course_id)) if joined.course_id else None,
            )


def _target(course_id: str | None, organization_id: str | None) -> dict[str, UUID | None]:
    return {"course_id": parse_optional_id(course_id), "organization_id": parse_optional_id(organization_id)}
