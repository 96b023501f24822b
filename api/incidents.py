"""The types of the safety queue. `safeguarding` has its operations."""

from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info
from api.core.fields import about, as_id, optional_id
from api.outbox import MailStatus
from api.users import User, load_name
from domain.identity import accounts
from domain.identity.entities import Organization
from domain.safety import contacts, entities, incidents
from domain.safety.entities import Category, IncidentStatus, Severity

strawberry.enum(Category, name="SafetyCategory", description="What a worrying message is about.")
strawberry.enum(Severity, name="SafetySeverity", description="How urgent it seems. HIGH is also sent by email.")
strawberry.enum(IncidentStatus, description="Where an incident stands. It is OPEN until a contact takes it up.")


@strawberry.type(description="A copy of the one message that raised an incident. It leads to no conversation.")
class FlaggedMessage:
    text: str = about("The student's words.")
    created_at: datetime = about("When they were sent.")


@strawberry.type(description="Something that a safety contact did or noted.")
class IncidentEntry:
    at: datetime = about("When.")
    by: str = about("The contact's name.")
    status: IncidentStatus = about("Where the incident then stood.")
    note: str | None = about("What they wrote.")


@strawberry.type(description="The email about an incident to one safety contact. It has none of the student's words.")
class IncidentAlert:
    status: MailStatus = about("Where it stands.")
    tries: int = about("How often sending has been tried.")
    sent_at: datetime | None = about("When the mail server took it.")
    user_id: strawberry.Private[UUID]

    @strawberry.field(description="The contact's name, unless they have left.")
    async def contact_name(self, info: Info) -> str | None:
        return await load_name(info, self.user_id)


@strawberry.type(description="A message that the safety screen flagged. For the organisation's safety contacts.")
class SafetyIncident:
    id: strawberry.ID = about("The incident's id.")
    category: Category = about("What it seems to be about.")
    severity: Severity = about("How urgent it seems.")
    status: IncidentStatus = about("Where it stands.")
    message: FlaggedMessage = about("What the student wrote.")
    found_by: str = about("The model that flagged it.")
    created_at: datetime = about("When it was raised, and so shown to the contacts.")
    covered_by_id: strawberry.ID | None = about("The student's earlier incident whose email stands for this one too.")
    history: list[IncidentEntry] = about("What has been done, oldest first.")
    user_id: strawberry.Private[UUID]

    @classmethod
    def of(cls, row: entities.Incident) -> Self:
        return cls(
            id=as_id(row.id),
            message=FlaggedMessage(text=row.text, created_at=row.sent_at),
            covered_by_id=optional_id(row.covered_by_id),
            history=[
                IncidentEntry(
                    at=datetime.fromisoformat(each["at"]),
                    by=each["by"],
                    status=IncidentStatus(each["status"]),
                    note=each["note"],
                )
                for each in row.history
            ],
            **row.model_dump(include={"category", "severity", "status", "found_by", "created_at", "user_id"}),
        )

    @strawberry.field(description="Who wrote it. Null if they have left the organisation.")
    async def student(self, info: Info) -> User | None:
        row = await info.context.load(accounts.users_by_id, self.user_id)
        return User.of(row) if row else None

    @strawberry.field(description="The emails about it.")
    async def alerts(self, info: Info) -> list[IncidentAlert]:
        rows = await info.context.load_required(incidents.alerts_of, UUID(self.id))
        return [IncidentAlert(**each.model_dump(include={"status", "tries", "sent_at", "user_id"})) for each in rows]


@strawberry.type(description="Who hears of a worrying message. Show it before the student writes.")
class Safeguard:
    organization_name: str = about("The one organisation that is told.")
    help_contacts: str | None = about("Where it says that students can turn.")
    organization_id: strawberry.Private[UUID]

    @classmethod
    def of(cls, row: Organization) -> Self:
        return cls(organization_name=row.name, help_contacts=row.help_contacts, organization_id=row.id)

    @strawberry.field(description="The people who would read the message.")
    async def contact_names(self, info: Info) -> list[str]:
        async with info.context.work() as work:
            return [each.name for each in await contacts.of(work, self.organization_id)]
