"""Nested collections. A paper can be in several, and a collection holds what those inside it hold."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.conversations import talking
from domain.conversations.entities import Conversation
from domain.core.errors import Conflict, Invalid
from domain.core.tables import among
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.library import access, activity
from domain.library.entities import Collection, Filing, Happening, Library, Paper
from domain.references.record import DEEPEST_COLLECTION

MOST = 1000


class Tree:
    def __init__(self, rows: Iterable[Collection]) -> None:
        self.by_id = {each.id: each for each in rows}

    def line_of(self, collection_id: UUID | None) -> list[Collection]:
        """From the top down to it."""
        own = self.by_id.get(collection_id) if collection_id else None
        return [*self.line_of(own.parent_id), own] if own else []

    def path(self, collection_id: UUID) -> list[str]:
        return [each.title for each in self.line_of(collection_id)]

    def within(self, collection_id: UUID) -> list[UUID]:
        return [key for key in self.by_id if any(each.id == collection_id for each in self.line_of(key))]

    def child(self, parent_id: UUID | None, title: str) -> Collection | None:
        siblings = (each for each in self.by_id.values() if each.parent_id == parent_id)
        return next((each for each in siblings if each.title.casefold() == title.casefold()), None)

    def in_order(self) -> list[Collection]:
        return sorted(self.by_id.values(), key=lambda each: [title.casefold() for title in self.path(each.id)])


async def tree_of(work: UnitOfWork, library_id: UUID) -> Tree:
    return Tree(await work.all(access.visible(Collection, work.principal).filter_by(library_id=library_id)))


async def paper_ids(work: UnitOfWork, library_id: UUID, collection_id: UUID) -> SelectOfScalar[UUID]:
    """None at all, if the collection is gone."""
    within = (await tree_of(work, library_id)).within(collection_id)
    return select(Filing.paper_id).where(among(Filing.collection_id, within))


async def material_ids(work: UnitOfWork, library_id: UUID, collection_id: UUID) -> list[UUID]:
    held = select(Paper.material_id).where(col(Paper.id).in_(await paper_ids(work, library_id, collection_id)))
    return [*filter(None, (await work.execute(held)).scalars())]


async def of_papers(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, list[UUID]]:
    seen = access.visible(Collection, work.principal).with_only_columns(col(Collection.id))
    found = defaultdict(list)
    for each in await work.all(select(Filing).where(among(Filing.paper_id, ids), col(Filing.collection_id).in_(seen))):
        found[each.paper_id].append(each.collection_id)
    return found


async def counts(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, int]:
    """Of the papers directly in each. The caller has checked access."""
    key = col(Filing.collection_id)
    counted = await work.execute(sa.select(key, sa.func.count()).where(among(key, ids)).group_by(key))
    return {row[0]: row[1] for row in counted}


async def create(work: UnitOfWork, library_id: UUID, title: str, parent_id: UUID | None) -> Collection:
    library = await access.library_to_edit(work, library_id, lock=True)
    tree = await tree_of(work, library_id)
    collection = Collection(**access.place_of(library), title=required_line(title, field="title"))
    _place(tree, collection, collection.title, parent_id, height=1)
    await activity.record(work, library, Happening.COLLECTION_MADE, collection.title)
    return await _add(work, tree, collection)


async def update(work: UnitOfWork, collection_id: UUID, title: str, parent_id: UUID | None) -> Collection:
    collection = await access.to_edit(work, Collection, collection_id)
    tree = await tree_of(work, collection.library_id)
    if parent_id in tree.within(collection.id):
        raise Invalid("A collection can't go inside itself.", field="parentId")
    deepest = max(len(tree.line_of(each)) for each in tree.within(collection.id))
    height = deepest - len(tree.line_of(collection.parent_id))
    _place(tree, collection, required_line(title, field="title"), parent_id, height)
    return collection


async def delete(work: UnitOfWork, collection_id: UUID) -> Collection:
    """Those inside it go too. The papers stay in the library."""
    collection = await access.to_edit(work, Collection, collection_id)
    await work.session.delete(collection)
    return collection


async def talk_about(work: UnitOfWork, library_id: UUID, collection_id: UUID) -> Conversation:
    await access.to_read(work, Collection, collection_id, library_id=library_id)
    conversation = await talking.start(work, library_id)
    conversation.collection_id = collection_id
    return conversation


async def at_path(work: UnitOfWork, library: Library, tree: Tree, path: Sequence[str]) -> UUID:
    """Made if need be. The caller has locked the library."""
    parent_id = await at_path(work, library, tree, path[:-1]) if len(path) > 1 else None
    if found := tree.child(parent_id, path[-1]):
        return found.id
    return (await _add(work, tree, Collection(**access.place_of(library), title=path[-1], parent_id=parent_id))).id


async def file(work: UnitOfWork, organization_id: UUID, pairs: Iterable[tuple[UUID, UUID]]) -> None:
    """Each is a collection and a paper. The caller has checked access."""
    rows = [{"organization_id": organization_id, "collection_id": one, "paper_id": paper} for one, paper in pairs]
    if rows:
        await work.execute(insert(Filing).on_conflict_do_nothing(), rows)


async def _add(work: UnitOfWork, tree: Tree, collection: Collection) -> Collection:
    if len(tree.by_id) >= MOST:
        raise Invalid("A library may have {limit} collections.", limit=MOST)
    tree.by_id[collection.id] = await work.add(collection)
    return collection


def _place(tree: Tree, collection: Collection, title: str, parent_id: UUID | None, height: int) -> None:
    if parent_id and parent_id not in tree.by_id:
        raise access.missing()
    if len(tree.line_of(parent_id)) + height > DEEPEST_COLLECTION:
        raise Invalid("Collections can be nested {limit} deep.", field="parentId", limit=DEEPEST_COLLECTION)
    if (twin := tree.child(parent_id, title)) and twin.id != collection.id:
        raise Conflict("There is already a collection of that name here.", field="title")
    collection.title, collection.parent_id = title, parent_id
