from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import First, about, as_id
from api.materials import Located
from domain.core.paging import DEFAULT_PAGE
from domain.core.text import storable
from domain.materials.kinds import Format
from domain.search import hybrid, parents
from domain.search.scope import Filter


@strawberry.type(description="The 400 to 800 tokens around a passage, beginning and ending at headings where it can.")
class ParentPassage:
    text: str = about("The source's words.")
    start_offset: int = about("Where it begins in the edition's text.")
    end_offset: int = about("Where it ends.")
    token_count: int = about("Its length, as the embedding model counts.")


@strawberry.type(description="A few sentences that a search found.")
class Passage(Located):
    text: str = about("The source's words.")
    score: float = about("The reranker's score, adjusted for its fused rank and for having the query's very words.")
    context: str = about("The line that it was indexed with: its title and headings, or what a language model wrote.")
    chunk_id: strawberry.Private[UUID]

    @strawberry.field(description="The longer passage that it is part of.")
    async def parent(self, info: Info) -> ParentPassage:
        row, text = await info.context.load_required(parents.by_child, self.chunk_id)
        return ParentPassage(text=text, **row.model_dump(include={"start_offset", "end_offset", "token_count"}))

    @classmethod
    def of(cls, found: hybrid.Passage) -> Self:
        chunk = found.chunk
        return cls(
            edition_id=as_id(chunk.edition_id),
            start_offset=chunk.start_offset,
            end_offset=chunk.start_offset + len(chunk.text),
            page=chunk.page,
            start_seconds=chunk.start_seconds,
            text=chunk.text,
            context=chunk.context_line,
            chunk_id=chunk.id,
            score=found.score,
        )


@strawberry.input(description="Narrows a search. A material must meet every condition that is given.")
class SearchFilter:
    material_ids: list[strawberry.ID] | None = about("It is one of these.", default=None)
    formats: list[Format] | None = about("It is of one of these kinds.", default=None)
    languages: list[str] | None = about("Its language is one of these, as `Material.language` gives it.", default=None)

    def parsed(self) -> Filter:
        ids = None if self.material_ids is None else list(map(parse_id, self.material_ids))
        return Filter(ids, self.formats, None if self.languages is None else list(map(storable, self.languages)))


@strawberry.type
class Query:
    @strawberry.field(description="The passages of a corpus that best match a query, by words and meaning. Best first.")
    async def search(
        self,
        info: Info,
        corpus_id: strawberry.ID,
        query: str,
        first: First = DEFAULT_PAGE,
        filter: SearchFilter | None = None,
    ) -> list[Passage]:
        async with info.context.work() as work:
            found = await hybrid.look_up(work, parse_id(corpus_id), query, first, filter.parsed() if filter else None)
        return list(map(Passage.of, found))
