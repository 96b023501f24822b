from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry
from strawberry.scalars import JSON

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection, optional_id
from domain.blocks import kinds
from domain.blocks.kinds import BlockKind
from domain.core.keys import Keys
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.courses import catalogue
from domain.curriculum import contents, entities, previews


@strawberry.type(description="A link that shows one version of a course to anyone, until it expires.")
class PreviewLink:
    id: strawberry.ID = about("The link's id, which is not enough to use it.")
    version: int = about("The publication's number, or 0 for the draft as it is at each visit.")
    expires_at: datetime = about("When it stops working.")

    @classmethod
    def of(cls, row: entities.PreviewLink) -> Self:
        return cls(id=as_id(row.id), version=row.version, expires_at=row.expires_at)

    @strawberry.field(description="The page to send people to. Its last part is the code that `preview` takes.")
    def url(self, info: Info) -> str:
        return info.context.link(f"/preview/{previews.code_of(info.context.runtime.keys, UUID(self.id))}")


@strawberry.type(description="A citation in a preview, which cannot open its material.")
class PreviewQuote:
    id: strawberry.ID = about("The `citationId` in the block's document.")
    quote: str = about("The source's own words.")
    material_title: str = about("Where they are from.")


@strawberry.type(description="A block in a preview. Its attachments are at `/attachments/ID?preview=CODE`.")
class PreviewBlock:
    id: strawberry.ID = about("The block's id.")
    kind: BlockKind = about("What it is.")
    document: JSON = about("Its content, as students get it.")
    is_unverified: bool = about("Whether it has text that was not checked against the materials.")
    quotes: list[PreviewQuote] = about("What it cites.")

    @classmethod
    def of(cls, sourced: contents.Sourced, keys: Keys) -> Self:
        kind, document = sourced.block.kind, sourced.document
        quotes = [
            PreviewQuote(id=as_id(sourced.shown(s).id), quote=sourced.shown(s).quote, material_title=s.material.title)
            for s in sourced.sources
            if not (s.material.is_authors_only or kinds.keeps_secrets(kind, document))
        ]
        shown = sourced.block.model_dump(include={"kind", "is_unverified"})
        return cls(
            id=as_id(sourced.block.id), document=JSON(kinds.view_of(kind, document, keys)), quotes=quotes, **shown
        )


@strawberry.type(description="A lesson in a preview's contents.")
class PreviewLesson:
    id: strawberry.ID = about("The lesson's id.")
    title: str = about("Its title.")
    module_title: str = about("That of its module.")
    objectives: list[str] = about("What a student can do after it.")


@strawberry.type(description="What a preview link shows.")
class Preview:
    course_title: str = about("The course's title.")
    lessons: list[PreviewLesson] = about("All of them, in order.")
    lesson_id: strawberry.ID | None = about("The one whose blocks these are.")
    blocks: list[PreviewBlock] = about("In order.")


@strawberry.input(description="A new preview link.")
class CreatePreviewLinkInput:
    course_id: strawberry.ID = about("The course.")
    number: int | None = about("A publication. Left out, the draft.", default=None)
    expires_in_days: int = about(f"From 1 to {previews.MAX_DAYS}.", default=7)


@strawberry.type
class Query:
    @strawberry.field(description="A course's working preview links, newest first. For its authors.")
    async def preview_links(
        self, info: Info, course_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[PreviewLink]:
        async with info.context.work() as work:
            return connection(await previews.active(work, parse_id(course_id), Slice(first, after)), PreviewLink.of)

    @strawberry.field(description="What a preview link's code shows. Open to guests.")
    async def preview(
        self,
        info: Info,
        code: str,
        lesson_id: Annotated[strawberry.ID | None, strawberry.argument(description="Left out, the first.")] = None,
    ) -> Preview:
        async with previews.opened(info.context.runtime, code) as (work, version):
            course, tree = await catalogue.course_to_read(work, version.course_id), await contents.tree(work, version)
            ids, wanted = [each.id for each in tree.lessons], parse_optional_id(lesson_id)
            chosen = wanted if wanted in ids else next(iter(ids), None)
            blocks = (await contents.blocks(work, version, chosen))[chosen] if chosen else []
        lessons = [
            PreviewLesson(id=as_id(each.id), title=each.title, module_title=module.title, objectives=each.objectives)
            for module in tree.modules
            for each in tree.lessons_of[module.id]
        ]
        shown = [PreviewBlock.of(each, info.context.runtime.keys) for each in blocks]
        return Preview(course_title=course.title, lessons=lessons, lesson_id=optional_id(chosen), blocks=shown)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Create a preview link. For authors.")
    async def create_preview_link(self, info: Info, input: CreatePreviewLinkInput) -> PreviewLink:
        async with info.context.work() as work:
            return PreviewLink.of(
                await previews.create(work, parse_id(input.course_id), input.number, input.expires_in_days)
            )

    @strawberry.mutation(description="Make a preview link expire now.")
    async def revoke_preview_link(self, info: Info, id: strawberry.ID) -> PreviewLink:
        async with info.context.work() as work:
            return PreviewLink.of(await previews.revoke(work, parse_id(id)))
