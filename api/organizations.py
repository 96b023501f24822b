from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.allowances import AiUsage
from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.incidents import SafetyIncident
from api.users import User
from domain.consoles import members, usage
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.core.principal import Role
from domain.identity import accounts, entities, organizations
from domain.safety import contacts, incidents
from domain.safety.entities import IncidentStatus, Severity

strawberry.enum(Role, description="A STUDENT learns, an EDUCATOR also creates courses, and an ADMIN runs it all.")

OrganizationId = Annotated[
    strawberry.ID, strawberry.argument(description="An organisation that the caller administers.")
]


@strawberry.type(description="A person's place in an organisation.")
class Member:
    role: Role = about("What they may do there.")
    joined_at: datetime = about("When they joined.")
    is_safety_contact: bool = about("Whether they hear of its students' worrying messages.")
    user_id: strawberry.Private[UUID]

    @classmethod
    def of(cls, row: entities.Membership) -> Self:
        return cls(
            role=row.role, joined_at=row.created_at, is_safety_contact=row.is_safety_contact, user_id=row.user_id
        )

    @strawberry.field(description="The person.")
    async def user(self, info: Info) -> User:
        return User.of(await info.context.load_required(accounts.users_by_id, self.user_id))


@strawberry.type(description="A school, company or other tenant.")
class Organization:
    id: strawberry.ID = about("The organisation's id.")
    name: str = about("Its name.")
    help_contacts: str | None = about("Where it tells students to turn after a worrying message.")

    @classmethod
    def of(cls, row: entities.Organization) -> Self:
        return cls(id=as_id(row.id), name=row.name, help_contacts=row.help_contacts)

    @strawberry.field(description="The caller's role in it.")
    async def viewer_role(self, info: Info) -> Role:
        return (await info.context.principal()).roles[UUID(self.id)]

    @strawberry.field(description="Its people, earliest first. For its admins.")
    async def members(
        self, info: Info, first: First = DEFAULT_PAGE, after: After = None, search: str | None = None
    ) -> Connection[Member]:
        async with info.context.work() as work:
            return connection(await organizations.members(work, UUID(self.id), Slice(first, after), search), Member.of)

    @strawberry.field(description="Removed people whose accounts it made, newest account first. For its admins.")
    async def former_members(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[User]:
        async with info.context.work() as work:
            return connection(await members.former(work, UUID(self.id), Slice(first, after)), User.of)

    @strawberry.field(description="Its educators and admins, earliest first. For its admins.")
    async def staff(self, info: Info) -> list[Member]:
        async with info.context.work() as work:
            return [*map(Member.of, await contacts.staff(work, UUID(self.id)))]

    @strawberry.field(description="Its incidents, newest first. For its safety contacts; being an admin is not enough.")
    async def safety_incidents(
        self,
        info: Info,
        first: First = DEFAULT_PAGE,
        after: After = None,
        statuses: list[IncidentStatus] | None = None,
        severity: Severity | None = None,
    ) -> Connection[SafetyIncident]:
        async with info.context.work() as work:
            return connection(
                await incidents.listed(work, UUID(self.id), Slice(first, after), statuses, severity), SafetyIncident.of
            )

    @strawberry.field(description="How many incidents nobody has taken up. Null unless the caller is a safety contact.")
    async def open_incident_count(self, info: Info) -> int | None:
        return await info.context.load(incidents.open_counts, UUID(self.id))

    @strawberry.field(description="This calendar month's use, in UTC. For its admins.")
    async def ai_usage(self, info: Info) -> AiUsage:
        async with info.context.work() as work:
            return AiUsage.of(await usage.allowance(work, UUID(self.id)))


@strawberry.input(description="A new organisation.")
class CreateOrganizationInput:
    name: str = about("Up to 200 characters.")


@strawberry.type
class Query:
    @strawberry.field(description="One of the caller's organisations.")
    async def organization(self, info: Info, id: strawberry.ID) -> Organization:
        async with info.context.work() as work:
            return Organization.of(await organizations.get(work, parse_id(id)))

    @strawberry.field(description="The caller's organisations, oldest first.")
    async def organizations(
        self, info: Info, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Organization]:
        async with info.context.work() as work:
            return connection(await organizations.mine(work, Slice(first, after)), Organization.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Create an organisation, with the caller as its admin.")
    async def create_organization(self, info: Info, input: CreateOrganizationInput) -> Organization:
        async with info.context.work() as work:
            return Organization.of(await organizations.create(work, input.name))
