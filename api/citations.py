import asyncio
from collections.abc import Iterable
from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info
from api.core.fields import about, as_id
from api.materials import Located
from api.sources import Box
from domain.citations import citing, entities
from domain.verifying.statements import Check

strawberry.enum(
    Check,
    name="ClaimCheck",
    description="A claim is QUOTED word for word, ENTAILED by its quote according to the entailment model, or JUDGED "
    "to follow by the language model. A HINT asserts nothing, and its quote holds the answer.",
)


@strawberry.type(description="A quote and its exact place, checked against the source before it was stored.")
class Citation(Located):
    id: strawberry.ID = about("The citation's id.")
    quote: str = about("The source's own words, a sentence or two.")
    boxes: list[Box] = about("Where the quote stands on its pages, one box for each line.")
    end_seconds: float | None = about("The second at which the quote ends. Null for a document.")

    @classmethod
    def of(cls, row: entities.Citation) -> Self:
        shown = row.model_dump(include={"start_offset", "end_offset", "page", "quote", "start_seconds", "end_seconds"})
        return cls(id=as_id(row.id), edition_id=as_id(row.edition_id), boxes=list(map(Box.of, row.boxes)), **shown)


async def load_citations(info: Info, ids: Iterable[UUID]) -> list[Citation]:
    """Less those whose material is gone or hidden."""
    rows = await asyncio.gather(*(info.context.load(citing.by_id, each) for each in ids))
    return [Citation.of(row) for row in rows if row]
