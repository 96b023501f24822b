"""Erasing a person. Their row stays, nameless, so that the courses and records that they touched stay whole."""

from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.audit import log
from domain.audit.entities import AuditEvent
from domain.billing import checkout, plans
from domain.consoles import members
from domain.conversations.entities import Message
from domain.core.errors import Conflict, Forbidden, Invalid
from domain.core.tables import all_tables
from domain.core.work import UnitOfWork
from domain.corpora.entities import CorpusMember, CorpusRole
from domain.discussions.entities import Post
from domain.identity import accounts, organizations, sign_ins
from domain.identity.entities import Membership, User
from domain.library import libraries
from domain.library.entities import Library
from domain.privacy.exporting import everywhere
from domain.privacy.holdings import direct_columns, rows_of
from domain.runs.entities import Run
from domain.safety.entities import Incident, IncidentStatus, Screening


async def erase_me(work: UnitOfWork, confirmation: str, password: str | None) -> None:
    """Someone whose account was made for them by an outside system has no password to give."""
    organizations.require_person(work)
    me = await accounts.me(work)
    _confirm(me, confirmation)
    if me.managed_by_id is None:
        await accounts.check_password(work, me, password or "", field="password")
    await _erase(work, me.id, None)


async def erase_member(work: UnitOfWork, organization_id: UUID, user_id: UUID, confirmation: str) -> None:
    await members.get(work, organization_id, user_id)
    user, person = await work.session.get_one(User, user_id), await sign_ins.principal_of(work, user_id)
    if organization_id not in (user.issued_by_id, user.managed_by_id) or len(person.roles) > 2:
        raise Forbidden(
            "You can erase only an account that this organisation made and nobody else shares. "
            "Its owner or the platform administrator can erase this one."
        )
    _confirm(user, confirmation)
    await _erase(work, user_id, organization_id)


async def erase_anyone(work: UnitOfWork, person: str) -> None:
    workspace = await plans.customer(work, None, person)
    async with work.reaching(workspace.id):
        owner = (await work.session.exec(select(Membership.user_id).filter_by(organization_id=workspace.id))).one()
    await _erase(work, owner, None)


def _confirm(user: User, confirmation: str) -> None:
    if accounts.sign_in_name(confirmation) != user.sign_in_name:
        raise Invalid("To confirm, type {name}.", field="confirmation", name=user.sign_in_name)


async def _erase(work: UnitOfWork, user_id: UUID, organization_id: UUID | None) -> None:
    await log.record(work, AuditEvent.ACCOUNT_ERASED, "erase", organization_id, details={"userId": str(user_id)})
    async with work.as_someone(await sign_ins.principal_of(work, user_id)):
        await work.act_as(await everywhere(work))
        await _check_nothing_waits(work)
        await _pass_on_libraries(work)
        for member in await work.all(select(Membership).filter_by(user_id=user_id)):
            if member.organization_id != work.principal.workspace_id:
                await work.lock(f"members:{member.organization_id}")
                await members.withdraw(work, member)
        tables = all_tables().tables
        replies = select(Message.run_id).where(sa.or_(*rows_of(tables["messages"], user_id)))
        await work.execute(sa.delete(Run).where(col(Run.id).in_(replies)))
        # Others' replies stay, as posts of their own.
        own_posts = select(Post.id).filter_by(user_id=user_id)
        await work.execute(sa.update(Post).where(col(Post.parent_id).in_(own_posts)).values(parent_id=None))
        for table in tables.values():
            for column in direct_columns(table):
                await work.execute(sa.delete(table).where(column == user_id))
        await work.execute(sa.select(sa.func.erase_me()))
    work.changed(user_id)


async def _check_nothing_waits(work: UnitOfWork) -> None:
    principal = work.principal
    if principal.is_platform_admin:
        raise Conflict("The platform administrator's account can't be erased.")
    if await checkout.running_at_stripe(work, principal.workspace_id):
        raise Conflict("Cancel the card subscription first, under Manage billing.")
    unresolved = (
        select(Incident.id)
        .filter_by(user_id=principal.user_id)
        .where(col(Incident.status).in_([IncidentStatus.OPEN, IncidentStatus.IN_HAND]))
    )
    unread = select(Screening.id).filter_by(user_id=principal.user_id, is_read_locally=False)
    if await work.first(unresolved) or await work.first(unread):
        raise Conflict(
            "This account can't be erased just yet. Try again later, or ask the organisation's safety contact."
        )


async def _pass_on_libraries(work: UnitOfWork) -> None:
    """Each goes to its longest-serving other editor, or else is deleted."""
    me = work.principal.user_id
    for library in await work.all(select(Library).filter_by(owner_id=me)):
        editors = select(CorpusMember.user_id).filter_by(corpus_id=library.id, role=CorpusRole.AUTHOR)
        if heir := await work.first(editors.where(CorpusMember.user_id != me).order_by(col(CorpusMember.created_at))):
            library.owner_id = heir
        else:
            await libraries.delete(work, library.id)
