from datetime import datetime
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlmodel import Field, SQLModel

from domain.core.i18n import DEFAULT_LANGUAGE
from domain.core.principal import KeyAccess, Role
from domain.core.tables import Entity, TenantEntity, belongs_to, one_of, refers_to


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
    help_contacts: str | None = None  # shown to a student who writes something worrying


class User(Entity, table=True):
    __tablename__ = "users"

    email: str | None = Field(default=None, unique=True)
    username: str | None = Field(default=None, unique=True)  # of an account that has no email
    name: str
    is_platform_admin: bool = False
    workspace_id: UUID = Field(default_factory=uuid4, foreign_key="organizations.id", unique=True)
    language: str = DEFAULT_LANGUAGE  # of the mail that they get
    verified_at: datetime | None = None  # when they first followed a link that was mailed to them
    issued_by_id: UUID | None = refers_to("organizations")  # whose admin made the account
    has_issued_password: bool = False  # an admin has seen it
    managed_by_id: UUID | None = refers_to("organizations")  # whose outside system made it, and can sign in as it

    @property
    def sign_in_name(self) -> str:
        return self.email or self.username or ""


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
    is_safety_contact: bool = False


class SignIn(Entity, table=True):
    """One device's sign-in. Every token names one, so revoking the row ends them all."""

    __tablename__ = "sign_ins"

    user_id: UUID = belongs_to("users")
    generation: int = 0
    expires_at: datetime
    revoked_at: datetime | None = None


class ApiKey(TenantEntity, table=True):
    """It has the id of the account that it acts as."""

    __tablename__ = "api_keys"

    id: UUID = belongs_to("users", primary_key=True, index=False)
    name: str
    access: KeyAccess = one_of(KeyAccess)
    digest: str = Field(unique=True)
    ending: str
    made_by: UUID | None = refers_to("users")
    expires_at: datetime | None = None
    revoked_at: datetime | None = None
    last_used_at: datetime | None = None


class ExternalIdentity(TenantEntity, table=True):
    __tablename__ = "external_identities"
    __table_args__ = (sa.UniqueConstraint("organization_id", "issuer", "subject"),)

    issuer: str
    subject: str
    user_id: UUID = belongs_to("users")
    is_linked: bool  # by the account's owner. Otherwise the issuer made the account.


class Associate(SQLModel, table=True):
    """A former member, or an API key's account. It has no access, and its name still shows beside what it did."""

    __tablename__ = "associates"

    organization_id: UUID = belongs_to("organizations", primary_key=True, index=False)
    user_id: UUID = belongs_to("users", primary_key=True)
