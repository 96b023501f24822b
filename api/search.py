from typing import Self

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import First, about, as_id
from api.materials import Located
from domain.core.paging import DEFAULT_PAGE
from domain.search import hybrid


@strawberry.type(description="A few sentences that a search found.")
class Passage(Located):
    text: str = about("The source's words.")
    score: float = about("The reranker's score. Higher is better; the scale depends on the model.")

    @classmethod
    def of(cls, found: hybrid.Passage) -> Self:
        chunk = found.chunk
        return cls(
            edition_id=as_id(chunk.edition_id),
            start_offset=chunk.start_offset,
            end_offset=chunk.start_offset + len(chunk.text),
            page=chunk.page,
            text=chunk.text,
            score=found.score,
        )


@strawberry.type
class Query:
    @strawberry.field(description="The passages of a corpus that best match a query, by words and meaning. Best first.")
    async def search(
        self, info: Info, corpus_id: strawberry.ID, query: str, first: First = DEFAULT_PAGE
    ) -> list[Passage]:
        async with info.context.work() as work:
            return [Passage.of(found) for found in await hybrid.search(work, parse_id(corpus_id), query, first)]
