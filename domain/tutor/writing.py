"""A language model words the answer. Each sentence is shown once it has passed; the rest get one repair."""

from collections.abc import Sequence
from contextlib import aclosing
from itertools import groupby
from pathlib import Path
from typing import Any

from domain.ai import gateway
from domain.ai.models import Tier
from domain.ai.provider import ProviderError
from domain.citations.citing import Quote
from domain.core.text import storable
from domain.digests import overview
from domain.experiments.tuning import Prompt
from domain.search import parents
from domain.search.entities import Chunk
from domain.search.sentences import split_sentences
from domain.tutor.evidence import repeats
from domain.tutor.gathering import Findings
from domain.tutor.inquiry import Inquiry
from domain.verifying.statements import Statement
from domain.verifying.support import Verifier

MAX_CLAIMS = 6
MAX_CHECKED = 12
# Characters of passages and of digest. A processor reads some 50 tokens a second, so the local model gets less.
ROOM, LOCAL_ROOM = (10_000, 8000), (900, 400)

_PROMPTS = Path(__file__).parent / "prompts"
SENTENCES = gateway.object_with(sentences={"type": "array", "items": {"type": "string"}})
ANSWERS = {
    prompt: gateway.Task(_PROMPTS / name, SENTENCES, max_tokens=600)
    for prompt, name in (
        (Prompt.STANDARD, "answer.v3.md"),
        (Prompt.BRIEF, "answer-brief.v1.md"),
        (Prompt.EXPLAINING, "answer-explaining.v1.md"),
    )
}
REPAIR = gateway.Task(_PROMPTS / "repair.v1.md", SENTENCES, max_tokens=600, tier=Tier.STRONG)


class Writer:
    def __init__(self, inquiry: Inquiry, chunks: Sequence[Chunk]) -> None:
        self._inquiry = inquiry
        self._verifier = Verifier(inquiry.meter, inquiry.route, chunks, inquiry.scope.languages, inquiry.language)
        self._shown: list[Statement] = []
        self.seen: set[str] = set()
        self.failed: dict[str, Quote] = {}  # with the closest that the materials come

    async def write(self, task: gateway.Task, question: gateway.Question) -> None:
        inquiry = self._inquiry
        async with aclosing(gateway.stream(inquiry.meter, inquiry.route, task, question)) as drafts:
            async for draft in drafts:
                for sentence in sentences_in(draft, inquiry.language):
                    if len(self._shown) >= MAX_CLAIMS or len(self.seen) >= MAX_CHECKED:
                        return
                    if sentence not in self.seen:
                        self.seen.add(sentence)
                        await self._offer(sentence, draft.model)

    def has_cited(self, quote: Quote) -> bool:
        return any(repeats(quote, each.quote) for each in self._shown)

    async def _offer(self, sentence: str, model: str) -> None:
        verdict = await self._verifier.check(sentence)
        statement = verdict.statement if verdict.could_check else Statement(verdict.closest.text, verdict.closest)
        if statement is None:
            self.failed[sentence] = verdict.closest
        elif all(statement.text != each.text for each in self._shown):
            self._shown.append(statement)
            reply, task = self._inquiry.reply, ANSWERS[self._inquiry.tuning.prompt]
            await reply.add([statement], model=reply.written.get("model", model), prompt_version=task.prompt.stem)


async def write(inquiry: Inquiry, findings: Findings) -> bool:
    """False if the model finds no answer in the passages. Raises if nothing that it wrote is backed."""
    reply, (for_passages, for_digest) = inquiry.reply, LOCAL_ROOM if inquiry.route[0].is_local else ROOM
    chunks = await _to_read(inquiry, findings, for_passages)
    digest = overview.as_prefix(await overview.entries(inquiry.meter.work, inquiry.scope.edition_ids), for_digest)
    likeliest = [] if findings.is_broad else [each.quote.text for each in findings.leads]
    asked = {"passages": _as_passages(chunks), "likeliest": likeliest, **inquiry.for_a_model}
    writer = Writer(inquiry, chunks)
    await writer.write(
        ANSWERS[inquiry.tuning.prompt], gateway.Question(asked, digest, is_repeat=inquiry.wishes("is_repeat"))
    )
    if failed := dict(writer.failed):
        passed = len(reply.claims)
        faults = [{"sentence": sentence, "source": quote.text} for sentence, quote in failed.items()]
        try:
            await writer.write(REPAIR, gateway.Question({"language": inquiry.language, "unsupported": faults}))
        except ProviderError:
            if not reply.claims:
                raise _unbacked() from None
        await reply.set(dropped_claims=max(0, len(failed) - (len(reply.claims) - passed)))
    if writer.seen and not reply.claims:
        raise _unbacked()
    # A weak model can say true things and miss the point.
    if reply.claims and not (findings.is_broad or any(writer.has_cited(each.quote) for each in findings.quoted)):
        await reply.add([Statement(each.quote.text, each.quote) for each in findings.leads[:1]])
    return bool(reply.claims)


def sentences_in(draft: gateway.Draft, language: str) -> list[str]:
    """A model may put several into one string, and each must be checked by itself."""
    written = draft.document.get("sentences")
    texts = [" ".join(storable(s).split()) for s in written if isinstance(s, str)] if isinstance(written, list) else []
    return [text[start:end] for text in texts if text for start, end in split_sentences(text, language)]


def _unbacked() -> ProviderError:
    return ProviderError("What the language model wrote wasn't backed by the materials.")


async def _to_read(inquiry: Inquiry, findings: Findings, room: int) -> list[Chunk]:
    """The children that were found, and then the rest of their parents from the nearest outwards, while they fit."""
    found = list(
        {each.chunk.id: each.chunk for each in (*findings.leads, *findings.quoted, *findings.evidence)}.values()
    )
    kin = []
    for chunk in [] if findings.is_broad else found:
        family = await parents.family_of(inquiry.meter.work, chunk)
        kin += sorted(family, key=lambda each, found_at=chunk.start_offset: abs(each.start_offset - found_at))  # type: ignore[misc]
    chosen: list[Chunk] = []
    for chunk in {each.id: each for each in (*found, *kin)}.values():
        if (room := room - len(chunk.text)) < 0 and chosen:
            break
        chosen.append(chunk)
    editions = [chunk.edition_id for chunk in chosen]
    return sorted(chosen, key=lambda chunk: (editions.index(chunk.edition_id), chunk.start_offset))


def _as_passages(chunks: Sequence[Chunk]) -> list[dict[str, Any]]:
    return [
        {"section": section, "text": "\n".join(chunk.text for chunk in own)}
        for (_, section), own in groupby(chunks, lambda chunk: (chunk.edition_id, chunk.context))
    ]
