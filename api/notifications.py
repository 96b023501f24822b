from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Self

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.core.watching import SELDOM_SECONDS, watch
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.notifications import entities, reading
from domain.notifications.entities import NotificationKind

strawberry.enum(NotificationKind, description="What a notification tells of.")


@strawberry.type(description="News for one person from a course or library. It is kept for 90 days.")
class Notification:
    id: strawberry.ID = about("The notification's id.")
    kind: NotificationKind = about("What it tells of.")
    place: str = about("The title of its course or library.")
    path: str = about("The page that it leads to.")
    is_read: bool = about("Whether it has been opened or marked as read.")
    created_at: datetime = about("When it happened.")
    row: strawberry.Private[entities.Notification]

    @classmethod
    def of(cls, row: entities.Notification) -> Self:
        return cls(
            id=as_id(row.id), row=row, **row.model_dump(include={"kind", "place", "path", "is_read", "created_at"})
        )

    @strawberry.field(description="One line, in the caller's language.")
    def text(self, info: Info) -> str:
        return reading.sentence(self.row, info.context.caller.language)


@strawberry.type
class Query:
    @strawberry.field(description="The caller's notifications, newest first.")
    async def notifications(
        self, info: Info, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Notification]:
        async with info.context.work() as work:
            return connection(await reading.mine(work, Slice(first, after)), Notification.of)

    @strawberry.field(description="How many of the caller's notifications are unread.")
    async def unread_notification_count(self, info: Info) -> int:
        async with info.context.work() as work:
            return await reading.unread_count(work)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Mark one of the caller's notifications as read.")
    async def mark_notification_read(self, info: Info, id: strawberry.ID) -> Notification:
        async with info.context.work() as work:
            return Notification.of(await reading.mark_read(work, parse_id(id)))

    @strawberry.mutation(description="Mark them all as read. Returns how many were not.")
    async def mark_all_notifications_read(self, info: Info) -> int:
        async with info.context.work() as work:
            return await reading.mark_all_read(work)


@strawberry.type
class Subscription:
    @strawberry.subscription(description="How many notifications are unread, now and after each change.")
    async def unread_notification_count_updated(self, info: Info) -> AsyncGenerator[int, None]:
        person = (await info.context.principal()).user_id
        async for count in watch(info.context, person, reading.unread_count, state=int, patience=SELDOM_SECONDS):
            yield count
