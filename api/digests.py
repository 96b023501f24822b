from typing import Any, Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.materials import Located, Material
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.digests import overview
from domain.digests.entities import EditionDigest, Spot
from domain.materials import access


def _located(edition_id: UUID, spot: Spot) -> dict[str, Any]:
    span = {"start_offset": spot["start"], "end_offset": spot["start"] + len(spot["text"])}
    return {
        "edition_id": as_id(edition_id),
        "text": spot["text"],
        **span,
        **{k: spot.get(k) for k in ("page", "start_seconds")},
    }


@strawberry.type(description="A sentence that stands for a material or a section.")
class KeySentence(Located):
    text: str = about("The source's words.")


@strawberry.type(description="A word or phrase that a material keeps coming back to, at its first use.")
class KeyTerm(Located):
    text: str = about("Its commonest spelling.")


@strawberry.type(description="A heading in a material's outline.")
class OutlineSection(Located):
    text: str = about("The heading.")
    depth: int = about("1 for the outermost.")
    summary: KeySentence | None = about("Null if it has no prose of its own.")


@strawberry.type(description="What one material is about, in its own words.")
class MaterialDigest:
    sections: list[OutlineSection] = about("Its outline: as many levels of headings as fit in about 60.")
    terms: list[KeyTerm] = about("Up to 12, the most telling first.")
    summary: list[KeySentence] = about("Up to 5, the most telling first.")
    edition_id: strawberry.Private[UUID]

    @classmethod
    def of(cls, row: EditionDigest) -> Self:
        def sentence(spot: Spot) -> KeySentence:
            return KeySentence(**_located(row.edition_id, spot))

        sections = [
            OutlineSection(
                depth=each["depth"],
                summary=sentence(each["summary"]) if each["summary"] else None,
                **_located(row.edition_id, each),
            )
            for each in row.sections
        ]
        terms = [KeyTerm(**_located(row.edition_id, each)) for each in row.terms]
        return cls(sections=sections, terms=terms, summary=list(map(sentence, row.summary)), edition_id=row.edition_id)

    @strawberry.field(description="The material.")
    async def material(self, info: Info) -> Material:
        return Material.of(await info.context.load_required(access.by_edition, self.edition_id))


@strawberry.type
class Query:
    @strawberry.field(description="A corpus's syllabus map: the materials that the caller may see, oldest first.")
    async def digest(
        self, info: Info, corpus_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[MaterialDigest]:
        async with info.context.work() as work:
            return connection(await overview.page_of(work, parse_id(corpus_id), Slice(first, after)), MaterialDigest.of)
