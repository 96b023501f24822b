"""Verifying: find the quote that backs a sentence a model wrote. Code does it, since models misnumber sources."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np

from domain.ai import encoders, gateway
from domain.ai.metering import Meter
from domain.ai.models import Tier
from domain.ai.provider import ProviderError
from domain.ai.routing import Route
from domain.citations.citing import Quote
from domain.core.languages import language_of
from domain.search.entities import Chunk
from domain.search.sentences import is_lead_in
from domain.verifying import details
from domain.verifying.orders import orders_a_model
from domain.verifying.statements import QUOTE_BUDGET, Check, Statement, sentences_of

MIN_ENTAILMENT = 0.7
MIN_ENTAILMENT_OF_SEVERAL = 0.95  # the model is too easily satisfied by a claim that blends two sentences
JUDGED_SUPPORT = 0.8  # a judge gives no probability
CLOSEST = 3
MAX_TRIED = 4
MAX_CLAIM = 600

JUDGE = gateway.Task(
    Path(__file__).parent / "prompts" / "judge.v1.md",
    gateway.object_with(verdict={"type": "string", "enum": ["unsupported", "supported"]}),
    max_tokens=200,
    tier=Tier.STRONG,
)
_DECOY = "The spare key to the garden shed hangs behind the kitchen door."


@dataclass(frozen=True)
class Verdict:
    closest: Quote
    statement: Statement | None = None  # if it passed
    could_check: bool = True


@dataclass(frozen=True)
class _Source:
    quote: Quote
    chunk: Chunk
    floor: float = MIN_ENTAILMENT

    @property
    def premise(self) -> str:
        """With its headings, but not with a line that a model wrote."""
        return f"{self.chunk.context}. {self.quote.text}" if self.chunk.context else self.quote.text


class Verifier:
    """`chunks` are all that the model was shown. `languages` are their editions', and `expected` is the student's."""

    def __init__(
        self, meter: Meter, route: Route, chunks: Sequence[Chunk], languages: Mapping[UUID, str | None], expected: str
    ) -> None:
        self._meter, self._route, self._languages, self._expected = meter, route, languages, expected
        self._sentences = [_Source(quote, chunk) for chunk in chunks for quote in sentences_of(chunk)]
        self._vectors: Any = None
        self._is_judge_sound: bool | None = None

    async def check(self, claim: str) -> Verdict:
        closest = await self._closest(claim)
        if same := next((each.quote for each in closest if each.quote.text.split() == claim.split()), None):
            return Verdict(same, Statement(same.text, same))
        source_language = self._languages[closest[0].chunk.edition_id]
        language = language_of(claim, (source_language, self._expected))
        shared = language if language == source_language else None
        sources = [
            source
            for source in {each.quote: each for near in closest for each in _widenings(near)}.values()
            if len(claim) <= MAX_CLAIM
            and not _is_near_an_order(source)
            and details.agrees(claim, source.premise, shared)
        ][:MAX_TRIED]
        if encoders.can_entail(self._meter.work.runtime, language, source_language):
            return Verdict(closest[0].quote, await self._entailed(claim, sources))
        try:
            return Verdict(closest[0].quote, await self._judged(claim, sources))
        except ProviderError:
            return Verdict(closest[0].quote, could_check=False)

    async def _closest(self, claim: str) -> list[_Source]:
        texts = [each.quote.text for each in self._sentences]
        if self._vectors is None:
            self._vectors = np.array(await encoders.embed_passages(self._meter, texts, urgent=True))
        [target], own = await encoders.embed_passages(self._meter, [claim], urgent=True), details.stems(claim)
        shared_words = [len(own & details.stems(text)) / max(len(own), 1) for text in texts]
        return [self._sentences[at] for at in np.argsort(-(self._vectors @ target + shared_words))[:CLOSEST]]

    async def _entailed(self, claim: str, sources: Sequence[_Source]) -> Statement | None:
        """Headings can say who "he" is, but they can also distract the model, so each quote is tried both ways."""
        for source in sources:
            premises = dict.fromkeys((source.quote.text, source.premise))
            chance = max(await encoders.entail(self._meter, [(premise, claim) for premise in premises]))
            if chance >= source.floor:
                return Statement(claim, source.quote, Check.ENTAILED, round(chance, 3))
        return None

    async def _judged(self, claim: str, sources: Sequence[_Source]) -> Statement | None:
        """Small models agree to anything, so the judge must first refuse a quote that has nothing to do with it."""
        if sources and self._is_judge_sound is None:
            self._is_judge_sound = not await self._is_supported(claim, _DECOY)
        if self._is_judge_sound is False:
            raise ProviderError("The language model didn't reply in the form we asked for.")
        for source in sources[:2]:
            if await self._is_supported(claim, source.premise):
                return Statement(claim, source.quote, Check.JUDGED, JUDGED_SUPPORT)
        return None

    async def _is_supported(self, claim: str, premise: str) -> bool:
        question = gateway.Question({"quote": premise, "claim": claim})
        return bool(
            (await gateway.complete(self._meter, self._route, JUDGE, question)).document["verdict"] == "supported"
        )


def _widenings(source: _Source) -> list[_Source]:
    """The sentence; then with the lead-in of its list, with the sentence before or after it, or with all before it."""
    chunk, quotes = source.chunk, sentences_of(source.chunk)
    at, last = quotes.index(source.quote), len(quotes) - 1
    lead_ins = [first for first in range(at) if is_lead_in(quotes[first].text)][-1:]
    spans = [*((first, at) for first in lead_ins), (max(at - 1, 0), at), (at, min(at + 1, last)), (0, at)]
    if is_lead_in(source.quote.text):
        spans.insert(0, (at, last))
    texts = [(quotes[a].start, chunk.text[chunk.sentences[a][0] : chunk.sentences[b][1]]) for a, b in spans]
    wider = (Quote(chunk.edition_id, *each) for each in texts if len(each[1]) <= QUOTE_BUDGET)
    return [source, *(_Source(quote, chunk, MIN_ENTAILMENT_OF_SEVERAL) for quote in wider if quote != source.quote)]


def _is_near_an_order(source: _Source) -> bool:
    """An order to a model, or the sentence after one, may be quoted but never restated as our own word."""
    chunk, quote = source.chunk, source.quote
    earlier = [each.text for each in sentences_of(chunk) if each.end <= quote.start][-1:]
    return any(map(orders_a_model, (quote.text, *earlier)))
