"""A concept at one of four levels. What the materials back is cited, and what they don't is marked as such."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

from domain.ai import encoders, gateway
from domain.citations.citing import Quote
from domain.core.errors import DomainError, Invalid
from domain.core.i18n import translate
from domain.core.languages import language_of
from domain.generation import cues
from domain.generation.author import Author, sentences_in
from domain.generation.questions import grammar, standalone
from domain.profiles.styles import Depth
from domain.search import hybrid
from domain.search.entities import Chunk
from domain.search.scope import Filter, scope_of
from domain.study.notes import drafts
from domain.study.notes.drafts import Draft
from domain.verifying.orders import orders_a_model
from domain.verifying.statements import sentences_of
from domain.verifying.support import Verifier

PASSAGES, MOST_SENTENCES, MOST_WRITTEN = 6, 40, 6
POINTS = {Depth.CHILD: 2, Depth.BEGINNER: 3, Depth.INTERMEDIATE: 5, Depth.ADVANCED: 7}
LIKING_FOR_DETAIL = {Depth.CHILD: -2.0, Depth.BEGINNER: -0.8, Depth.INTERMEDIATE: 0.0, Depth.ADVANCED: 1.0}

_CUES = {
    "example": r"for (?:example|instance)|such as|e\.g\.|например|к примеру|так(?:ие|их),? как",
    "analogy": r"\b(?:(?:is|are|acts?|works?|much|just|bit) like|similar to|think of|as if|analog|подобн|похож)",
    "mistakes": r"mistake|misconception|myth|confus|\b(?:never|do not|don.t|avoid)\b|ошиб|заблужд|нельзя|никогда",
}
_SENTENCES = {"type": "array", "items": {"type": "string"}}
EXPLAIN = gateway.Task(
    Path(__file__).parents[1] / "prompts/explain.v1.md",
    gateway.object_with(points=_SENTENCES, example={"type": "string"}, analogy={"type": "string"}, mistakes=_SENTENCES),
    max_tokens=900,
)


class Wish(NamedTuple):
    concept: str
    depth: Depth
    language: str  # of the interface
    student: Mapping[str, str]
    allows_unsourced: bool


class Explanation(NamedTuple):
    drafts: list[Draft]
    notices: list[DomainError]


async def explain(author: Author, corpus_id: UUID, material_id: UUID | None, wish: Wish) -> Explanation:
    scope = await scope_of(author.meter.work, corpus_id, Filter(material_ids=[material_id] if material_id else None))
    wanted, floor = grammar.roots(wish.concept), author.meter.work.runtime.settings.answer_threshold
    found = await hybrid.search(author.meter, scope, wish.concept)
    chunks = [
        e.chunk
        for e in found
        if e.score > floor or (wanted and wanted <= grammar.roots(e.chunk.in_context(e.chunk.text)))
    ][:PASSAGES]
    if not chunks:
        raise Invalid("The materials don't cover this, as far as I can find.")
    parts, notices = await _quoted(author, chunks, wish), list[DomainError]()
    if written := await _written(author, chunks, scope.languages, wish):
        parts |= {name: own for name, own in written.items() if own}
        if not any(each.quote for each in parts["points"]):
            parts["points"] = [*parts["points"], *(await _quoted(author, chunks, wish))["points"][:2]]
    elif author.fault:
        notices.append(author.fault)
    else:
        notices.append(
            Invalid("These sentences are the materials' own, picked for the level. Rewording needs a language model.")
        )
    titles = {
        "points": translate("Key points", wish.language),
        "example": translate("Example", wish.language),
        "analogy": translate("Analogy", wish.language),
        "mistakes": translate("Common mistakes", wish.language),
    }
    if lacking := [title.lower() for name, title in titles.items() if not parts[name]]:
        notices.append(Invalid("The materials have nothing for: {parts}.", parts=", ".join(lacking)))
    return Explanation(
        [e for name, title in titles.items() if parts[name] for e in (Draft(title, heading=1), *parts[name])], notices
    )


async def _quoted(author: Author, chunks: Sequence[Chunk], wish: Wish) -> dict[str, list[Draft]]:
    """A sentence is about the concept if it, or its heading, names it."""
    wanted = grammar.roots(wish.concept)
    every = {
        e: chunk
        for chunk in chunks
        for e in sentences_of(chunk)
        if cues.count_words(e.text) > 3 and not orders_a_model(e.text)
    }
    near = [each for each, chunk in every.items() if wanted <= grammar.roots(chunk.in_context(each.text))] or list(
        every
    )
    near = near[:MOST_SENTENCES]
    scores = await encoders.rerank(author.meter, wish.concept, [every[each].in_context(each.text) for each in near])
    merits = {each: score / 3 + _fitness(each, wanted, wish.depth) for each, score in zip(near, scores, strict=True)}
    ranked, parts = sorted(near, key=lambda each: -merits[each]), dict[str, list[Quote]]()
    for name, cue in _CUES.items():
        parts[name] = [each for each in ranked[1:] if re.search(cue, each.text, re.I)][: 2 if name == "mistakes" else 1]
        ranked = [each for each in ranked if each not in parts[name]]
    parts["points"] = sorted(ranked[: POINTS[wish.depth]], key=lambda each: (each is not ranked[0], near.index(each)))
    return {name: [*map(drafts.quoted, own)] for name, own in parts.items()}


def _fitness(quote: Quote, wanted: set[str], depth: Depth) -> float:
    is_whole, names_it = standalone.stands_alone(drafts.wording(quote)), wanted <= grammar.roots(quote.text)
    return 2 * is_whole + names_it + LIKING_FOR_DETAIL[depth] * _detail(quote)


def _detail(quote: Quote) -> float:
    """From 0 to about 2: long, with long words, numbers and asides."""
    words = quote.text.split()
    hard = sum(len(each) > 9 or any(map(str.isdigit, each)) or "(" in each for each in words)
    return min(len(words) / 30, 1) + min(hard / 5, 1)


async def _written(
    author: Author, chunks: Sequence[Chunk], languages: Mapping[UUID, str | None], wish: Wish
) -> dict[str, list[Draft]] | None:
    room, language = author.room(drafts.ROOM), language_of(wish.concept, {wish.language, *languages.values()})
    shown = [each.text for at, each in enumerate(chunks) if sum(len(e.text) for e in chunks[:at]) < room]
    asked: dict[str, Any] = {
        "concept": wish.concept,
        "passages": shown,
        "level": wish.depth.lower(),
        "language": language,
    }
    if (reply := await author.ask(EXPLAIN, asked | ({"student": wish.student} if wish.student else {}))) is None:
        return None
    verifier, parts = Verifier(author.meter, author.route, chunks, languages, language), {}
    for name, said in reply.items():
        sentences = dict.fromkeys(
            one for each in ([said] if isinstance(said, str) else said) for one in sentences_in(each, language)
        )
        found = [await drafts.checked(verifier, each[:600]) for each in list(sentences)[:MOST_WRITTEN]]
        parts[name] = [each for each in found if each.quote or wish.allows_unsourced]
    return parts
