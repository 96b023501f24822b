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
    email: str = about("The address they sign in with, in lower case.")
    is_platform_admin: bool = about("Whether they run this installation.")
    is_verified: bool = about("Whether they have followed a link that was mailed to their address.")

    @classmethod
    def of(cls, row: entities.User) -> Self:
        shown = row.model_dump(include={"name", "email", "is_platform_admin"})
        return cls(id=as_id(row.id), is_verified=row.verified_at is not None, **shown)


async def load_name(info: Info, user_id: UUID | None) -> str | None:
    row = await info.context.load(accounts.users_by_id, user_id)
    return row.name if row else None
