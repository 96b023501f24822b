from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from domain.materials import excerpts
from domain.materials.entities import BlockKind, ContentBlock, Edition
from domain.search.entities import Chunk
from domain.search.keywords import dictionary_for
from domain.search.sentences import fit, is_lead_in, split_sentences

TARGET_TOKENS = 110  # with its context line, about the default embedding model's window of 128
MAX_CONTEXT = 120
_UNSPLIT = (BlockKind.HEADING, BlockKind.TABLE_ROW, BlockKind.CODE)


@dataclass(frozen=True)
class _Sentence:
    block: ContentBlock
    start: int
    end: int
    tokens: float
    leads_in: bool


def make_chunks(edition: Edition, blocks: Sequence[ContentBlock]) -> list[Chunk]:
    """`blocks` are all of the edition's, in order. No chunk crosses a heading or splits a sentence."""
    chunks = []
    for _, grouped in groupby(blocks, key=lambda block: block.heading_path):
        section = list(grouped)
        # A heading is its section's context. Only one with nothing under it needs a chunk of its own.
        body = section[1:] if section[0].kind is BlockKind.HEADING and len(section) > 1 else section
        following = blocks[section[-1].position + 1 : section[-1].position + 2]
        if body[-1].kind is BlockKind.HEADING and following and _is_inside(following[0], body[-1]):
            continue
        sentences = [sentence for block in body for sentence in _sentences(block, edition.language)]
        chunks += [_chunk(edition, blocks, group) for group in _pack(sentences)]
    return chunks


def _is_inside(block: ContentBlock, heading: ContentBlock) -> bool:
    return block.heading_path[:-1] == heading.heading_path


def _sentences(block: ContentBlock, language: str | None) -> Iterator[_Sentence]:
    text = block.text
    for start, end in fit(text, 0, len(text)) if block.kind in _UNSPLIT else split_sentences(text, language):
        tokens = sum(0.7 if character >= "\u2e80" else 0.25 for character in text[start:end])
        yield _Sentence(
            block, block.start_offset + start, block.start_offset + end, tokens, is_lead_in(text[start:end])
        )


def _pack(sentences: Sequence[_Sentence]) -> Iterator[list[_Sentence]]:
    group: list[_Sentence] = []
    for sentence in sentences:
        tokens = sum(each.tokens for each in group)
        starts_block = sentence.start == sentence.block.start_offset
        starts_topic = starts_block and (sentence.block.kind is BlockKind.PARAGRAPH or sentence.leads_in)
        if tokens + sentence.tokens > TARGET_TOKENS or (starts_topic and tokens > TARGET_TOKENS / 3):
            kept = group[-1:] if group and group[-1].leads_in else []  # it stays with what it introduces
            if finished := group[: len(group) - len(kept)]:
                yield finished
            group = kept
        group.append(sentence)
    if group:
        yield group


def _chunk(edition: Edition, blocks: Sequence[ContentBlock], group: Sequence[_Sentence]) -> Chunk:
    first, last = group[0], group[-1]
    excerpt = excerpts.cut(blocks[first.block.position : last.block.position + 1], first.start, last.end)
    headings = excerpt.heading_path[:-1] if first.block.kind is BlockKind.HEADING else excerpt.heading_path
    context = ". ".join(headings[-2:])
    return Chunk(
        organization_id=edition.organization_id,
        edition_id=edition.id,
        start_offset=first.start,
        text=excerpt.text,
        context=context if len(context) <= MAX_CONTEXT else headings[-1][:MAX_CONTEXT],
        sentences=[(sentence.start - first.start, sentence.end - first.start) for sentence in group],
        page=excerpt.page,
        dictionary=dictionary_for(edition.language),
    )
