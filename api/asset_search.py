"""Finding something to stand for an object: a built-in prop, a model of the library, or one from outside."""

from typing import Self
from uuid import UUID

import strawberry

from api.assets import Asset
from api.core.context import Info, parse_id
from api.core.fields import First, about
from api.runs import Run
from api.scenes import SceneProp
from domain.ai.metering import Meter
from domain.assets import entities, scouting, searching
from domain.core.paging import check_page_size
from domain.core.work import UnitOfWork


@strawberry.type(description="Either a prop or a model.")
class AssetCandidate:
    score: float = about("How well it fits, from 0 to 1.")
    prop: SceneProp | None = about("A built-in prop.")
    asset: Asset | None = about("A model. One that is LISTED needs `adoptAsset` first.")

    @classmethod
    def of(cls, info: Info, candidate: searching.Candidate) -> Self:
        found, score = candidate
        if isinstance(found, entities.Asset):
            return cls(score=score, prop=None, asset=Asset.of(found))
        return cls(score=score, prop=SceneProp.of(info, found), asset=None)


@strawberry.type(description="A search of the outside collections.")
class AssetSearch:
    run: Run = about("Its id is also this search's.")
    candidates: list[AssetCandidate] = about("Best first, once the run has succeeded.")
    notices: list[str] = about("Which collections didn't answer, and why.")

    @classmethod
    async def of(cls, info: Info, work: UnitOfWork, run_id: UUID) -> Self:
        run, found, notices = await scouting.outcome(work, run_id)
        candidates = [AssetCandidate.of(info, each) for each in found]
        return cls(run=Run.of(run), candidates=candidates, notices=[*map(info.context.sentence, notices)])


@strawberry.input(description="What to look for.")
class SearchAssetCollectionsInput:
    organization_id: strawberry.ID = about("Whose licence terms apply.")
    query: str = about("A few English words. They are sent to each collection.")


@strawberry.type
class Query:
    @strawberry.field(description="The props and known models that fit best. Nothing outside is asked. For educators.")
    async def asset_candidates(
        self, info: Info, organization_id: strawberry.ID, query: str, first: First = 12
    ) -> list[AssetCandidate]:
        check_page_size(first)
        async with info.context.work() as work:
            found = await searching.candidates(Meter(work, parse_id(organization_id), "assets"), query, first)
        return [AssetCandidate.of(info, each) for each in found]

    @strawberry.field(description="A search that the caller started, by its run's id.")
    async def asset_search(self, info: Info, id: strawberry.ID) -> AssetSearch:
        async with info.context.work() as work:
            return await AssetSearch.of(info, work, parse_id(id))


@strawberry.type
class Mutation:
    @strawberry.mutation(
        description="Ask the outside collections. Only models that the organisation may use are listed."
    )
    async def search_asset_collections(self, info: Info, input: SearchAssetCollectionsInput) -> AssetSearch:
        async with info.context.work() as work:
            run = await scouting.request(work, parse_id(input.organization_id), input.query)
            return await AssetSearch.of(info, work, run.id)
