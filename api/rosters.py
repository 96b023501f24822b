"""Inviting people to a course by their addresses, and its co-authors."""

from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.groups import Group, load_group
from api.users import User
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.core.principal import Role
from domain.courses import authors
from domain.invites import entities, links, personal, rosters


@strawberry.type(description="A person whom a roster names.")
class RosterEntry:
    row: int = about("From 1, as a spreadsheet counts.")
    email: str = about("In lower case.")
    name: str = about("Given name first. Empty if the roster has none.")
    group: str | None = about("From a column such as Group or Class.")


@strawberry.type(description="A row that would invite nobody.")
class RosterProblem:
    row: int = about("From 1, as a spreadsheet counts.")
    message: str = about("What is wrong with it.")


@strawberry.type(description="What a roster would invite.")
class RosterPreview:
    entries: list[RosterEntry] = about(f"Up to {rosters.MAX_PEOPLE}. Pass them to `invitePeople`.")
    problems: list[RosterProblem] = about("In order.")

    @classmethod
    def of(cls, roster: rosters.Roster, language: str) -> Self:
        return cls(
            entries=[RosterEntry(**vars(each)) for each in roster.found.values()],
            problems=[RosterProblem(row=each.row, message=each.fault.sentence(language)) for each in roster.problems],
        )


@strawberry.type(description="An invitation that was mailed to one address, and has not been accepted.")
class PersonalInvite:
    id: strawberry.ID = about("The invitation's id.")
    email: str = about("Only an account with this address can accept it.")
    name: str | None = about("As the roster had it.")
    role: Role = about("EDUCATOR for a co-author.")
    expires_at: datetime = about("Inviting the address again renews it.")
    group_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, row: entities.Invite) -> Self:
        return cls(id=as_id(row.id), **row.model_dump(include={"email", "name", "role", "expires_at", "group_id"}))

    @strawberry.field(description="The group that they will join.")
    async def group(self, info: Info) -> Group | None:
        return await load_group(info, self.group_id)


@strawberry.type(description="What came of inviting people.")
class InviteOutcome:
    invited: int = about("How many were mailed.")
    already_in: int = about("How many were in the course. They only joined their groups.")


@strawberry.input(description="Someone to invite.")
class InviteeInput:
    email: str = about("Their address.")
    name: str = about("Offered to them when they sign up.", default="")
    group: str | None = about("A group's name. It is created if the course has none like it.", default=None)


@strawberry.input(description="People to invite to a course.")
class InvitePeopleInput:
    course_id: strawberry.ID = about("The course.")
    people: list[InviteeInput] = about(f"Up to {rosters.MAX_PEOPLE}.")
    role: Role = about("STUDENT, or EDUCATOR for co-authors of this course alone.", default=Role.STUDENT)


@strawberry.input(description="An author to remove from a course.")
class RemoveAuthorInput:
    course_id: strawberry.ID = about("The course.")
    user_id: strawberry.ID = about("The person. The last author cannot be removed.")


@strawberry.type
class Query:
    @strawberry.field(description="What an uploaded CSV or XLSX roster would invite. Changes nothing. For authors.")
    async def preview_roster(self, info: Info, course_id: strawberry.ID, file_id: strawberry.ID) -> RosterPreview:
        async with info.context.work() as work:
            roster = await rosters.from_upload(work, parse_id(course_id), parse_id(file_id))
        return RosterPreview.of(roster, info.context.caller.language)

    @strawberry.field(description="Like `previewRoster`, for pasted addresses or cells.")
    async def preview_addresses(self, info: Info, course_id: strawberry.ID, text: str) -> RosterPreview:
        async with info.context.work() as work:
            return RosterPreview.of(
                await rosters.from_text(work, parse_id(course_id), text), info.context.caller.language
            )

    @strawberry.field(description="A course's unaccepted personal invitations, newest first. For its authors.")
    async def personal_invites(
        self, info: Info, course_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[PersonalInvite]:
        async with info.context.work() as work:
            return connection(await personal.pending(work, parse_id(course_id), Slice(first, after)), PersonalInvite.of)

    @strawberry.field(description="A course's authors, who alone may ask. Its organisation's admins can edit it too.")
    async def course_authors(self, info: Info, course_id: strawberry.ID) -> list[User]:
        async with info.context.work() as work:
            return list(map(User.of, await authors.of_course(work, parse_id(course_id))))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Mail each person an invitation that only their address can accept. For authors.")
    async def invite_people(self, info: Info, input: InvitePeopleInput) -> InviteOutcome:
        entries = [rosters.Entry(**vars(each)) for each in input.people]
        async with info.context.work() as work:
            return InviteOutcome(**vars(await personal.invite(work, parse_id(input.course_id), entries, input.role)))

    @strawberry.mutation(description="Withdraw a personal invitation.")
    async def revoke_personal_invite(self, info: Info, id: strawberry.ID) -> PersonalInvite:
        async with info.context.work() as work:
            return PersonalInvite.of(await links.revoke(work, parse_id(id), is_personal=True))

    @strawberry.mutation(description="Remove an author from a course. For its authors.")
    async def remove_author(self, info: Info, input: RemoveAuthorInput) -> User:
        async with info.context.work() as work:
            return User.of(await authors.remove(work, parse_id(input.course_id), parse_id(input.user_id)))
