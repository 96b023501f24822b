from datetime import datetime
from typing import Any, Self
from uuid import UUID

import strawberry
from strawberry.scalars import JSON

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.organizations import OrganizationId
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.partners import deliveries, entities, webhooks
from domain.partners.entities import DeliveryStatus, EventType

strawberry.enum(EventType, name="WebhookEvent", description="In a message's `type`, it is in lower case with a dot.")
strawberry.enum(DeliveryStatus, description="One that is WAITING will be tried, or tried again.")


@strawberry.type(description="An address that is told of events.")
class Webhook:
    id: strawberry.ID = about("The webhook's id.")
    url: str = about("Where messages are posted.")
    events: list[EventType] = about("What it is told of.")
    is_active: bool = about("Whether it is told. It is paused if whoever last saved it stops being an admin.")

    @classmethod
    def of(cls, row: entities.Webhook) -> Self:
        return cls(id=as_id(row.id), url=row.url, events=[*map(EventType, row.events)], is_active=row.is_active)

    @strawberry.field(description="What its messages are signed with, for any Standard Webhooks library.")
    def secret(self, info: Info) -> str:
        return webhooks.secret_of(info.context.runtime.keys, UUID(self.id))


@strawberry.type(description="One try at a delivery.")
class DeliveryTry:
    at: datetime = about("When it was made.")
    status: int | None = about("The HTTP status, if there was a reply.")
    error: str | None = about("Why there was none.")


@strawberry.type(description="A message to a webhook, or a score for a learning platform. It is kept for 30 days.")
class Delivery:
    id: strawberry.ID = about("The delivery's id.")
    created_at: datetime = about("When it was queued.")
    type: EventType = about("What it tells of.")
    url: str = about("Where it goes.")
    body: JSON = about("What is sent.")
    status: DeliveryStatus = about("Where it stands.")
    next_try_at: datetime | None = about("While it waits.")
    stored_tries: strawberry.Private[list[dict[str, Any]]]

    @classmethod
    def of(cls, row: entities.Delivery) -> Self:
        shown = row.model_dump(include={"created_at", "type", "url", "body", "status"})
        next_try_at = row.next_try_at if row.status is DeliveryStatus.WAITING else None
        return cls(id=as_id(row.id), next_try_at=next_try_at, stored_tries=row.tries, **shown)

    @strawberry.field(description="Oldest first.")
    def tries(self, info: Info) -> list[DeliveryTry]:
        return [
            DeliveryTry(
                at=datetime.fromisoformat(e["at"]),
                status=e["status"],
                error=e["error"] and info.context.sentence(e["error"]),
            )
            for e in self.stored_tries
        ]


@strawberry.input(description="What a new webhook and a changed one share.")
class _WebhookInput:
    url: str = about("A public https address. Redirects are not followed.")
    events: list[EventType] = about("At least one.")


@strawberry.input(description="A new webhook.")
class CreateWebhookInput(_WebhookInput):
    organization_id: strawberry.ID = about("An organisation that the caller administers.")


@strawberry.input(description="A webhook's new details.")
class UpdateWebhookInput(_WebhookInput):
    webhook_id: strawberry.ID = about("The webhook.")
    is_active: bool = about("Events that happen while it is paused are not kept for it.", default=True)


@strawberry.type
class Query:
    @strawberry.field(description="An organisation's webhooks, oldest first. For its admins.")
    async def webhooks(self, info: Info, organization_id: OrganizationId) -> list[Webhook]:
        async with info.context.work() as work:
            return [*map(Webhook.of, await webhooks.listed(work, parse_id(organization_id)))]

    @strawberry.field(description="An organisation's deliveries, newest first. For its admins.")
    async def deliveries(
        self,
        info: Info,
        organization_id: OrganizationId,
        status: DeliveryStatus | None = None,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[Delivery]:
        async with info.context.work() as work:
            return connection(
                await deliveries.listed(work, parse_id(organization_id), status, Slice(first, after)), Delivery.of
            )


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add a webhook.")
    async def create_webhook(self, info: Info, input: CreateWebhookInput) -> Webhook:
        async with info.context.work() as work:
            return Webhook.of(await webhooks.create(work, parse_id(input.organization_id), input.url, input.events))

    @strawberry.mutation(description="Change or pause a webhook.")
    async def update_webhook(self, info: Info, input: UpdateWebhookInput) -> Webhook:
        async with info.context.work() as work:
            return Webhook.of(
                await webhooks.update(work, parse_id(input.webhook_id), input.url, input.events, input.is_active)
            )

    @strawberry.mutation(description="Delete a webhook and its deliveries.")
    async def delete_webhook(self, info: Info, id: strawberry.ID) -> Webhook:
        async with info.context.work() as work:
            return Webhook.of(await webhooks.delete(work, parse_id(id)))

    @strawberry.mutation(description="Send a webhook a `ping`.")
    async def ping_webhook(self, info: Info, id: strawberry.ID) -> Delivery:
        async with info.context.work() as work:
            return Delivery.of(await webhooks.ping(work, parse_id(id)))

    @strawberry.mutation(description="Try a delivery again now, under the same message id.")
    async def resend_delivery(self, info: Info, id: strawberry.ID) -> Delivery:
        async with info.context.work() as work:
            return Delivery.of(await deliveries.send_again(work, parse_id(id)))
