"""A chosen paper's sentences, and the lines of a report that rest on them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

import numpy as np
from sqlmodel import col, select

from domain.agents.agent import Agent
from domain.agents.finding import Candidate
from domain.agents.report import Line
from domain.ai import encoders, gateway
from domain.citations import citing
from domain.citations.citing import Quote
from domain.core.i18n import translate
from domain.core.languages import language_of
from domain.library.entities import Paper
from domain.materials.access import current_editions
from domain.references.record import Reference
from domain.search.entities import Chunk
from domain.search.sentences import split_sentences
from domain.verifying.orders import orders_a_model
from domain.verifying.statements import Statement, sentences_of
from domain.verifying.support import Verifier

MOST_CHUNKS = 600
MOST_WEIGHED = 24
SHORTEST_SENTENCE = 30

_BACK_MATTER = re.compile(r"(?i)\b(?:references|bibliography|acknowledge?ments?|литература)\W*$")
_WORD_IT = gateway.Task(
    Path(__file__).parent / "prompts" / "state.v1.md",
    gateway.object_with(sentences={"type": "array", "items": {"type": "string", "maxLength": 400}, "maxItems": 2}),
    max_tokens=250,
    patience_seconds=120,
)


@dataclass(frozen=True)
class Source:
    number: int
    reference: Reference
    paper_id: UUID | None
    chunks: Sequence[Chunk]  # its abstract, and then its stored text
    language: str
    abstract_id: UUID

    def sentences(self, cue: re.Pattern[str] | None = None) -> list[Quote]:
        """Where the abstract is in the stored text too, that copy is taken, since it opens at its page."""
        found = {" ".join(quote.text.split()): quote for chunk in self.chunks for quote in sentences_of(chunk)}
        return [
            quote
            for text, quote in found.items()
            if len(text) >= SHORTEST_SENTENCE and " | " not in text and not orders_a_model(text)
            if cue is None or cue.search(text)
        ]


async def read(agent: Agent, chosen: Sequence[Candidate]) -> list[Source]:
    sources = []
    for number, each in enumerate(chosen, start=1):
        paper = await agent.work.session.get(Paper, each.paper_id) if each.paper_id else None
        editions = await current_editions(agent.work, [paper.material_id] if paper and paper.material_id else [])
        stored = select(Chunk).where(col(Chunk.edition_id).in_(own.id for own in editions.values()))
        chunks = await agent.work.all(stored.order_by(col(Chunk.start_offset)).limit(MOST_CHUNKS))
        text, language = each.reference.abstract, language_of(each.gist, ("en",))
        abstract = Chunk(edition_id=uuid4(), start_offset=0, text=text, context="", page=None, dictionary="")
        abstract.sentences = split_sentences(text, language) if text else []
        body = [own for own in chunks if not _BACK_MATTER.search(own.context)]
        sources.append(Source(number, each.reference, each.paper_id, [abstract, *body], language, abstract.edition_id))
    if bare := [each.reference.title for each in sources if not each.sentences()]:
        await agent.notice(
            translate(
                "These have neither an abstract nor a text to quote: {titles}", agent.language, titles="; ".join(bare)
            )
        )
    return sources


async def best(agent: Agent, quotes: Sequence[Quote], question: str, count: int = 1) -> list[Quote]:
    """Of the first few, which are the abstract's and the introduction's. They keep their order."""
    weighed = quotes[:MOST_WEIGHED]
    if len(weighed) <= count:
        return [*weighed]
    scores = await encoders.rerank(agent.meter, question, [each.text for each in weighed])
    return [weighed[at] for at in sorted(np.argsort(scores)[-count:])]


async def stated(agent: Agent, source: Source, quotes: Sequence[Quote], question: str) -> list[Line]:
    """In the language model's words where the verifier finds them backed, and otherwise in the source's own."""
    written = None
    if quotes:
        asked = {"question": question, "passages": [each.text for each in quotes], "language": agent.language}
        told = translate("Read “{title}”.", agent.language, title=source.reference.title)
        written = await agent.ask(_WORD_IT, asked, told)
    passed = await _verified(agent, source, quotes, written["sentences"]) if written else []
    return [await line_of(agent, source, each) for each in passed or [Statement(each.text, each) for each in quotes]]


async def line_of(agent: Agent, source: Source, statement: Statement) -> Line:
    quote = statement.quote
    citation = None if quote.edition_id == source.abstract_id else await citing.cite(agent.work, quote)
    return Line(
        text=" ".join(statement.text.split()),
        source=source.number,
        quote=quote.text,
        check=statement.check,
        citation_id=citation.id if citation else None,
    )


async def _verified(agent: Agent, source: Source, quotes: Sequence[Quote], written: Sequence[Any]) -> list[Statement]:
    """Against this paper alone, so that one paper's finding is never put down to another."""
    shown = [chunk for chunk in source.chunks if set(sentences_of(chunk)) & set(quotes)]
    languages = {each.edition_id: source.language for each in shown}
    verifier, passed = Verifier(agent.meter, agent.route, shown, languages, agent.language), {}
    for claim in (text[a:b] for text in written if text for a, b in split_sentences(text, agent.language)):
        if statement := (await verifier.check(claim)).statement:
            passed[statement.text] = statement
        else:
            agent.report.dropped_claims += 1
    return [*passed.values()]
