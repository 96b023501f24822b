from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import about, as_id
from domain.learning import entities, groups


@strawberry.type(description="Some of a course's students.")
class Group:
    id: strawberry.ID = about("The group's id.")
    name: str = about("No two in a course have the same.")
    is_pilot: bool = about("Whether its students get pilot versions.")

    @classmethod
    def of(cls, row: entities.Group) -> Self:
        return cls(id=as_id(row.id), name=row.name, is_pilot=row.is_pilot)

    @strawberry.field(description="How many students it has.")
    async def size(self, info: Info) -> int:
        return await info.context.load(groups.sizes, UUID(self.id)) or 0


async def load_group(info: Info, group_id: UUID | None) -> Group | None:
    row = await info.context.load(groups.by_id, group_id)
    return Group.of(row) if row else None


@strawberry.input(description="A new group.")
class CreateGroupInput:
    course_id: strawberry.ID = about("The course.")
    name: str = about(f"Up to {groups.MAX_NAME} characters.")
    is_pilot: bool = about("Whether its students get pilot versions.", default=False)


@strawberry.input(description="A change to a group. What is left out stays.")
class UpdateGroupInput:
    group_id: strawberry.ID = about("The group.")
    name: str | None = about("Its new name.", default=None)
    is_pilot: bool | None = about("Whether its students get pilot versions.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description=f"A course's groups by name, of which it can have {groups.MAX_GROUPS}. For authors.")
    async def groups(self, info: Info, course_id: strawberry.ID) -> list[Group]:
        async with info.context.work() as work:
            return list(map(Group.of, await groups.of_course(work, parse_id(course_id))))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Create a group. For authors.")
    async def create_group(self, info: Info, input: CreateGroupInput) -> Group:
        async with info.context.work() as work:
            return Group.of(await groups.create(work, parse_id(input.course_id), input.name, is_pilot=input.is_pilot))

    @strawberry.mutation(description="Change a group. For authors.")
    async def update_group(self, info: Info, input: UpdateGroupInput) -> Group:
        async with info.context.work() as work:
            return Group.of(await groups.update(work, parse_id(input.group_id), input.name, input.is_pilot))

    @strawberry.mutation(description="Delete a group with its assignments and announcements. Its students stay.")
    async def delete_group(self, info: Info, id: strawberry.ID) -> Group:
        async with info.context.work() as work:
            return Group.of(await groups.delete(work, parse_id(id)))
