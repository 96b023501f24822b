from datetime import datetime
from typing import Self

import strawberry
from strawberry.scalars import JSON

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection, optional_id
from api.ledger import Whose
from api.members import RemoveMemberInput
from api.organizations import OrganizationId
from domain.audit import entities
from domain.audit.entities import AuditEvent
from domain.consoles import installation, records
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.privacy import entities as privacy
from domain.privacy import erasing, retention

strawberry.enum(AuditEvent, description="What kind of thing happened. The same refusal is logged once a minute.")


@strawberry.type(description="One line of the audit log, which nobody can change.")
class AuditEntry:
    id: strawberry.ID = about("The entry's id.")
    created_at: datetime = about("When it happened.")
    event: AuditEvent = about("What kind of thing it was.")
    action: str = about("The operation, route or way of signing in.")
    actor_id: strawberry.ID | None = about("The person or API key. Null for a guest.")
    details: JSON = about("The ids, choices and numbers that were given. Never typed text.")
    stored: strawberry.Private[entities.AuditEntry]

    @classmethod
    def of(cls, row: entities.AuditEntry) -> Self:
        shown = row.model_dump(include={"created_at", "event", "action", "details"})
        return cls(id=as_id(row.id), actor_id=optional_id(row.actor_id), stored=row, **shown)

    @strawberry.field(description="Their name, unless they have been erased.")
    async def actor_name(self, info: Info) -> str | None:
        return await info.context.load(installation.names, self.stored.actor_id) or None

    @strawberry.field(description="The name of the person that it was done to, if any.")
    async def subject_name(self, info: Info) -> str | None:
        return await info.context.load(installation.names, parse_optional_id(self.stored.details.get("userId"))) or None

    @strawberry.field(description="Where the request came from. For the platform admin.")
    async def address(self, info: Info) -> str | None:
        return self.stored.address if (await info.context.principal()).is_platform_admin else None


@strawberry.type(description="How many days an organisation keeps things.")
class Retention:
    conversation_days: int | None = about("Tutor conversations, from their last message. Null for no limit.")
    answer_log_days: int = about("The log of answers, and the names on model use.")

    @classmethod
    def of(cls, row: privacy.Retention) -> Self:
        return cls(**row.model_dump(exclude={"organization_id"}))


@strawberry.input(description="How many days to keep things, from 1 to 3,660.")
class SetRetentionInput:
    organization_id: strawberry.ID = about("An organisation that the caller administers.")
    conversation_days: int | None = about("Null for no limit.", default=None)
    answer_log_days: int = about("The log of answers, and the names on model use.", default=privacy.ANSWER_LOG_DAYS)


@strawberry.input(description="The caller's word that they mean it.")
class EraseAccountInput:
    confirmation: str = about("Their address or username.")
    password: str | None = about("Unless an outside system made the account.", default=None)


@strawberry.input(description="A member whose account the organisation made.")
class EraseMemberInput(RemoveMemberInput):
    confirmation: str = about("Their address or username.")


@strawberry.input(description="Anyone with an account.")
class ErasePersonInput:
    person: str = about("Their address or username.")


@strawberry.type
class Query:
    @strawberry.field(description="Sign-ins, refusals, rate limiting and admins' actions, newest first.")
    async def audit_log(
        self,
        info: Info,
        organization_id: Whose = None,
        event: AuditEvent | None = None,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[AuditEntry]:
        async with info.context.work() as work:
            return connection(
                await records.audit_log(work, parse_optional_id(organization_id), event, Slice(first, after)),
                AuditEntry.of,
            )

    @strawberry.field(description="An organisation's retention settings. For its admins.")
    async def retention(self, info: Info, organization_id: OrganizationId) -> Retention:
        async with info.context.work() as work:
            return Retention.of(await retention.of(work, parse_id(organization_id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Set how long things are kept. What is older is deleted within the hour.")
    async def set_retention(self, info: Info, input: SetRetentionInput) -> Retention:
        async with info.context.work() as work:
            return Retention.of(
                await retention.change(
                    work, parse_id(input.organization_id), input.conversation_days, input.answer_log_days
                )
            )

    @strawberry.mutation(description="Erase the caller's account and data, for good. `/account/export.zip` has a copy.")
    async def erase_account(self, info: Info, input: EraseAccountInput) -> bool:
        async with info.context.work() as work:
            await erasing.erase_me(work, input.confirmation, input.password)
        return True

    @strawberry.mutation(description="Erase a member's account and data, for good.")
    async def erase_member(self, info: Info, input: EraseMemberInput) -> bool:
        async with info.context.work() as work:
            await erasing.erase_member(
                work, parse_id(input.organization_id), parse_id(input.user_id), input.confirmation
            )
        return True

    @strawberry.mutation(description="Erase anyone's account and data, for good. For the platform admin.")
    async def erase_person(self, info: Info, input: ErasePersonInput) -> bool:
        async with info.context.work() as work:
            await erasing.erase_anyone(work, input.person)
        return True
