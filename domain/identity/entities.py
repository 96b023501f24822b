from datetime import datetime
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from domain.core.i18n import DEFAULT_LANGUAGE
from domain.core.principal import Role
from domain.core.tables import Entity, TenantEntity, belongs_to, one_of


class Installation(SQLModel, table=True):
    """One row. Whoever sets `claimed_at` becomes the platform admin."""

    __tablename__ = "installation"

    id: int = Field(default=1, primary_key=True)
    claimed_at: datetime | None = None


class Organization(Entity, table=True):
    """A tenant. A personal one is the hidden workspace that holds what belongs to one person alone."""

    __tablename__ = "organizations"

    name: str
    is_personal: bool = False


class User(Entity, table=True):
    __tablename__ = "users"

    email: str = Field(unique=True)
    name: str
    is_platform_admin: bool = False
    workspace_id: UUID = Field(foreign_key="organizations.id", unique=True)
    language: str = DEFAULT_LANGUAGE  # of the mail that they get
    verified_at: datetime | None = None  # when they first followed a link that was mailed to them


class Credential(SQLModel, table=True):
    """Apart from `users`, which colleagues may read."""

    __tablename__ = "credentials"

    user_id: UUID = belongs_to("users", primary_key=True, index=False)
    password_hash: str


class Membership(TenantEntity, table=True):
    __tablename__ = "memberships"
    __table_args__ = (sa.UniqueConstraint("organization_id", "user_id"),)

    user_id: UUID = belongs_to("users")
    role: Role = one_of(Role)


class SignIn(Entity, table=True):
    """One device's sign-in. Every token names one, so revoking the row ends them all."""

    __tablename__ = "sign_ins"

    user_id: UUID = belongs_to("users")
    generation: int = 0
    expires_at: datetime
    revoked_at: datetime | None = None
