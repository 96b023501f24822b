from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info
from api.core.fields import about, as_id
from domain.identity import accounts, entities


@strawberry.type(description="A person. One account serves all their organisations.")
class User:
    id: strawberry.ID = about("The person's id.")
    name: str = about("The name that others see.")
    email: str = about("The address they sign in with, in lower case. Empty if they have a `username` instead.")
    username: str | None = about("Of an account that an admin made for someone with no email.")
    sign_in_name: str = about("Whichever of the two they have.")
    has_issued_password: bool = about("Whether their password is still the one that an admin gave them.")
    is_managed: bool = about("Whether an organisation's outside system made the account, which then stays within it.")
    is_platform_admin: bool = about("Whether they run this installation.")
    is_verified: bool = about("Whether they have followed a link that was mailed to their address.")

    @classmethod
    def of(cls, row: entities.User) -> Self:
        shown = row.model_dump(include={"name", "username", "has_issued_password", "is_platform_admin"})
        return cls(
            id=as_id(row.id),
            email=row.email or "",
            sign_in_name=row.sign_in_name,
            is_managed=row.managed_by_id is not None,
            is_verified=row.verified_at is not None,
            **shown,
        )


async def load_name(info: Info, user_id: UUID | None) -> str | None:
    row = await info.context.load(accounts.users_by_id, user_id)
    return row.name if row else None
