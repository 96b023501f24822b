from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self
from uuid import UUID

NOBODY = UUID(int=0)


class Role(StrEnum):
    """A person's standing in one organisation, weakest first."""

    STUDENT = "STUDENT"
    EDUCATOR = "EDUCATOR"
    ADMIN = "ADMIN"

    def covers(self, other: "Role") -> bool:
        order = list(Role)
        return order.index(self) >= order.index(other)


class KeyAccess(StrEnum):
    READ = "READ"
    ENROL = "ENROL"
    WRITE = "WRITE"


@dataclass(frozen=True)
class Principal:
    """Who is acting. The keys of `roles` are the organisations that row-level security lets them reach."""

    user_id: UUID = NOBODY
    workspace_id: UUID = NOBODY
    sign_in_id: UUID | None = None
    is_platform_admin: bool = False
    roles: Mapping[UUID, Role] = field(default_factory=dict)
    key_access: KeyAccess | None = None  # set for an API key

    @property
    def is_guest(self) -> bool:
        return self.user_id == NOBODY

    @property
    def administers(self) -> list[UUID]:
        return [organization for organization, role in self.roles.items() if role is Role.ADMIN]

    @property
    def is_staff(self) -> bool:
        teaches = any(role.covers(Role.EDUCATOR) for each, role in self.roles.items() if each != self.workspace_id)
        return teaches or self.is_platform_admin

    def joining(self, organization_id: UUID, role: Role) -> Self:
        return replace(self, roles={**self.roles, organization_id: role})


GUEST = Principal()
