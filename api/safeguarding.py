from collections.abc import AsyncGenerator
from typing import Annotated

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about
from api.core.watching import watch
from api.incidents import Safeguard, SafetyIncident
from api.organizations import Organization
from domain.safety import caring, contacts, incidents
from domain.safety.entities import IncidentStatus


@strawberry.type(description="How an organisation's safety queue stands.")
class SafetyQueue:
    open_count: int = about("The incidents that nobody has taken up.")
    revision: str = about("Differs whenever an incident or its email has changed.")


@strawberry.input(description="A change to an incident.")
class UpdateSafetyIncidentInput:
    id: strawberry.ID = about("The incident.")
    status: IncidentStatus | None = about("Null leaves it as it is.", default=None)
    note: str | None = about(f"For the record, up to {incidents.LONGEST_NOTE} characters.", default=None)


@strawberry.input(description="Who is to hear of an organisation's incidents.")
class SetSafetyContactInput:
    organization_id: strawberry.ID = about("The organisation.")
    user_id: strawberry.ID = about("One of its educators or admins.")
    is_contact: bool = about("The last contact can't be taken off.")


@strawberry.input(description="Where an organisation's students can turn for help.")
class SetHelpContactsInput:
    organization_id: strawberry.ID = about("The organisation.")
    help_contacts: str = about(f"Plain text, up to {contacts.LONGEST_HELP} characters.")


@strawberry.type
class Query:
    @strawberry.field(description="Who would hear of a worrying message in a new conversation. Null if nobody would.")
    async def safeguard(
        self,
        info: Info,
        corpus_id: Annotated[strawberry.ID | None, strawberry.argument(description="None for the counsellor.")] = None,
    ) -> Safeguard | None:
        async with info.context.work() as work:
            told = await contacts.safeguard_of(work, parse_optional_id(corpus_id))
        return Safeguard.of(told) if told else None

    @strawberry.field(description="Public helplines, in the caller's language, a line each.")
    def helplines(self, info: Info) -> str:
        return caring.helplines(info.context.caller.language)

    @strawberry.field(description="The organisations whose safety contact the caller is.")
    async def safeguarded_organizations(self, info: Info) -> list[Organization]:
        async with info.context.work() as work:
            return [*map(Organization.of, await contacts.watched(work))]


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Move an incident along, or add a note. For safety contacts.")
    async def update_safety_incident(self, info: Info, input: UpdateSafetyIncidentInput) -> SafetyIncident:
        async with info.context.work() as work:
            return SafetyIncident.of(await incidents.update(work, parse_id(input.id), input.status, input.note))

    @strawberry.mutation(description="Appoint a safety contact, or take one off. For admins.")
    async def set_safety_contact(self, info: Info, input: SetSafetyContactInput) -> Organization:
        ids = parse_id(input.organization_id), parse_id(input.user_id)
        async with info.context.work() as work:
            return Organization.of(await contacts.appoint(work, *ids, is_contact=input.is_contact))

    @strawberry.mutation(
        description="Set what a student is shown after a worrying message. For admins and safety contacts."
    )
    async def set_help_contacts(self, info: Info, input: SetHelpContactsInput) -> Organization:
        async with info.context.work() as work:
            return Organization.of(await contacts.set_help(work, parse_id(input.organization_id), input.help_contacts))


@strawberry.type
class Subscription:
    @strawberry.subscription(description="An organisation's safety queue, now and after each change. For its contacts.")
    async def safety_queue_updated(
        self, info: Info, organization_id: strawberry.ID
    ) -> AsyncGenerator[SafetyQueue, None]:
        key = parse_id(organization_id)
        async for count, mark in watch(
            info.context, key, lambda work: incidents.standing(work, key), state=lambda each: each
        ):
            yield SafetyQueue(open_count=count, revision=mark)
