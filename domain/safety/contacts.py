"""Who hears of an organisation's incidents, and which organisation hears of a student's."""

from collections.abc import Sequence
from uuid import UUID

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Conflict, Forbidden, Invalid, NotFound
from domain.core.principal import Principal, Role
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.identity import organizations
from domain.identity.entities import Membership, Organization, User

LONGEST_HELP = 1000


def watched_ids(principal: Principal) -> SelectOfScalar[UUID]:
    """The organisations whose safety contact the caller is."""
    return select(Membership.organization_id).filter_by(user_id=principal.user_id, is_safety_contact=True)


async def watched(work: UnitOfWork) -> Sequence[Organization]:
    own = organizations.visible(work.principal).where(col(Organization.id).in_(watched_ids(work.principal)))
    return await work.all(own.order_by(col(Organization.created_at)))


async def watched_among(work: UnitOfWork, organization_ids: Sequence[UUID]) -> dict[UUID, bool]:
    return dict.fromkeys(set(await work.all(watched_ids(work.principal))) & set(organization_ids), True)


async def require_contact(work: UnitOfWork, organization_id: UUID) -> None:
    await organizations.get(work, organization_id)
    if not await watched_among(work, [organization_id]):
        raise Forbidden("Only the organisation's safety contacts can see this.")


async def of(work: UnitOfWork, organization_id: UUID) -> Sequence[User]:
    """Any member may know who they are."""
    contacts = select(User).join(Membership).filter_by(organization_id=organization_id, is_safety_contact=True)
    return await work.all(contacts.order_by(col(Membership.created_at)))


async def staff(work: UnitOfWork, organization_id: UUID) -> Sequence[Membership]:
    """Those who could be contacts."""
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    members = select(Membership).filter_by(organization_id=organization_id).where(Membership.role != Role.STUDENT)
    return await work.all(members.order_by(col(Membership.created_at)))


async def appoint(work: UnitOfWork, organization_id: UUID, user_id: UUID, *, is_contact: bool) -> Organization:
    organization = await organizations.get(work, organization_id, needs=Role.ADMIN)
    await work.first(select(Organization.id).filter_by(id=organization_id).with_for_update(key_share=True))
    member = await work.first(select(Membership).filter_by(organization_id=organization_id, user_id=user_id))
    if member is None:
        raise NotFound("This person isn't in the organisation.")
    if is_contact and member.role is Role.STUDENT:
        raise Invalid("A student can't be a safety contact.", field="userId")
    if not is_contact and [each.id for each in await of(work, organization_id)] == [user_id]:
        raise Conflict("Someone has to hear of incidents. Appoint another safety contact first.")
    member.is_safety_contact = is_contact
    work.changed(organization_id)
    return organization


async def set_help(work: UnitOfWork, organization_id: UUID, text: str) -> Organization:
    organization = await organizations.get(work, organization_id)
    if organization_id not in work.principal.administers:
        await require_contact(work, organization_id)
    organization.help_contacts = optional_text(text, field="helpContacts", limit=LONGEST_HELP)
    return organization


async def safeguard_of(work: UnitOfWork, corpus_id: UUID | None) -> Organization | None:
    """A course's own organisation, unless the caller is its author. Elsewhere, their first as a student."""
    principal = work.principal
    corpus = await corpora.corpus_to_read(work, corpus_id) if corpus_id else None
    if corpus and corpus.organization_id != principal.workspace_id:
        is_staff = principal.roles[corpus.organization_id] is not Role.STUDENT  # a student can author a library
        is_author = is_staff and await corpora.editable_among(work, [corpus.id])
        return None if is_author else await organizations.get(work, corpus.organization_id)
    schools = organizations.visible(principal).join(Membership).filter_by(user_id=principal.user_id, role=Role.STUDENT)
    return await work.first(schools.order_by(col(Membership.created_at)).limit(1))


async def still_told(work: UnitOfWork, organization_id: UUID | None) -> Organization | None:
    """A conversation's organisation hears of nothing once the caller has left it."""
    return await work.first(organizations.visible(work.principal).filter_by(id=organization_id))
