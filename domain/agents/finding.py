"""The tools that find papers, in the library and on arXiv. Nothing else brings a paper into a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.agents import words
from domain.agents.agent import Agent
from domain.ai import gateway
from domain.ai.models import Tier
from domain.core.errors import DomainError
from domain.core.i18n import translate
from domain.core.tables import among
from domain.library import access, browsing, shelving
from domain.library.entities import Paper, ProjectLink
from domain.library.services import arxiv
from domain.materials.entities import Edition
from domain.references.record import Reference
from domain.references.sameness import is_same, merged
from domain.search import hybrid
from domain.search.scope import scope_of

MOST_QUERIES, MOST_WORDS = 3, 5
PER_QUERY = 25

_PLAN = gateway.Task(
    Path(__file__).parent / "prompts" / "queries.v1.md",
    gateway.object_with(queries={"type": "array", "items": {"type": "string", "maxLength": 80}, "maxItems": 2}),
    max_tokens=100,
    tier=Tier.SMALL,
    patience_seconds=120,
)


@dataclass
class Candidate:
    reference: Reference
    paper_id: UUID | None = None
    passage: str = ""  # of its full text, that matched
    is_linked: bool = False  # to the project

    @property
    def gist(self) -> str:
        return f"{self.reference.title}. {self.reference.abstract or self.passage}"[:1500]


async def candidates(agent: Agent) -> list[Candidate]:
    own = agent.own
    planned = await agent.ask(_PLAN, {"topic": own.topic}, translate("Planned the searches.", agent.language))
    phrases = [own.topic, *(planned["queries"] if planned else [])]
    queries = [*{tuple(key): key for each in phrases if (key := words.key_words(each)[:12])}.values()][:MOST_QUERIES]
    found = [await _in_library(agent, "library.project", own.project_id, _linked)] if own.project_id else []
    found += [await _in_library(agent, "library.search", each, _by_words) for each in queries]
    found.append(await _in_library(agent, "library.passages", own.topic, _by_passages))
    await agent.lease.report(0.1, "SEARCHING")
    if own.searches_outside:
        found.append(await _on_arxiv(agent, queries))
    return await _distinct(agent, [each for group in found for each in group])


async def _in_library(agent: Agent, tool: str, query: Any, find: Any) -> list[Candidate]:
    def told(rows: list[Any]) -> str:
        return translate("Looked in the library. Papers found: {count}.", agent.language, count=len(rows))

    async def call() -> list[dict[str, Any]]:
        return [{"id": str(e.id), "title": e.reference.title, "passage": text} for e, text in await find(agent, query)]

    rows = await agent.use(tool, {"query": query if isinstance(query, list) else str(query)}, call, told)
    papers = await access.by_id(agent.work, Paper, [UUID(each["id"]) for each in rows])
    return [
        Candidate(paper.reference, paper.id, each["passage"], find is _linked)
        for each in rows
        if (paper := papers.get(UUID(each["id"])))
    ]


async def _linked(agent: Agent, project_id: UUID) -> list[tuple[Paper, str]]:
    linked = select(Paper).join(ProjectLink).filter_by(project_id=project_id).order_by(col(Paper.number).desc())
    return [(each, "") for each in await agent.work.all(linked.limit(4 * PER_QUERY))]


async def _by_words(agent: Agent, query: Sequence[str]) -> list[tuple[Paper, str]]:
    """A rare word counts for more, and one in the title for twice as much."""
    rows, stems = select(Paper).filter_by(library_id=agent.own.library_id), [*filter(None, map(words.stem, query))]
    if not stems:
        return []
    counted = rows.with_only_columns(*(sa.func.count().filter(browsing.has_word(each)) for each in stems))
    score: Any = sum(
        (sa.cast(browsing.has_word(each), sa.Integer) + sa.cast(col(Paper.by_title).contains(each), sa.Integer))
        * sa.literal(1 / (1 + count) ** 0.3)
        for each, count in zip(stems, (await agent.work.execute(counted)).one(), strict=True)
    )
    best = rows.where(sa.or_(*map(browsing.has_word, stems))).order_by(score.desc(), col(Paper.number))
    return [(each, "") for each in await agent.work.all(best.limit(PER_QUERY))]


async def _by_passages(agent: Agent, topic: str) -> list[tuple[Paper, str]]:
    passages = await hybrid.search(agent.meter, await scope_of(agent.work, agent.own.library_id), topic)
    best = {each.chunk.edition_id: each.chunk.text for each in reversed(passages)}
    holders = select(Paper, Edition.id).join(Edition, col(Edition.material_id) == Paper.material_id)
    return [(paper, best[key]) for paper, key in await agent.work.session.exec(holders.where(among(Edition.id, best)))]


async def _on_arxiv(agent: Agent, queries: Sequence[list[str]]) -> list[Candidate]:
    async def call(query: list[str]) -> list[dict[str, Any]]:
        return [each.reference.as_json() for each in await arxiv.search(agent.web, query, PER_QUERY)]

    def told(query: list[str], rows: list[Any]) -> str:
        return translate(
            "Searched arXiv for “{query}”. Papers found: {count}.",
            agent.language,
            query=" ".join(query),
            count=len(rows),
        )

    found: list[Candidate] = []
    try:
        for query in queries:
            # arXiv wants every word, so a long query that finds little is tried again with its longest words.
            shorter = [each for each in query if each in sorted(query, key=len)[-2:]]
            for asked in dict.fromkeys((tuple(query[:MOST_WORDS]), tuple(shorter))):
                rows = await agent.use(
                    "arxiv.search", {"query": [*asked]}, partial(call, [*asked]), partial(told, [*asked])
                )
                found += [Candidate(Reference.model_validate(each)) for each in rows]
                if len(rows) >= agent.own.most_papers:
                    break
    except DomainError as error:
        reason = error.sentence(agent.language)
        await agent.notice(
            translate("{reason} Some searches were left undone.", agent.language, reason=reason)
            if found
            else translate("{reason} Only the library was used.", agent.language, reason=reason)
        )
    return found


async def _distinct(agent: Agent, found: Sequence[Candidate]) -> list[Candidate]:
    held = await shelving.holdings(
        agent.work, agent.own.library_id, [each.reference for each in found if not each.paper_id]
    )
    kept: list[Candidate] = []
    for each in found:
        for paper in [] if each.paper_id else held.twins_of(each.reference)[:1]:
            each.paper_id, each.reference = paper.id, merged(paper.reference, each.reference)
        if twin := next((other for other in kept if _are_one(other, each)), None):
            twin.passage, twin.reference = twin.passage or each.passage, merged(twin.reference, each.reference)
        else:
            kept.append(each)
    return kept


def _are_one(one: Candidate, other: Candidate) -> bool:
    return one.paper_id == other.paper_id if one.paper_id or other.paper_id else is_same(one.reference, other.reference)
