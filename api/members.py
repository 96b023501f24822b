from datetime import date
from typing import Self
from uuid import UUID

import strawberry

from api.certificates import Certificate
from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.organizations import Member, Organization, OrganizationId
from api.users import User
from domain.consoles import entities, members, records, teams
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.core.principal import Role
from domain.courses import catalogue


@strawberry.type(description="A course that a team takes.")
class TeamCourse:
    course_id: strawberry.ID = about("The course's id.")
    due_date: date | None = about("When it is due, in the course's time zone.")

    @strawberry.field(description="The course's title.")
    async def title(self, info: Info) -> str:
        return (await info.context.load_required(catalogue.by_id, UUID(self.course_id))).title


@strawberry.type(description="A group of a whole organisation, such as a class or a department.")
class Team:
    id: strawberry.ID = about("The team's id.")
    name: str = about("Its name.")

    @classmethod
    def of(cls, row: entities.Team) -> Self:
        return cls(id=as_id(row.id), name=row.name)

    @strawberry.field(description="How many people it has.")
    async def size(self, info: Info) -> int:
        return await info.context.load(teams.sizes, UUID(self.id)) or 0

    @strawberry.field(description="Its people.")
    async def people(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[User]:
        async with info.context.work() as work:
            return connection(await teams.people(work, UUID(self.id), Slice(first, after)), User.of)

    @strawberry.field(description="Its courses, soonest due first.")
    async def courses(self, info: Info) -> list[TeamCourse]:
        held = await info.context.load_required(teams.courses_of, UUID(self.id))
        return [TeamCourse(course_id=as_id(row.course_id), due_date=due) for row, due in held]


@strawberry.input(description="An organisation's new name.")
class RenameOrganizationInput:
    organization_id: strawberry.ID = about("An organisation that the caller administers.")
    name: str = about("Up to 200 characters.")


@strawberry.input(description="A former member.")
class ReadmitMemberInput:
    organization_id: strawberry.ID = about("An organisation that the caller administers.")
    user_id: strawberry.ID = about("One of its `formerMembers`.")


@strawberry.input(description="A member.")
class RemoveMemberInput:
    organization_id: strawberry.ID = about("An organisation that the caller administers.")
    user_id: strawberry.ID = about("One of its people.")


@strawberry.input(description="A member's new role.")
class SetMemberRoleInput(RemoveMemberInput):
    role: Role = about("Someone who becomes a student stops being an author of its courses.")


@strawberry.input(description="A new team.")
class CreateTeamInput:
    organization_id: strawberry.ID = about("An organisation that the caller administers.")
    name: str = about("Up to 100 characters.")


@strawberry.input(description="People who join or leave a team, up to 500 at a time.")
class ChangeTeamPeopleInput:
    team_id: strawberry.ID = about("The team.")
    add: list[strawberry.ID] = about(
        "Members of the organisation. They are enrolled in its courses.", default_factory=list
    )
    remove: list[strawberry.ID] = about("They stay enrolled, without the team's due dates.", default_factory=list)


@strawberry.input(description="A course of a team.")
class UnassignTeamCourseInput:
    team_id: strawberry.ID = about("The team.")
    course_id: strawberry.ID = about("A course of the same organisation.")


@strawberry.input(description="A course for a team to take.")
class AssignTeamCourseInput(UnassignTeamCourseInput):
    due_date: date | None = about("It replaces any that the team had.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="An organisation's teams, oldest first. For its admins.")
    async def teams(
        self, info: Info, organization_id: OrganizationId, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Team]:
        async with info.context.work() as work:
            return connection(await teams.listed(work, parse_id(organization_id), Slice(first, after)), Team.of)

    @strawberry.field(description="One team. For its organisation's admins.")
    async def team(self, info: Info, id: strawberry.ID) -> Team:
        async with info.context.work() as work:
            return Team.of(await teams.get(work, parse_id(id)))

    @strawberry.field(description="Students' certificates that have run out or soon will, soonest first. For admins.")
    async def expiring_certificates(
        self,
        info: Info,
        organization_id: OrganizationId,
        within_days: int = 60,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[Certificate]:
        async with info.context.work() as work:
            page = await records.expiring_certificates(
                work, parse_id(organization_id), within_days, Slice(first, after)
            )
            return connection(page, Certificate.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Rename an organisation. Certificates keep the name that they were issued under.")
    async def rename_organization(self, info: Info, input: RenameOrganizationInput) -> Organization:
        async with info.context.work() as work:
            return Organization.of(await members.rename(work, parse_id(input.organization_id), input.name))

    @strawberry.mutation(description="Change a member's role, at once. The last admin's can't be changed.")
    async def set_member_role(self, info: Info, input: SetMemberRoleInput) -> Member:
        async with info.context.work() as work:
            return Member.of(
                await members.set_role(work, parse_id(input.organization_id), parse_id(input.user_id), input.role)
            )

    @strawberry.mutation(description="End a member's access at once, open subscriptions included. Their work is kept.")
    async def remove_member(self, info: Info, input: RemoveMemberInput) -> User:
        async with info.context.work() as work:
            return User.of(await members.remove(work, parse_id(input.organization_id), parse_id(input.user_id)))

    @strawberry.mutation(
        description="Bring one of `formerMembers` back as a student. Their grades return with their courses."
    )
    async def readmit_member(self, info: Info, input: ReadmitMemberInput) -> Member:
        async with info.context.work() as work:
            return Member.of(await members.readmit(work, parse_id(input.organization_id), parse_id(input.user_id)))

    @strawberry.mutation(description="Create a team.")
    async def create_team(self, info: Info, input: CreateTeamInput) -> Team:
        async with info.context.work() as work:
            return Team.of(await teams.create(work, parse_id(input.organization_id), input.name))

    @strawberry.mutation(description="Delete a team. Its people stay in their courses.")
    async def delete_team(self, info: Info, id: strawberry.ID) -> Team:
        async with info.context.work() as work:
            return Team.of(await teams.delete(work, parse_id(id)))

    @strawberry.mutation(description="Add people to a team, or take them out.")
    async def change_team_people(self, info: Info, input: ChangeTeamPeopleInput) -> Team:
        added, removed = [*map(parse_id, input.add)], [*map(parse_id, input.remove)]
        async with info.context.work() as work:
            return Team.of(await teams.change_people(work, parse_id(input.team_id), added, removed))

    @strawberry.mutation(description="Enrol a team in a course, where it becomes a group with an assignment.")
    async def assign_team_course(self, info: Info, input: AssignTeamCourseInput) -> Team:
        async with info.context.work() as work:
            return Team.of(await teams.assign(work, parse_id(input.team_id), parse_id(input.course_id), input.due_date))

    @strawberry.mutation(description="Drop a team's due date, and enrol no more of its people in the course.")
    async def unassign_team_course(self, info: Info, input: UnassignTeamCourseInput) -> Team:
        async with info.context.work() as work:
            return Team.of(await teams.unassign(work, parse_id(input.team_id), parse_id(input.course_id)))
