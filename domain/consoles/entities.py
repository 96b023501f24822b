from uuid import UUID

from sqlmodel import SQLModel

from domain.core.tables import TenantEntity, belongs_to, refers_to


class Team(TenantEntity, table=True):
    """A group of the whole organisation, such as a class or a department."""

    __tablename__ = "teams"

    name: str


class TeamMember(SQLModel, table=True):
    __tablename__ = "team_members"

    team_id: UUID = belongs_to("teams", primary_key=True, index=False)
    user_id: UUID = belongs_to("users", primary_key=True)
    organization_id: UUID = belongs_to("organizations")


class TeamCourse(SQLModel, table=True):
    """In the course, a team is an ordinary group with an ordinary assignment."""

    __tablename__ = "team_courses"

    team_id: UUID = belongs_to("teams", primary_key=True, index=False)
    course_id: UUID = belongs_to("courses", primary_key=True)
    organization_id: UUID = belongs_to("organizations")
    group_id: UUID = belongs_to("groups")
    assignment_id: UUID | None = refers_to("assignments")
