from typing import Self

import strawberry
from strawberry.scalars import JSON

from api.citations import Citation
from api.core.context import Info
from api.core.fields import about, as_id
from api.kinds import BlockKind
from api.users import load_name
from domain.blocks import differences, kinds
from domain.blocks.differences import Change
from domain.blocks.kinds import Document
from domain.core.work import UnitOfWork
from domain.curriculum import contents, entities, refreshing
from domain.curriculum.contents import Sourced

strawberry.enum(Change, name="TextChange", description="What became of a stretch of text.")


@strawberry.type(description="A stretch of a diff.")
class Stretch:
    change: Change = about("What became of it.")
    text: str = about("Its words.")

    @classmethod
    def between(cls, kind: BlockKind, before: Document, after: Document) -> list[Self]:
        found = differences.compare(kinds.text_of(kind, before), kinds.text_of(kind, after))
        return [cls(**each._asdict()) for each in found]


@strawberry.type(description="A quote that a new edition has changed or dropped.")
class SourceChange:
    before: Citation | None = about("What the block quotes. Null if its material has been deleted for good.")
    after: Citation | None = about("The nearest passage in the current edition. Null if there is none.")

    @strawberry.field(description="From the old words to the new.")
    def diff(self) -> list[Stretch]:
        old, new = (each.quote if each else "" for each in (self.before, self.after))
        return [Stretch(**each._asdict()) for each in differences.compare(old, new)]


@strawberry.type(description="What would bring a stale block up to date. `refreshBlock` applies it.")
class BlockUpdate:
    changes: list[SourceChange] = about("The quotes that no longer hold.")
    diff: list[Stretch] = about("From the block's text to the proposed one.")


@strawberry.type(description="A piece of a lesson: a JSON document under the schema of its kind.")
class Block:
    id: strawberry.ID = about("The same in every version of the course.")
    kind: BlockKind = about("What it is.")
    revision: int = about("Name it when changing the block, so that nobody's change is overwritten unseen.")
    is_stale: bool = about("Whether words that it quotes have changed or gone. An edit beside them doesn't count.")
    is_unverified: bool = about("Whether it has text that was not checked against the materials.")
    sourced: strawberry.Private[Sourced]
    is_for_author: strawberry.Private[bool]

    @classmethod
    def of(cls, sourced: Sourced, *, is_for_author: bool) -> Self:
        row = sourced.block
        return cls(
            id=as_id(row.id),
            kind=row.kind,
            revision=row.revision,
            is_unverified=row.is_unverified,
            is_stale=sourced.is_stale,
            sourced=sourced,
            is_for_author=is_for_author,
        )

    @classmethod
    async def in_draft(cls, work: UnitOfWork, row: entities.Block) -> Self:
        return cls.of((await contents.with_sources(work, row.course_id, [row]))[0], is_for_author=True)

    @property
    def is_veiled(self) -> bool:
        return not self.is_for_author and kinds.keeps_secrets(self.kind, self.sourced.block.document)

    @strawberry.field(
        description="Its content, without answers for students. Each `attachmentId` is served at `/attachments/ID`."
    )
    def document(self, info: Info) -> JSON:
        whole = self.sourced.document
        return JSON(whole if self.is_for_author else kinds.view_of(self.kind, whole, info.context.runtime.keys))

    @strawberry.field(description="For authors: the `document` that students get of a quiz, widget, scene or embed.")
    def student_view(self, info: Info) -> JSON | None:
        has_one = self.is_for_author and kinds.REGISTRY[self.kind].view
        return JSON(kinds.view_of(self.kind, self.sourced.document, info.context.runtime.keys)) if has_one else None

    @strawberry.field(description="Its content as plain text. Of a quiz or exercise, students get only the title.")
    def text(self) -> str:
        document = self.sourced.block.document
        return str(document["title"]) if self.is_veiled else kinds.text_of(self.kind, document)

    @strawberry.field(description="Those `citationId`s of its document that the caller can open, in order.")
    def citations(self) -> list[Citation]:
        if self.is_veiled:
            return []
        open_ones = (each for each in self.sourced.sources if self.is_for_author or not each.material.is_authors_only)
        return [Citation.of(row) for row in {row.id: row for row in map(self.sourced.shown, open_ones)}.values()]

    @strawberry.field(description="For a stale block, and only for authors.")
    def update(self) -> BlockUpdate | None:
        if not (self.is_stale and self.is_for_author):
            return None
        changes = [
            SourceChange(
                before=Citation.of(c.before) if c.before else None, after=Citation.of(c.after) if c.after else None
            )
            for c in refreshing.changes_in(self.sourced).values()
        ]
        diff = Stretch.between(self.kind, self.sourced.block.document, refreshing.proposed(self.sourced))
        return BlockUpdate(changes=changes, diff=diff)

    @strawberry.field(description="The name of whoever changed it last. Null for students, and if it is as generated.")
    async def edited_by(self, info: Info) -> str | None:
        return await load_name(info, self.sourced.block.edited_by if self.is_for_author else None)


@strawberry.type(description="A kind of block that can be made.")
class BlockType:
    kind: BlockKind = about("The kind.")
    schema: JSON = about("The JSON Schema of its documents.")


@strawberry.type
class Query:
    @strawberry.field(description="The registry of block kinds. Open to guests.")
    def block_types(self) -> list[BlockType]:
        return [BlockType(kind=kind, schema=JSON(each.schema)) for kind, each in kinds.REGISTRY.items()]
