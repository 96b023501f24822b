"""The run that makes a proposal. Unless general knowledge was allowed, a sentence that no quote backs is dropped."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from uuid import UUID

from sqlmodel import col

from domain.ai import gateway, routing
from domain.ai.metering import Meter
from domain.ai.provider import ProviderError
from domain.blocks import inline_markdown, kinds, references, rich_text
from domain.blocks.rich_text import Node
from domain.citations import succession
from domain.citations.citing import Quote
from domain.citations.entities import Citation
from domain.core.errors import Invalid
from domain.core.languages import language_of
from domain.core.text import storable
from domain.curriculum import contents, draft
from domain.curriculum.entities import Block, Lesson
from domain.generation import proposals
from domain.generation.author import Author, sentences_in
from domain.generation.entities import Action, Proposal
from domain.generation.typesetting import Typesetter
from domain.materials import access
from domain.materials.entities import Material
from domain.runs.leases import Lease
from domain.search import hybrid
from domain.search.entities import Chunk
from domain.search.scope import Filter, Scope, scope_of
from domain.verifying.quantities import keeps_quantities
from domain.verifying.statements import Statement, sentences_of
from domain.verifying.support import Verifier

ROOM = 6000
QUOTED_PASSAGES = 3
RELEVANT_MARGIN = 4.0  # logits below the best passage
MIN_RELEVANCE = -4.0
LABEL_WORDS = 6  # a heading or cell this short states nothing that could be checked
MAX_SENTENCES = 24

_PROMPTS = Path(__file__).parent / "prompts"
_PARAGRAPHS = {"type": "array", "items": {"type": "string"}}
COMPOSE = gateway.Task(_PROMPTS / "compose.v1.md", gateway.object_with(paragraphs=_PARAGRAPHS), max_tokens=1200)
REWORK = gateway.Task(_PROMPTS / "rework.v1.md", COMPOSE.schema, max_tokens=6000)


async def propose(lease: Lease) -> None:
    await lease.report(0.1, "WRITING")
    async with lease.runtime.work(lease.principal) as work:
        proposal = await proposals.get(work, UUID(lease.run.arguments["proposal_id"]))
        lesson = await draft.find(work, Lesson, (await draft.find(work, Block, proposal.block_id)).lesson_id)
        open_to_all = access.visible(work.principal).filter_by(corpus_id=proposal.course_id, is_authors_only=False)
        material_ids = (await work.execute(open_to_all.with_only_columns(col(Material.id)))).scalars().all()
        scope = await scope_of(work, proposal.course_id, Filter(material_ids=material_ids))
        sources = await succession.sources(
            work, proposal.course_id, references.ids_in(proposal.before, references.CITATION)
        )
        cited = [each.successor or each.citation for each in sources.values()]
        author = Author(
            Meter(work, scope.organization_id, "copilot"), await routing.route_for(work, scope.organization_id)
        )
        if proposal.action is Action.EXPAND:  # what the rest of the lesson says would be no addition
            blocks = (await contents.blocks(work, contents.Version(lesson.course_id), lesson.id))[lesson.id]
            cited += [source.latest for each in blocks for source in each.sources]
        copilot = _Copilot(author, proposal, lesson.title, scope, [c for c in cited if c.edition_id in scope.languages])
        document = await (copilot.compose() if proposal.action in proposals.QUOTING else copilot.rework())
    async with lease.work() as work:
        citations = await succession.cite_for_keeps(work, copilot.setter.quotes.values())
        stored = await proposals.get(work, proposal.id)
        stored.after = kinds.checked(kinds.BlockKind.TEXT, copilot.setter.cited(document, citations))
        stored.is_unverified, stored.dropped_sentences = proposal.allows_general_knowledge, copilot.dropped


class _Copilot:
    def __init__(self, author: Author, proposal: Proposal, title: str, scope: Scope, cited: Sequence[Citation]) -> None:
        self._author, self._proposal, self._title, self._scope, self._cited = author, proposal, title, scope, cited
        self._text = rich_text.plain_text(proposal.before).strip()
        self._language = language_of(self._text or proposal.instruction or title, set(scope.languages.values()))
        self.setter, self.dropped = Typesetter(), 0

    async def compose(self) -> Node:
        """Writing replaces the block, and expanding adds to it."""
        proposal, is_added = self._proposal, self._proposal.action is Action.EXPAND
        topic = proposal.instruction or (f"{self._title}. {self._text[:300]}" if is_added else self._title)
        chunks = await self._search(topic, skips_cited=is_added)
        if not chunks and not proposal.allows_general_knowledge:
            raise Invalid("The materials have nothing more on this. Try other words, or allow general knowledge.")
        if self._author.route:
            asked = {"request": topic, "lesson": self._title, "text": self._text[:2000] * is_added}
            passages = [chunk.in_context(chunk.text) for chunk in chunks]
            written = await self._ask(COMPOSE, asked | {"passages": passages, "language": self._language})
            verifier = self._verifier(chunks)
            lines = [await self._checked(each, [], verifier) for each in written[:6]]
            added = [rich_text.node("paragraph", *line) for line in lines if line]
        else:
            quotes = [self._new_part(chunk, skips_cited=is_added) for chunk in chunks[:QUOTED_PASSAGES]]
            ordered = sorted(filter(None, quotes), key=lambda quote: (quote.edition_id, quote.start))
            added = [self.setter.statements([Statement(" ".join(q.text.split()), q)]) for q in ordered]
        if not added:
            raise _unbacked()
        return rich_text.document(*(proposal.before["content"] if is_added else ()), *added)

    async def rework(self) -> Node:
        """Paragraph by paragraph, so that lists, tables, pictures and code keep their places."""
        proposal, document = self._proposal, copy.deepcopy(self._proposal.before)
        lines = [each for each in rich_text.passages(document) if any(map(str.isalpha, rich_text.plain_text(each)))]
        count = {"minItems": len(lines), "maxItems": len(lines)}
        asked = {
            "task": proposal.action,
            "request": proposal.instruction,
            "language": proposal.language or self._language,
        }
        asked["paragraphs"] = [inline_markdown.as_markdown(each["content"]) for each in lines]  # type: ignore[assignment]
        written = await self._ask(replace(REWORK, schema=gateway.object_with(paragraphs=_PARAGRAPHS | count)), asked)
        chunks = [c for each in self._cited for c in await self._author.chunks_between(*_span(each))]
        chunks = chunks or await self._search(self._text[:500], skips_cited=False)
        verifier, is_changed = self._verifier(list({each.id: each for each in chunks}.values())), False
        for line, markdown in zip(lines, written, strict=True):
            if (reworked := await self._checked(markdown, line["content"], verifier)) and reworked != line["content"]:
                line["content"], is_changed = reworked, True
        if not is_changed:
            raise _unbacked()
        return document

    async def _checked(self, markdown: str, original: list[Node], verifier: Verifier | None) -> list[Node]:
        """A reworked paragraph is taken whole or not at all, so that no fact drops out of it unseen."""
        styled = inline_markdown.from_markdown(" ".join(storable(markdown).split()), original)
        text, before = (rich_text.plain_text(rich_text.node("paragraph", *each)) for each in (styled, original))
        if text.split() == before.split():
            return original
        if original and max(len(text.split()), len(before.split())) <= LABEL_WORDS and keeps_quantities(text, before):
            return [*styled, *(each for each in original if each["type"] == "citation")] if styled else []
        sentences = sentences_in(text, None)
        statements = [
            (await verifier.check(each)).statement if verifier else None for each in sentences[:MAX_SENTENCES]
        ]
        backed = list(filter(None, statements))
        if len(backed) == len(sentences) or self._proposal.allows_general_knowledge:
            return [*styled, *map(self.setter.cite, dict.fromkeys(each.quote for each in backed))] if styled else []
        self.dropped += len(sentences) - len(backed)
        return self.setter.statements(backed)["content"] if backed and not original else []

    async def _ask(self, task: gateway.Task, asked: Mapping[str, object]) -> list[str]:
        reply = await self._author.ask(task, {**asked, "general_knowledge": self._proposal.allows_general_knowledge})
        if reply is None:
            raise self._author.fault or ProviderError("No language model may be used for this organisation.")
        return list(reply["paragraphs"])

    async def _search(self, topic: str, *, skips_cited: bool) -> list[Chunk]:
        found = await hybrid.search(self._author.meter, self._scope, topic)
        found = [each for each in found if self._new_part(each.chunk, skips_cited=skips_cited)]
        floor, room = max(MIN_RELEVANCE, found[0].score - RELEVANT_MARGIN) if found else 0, self._author.room(ROOM)
        return [each.chunk for each in found if each.score >= floor and (room := room - len(each.chunk.text)) > 0]

    def _new_part(self, chunk: Chunk, *, skips_cited: bool) -> Quote | None:
        """Its first run of sentences that the lesson does not quote yet."""
        run: list[Quote] = []
        for each in sentences_of(chunk):
            spans = (_span(citation) for citation in self._cited if skips_cited)
            if not any(
                edition == each.edition_id and start < each.end and each.start < end for edition, start, end in spans
            ):
                run.append(each)
            elif run:
                break
        if not run:
            return None
        return Quote(
            chunk.edition_id,
            run[0].start,
            chunk.text[run[0].start - chunk.start_offset : run[-1].end - chunk.start_offset],
        )

    def _verifier(self, chunks: Sequence[Chunk]) -> Verifier | None:
        expected = self._proposal.language or self._language
        return (
            Verifier(self._author.meter, self._author.route, chunks, self._scope.languages, expected)
            if chunks
            else None
        )


def _span(citation: Citation) -> tuple[UUID, int, int]:
    return citation.edition_id, citation.start_offset, citation.end_offset


def _unbacked() -> Invalid:
    return Invalid("The co-pilot found no change that the materials back. Try other words, or allow general knowledge.")
