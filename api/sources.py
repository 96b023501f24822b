"""An edition of a material, and places in it."""

from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.core.context import Info
from api.core.fields import After, Connection, First, about, as_id, connection
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.materials import entities, excerpts
from domain.materials.entities import BlockKind, Format

strawberry.enum(Format, name="MaterialFormat", description="The kind of file that an edition is.")
strawberry.enum(BlockKind, name="ContentBlockKind", description="What a block is. A NOTE is a footnote or a caption.")


@strawberry.type(description="A rectangle around one line's words, in shares of the page from its top left.")
class Box:
    page: int = about("From 1 in the file, whatever is printed on the page.")
    left: float = about("From 0 to 1.")
    top: float = about("From 0 to 1.")
    right: float = about("From 0 to 1.")
    bottom: float = about("From 0 to 1.")

    @classmethod
    def of(cls, box: tuple[int, float, float, float, float]) -> Self:
        return cls(**excerpts.Box(*box)._asdict())


@strawberry.type(description="A heading, paragraph or other piece of an edition's text.")
class ContentBlock:
    position: int = about("Its place in reading order, from 0.")
    kind: BlockKind = about("What it is.")
    text: str = about("Its words, as plain text.")
    heading_path: list[str] = about("The headings above it, outermost first. A heading's path ends with itself.")
    start_offset: int = about("Where it begins in the edition's text, in Unicode code points.")
    page: int | None = about("The page on which it begins.")

    @classmethod
    def of(cls, row: entities.ContentBlock) -> Self:
        return cls(**row.model_dump(include={"position", "kind", "text", "heading_path", "start_offset", "page"}))


@strawberry.type(description="A span of an edition's text, and where to light it.")
class Excerpt:
    text: str = about("The words.")
    page: int | None = about("The page on which it begins.")
    boxes: list[Box] = about("One for each line. Empty when the edition has no pages.")
    block_position: int = about("The position of the block in which it begins.")


@strawberry.type(description="One file of a material, as it was read.")
class Edition:
    id: strawberry.ID = about("The edition's id.")
    material_id: strawberry.ID = about("The material that it is an edition of.")
    format: Format = about("The kind of file.")
    reader: str | None = about("Which reader took it apart, such as `docling-native`.")
    page_count: int | None = about("For a PDF.")
    pages_without_text: list[int] = about("Pages that gave no text, such as scans. The tutor cannot cite them.")

    @classmethod
    def of(cls, row: entities.Edition) -> Self:
        shown = row.model_dump(include={"format", "reader", "page_count", "pages_without_text"})
        return cls(id=as_id(row.id), material_id=as_id(row.material_id), **shown)

    @strawberry.field(description="The original file. It takes the same credentials as this API, and byte ranges.")
    def file_url(self, info: Info) -> str:
        return info.context.link(f"/editions/{self.id}/file")

    @strawberry.field(description="Its text, in reading order.")
    async def blocks(
        self,
        info: Info,
        first: First = DEFAULT_PAGE,
        after: After = None,
        from_position: Annotated[int, strawberry.argument(description="Skip the blocks before this one.")] = 0,
    ) -> Connection[ContentBlock]:
        async with info.context.work() as work:
            page = await excerpts.blocks_of(work, UUID(self.id), Slice(first, after), from_position=from_position)
        return connection(page, ContentBlock.of)

    @strawberry.field(description=f"The span between two offsets, of up to {excerpts.MAX_EXCERPT} characters.")
    async def excerpt(self, info: Info, start: int, end: int) -> Excerpt:
        async with info.context.work() as work:
            found = await excerpts.excerpt(work, UUID(self.id), start, end)
        boxes = [Box.of(box) for box in found.boxes]
        return Excerpt(text=found.text, page=found.page, boxes=boxes, block_position=found.block_position)
