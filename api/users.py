from typing import Self

import strawberry

from api.core.fields import about, as_id
from domain.identity import entities


@strawberry.type(description="A person. One account serves all their organisations.")
class User:
    id: strawberry.ID = about("The person's id.")
    name: str = about("The name that others see.")
    email: str = about("The address they sign in with, in lower case.")
    is_platform_admin: bool = about("Whether they run this installation.")

    @classmethod
    def of(cls, row: entities.User) -> Self:
        return cls(id=as_id(row.id), name=row.name, email=row.email, is_platform_admin=row.is_platform_admin)
