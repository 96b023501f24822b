"""A note's lines before their quotes have become citations, and the choosing of sentences for them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from domain.ai import gateway
from domain.citations import succession
from domain.citations.citing import Quote
from domain.core.work import UnitOfWork
from domain.generation import cues
from domain.generation.author import Author, sentences_in
from domain.generation.questions import grammar, standalone
from domain.search.entities import Chunk
from domain.study.entities import Backing, Line
from domain.verifying.orders import orders_a_model
from domain.verifying.statements import Check
from domain.verifying.support import Verifier

ROOM = 6000  # characters shown to a model at once
SAID_ALREADY = 0.6  # of a sentence's words

SUM_UP = gateway.Task(
    Path(__file__).parents[1] / "prompts/summary.v1.md",
    gateway.object_with(sentences={"type": "array", "items": {"type": "string"}}),
    max_tokens=500,
)


class Draft(NamedTuple):
    text: str
    backing: Backing | None = None
    quote: Quote | None = None
    heading: int = 0


def wording(quote: Quote) -> str:
    """Without the number of its clause, such as "4.2(a)"."""
    return re.sub(r"^[\d.]*(?:\(\w{1,4}\))+ (?=[A-ZА-ЯЁ])", "", standalone.tidied(quote.text))


def quoted(quote: Quote) -> Draft:
    return Draft(wording(quote), Backing.QUOTED, quote)


async def as_lines(work: UnitOfWork, drafts: Sequence[Draft]) -> list[Line]:
    cited = await succession.cite_for_keeps(work, (each.quote for each in drafts if each.quote))
    return [
        Line(text=e.text, heading=e.heading, backing=e.backing, citation_id=str(cited[e.quote].id) if e.quote else None)
        for e in drafts
    ]


def key_sentences(sentences: Sequence[Quote], title: str, count: int) -> list[Quote]:
    """In the text's order: those that stand alone and have the words that it keeps coming back to."""
    usable = [each for each in sentences if cues.count_words(each.text) >= 4 and not orders_a_model(each.text)]
    roots = {each: grammar.roots(each.text) for each in usable}
    counts, named = Counter(root for own in roots.values() for root in own), grammar.roots(title)

    def merit(quote: Quote) -> float:
        text, own = wording(quote), roots[quote]
        central = sum(math.log(counts[each]) for each in own) / math.sqrt(len(own) + 4)
        form = (
            2 * standalone.stands_alone(text)
            + standalone.is_plain(text)
            - 2 * text.endswith((":", "?"))
            - text[:1].islower()
        )
        return form - (len(own) < 4) + min(central, 2) + 0.5 * bool(own & named) + 0.7 * (quote is usable[0])

    chosen: list[Quote] = []
    for each in sorted(usable, key=merit, reverse=True):
        if len(chosen) < count and all(
            len(roots[each] & roots[old]) <= SAID_ALREADY * len(roots[each]) for old in chosen
        ):
            chosen.append(each)
    return sorted(chosen, key=lambda each: each.start)


async def checked(verifier: Verifier, sentence: str) -> Draft:
    statement = (await verifier.check(sentence)).statement
    if statement is None:
        return Draft(sentence, Backing.UNSOURCED)
    return Draft(
        statement.text, Backing.QUOTED if statement.check is Check.QUOTED else Backing.CHECKED, statement.quote
    )


async def summed_up(
    author: Author, title: str, sentences: Sequence[Quote], language: str | None, count: int
) -> list[Draft]:
    """In a model's words, as far as they check out. Failing that, in the text's own."""
    if author.can_write and len(sentences) > count:
        shown, room = list[Quote](), author.room(ROOM)
        for each in key_sentences(sentences, title, len(sentences)):
            shown += [each] if (room := room - len(each.text)) >= 0 else []
        reply = shown and await author.ask(
            SUM_UP, {"title": title, "text": " ".join(e.text for e in shown), "count": count}
        )
        if reply:
            chunks: Sequence[Chunk] = await author.chunks_between(shown[0].edition_id, shown[0].start, shown[-1].end)
            verifier = Verifier(author.meter, author.route, chunks, {shown[0].edition_id: language}, language or "en")
            written = dict.fromkeys(one for each in reply["sentences"] for one in sentences_in(each, language))
            found = [await checked(verifier, each) for each in list(written)[: count + 2]]
            if backed := [each for each in found if each.quote][:count]:
                return backed
    return [*map(quoted, key_sentences(sentences, title, count))]
