from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.organizations import OrganizationId
from domain.billing import entities, ledger, offers
from domain.billing.entities import Account, Movement
from domain.consoles import installation
from domain.core.paging import DEFAULT_PAGE, Slice

strawberry.enum(Account, name="LedgerAccount", description="What the platform holds, has earned, and owes the seller.")
strawberry.enum(Movement, name="LedgerMovement", description="What a set of entries records.")

Whose = Annotated[
    strawberry.ID | None,
    strawberry.argument(
        description="An organisation that the caller administers. Left out, everyone's, for the platform admin."
    ),
]


@strawberry.type(description="Who a seller is for tax.")
class TaxIdentity:
    legal_name: str = about("Its registered name.")
    tax_id: str = about("Its tax or VAT number.")
    country: str = about("As in ISO 3166-1.")

    @classmethod
    def of(cls, row: entities.Seller) -> Self:
        return cls(**row.model_dump(exclude={"organization_id"}))


@strawberry.type(description="One line of the ledger. Those of one movement sum to zero.")
class LedgerEntry:
    id: strawberry.ID = about("The entry's id.")
    created_at: datetime = about("When it was booked.")
    movement_id: strawberry.ID = about("Shared by the entries that were booked together.")
    movement: Movement = about("What they record.")
    account: Account = about("Which account this one is in.")
    amount: int = about("In the currency's minor unit. A debit is positive, and a credit negative.")
    currency: str = about("As in ISO 4217.")
    reference: str = about("The invoice's number, or the payout's reference.")
    tax_identity: TaxIdentity | None = about("The seller's, as it then was.")

    @classmethod
    def of(cls, row: entities.LedgerEntry) -> Self:
        shown = row.model_dump(include={"created_at", "movement", "account", "amount", "currency", "reference"})
        identity = TaxIdentity(**row.tax_identity) if row.tax_identity else None
        return cls(id=as_id(row.id), movement_id=as_id(row.movement_id), tax_identity=identity, **shown)


@strawberry.type(description="A seller's standing in one currency, in whole minor units.")
class Balance:
    organization_id: strawberry.ID = about("The seller.")
    currency: str = about("As in ISO 4217.")
    owed: float = about("By the platform. A refund after a payout makes it negative.")
    fees: float = about("What the platform has kept.")

    @strawberry.field(description="The seller's name.")
    async def name(self, info: Info) -> str | None:
        return await info.context.load(installation.organization_names, UUID(self.organization_id))


@strawberry.input(description="Who an organisation is for tax.")
class SetTaxIdentityInput:
    organization_id: strawberry.ID = about("An organisation that the caller administers.")
    legal_name: str = about("Its registered name.")
    tax_id: str = about("Its tax or VAT number, which is not checked.")
    country: str = about("As in ISO 3166-1.")


@strawberry.input(description="Money that has been sent to a seller.")
class RecordPayoutInput:
    organization_id: strawberry.ID = about("The seller.")
    amount: int = about("In the currency's minor unit, up to what is owed.")
    currency: str = about("As in ISO 4217.")
    reference: str = about("Of the transfer. No two of a seller's are the same.")


@strawberry.type
class Query:
    @strawberry.field(description="The ledger, newest first.")
    async def ledger(
        self, info: Info, organization_id: Whose = None, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[LedgerEntry]:
        async with info.context.work() as work:
            return connection(
                await ledger.entries(work, parse_optional_id(organization_id), Slice(first, after)), LedgerEntry.of
            )

    @strawberry.field(description="What sellers are owed.")
    async def balances(self, info: Info, organization_id: Whose = None) -> list[Balance]:
        async with info.context.work() as work:
            found = await ledger.balances(work, parse_optional_id(organization_id))
        return [
            Balance(organization_id=as_id(e.organization_id), currency=e.currency, owed=int(e.owed), fees=int(e.fees))
            for e in found
        ]

    @strawberry.field(description="An organisation's tax identity, if it has given one. For its admins.")
    async def tax_identity(self, info: Info, organization_id: OrganizationId) -> TaxIdentity | None:
        async with info.context.work() as work:
            return TaxIdentity.of(row) if (row := await offers.seller(work, parse_id(organization_id))) else None


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Give an organisation's tax identity, which it needs to charge for a course.")
    async def set_tax_identity(self, info: Info, input: SetTaxIdentityInput) -> TaxIdentity:
        async with info.context.work() as work:
            return TaxIdentity.of(
                await offers.set_seller(
                    work, parse_id(input.organization_id), input.legal_name, input.tax_id, input.country
                )
            )

    @strawberry.mutation(
        description="Book a payout, and return its entry against what is owed. For the platform admin."
    )
    async def record_payout(self, info: Info, input: RecordPayoutInput) -> LedgerEntry:
        async with info.context.work() as work:
            return LedgerEntry.of(
                await ledger.pay_out(
                    work, parse_id(input.organization_id), input.amount, input.currency, input.reference
                )
            )
