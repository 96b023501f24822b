from uuid import UUID

from sqlmodel import Field, SQLModel

from domain.core.tables import TenantEntity, belongs_to, json_column


class LtiPlatform(TenantEntity, table=True):
    """Its details stay empty until its admin, who first needs our addresses, has been given them."""

    __tablename__ = "lti_platforms"

    name: str
    sealed_key: bytes  # our private key for it
    issuer: str = ""
    client_id: str = ""
    deployment_ids: list[str] = json_column(default_factory=list)
    login_url: str = ""
    token_url: str = ""
    keys_url: str = ""


class LtiLink(TenantEntity, table=True):
    """A lesson, or an activity in it, that an instructor has placed in the platform."""

    __tablename__ = "lti_links"

    platform_id: UUID = belongs_to("lti_platforms")
    course_id: UUID = belongs_to("courses")
    lesson_id: UUID
    block_id: UUID | None = None
    path: str


class LtiSeat(SQLModel, table=True):
    """Where one student's grade for a link goes. A copied course has the same link and another line item."""

    __tablename__ = "lti_seats"

    enrolment_id: UUID = belongs_to("enrolments", primary_key=True, index=False)
    link_id: UUID = belongs_to("lti_links", primary_key=True)
    line_item: str = Field(primary_key=True)
    organization_id: UUID = belongs_to("organizations")
    subject: str
