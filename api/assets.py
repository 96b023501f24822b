"""An organisation's library of 3D models."""

from typing import Self
from uuid import UUID

import strawberry
from strawberry.scalars import JSON

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.runs import Run, load_run
from domain.assets import adding, collections, entities, library, packs, using
from domain.assets.entities import AssetSource, AssetStatus
from domain.assets.licences import Licence
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.core.work import UnitOfWork
from domain.runs import entities as runs

strawberry.enum(AssetSource, description="Where a model came from.")
strawberry.enum(AssetStatus, description="A LISTED model is known from a search, and has not been downloaded.")


@strawberry.type(description="A 3D model.")
class Asset:
    id: strawberry.ID = about("The model's id.")
    name: str = about("What search and generation know it by.")
    description: str = about("More words to find it by.")
    source: AssetSource = about("Where it came from.")
    status: AssetStatus = about("Only a READY one can be used.")
    license: str = about("As SPDX writes it, such as `CC-BY-4.0`.")
    license_label: str = about("As people write it.")
    author: str = about("Whom to credit. It may be empty.")
    page_url: str | None = about("Its page at its source.")
    size: list[float] | None = about("Its width, height and depth in metres, once it is ready.")
    triangles: int | None = about("Of its finest level of detail, once it is ready.")
    lost_textures: int = about("How many of its textures were missing or unreadable.")
    row: strawberry.Private[entities.Asset]

    @classmethod
    def of(cls, row: entities.Asset) -> Self:
        shown = {"name", "description", "source", "status", "author", "page_url", "size", "triangles", "lost_textures"}
        label = Licence(row.licence).label
        return cls(id=as_id(row.id), license=row.licence, license_label=label, row=row, **row.model_dump(include=shown))

    @strawberry.field(description="Of the normalised GLB, once it is ready.")
    def url(self, info: Info) -> str | None:
        return info.context.link(f"/models/{self.id}/model.glb") if self.row.file_id else None

    @strawberry.field(description="Of a WebP picture.")
    def thumbnail_url(self, info: Info) -> str | None:
        return info.context.link(f"/models/{self.id}/thumbnail.webp") if self.row.thumbnail else None

    @strawberry.field(description="Why it FAILED, in the caller's language.")
    def error(self, info: Info) -> str | None:
        return info.context.sentence(self.row.fault) if self.row.fault else None

    @strawberry.field(description="The run that prepares it, for whoever started that.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.row.run_id)

    @strawberry.field(description="Whoever added it may, and so may admins.")
    async def viewer_can_delete(self, info: Info) -> bool:
        return library.may_delete(await info.context.principal(), self.row)


@strawberry.type(description="An organisation's models, and the terms on which it takes more.")
class AssetLibrary:
    is_commercial: bool = about("If so, NC and ND licences are refused.")
    collections: list[str] = about("The names of the outside collections that `searchAssetCollections` asks.")
    organization_id: strawberry.Private[UUID]

    @classmethod
    async def of(cls, work: UnitOfWork, organization_id: UUID) -> Self:
        await library.enter(work, organization_id)
        names = [collections.NAMES[each] for each in collections.searchable(work.runtime.settings)]
        is_commercial = await library.is_commercial(work, organization_id)
        return cls(is_commercial=is_commercial, collections=names, organization_id=organization_id)

    @strawberry.field(description="Newest first, without those that are only LISTED.")
    async def assets(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[Asset]:
        async with info.context.work() as work:
            return connection(await library.listed(work, self.organization_id, Slice(first, after)), Asset.of)


@strawberry.type(description="The import of a pack, or of Objaverse's metadata.")
class AssetImport:
    run: Run = about("Its id is also this import's.")
    added: int | None = about("How many are in the library from it, once it is over.")
    refused: int | None = about("How many were damaged, or had a licence that can't be used.")
    is_listing: bool = about("Whether they are only LISTED, as Objaverse's are.")

    @classmethod
    def of(cls, run: runs.Run) -> Self:
        noted = run.arguments
        return cls(
            run=Run.of(run), added=noted.get("added"), refused=noted.get("refused"), is_listing="is_listing" in noted
        )


@strawberry.input(description="A model to add.")
class AddAssetInput:
    organization_id: strawberry.ID = about("Whose library.")
    file_id: strawberry.ID = about("An upload: GLB, glTF or OBJ, or a zip of one with its other files.")
    license: str = about("An SPDX id, a Creative Commons name or address, `public domain` or `own work`.")
    name: str | None = about("Left out, the file's.", default=None)
    author: str | None = about("Whom to credit. Left out, whom the file names, or else the caller.", default=None)
    page_url: str | None = about("Where it came from, for the credit.", default=None)


@strawberry.input(description="Many models to add.")
class ImportAssetsInput:
    organization_id: strawberry.ID = about("Whose library.")
    file_id: strawberry.ID = about("An upload: a zip of models, or a file of Objaverse's metadata.")
    license: str | None = about("Of a pack. Left out, the one that its own files name.", default=None)
    author: str | None = about("Of a pack. Left out, whom its own files name.", default=None)


@strawberry.input(description="What to change. What is left out stays.")
class UpdateAssetInput:
    asset_id: strawberry.ID = about("The model.")
    name: str | None = about("Up to 80 characters.", default=None)
    description: str | None = about("Up to 500 characters.", default=None)


@strawberry.input(description="The terms on which an organisation takes models.")
class UpdateAssetLibraryInput:
    organization_id: strawberry.ID = about("The organisation.")
    is_commercial: bool = about("Whether NC and ND licences are refused.")


@strawberry.input(description="A model for a course's scenes.")
class UseAssetInput:
    course_id: strawberry.ID = about("The course.")
    asset_id: strawberry.ID = about("A READY model of its organisation.")


@strawberry.type
class Query:
    @strawberry.field(description="A model. For its organisation's educators.")
    async def asset(self, info: Info, id: strawberry.ID) -> Asset:
        async with info.context.work() as work:
            return Asset.of(await library.get(work, parse_id(id)))

    @strawberry.field(description="For the organisation's educators.")
    async def asset_library(self, info: Info, organization_id: strawberry.ID) -> AssetLibrary:
        async with info.context.work() as work:
            return await AssetLibrary.of(work, parse_id(organization_id))

    @strawberry.field(description="An import that the caller started, by its run's id.")
    async def asset_import(self, info: Info, id: strawberry.ID) -> AssetImport:
        async with info.context.work() as work:
            return AssetImport.of(await packs.get(work, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Validate and normalise an upload. If its run fails, the error says why.")
    async def add_asset(self, info: Info, input: AddAssetInput) -> Asset:
        ids = parse_id(input.organization_id), parse_id(input.file_id)
        async with info.context.work() as work:
            return Asset.of(
                await adding.add(
                    work, *ids, input.license, name=input.name, author=input.author, page_url=input.page_url
                )
            )

    @strawberry.mutation(description="Download and normalise a LISTED model, or try a FAILED one again.")
    async def adopt_asset(self, info: Info, id: strawberry.ID) -> Asset:
        async with info.context.work() as work:
            return Asset.of(await adding.adopt(work, parse_id(id)))

    @strawberry.mutation(
        description="Import a pack. A damaged model fails by itself, and a second import adds no twins."
    )
    async def import_assets(self, info: Info, input: ImportAssetsInput) -> AssetImport:
        ids = parse_id(input.organization_id), parse_id(input.file_id)
        async with info.context.work() as work:
            return AssetImport.of(await packs.request(work, *ids, input.license, input.author))

    @strawberry.mutation(description="Rename or describe a model.")
    async def update_asset(self, info: Info, input: UpdateAssetInput) -> Asset:
        async with info.context.work() as work:
            return Asset.of(await library.describe(work, parse_id(input.asset_id), input.name, input.description))

    @strawberry.mutation(description="Take a model out of the library. Scenes that have it keep it.")
    async def delete_asset(self, info: Info, id: strawberry.ID) -> strawberry.ID:
        async with info.context.work() as work:
            await library.delete(work, parse_id(id))
        return id

    @strawberry.mutation(description="For the organisation's admins.")
    async def update_asset_library(self, info: Info, input: UpdateAssetLibraryInput) -> AssetLibrary:
        organization_id = parse_id(input.organization_id)
        async with info.context.work() as work:
            await library.set_commercial(work, organization_id, input.is_commercial)
            return await AssetLibrary.of(work, organization_id)

    @strawberry.mutation(description="Attach a model to a course. Returns an entity's `model`, with its credit.")
    async def use_asset(self, info: Info, input: UseAssetInput) -> JSON:
        async with info.context.work() as work:
            return JSON(await using.attach(work, parse_id(input.course_id), parse_id(input.asset_id)))
