"""A quoted list is followed past the end of its chunk, since half a list reads as if it were the whole."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.work import UnitOfWork
from domain.materials import excerpts
from domain.materials.kinds import BLOCK_SEPARATOR, BlockKind
from domain.tutor.evidence import Sentence, repeats
from domain.verifying.statements import QUOTE_BUDGET


async def with_whole_list(work: UnitOfWork, quoted: Sequence[Sentence]) -> list[Sentence]:
    """If the best quote introduces a list, its items take the room of the lesser quotes."""
    best = max(quoted, key=lambda each: each.score)
    quote, chunk = best.quote, best.chunk
    lead_in, _, items = quote.text.partition(BLOCK_SEPARATOR)
    if not (lead_in.endswith((":", "：")) and items and quote.end == chunk.start_offset + len(chunk.text)):
        return list(quoted)
    for block in await excerpts.blocks_between(work, quote.edition_id, quote.end, quote.start + QUOTE_BUDGET):
        runs_on = block.kind is BlockKind.LIST_ITEM or quote.text.endswith((";", ",", " and", " or", " и", " или"))
        is_next = block.start_offset == quote.end + len(BLOCK_SEPARATOR)
        if not (runs_on and is_next) or block.end_offset - quote.start > QUOTE_BUDGET:
            break
        quote = replace(quote, text=quote.text + BLOCK_SEPARATOR + block.text)
    kept, room = [replace(best, quote=quote)], QUOTE_BUDGET - len(quote.text)
    for each in quoted:
        if not repeats(each.quote, quote) and len(each.quote.text) <= room:
            kept.append(each)
            room -= len(each.quote.text)
    return kept
