"""Making, sharing and deleting libraries. Not even an organisation's admins see one until it is shared with them."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.conversations.entities import Conversation, Message
from domain.core.errors import Forbidden, Invalid, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.corpora.entities import Corpus, CorpusMember, CorpusRole
from domain.identity import accounts, organizations
from domain.identity.entities import Membership, User
from domain.library import access, activity
from domain.library.entities import Happening, Library
from domain.materials import editing
from domain.materials.entities import Material
from domain.notifications import sending
from domain.notifications.entities import NotificationKind
from domain.runs.entities import Run


async def mine(work: UnitOfWork, wanted: Slice) -> Page[Library]:
    return await paginate(work, access.libraries(work.principal), wanted, descending=True)


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Library]:
    return {row.id: row for row in await work.all(access.libraries(work.principal).where(col(Library.id).in_(ids)))}


async def create(work: UnitOfWork, organization_id: UUID | None, title: str) -> Library:
    home = (await organizations.get(work, organization_id)).id if organization_id else work.principal.workspace_id
    corpus = await work.add(Corpus(organization_id=home, is_private=True))
    await corpora.admit(work, corpus.id, home, CorpusRole.AUTHOR)
    title = required_line(title, field="title")
    return await work.add(Library(id=corpus.id, organization_id=home, owner_id=work.principal.user_id, title=title))


async def rename(work: UnitOfWork, library_id: UUID, title: str) -> Library:
    library = await access.library_to_edit(work, library_id)
    library.title = required_line(title, field="title")
    return library


async def delete(work: UnitOfWork, library_id: UUID) -> Library:
    library = await _owned(work, library_id)
    replies = select(Message.run_id).join(Conversation).where(Conversation.corpus_id == library.id)
    await work.execute(sa.delete(Run).where(col(Run.id).in_(replies) | (col(Run.corpus_id) == library.id)))
    await editing.delete_where(work, col(Material.corpus_id) == library.id)
    await work.execute(sa.delete(Corpus).where(col(Corpus.id) == library.id))
    return library


async def members(work: UnitOfWork, library_id: UUID) -> Sequence[tuple[User, CorpusRole]]:
    await access.library_to_read(work, library_id)
    people = select(User, CorpusMember.role).join(CorpusMember).where(CorpusMember.corpus_id == library_id)
    return (await work.session.exec(people.order_by(col(CorpusMember.created_at)))).all()  # type: ignore[return-value]


async def share(work: UnitOfWork, library_id: UUID, person: str, role: CorpusRole | None) -> Library:
    """With no role, they lose access. Anyone but the owner may also leave."""
    name = accounts.sign_in_name(person)
    is_leaving = role is None and name == (await accounts.me(work)).sign_in_name
    library = await (access.library_to_read if is_leaving else _owned)(work, library_id)
    colleagues = select(User).join(Membership).filter_by(organization_id=library.organization_id)
    user = await work.first(colleagues.where((col(User.email) == name) | (col(User.username) == name)))
    if user is None:
        raise NotFound("Nobody in this library's organisation has that address or username.", field="person")
    if user.id == library.owner_id:
        raise Invalid("A library's owner always has access to it.", field="person")
    await work.execute(sa.delete(CorpusMember).filter_by(corpus_id=library.id, user_id=user.id))
    if role:
        await work.add(
            CorpusMember(organization_id=library.organization_id, corpus_id=library.id, user_id=user.id, role=role)
        )
        await activity.record(work, library, Happening.SHARED, user.name)
        await sending.notify(
            work, [user.id], NotificationKind.LIBRARY_SHARED, library, library.id, f"/libraries/{library.id}"
        )
    return library


async def _owned(work: UnitOfWork, library_id: UUID) -> Library:
    library = await access.library_to_edit(work, library_id, lock=True)
    if library.owner_id != work.principal.user_id:
        raise Forbidden("Only the library's owner can do that.")
    return library
