"""Invitations by email. Authors never see their codes, so following one proves the address."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Invalid
from domain.core.i18n import translate
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Role
from domain.core.rations import ration_mail
from domain.core.tables import now
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.courses import authors
from domain.courses.entities import Course
from domain.curriculum import draft
from domain.identity import accounts
from domain.invites import links
from domain.invites.entities import Invite
from domain.invites.rosters import MAX_PEOPLE, Entry, checked_address, too_many
from domain.learning import enrolments, groups
from domain.learning.entities import Group
from domain.mail import outbox

LIFETIME = timedelta(days=30)
MAILS_PER_SENDER = 800  # times the setting: two full rosters an hour


@dataclass(frozen=True)
class Outcome:
    invited: int
    already_in: int


async def invite(work: UnitOfWork, course_id: UUID, entries: Sequence[Entry], role: Role) -> Outcome:
    """Inviting an address again renews its invitation. Someone who is in the course only joins the named group."""
    course = await draft.lock(work, course_id)
    if len(entries) > MAX_PEOPLE:
        raise too_many()
    if role is Role.ADMIN:
        raise Invalid("A course takes students, and educators as its co-authors.", field="role")
    people = {checked_address(entry.email): entry for entry in entries}
    named = await _groups_named(work, course_id, [entry.group for entry in entries if entry.group])
    inside = {user.sign_in_name: user.id for user in await authors.of_course(work, course_id)}
    if role is Role.STUDENT:
        inside |= {
            user.sign_in_name: user.id for user in await enrolments.people(work, enrolments.in_course(course_id))
        }
    enrolled = {row.user_id: row for row in await work.all(enrolments.in_course(course_id))}
    waiting = {row.email: row for row in await work.all(_waiting(course_id).filter_by(role=role))}
    invites = []
    for email, entry in people.items():
        group = named.get(_key(entry.group or ""))
        if email not in inside:
            place = {"organization_id": course.organization_id, "course_id": course_id}
            row = waiting.get(email) or Invite.model_validate(place | {"role": role, "expires_at": now()})
            row.email, row.expires_at = email, now() + LIFETIME
            row.name = optional_text(entry.name, field="name", limit=200) or row.name
            row.group_id = group.id if group else row.group_id
            invites.append(row)
        elif group and inside[email] in enrolled:
            await groups.admit(work, group, enrolled[inside[email]])
    await ration_mail(work.runtime, f"invite {work.principal.user_id}", times=MAILS_PER_SENDER, more=len(invites))
    work.session.add_all(invites)
    await _write_to(work, course, invites)
    return Outcome(len(invites), len(people) - len(invites))


async def pending(work: UnitOfWork, course_id: UUID, wanted: Slice) -> Page[Invite]:
    await corpus_to_edit(work, course_id)
    return await paginate(work, _waiting(course_id), wanted, descending=True)


def _waiting(course_id: UUID) -> SelectOfScalar[Invite]:
    personal = select(Invite).where(col(Invite.email).is_not(None))
    return personal.filter_by(course_id=course_id, accepted_at=None, revoked_at=None)


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()


async def _groups_named(work: UnitOfWork, course_id: UUID, names: Sequence[str]) -> dict[str, Group]:
    known = {_key(group.name): group for group in await groups.of_course(work, course_id)}
    for name in names:
        if _key(name) and _key(name) not in known:
            known[_key(name)] = await groups.create(work, course_id, name)
    return known


async def _write_to(work: UnitOfWork, course: Course, invites: Sequence[Invite]) -> None:
    sender, letters = await accounts.me(work), []
    for each in invites:
        link = f"{work.runtime.settings.own_url}/join/{links.code_of(work.runtime.keys, each.id)}"
        words = {"sender": sender.name, "course": course.title, "link": link, "days": LIFETIME.days}
        if each.role is Role.EDUCATOR:
            subject = translate("{sender} invites you to co-author {course}", sender.language, **words)
        else:
            subject = translate("{sender} invites you to {course}", sender.language, **words)
        how = translate("Open this link within {days} days to join:\n\n{link}", sender.language, **words)
        letters.append(outbox.Letter(each.email or "", subject, f"{subject}.\n\n{how}"))
    await outbox.post(work, letters)
