from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection, optional_id
from api.organizations import OrganizationId
from api.plans import Payer
from api.users import User
from domain.billing import entities, entitlements, offers, orders
from domain.billing.entities import OrderStatus
from domain.consoles import installation
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.courses import catalogue
from domain.identity import accounts

strawberry.enum(
    OrderStatus, description="An order waits for payment, and can be cancelled until then or refunded after."
)
strawberry.enum(orders.Side, name="OrderSide", description="Which orders are meant. ALL is for the platform admin.")


@strawberry.type(description="A course that can be bought.")
class Offer:
    course_id: strawberry.ID = about("The course's id.")
    title: str = about("The course's title when the offer was last saved.")
    seller_name: str = about("Its organisation.")
    summary: str = about("What the seller says of it.")
    amount: int = about("For one person, in the currency's minor unit.")
    currency: str = about("As in ISO 4217.")
    access_days: int | None = about("How long access lasts. Null for good.")
    is_on_sale: bool = about("Whether it can be ordered now.")

    @classmethod
    def of(cls, row: entities.Offer) -> Self:
        return cls(course_id=as_id(row.id), **row.model_dump(exclude={"id", "created_at", "organization_id"}))

    @strawberry.field(description="Whether the caller can open the course now.")
    async def viewer_has_access(self, info: Info) -> bool:
        return await info.context.load(catalogue.by_id, UUID(self.course_id)) is not None


@strawberry.type(description="A course for one person, or a licence for an organisation's members.")
class Order:
    id: strawberry.ID = about("The order's id.")
    created_at: datetime = about("When it was placed.")
    course_id: strawberry.ID | None = about("Null once the course is deleted.")
    title: str = about("The course's title.")
    is_licence: bool = about("Whether an organisation placed it.")
    seats: int = about("How many people it lets in.")
    amount: int = about("The total, in the currency's minor unit.")
    currency: str = about("As in ISO 4217.")
    status: OrderStatus = about("Where it stands.")
    invoice_number: str | None = about("Given when it was paid.")
    ends_at: datetime | None = about("When its access lapses, if it does.")
    buyer_id: strawberry.Private[UUID]
    placed_by: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, row: entities.Order) -> Self:
        shown = row.model_dump(exclude={"id", "course_id", "organization_id", "access_days", "paid_at"})
        return cls(id=as_id(row.id), course_id=optional_id(row.course_id), **shown)

    @strawberry.field(description="Who placed it. For the buyer and the platform admin.")
    async def buyer_name(self, info: Info) -> str | None:
        return await info.context.load(installation.organization_names, self.buyer_id)

    @strawberry.field(description="Where to send the invoice. For the platform admin.")
    async def buyer_email(self, info: Info) -> str | None:
        return await info.context.load(installation.addresses, self.placed_by)

    @strawberry.field(description="How many of its seats are taken.")
    async def seats_taken(self, info: Info) -> int:
        return len(await info.context.load_required(entitlements.holders, UUID(self.id)))

    @strawberry.field(description="Who has them. Empty unless the caller is the buyer's admin.")
    async def holders(self, info: Info) -> list[User]:
        if self.buyer_id not in (await info.context.principal()).administers:
            return []
        ids = await info.context.load_required(entitlements.holders, UUID(self.id))
        async with info.context.work() as work:
            return [*map(User.of, (await accounts.users_by_id(work, ids)).values())]


@strawberry.input(description="A course's price and terms.")
class SaveOfferInput:
    course_id: strawberry.ID = about("A published course of an organisation that the caller administers.")
    amount: int = about("For one person, in the currency's minor unit. With 0, anyone can enrol.")
    currency: str = about("As in ISO 4217.")
    summary: str = about("Up to 1,000 characters.", default="")
    access_days: int | None = about("Null for good.", default=None)
    is_on_sale: bool = about("Whether it can be ordered.", default=True)


@strawberry.input(description="A course to buy.")
class PlaceOrderInput:
    course_id: strawberry.ID = about("One that is on sale.")
    organization_id: strawberry.ID | None = about("Makes it a licence for this organisation.", default=None)
    seats: int = about("Of a licence.", default=1)


@strawberry.input(description="An order that has been paid.")
class RecordOrderPaymentInput:
    order_id: strawberry.ID = about("One that is pending.")
    invoice_number: str = about("It goes into the ledger.")


@strawberry.input(description="A seat of a licence.")
class FreeSeatInput:
    order_id: strawberry.ID = about("A licence of an organisation that the caller administers.")
    user_id: strawberry.ID = about("Who has the seat.")


@strawberry.type
class Query:
    @strawberry.field(description="Every organisation's courses that are on sale, newest first.")
    async def offers(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[Offer]:
        async with info.context.work() as work:
            return connection(await offers.on_sale(work, Slice(first, after)), Offer.of)

    @strawberry.field(description="An organisation's own offers, withdrawn ones too. For its admins.")
    async def own_offers(self, info: Info, organization_id: OrganizationId) -> list[Offer]:
        async with info.context.work() as work:
            return [*map(Offer.of, await offers.of_seller(work, parse_id(organization_id)))]

    @strawberry.field(description="Orders, newest first.")
    async def orders(
        self,
        info: Info,
        side: orders.Side = orders.Side.BOUGHT,
        organization_id: Payer = None,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[Order]:
        async with info.context.work() as work:
            return connection(
                await orders.listed(work, side, parse_optional_id(organization_id), Slice(first, after)), Order.of
            )

    @strawberry.field(description="The running licences of the caller's organisations in which they have no seat.")
    async def open_licences(self, info: Info) -> list[Order]:
        async with info.context.work() as work:
            return [*map(Order.of, await entitlements.open_licences(work))]


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Put a course on sale, change its terms, or withdraw it. Invitations stay free.")
    async def save_offer(self, info: Info, input: SaveOfferInput) -> Offer:
        async with info.context.work() as work:
            price = input.amount, input.currency
            return Offer.of(
                await offers.save(
                    work, parse_id(input.course_id), price, input.summary, input.access_days, input.is_on_sale
                )
            )

    @strawberry.mutation(description="Order a course. A free one is had at once.")
    async def place_order(self, info: Info, input: PlaceOrderInput) -> Order:
        async with info.context.work() as work:
            return Order.of(
                await orders.place(
                    work, parse_id(input.course_id), parse_optional_id(input.organization_id), input.seats
                )
            )

    @strawberry.mutation(description="Cancel an unpaid order. For its buyer and the platform admin.")
    async def cancel_order(self, info: Info, id: strawberry.ID) -> Order:
        async with info.context.work() as work:
            return Order.of(await orders.cancel(work, parse_id(id)))

    @strawberry.mutation(description="Open an order's access, and book the sale. For the platform admin.")
    async def record_order_payment(self, info: Info, input: RecordOrderPaymentInput) -> Order:
        async with info.context.work() as work:
            return Order.of(await orders.record_payment(work, parse_id(input.order_id), input.invoice_number))

    @strawberry.mutation(description="End an order's access, and reverse the sale. For the platform admin.")
    async def refund_order(self, info: Info, id: strawberry.ID) -> Order:
        async with info.context.work() as work:
            return Order.of(await orders.refund(work, parse_id(id)))

    @strawberry.mutation(description="Take a seat of one of `openLicences`, and enrol.")
    async def take_seat(self, info: Info, id: strawberry.ID) -> Order:
        async with info.context.work() as work:
            return Order.of(await entitlements.take_seat(work, parse_id(id)))

    @strawberry.mutation(description="End someone's access under a licence, so that another can have the seat.")
    async def free_seat(self, info: Info, input: FreeSeatInput) -> Order:
        async with info.context.work() as work:
            return Order.of(await entitlements.free_seat(work, parse_id(input.order_id), parse_id(input.user_id)))
