from datetime import date, datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from domain.billing import checkout, plans
from domain.consoles import installation
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity import entities as identity
from domain.identity import organizations
from domain.plans import entities, terms
from domain.plans.entities import Audience

strawberry.enum(Audience, name="PlanAudience", description="Who a plan is for. A person's covers their own notebooks.")

Payer = Annotated[
    strawberry.ID | None,
    strawberry.argument(description="An organisation that the caller administers. Left out, the caller's own account."),
]


@strawberry.type(description="What is allowed each month, and at what price.")
class Plan:
    id: strawberry.ID = about("The plan's id.")
    name: str = about("Its name.")
    audience: Audience = about("Who it is for.")
    amount: int = about("A month's price, in the currency's minor unit.")
    currency: str = about("As in ISO 4217.")
    monthly_tokens: float | None = about("The AI allowance. Null for no limit.")
    seats: int | None = about("How many members an organisation may have. Null for no limit.")
    is_default: bool = about("Whether it holds for those of its audience who have no subscription.")
    is_offered: bool = about("Whether people are shown it.")
    stripe_price_id: str | None = about("The recurring price at Stripe that it is sold at.")

    @classmethod
    def of(cls, row: entities.Plan) -> Self:
        return cls(id=as_id(row.id), **row.model_dump(exclude={"id", "created_at"}))


@strawberry.type(description="A plan until a date, paid by an invoice or through Stripe.")
class PlanSubscription:
    id: strawberry.ID = about("The subscription's id.")
    created_at: datetime = about("When it began.")
    ends_at: datetime = about("When it lapses. Stripe's get three days beyond their period.")
    is_running: bool = about("Whether that is still to come.")
    amount: int = about("In the currency's minor unit.")
    currency: str = about("As in ISO 4217.")
    invoice_number: str | None = about("If an admin recorded it.")
    stripe_status: str | None = about("If Stripe keeps it.")
    row: strawberry.Private[entities.Subscription]

    @classmethod
    def of(cls, row: entities.Subscription) -> Self:
        shown = row.model_dump(
            include={"created_at", "ends_at", "amount", "currency", "invoice_number", "stripe_status"}
        )
        return cls(id=as_id(row.id), is_running=row.ends_at > now(), row=row, **shown)

    @strawberry.field(description="Its plan.")
    async def plan(self, info: Info) -> Plan:
        return Plan.of(await info.context.load_required(plans.by_id, self.row.plan_id))

    @strawberry.field(description="The organisation's or the person's name.")
    async def customer_name(self, info: Info) -> str | None:
        return await info.context.load(installation.organization_names, self.row.organization_id)


@strawberry.type(description="The plan that an organisation or a person is on.")
class Billing:
    plan: Plan | None = about("Null if there is none. There are then no limits, unless a subscription has lapsed.")
    subscription: PlanSubscription | None = about("The one in force, or else the last.")
    has_lapsed: bool = about("Whether it has ended. Nothing is deleted for that.")
    seats: int | None = about("How many members there may be. Null for no limit.")
    member_count: int = about("How many there are.")
    takes_cards: bool = about("Whether this installation has Stripe set up.")
    buyer_id: strawberry.Private[UUID]

    @classmethod
    async def of(cls, work: UnitOfWork, buyer: identity.Organization) -> Self:
        own = await terms.of(work, buyer.id, is_personal=buyer.is_personal)
        return cls(
            plan=Plan.of(own.plan) if own.plan else None,
            subscription=PlanSubscription.of(own.subscription) if own.subscription else None,
            has_lapsed=own.has_lapsed,
            seats=own.seats,
            member_count=await organizations.member_count(work, buyer.id),
            takes_cards=checkout.is_set_up(work.runtime.settings),
            buyer_id=buyer.id,
        )

    @strawberry.field(description="Its invoices and subscriptions, newest first.")
    async def history(
        self, info: Info, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[PlanSubscription]:
        async with info.context.work() as work:
            return connection(await plans.history(work, self.buyer_id, Slice(first, after)), PlanSubscription.of)


@strawberry.input(description="A plan, whole.")
class SavePlanInput:
    plan_id: strawberry.ID | None = about("Left out, it is a new one.", default=None)
    name: str = about("Up to 200 characters.")
    audience: Audience = about("It can't be changed afterwards.")
    amount: int = about("A month's price, in the currency's minor unit.")
    currency: str = about("As in ISO 4217.")
    monthly_tokens: float | None = about("A whole number, or null for no limit.", default=None)
    seats: int | None = about("Null for no limit.", default=None)
    is_default: bool = about("It then holds for everyone of its audience who has no subscription.", default=False)
    is_offered: bool = about("Whether people are shown it.", default=True)
    stripe_price_id: str | None = about("A recurring price at Stripe.", default=None)


@strawberry.input(description="An invoice that has been paid. Name either an organisation or a person.")
class RecordInvoiceInput:
    organization_id: strawberry.ID | None = about("Any organisation.", default=None)
    person: str | None = about("An address or a username.", default=None)
    plan_id: strawberry.ID = about("The plan that it pays for.")
    number: str = about("No two are the same.")
    amount: int | None = about("In the minor unit of the plan's currency. Left out, a month's price.", default=None)
    paid_through: date = about("The last day that it covers, in UTC.")


@strawberry.input(description="A plan to pay for by card.")
class StartCheckoutInput:
    organization_id: strawberry.ID | None = about("Left out, it is for the caller's own account.", default=None)
    plan_id: strawberry.ID = about("One that has a Stripe price.")


@strawberry.type(description="A page elsewhere to send the person to.")
class Redirect:
    url: str = about("Its address. It soon expires.")


@strawberry.type
class Query:
    @strawberry.field(description="The plans on offer, cheapest first. The platform admin gets them all.")
    async def plans(self, info: Info) -> list[Plan]:
        async with info.context.work() as work:
            return [*map(Plan.of, await plans.listed(work))]

    @strawberry.field(description="The plan of an organisation, or the caller's own.")
    async def billing(self, info: Info, organization_id: Payer = None) -> Billing:
        async with info.context.work() as work:
            return await Billing.of(work, await plans.payer(work, parse_optional_id(organization_id)))

    @strawberry.field(description="Everyone's invoices and subscriptions, newest first. For the platform admin.")
    async def plan_subscriptions(
        self, info: Info, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[PlanSubscription]:
        async with info.context.work() as work:
            return connection(await plans.history(work, None, Slice(first, after)), PlanSubscription.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add or change a plan. For the platform admin.")
    async def save_plan(self, info: Info, input: SavePlanInput) -> Plan:
        details = plans.PlanDetails(**{name: each for name, each in vars(input).items() if name != "plan_id"})
        async with info.context.work() as work:
            return Plan.of(await plans.save(work, parse_optional_id(input.plan_id), details))

    @strawberry.mutation(description="Put an account on a plan. For the platform admin.")
    async def record_invoice(self, info: Info, input: RecordInvoiceInput) -> PlanSubscription:
        async with info.context.work() as work:
            buyer = await plans.customer(work, parse_optional_id(input.organization_id), input.person)
            return PlanSubscription.of(
                await plans.record_invoice(
                    work, buyer, parse_id(input.plan_id), input.number, input.amount, input.paid_through
                )
            )

    @strawberry.mutation(description="End an invoice's subscription now. For the platform admin.")
    async def end_plan_subscription(self, info: Info, id: strawberry.ID) -> PlanSubscription:
        async with info.context.work() as work:
            return PlanSubscription.of(await plans.end(work, parse_id(id)))

    @strawberry.mutation(description="Open Stripe Checkout. The plan begins when Stripe says that it is paid.")
    async def start_checkout(self, info: Info, input: StartCheckoutInput) -> Redirect:
        async with info.context.work() as work:
            return Redirect(
                url=await checkout.start(work, parse_optional_id(input.organization_id), parse_id(input.plan_id))
            )

    @strawberry.mutation(description="Open Stripe's page for invoices, cards and cancelling.")
    async def open_billing_portal(self, info: Info, organization_id: Payer = None) -> Redirect:
        async with info.context.work() as work:
            return Redirect(url=await checkout.portal(work, parse_optional_id(organization_id)))
