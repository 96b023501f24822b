from collections.abc import Sequence
from datetime import date
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.consoles.entities import Team, TeamCourse, TeamMember
from domain.core.errors import Conflict, Invalid, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Role
from domain.core.tables import among
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.corpora.access import editable_among
from domain.courses import catalogue
from domain.identity import organizations, sign_ins
from domain.identity.entities import Membership, User
from domain.learning import assignments, enrolments, groups
from domain.learning.entities import Assignment, Enrolment, Group, GroupMember

MOST_AT_ONCE = 500


async def listed(work: UnitOfWork, organization_id: UUID, wanted: Slice) -> Page[Team]:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    return await paginate(work, select(Team).filter_by(organization_id=organization_id), wanted)


async def get(work: UnitOfWork, team_id: UUID) -> Team:
    return await organizations.administered(work, Team, team_id)


async def create(work: UnitOfWork, organization_id: UUID, name: str) -> Team:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    name = required_line(name, field="name", limit=groups.MAX_NAME)
    same = select(Team).filter_by(organization_id=organization_id).where(sa.func.lower(Team.name) == name.lower())
    if await work.first(same):
        raise Conflict("The organisation already has a team with this name.", field="name")
    return await work.add(Team(organization_id=organization_id, name=name))


async def delete(work: UnitOfWork, team_id: UUID) -> Team:
    """Its people stay in their courses."""
    await work.session.delete(team := await get(work, team_id))
    return team


async def people(work: UnitOfWork, team_id: UUID, wanted: Slice) -> Page[User]:
    await get(work, team_id)
    return await paginate(work, select(User).join(TeamMember).filter_by(team_id=team_id), wanted)


async def sizes(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, int]:
    team = col(TeamMember.team_id)
    counts = sa.select(team, sa.func.count()).where(among(team, ids)).group_by(team)
    return {row[0]: row[1] for row in await work.execute(counts)}


async def courses_of(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, list[tuple[TeamCourse, date | None]]]:
    found: dict[UUID, list[tuple[TeamCourse, date | None]]] = {each: [] for each in ids}
    held = select(TeamCourse, col(Assignment.due_date)).outerjoin(
        Assignment, col(Assignment.id) == TeamCourse.assignment_id
    )
    for row, due in await work.session.exec(
        held.where(among(TeamCourse.team_id, ids)).order_by(col(Assignment.due_date))
    ):
        found[row.team_id].append((row, due))
    return found


async def change_people(work: UnitOfWork, team_id: UUID, added: Sequence[UUID], removed: Sequence[UUID]) -> Team:
    """Whoever joins is enrolled in its courses. Whoever leaves stays enrolled, without its due dates."""
    team = await _locked(work, team_id)
    if len(added) + len(removed) > MOST_AT_ONCE:
        raise Invalid("Give between 1 and {limit} students at a time.", field="add", limit=MOST_AT_ONCE)
    members = select(Membership.user_id).filter_by(organization_id=team.organization_id)
    if set(await work.all(members.where(among(Membership.user_id, added)))) != set(added):
        raise NotFound("This person isn't in the organisation.")
    for user_id in added:
        row = TeamMember(team_id=team.id, user_id=user_id, organization_id=team.organization_id)
        await work.execute(insert(TeamMember).values(row.model_dump()).on_conflict_do_nothing())
    await work.execute(sa.delete(TeamMember).filter_by(team_id=team.id).where(among(TeamMember.user_id, removed)))
    for each in await work.all(select(TeamCourse).filter_by(team_id=team.id)):
        await _enrol(work, each, added)
        leavers = select(Enrolment.id).where(among(Enrolment.user_id, removed))
        await work.execute(
            sa.delete(GroupMember).filter_by(group_id=each.group_id).where(col(GroupMember.enrolment_id).in_(leavers))
        )
    return team


async def assign(work: UnitOfWork, team_id: UUID, course_id: UUID, due: date | None) -> Team:
    team, course = await _locked(work, team_id), await catalogue.course_to_edit(work, course_id)
    if course.organization_id != team.organization_id:
        raise Invalid("This course belongs to another organisation.", field="courseId")
    if (row := await work.session.get(TeamCourse, (team.id, course.id))) is None:
        namesakes = (
            each for each in await groups.of_course(work, course.id) if each.name.casefold() == team.name.casefold()
        )
        group = next(namesakes, None) or await groups.create(work, course.id, team.name)
        row = TeamCourse(team_id=team.id, course_id=course.id, organization_id=team.organization_id, group_id=group.id)
    await _drop_assignment(work, row)
    if due:
        terms = assignments.Terms(course.title, due, group_id=row.group_id)
        row.assignment_id = (await assignments.create(work, course.id, terms)).id
    await _enrol(work, await work.add(row), await work.all(select(TeamMember.user_id).filter_by(team_id=team.id)))
    return team


async def unassign(work: UnitOfWork, team_id: UUID, course_id: UUID) -> Team:
    team = await _locked(work, team_id)
    if row := await work.session.get(TeamCourse, (team.id, course_id)):
        await _drop_assignment(work, row)
        await work.session.delete(row)
    return team


async def _locked(work: UnitOfWork, team_id: UUID) -> Team:
    await work.lock(f"team:{team_id}")
    return await get(work, team_id)


async def _drop_assignment(work: UnitOfWork, row: TeamCourse) -> None:
    old, row.assignment_id = row.assignment_id, None
    if old:
        await assignments.delete(work, old)


async def _enrol(work: UnitOfWork, row: TeamCourse, user_ids: Sequence[UUID]) -> None:
    group = await work.session.get_one(Group, row.group_id)
    for user_id in user_ids:
        async with work.as_someone(await sign_ins.principal_of(work, user_id)):
            if not await editable_among(work, [row.course_id]):
                await groups.admit(work, group, await enrolments.enrol(work, row.course_id, row.organization_id))
