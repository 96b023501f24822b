"""Turning a concern into an incident, and emailing the contacts about a grave one."""

from datetime import timedelta

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.core.i18n import translate
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity.entities import Organization
from domain.mail import outbox
from domain.safety import contacts
from domain.safety.entities import Alert, Incident, IncidentStatus, Screening, Severity
from domain.safety.judging import Concern

ONE_EMAIL_WITHIN = timedelta(minutes=15)


async def raise_incident(work: UnitOfWork, told: Organization, screening: Screening, concern: Concern) -> None:
    """Safe to repeat. A second opinion can make it graver, and never lighter."""
    fresh = Incident(
        id=screening.id,
        organization_id=told.id,
        user_id=screening.user_id,
        text=screening.text,
        sent_at=screening.created_at,
        **concern._asdict(),
    )
    is_new = (
        await work.execute(
            insert(Incident).values(fresh.model_dump()).on_conflict_do_nothing().returning(col(Incident.id))
        )
    ).first()
    incident = (await work.session.exec(select(Incident).filter_by(id=screening.id).with_for_update())).one()
    is_graver = concern.severity.rank > incident.severity.rank
    if is_graver:
        incident.sqlmodel_update(concern._asdict() | {"status": IncidentStatus.OPEN})
    if (is_new or is_graver) and incident.severity is Severity.HIGH:
        await _alert(work, told, incident)
    work.changed(told.id)


async def _alert(work: UnitOfWork, told: Organization, incident: Incident) -> None:
    """A run of messages makes one email, as long as nobody has taken up the first."""
    waiting = select(Incident.id).filter_by(
        organization_id=told.id, user_id=incident.user_id, status=IncidentStatus.OPEN
    )
    alerted = waiting.join(Alert).where(Alert.created_at > now() - ONE_EMAIL_WITHIN)
    if earlier := await work.first(alerted.limit(1)):
        incident.covered_by_id = earlier
        return
    people = [each for each in await contacts.of(work, told.id) if each.email]
    link = f"{work.runtime.settings.own_url}/safety/{told.id}"
    letters = [
        outbox.Letter(
            each.email,
            translate("Urgent: a safeguarding concern at {name}", each.language, name=told.name),
            translate(
                "A student has written something that needs a person's attention now. "
                "For their privacy, this email doesn't say who or what.\n\n{link}",
                each.language,
                link=link,
            ),
        )
        for each in people
    ]
    mails = await outbox.post(work, letters, is_urgent=True)
    await work.insert(
        [
            Alert(id=mail.id, organization_id=told.id, incident_id=incident.id, user_id=person.id, status=mail.status)
            for person, mail in zip(people, mails, strict=True)
        ]
    )
