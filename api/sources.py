"""An edition of a material, and places in it."""

from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.core.context import Info
from api.core.fields import After, Connection, First, about, as_id, connection
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.materials import entities, excerpts, renditions
from domain.materials.captions import CaptionFormat
from domain.materials.kinds import BlockKind, Format

strawberry.enum(Format, name="MaterialFormat", description="The kind of file that an edition is.")
strawberry.enum(
    BlockKind,
    name="ContentBlockKind",
    description="What a block is. A NOTE is a footnote or a caption, SCREEN_TEXT was read from a video's picture, "
    "and a PICTURE is a vision model's description.",
)
strawberry.enum(CaptionFormat, description="A kind of caption file.")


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


@strawberry.type(description="A word of a block, with its place on a page or in time.")
class Word:
    start: int = about("Where it begins in the block's text, in Unicode code points.")
    end: int = about("Where it ends.")
    box: Box | None = about("Where it stands, if the edition has pages.", default=None)
    start_seconds: float | None = about("When it is said.", default=None)
    end_seconds: float | None = about("When it has been said.", default=None)


@strawberry.type(description="A slide of a deck, or a keyframe of a video.")
class Picture:
    number: int = about("From 1. In a deck, the slide's number.")
    seconds: float | None = about("When it comes on screen.")
    edition_id: strawberry.Private[UUID]

    @classmethod
    def of(cls, row: entities.Picture) -> Self:
        return cls(**row.model_dump(include={"number", "seconds", "edition_id"}))

    @strawberry.field(description="A JPEG. It takes the same credentials as this API.")
    def url(self, info: Info) -> str:
        return info.context.link(f"/editions/{self.edition_id}/pictures/{self.number}")


@strawberry.type(description="A heading, paragraph or other piece of an edition's text.")
class ContentBlock:
    position: int = about("Its place in reading order, from 0.")
    kind: BlockKind = about("What it is.")
    text: str = about("Its words, as plain text.")
    heading_path: list[str] = about("The headings above it, outermost first. A heading's path ends with itself.")
    start_offset: int = about("Where it begins in the edition's text, in Unicode code points.")
    page: int | None = about("The page or slide on which it begins.")
    start_seconds: float | None = about("The second at which it begins.")
    end_seconds: float | None = about("The second at which it ends.")
    picture: int | None = about("The number of the picture that it was read from, or describes.")
    row: strawberry.Private[entities.ContentBlock]

    @classmethod
    def of(cls, row: entities.ContentBlock) -> Self:
        place = row.model_dump(include={"position", "start_offset", "page", "start_seconds", "end_seconds", "picture"})
        return cls(kind=row.kind, text=row.text, heading_path=row.heading_path, row=row, **place)

    @strawberry.field(description="Those of its words that have a box or a time.")
    def words(self) -> list[Word]:
        return [Word(start=word[0], end=word[1], box=Box.of(word[2:])) for word in self.row.words] + [
            Word(start=start, end=end, start_seconds=begins, end_seconds=ends)
            for start, end, begins, ends in self.row.times
        ]

    @strawberry.field(description="`words` for speech in brief: start, end, start second and end second, in turn.")
    def word_times(self) -> list[float]:
        return [number for word in self.row.times for number in word]


@strawberry.type(description="A span of an edition's text, and where to light it.")
class Excerpt:
    text: str = about("The words.")
    page: int | None = about("The page on which it begins.")
    boxes: list[Box] = about("One for each line. Empty when the edition has no pages.")
    block_position: int = about("The position of the block in which it begins.")
    start_seconds: float | None = about("The second at which it begins.")
    end_seconds: float | None = about("The second at which it ends.")


@strawberry.type(description="One file of a material, as it was read.")
class Edition:
    id: strawberry.ID = about("The edition's id.")
    material_id: strawberry.ID = about("The material that it is an edition of.")
    format: Format = about("The kind of file.")
    reader: str | None = about("What read it, joined by `+`, such as `docling-native+tesseract` or `docling-layout`.")
    page_count: int | None = about("Its pages or slides.")
    pages_without_text: list[int] = about("Pages that gave no text, even to OCR. The tutor cannot cite them.")
    ocr_pages: list[int] = about("Pages that were read by OCR.")
    duration_seconds: float | None = about("For a recording or captions.")
    view_type: str | None = about("The media type at `viewUrl`.")

    @classmethod
    def of(cls, row: entities.Edition) -> Self:
        shown = row.model_dump(include={"format", "reader", "page_count", "pages_without_text", "ocr_pages"})
        shown |= row.model_dump(include={"duration_seconds", "view_type"})
        return cls(id=as_id(row.id), material_id=as_id(row.material_id), **shown)

    @strawberry.field(description="The original file. It takes the same credentials as this API, and byte ranges.")
    def file_url(self, info: Info) -> str:
        return info.context.link(f"/editions/{self.id}/file")

    @strawberry.field(
        description="A PDF of its pages or slides, or a recording that browsers play. As `fileUrl` is served."
    )
    def view_url(self, info: Info) -> str | None:
        return info.context.link(f"/editions/{self.id}/view") if self.view_type else None

    @strawberry.field(description="Its speech as a caption file. Null for a document.")
    def captions_url(
        self,
        info: Info,
        format: Annotated[CaptionFormat, strawberry.argument(description="Which kind.")] = CaptionFormat.VTT,
    ) -> str | None:
        return info.context.link(f"/editions/{self.id}/captions.{format}") if self.duration_seconds else None

    @strawberry.field(description="Its slides or keyframes, in order.")
    async def pictures(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[Picture]:
        async with info.context.work() as work:
            return connection(await renditions.pictures_of(work, UUID(self.id), Slice(first, after)), Picture.of)

    @strawberry.field(description="Its text, in reading order.")
    async def blocks(
        self,
        info: Info,
        first: First = DEFAULT_PAGE,
        after: After = None,
        from_position: Annotated[int, strawberry.argument(description="Skip the blocks before this one.")] = 0,
        page: Annotated[int | None, strawberry.argument(description="Only the blocks on this page or slide.")] = None,
    ) -> Connection[ContentBlock]:
        async with info.context.work() as work:
            found = await excerpts.blocks_of(
                work, UUID(self.id), Slice(first, after), from_position=from_position, page=page
            )
        return connection(found, ContentBlock.of)

    @strawberry.field(description=f"The span between two offsets, of up to {excerpts.MAX_EXCERPT} characters.")
    async def excerpt(self, info: Info, start: int, end: int) -> Excerpt:
        async with info.context.work() as work:
            found = await excerpts.excerpt(work, UUID(self.id), start, end)
        boxes = [Box.of(box) for box in found.boxes]
        return Excerpt(
            text=found.text,
            page=found.page,
            boxes=boxes,
            block_position=found.block_position,
            start_seconds=found.start_seconds,
            end_seconds=found.end_seconds,
        )
