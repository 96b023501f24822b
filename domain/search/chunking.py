"""Child chunks: a few whole sentences of one section, which fit the encoder's window together with their context."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from domain.ai.encoders import Ruler
from domain.materials import excerpts
from domain.materials.entities import ContentBlock, Edition
from domain.materials.kinds import BlockKind, Format
from domain.search.entities import Chunk
from domain.search.keywords import dictionary_for
from domain.search.parents import Outline
from domain.search.sentences import fit, is_lead_in, split_sentences

TARGET_TOKENS = 128  # a wider window is no reason for vaguer chunks
CONTEXT_TOKENS = 24  # or an eighth of a wide window
_SLACK = 2  # texts counted apart can come to a token more when joined
_UNSPLIT = (BlockKind.HEADING, BlockKind.TABLE_ROW, BlockKind.CODE)
_VOICES = (BlockKind.SPEAKER_NOTE, BlockKind.SPEECH, BlockKind.SCREEN_TEXT, BlockKind.PICTURE)


@dataclass(frozen=True)
class _Sentence:
    block: ContentBlock
    start: int  # in the block
    end: int
    tokens: int = 0

    @property
    def text(self) -> str:
        return self.block.text[self.start : self.end]


class Chunker:
    """`reserve` is the room to leave for a context line that is yet to be written."""

    def __init__(self, edition: Edition, title: str, ruler: Ruler, reserve: int = 0) -> None:
        self._edition, self._title, self._ruler, self._reserve = edition, title, ruler, reserve
        self.outlines: list[Outline] = []

    async def cut(self, blocks: Sequence[ContentBlock]) -> list[Chunk]:
        """`blocks` carry on from the last call's."""
        sections = list(self._sections(blocks))
        paths = [body[0].heading_path[: -1 if body[0].kind is BlockKind.HEADING else None] for _, body in sections]
        contexts = await self._contexts(paths)
        sentences = await self._measured([each for _, body in sections for each in self._sentences(body)])
        by_block = {position: list(own) for position, own in groupby(sentences, lambda each: each.block.position)}
        chunks = []
        for (opener, body), (context, size) in zip(sections, contexts, strict=True):
            room = self._ruler.window - max(size, self._reserve) - _SLACK
            fitting = await self._within([each for block in body for each in by_block.get(block.position, [])], room)
            for number, group in enumerate(_pack(fitting, min(room, TARGET_TOKENS))):
                chunks.append(self._chunk(blocks, group, context))
                self._note(chunks[-1], group[0], opener if number == 0 else None)
        return chunks

    def _sections(self, blocks: Sequence[ContentBlock]) -> Iterator[tuple[ContentBlock, list[ContentBlock]]]:
        """Each one's first block, headings included, and the blocks to make chunks of."""
        is_deck = self._edition.format is Format.PPTX
        opener = None
        for _, grouped in groupby(
            blocks,
            lambda b: (b.heading_path, b.page if is_deck else b.picture, b.kind if b.kind in _VOICES else None),
        ):
            section = list(grouped)
            opener = opener or section[0]
            # A heading is its section's context. Only one with nothing under it needs a chunk of its own.
            body = section[1:] if section[0].kind is BlockKind.HEADING and len(section) > 1 else section
            following = blocks[section[-1].position - blocks[0].position + 1 :][:1]
            if body[-1].kind is BlockKind.HEADING and following and _is_inside(following[0], body[-1]):
                continue
            yield opener, body
            opener = None

    def _sentences(self, body: Sequence[ContentBlock]) -> Iterator[_Sentence]:
        for block in body:
            text = block.text
            spans = fit(text, 0, len(text)) if block.kind in _UNSPLIT else split_sentences(text, self._edition.language)
            yield from (_Sentence(block, start, end) for start, end in spans)

    async def _contexts(self, paths: Sequence[list[str]]) -> list[tuple[str, int]]:
        """For each path of headings, the fullest line that is short enough, and its size."""
        choices = [_context_choices(self._title, path) for path in paths]
        lines = list({line for each in choices for line in each})
        sizes = dict(zip(lines, await self._ruler.count([f"{line}." for line in lines]), strict=True))
        limit = min(max(CONTEXT_TOKENS, self._ruler.window // 8), self._ruler.window // 4)
        return [next(((line, sizes[line]) for line in each if sizes[line] <= limit), ("", 0)) for each in choices]

    async def _measured(self, sentences: Sequence[_Sentence]) -> list[_Sentence]:
        sizes = await self._ruler.count([sentence.text for sentence in sentences])
        return [replace(sentence, tokens=size) for sentence, size in zip(sentences, sizes, strict=True)]

    async def _within(self, sentences: Sequence[_Sentence], room: int) -> list[_Sentence]:
        """A sentence that is too long by itself is broken at its pauses."""
        fitting = []
        for each in sentences:
            if each.tokens <= room or len(each.text) < 4:
                fitting.append(each)
                continue
            spans = fit(each.block.text, each.start, each.end, limit=len(each.text) * 2 // 3)
            fitting += await self._within(await self._measured([_Sentence(each.block, *span) for span in spans]), room)
        return fitting

    def _chunk(self, blocks: Sequence[ContentBlock], group: Sequence[_Sentence], context: str) -> Chunk:
        spans = [(each.block.start_offset + each.start, each.block.start_offset + each.end) for each in group]
        first, last = (each.block.position - blocks[0].position for each in (group[0], group[-1]))
        origin = spans[0][0]
        excerpt = excerpts.cut(blocks[first : last + 1], origin, spans[-1][1])
        return Chunk(
            organization_id=self._edition.organization_id,
            edition_id=self._edition.id,
            start_offset=origin,
            text=excerpt.text,
            context=context,
            sentences=[(start - origin, end - origin) for start, end in spans],
            token_count=sum(each.tokens for each in group),
            page=excerpt.page,
            start_seconds=excerpt.start_seconds,
            dictionary=dictionary_for(self._edition.language),
        )

    def _note(self, chunk: Chunk, first: _Sentence, opener: ContentBlock | None) -> None:
        self.outlines.append(
            Outline(
                start=opener.start_offset if opener else chunk.start_offset,
                end=chunk.start_offset + len(chunk.text),
                tokens=chunk.token_count,
                heading_depth=len(opener.heading_path) if opener and opener.kind is BlockKind.HEADING else None,
                starts_block=first.start == 0,
            )
        )


def _is_inside(block: ContentBlock, heading: ContentBlock) -> bool:
    return block.heading_path[:-1] == heading.heading_path and block.kind is BlockKind.HEADING


def _context_choices(title: str, path: list[str]) -> list[str]:
    """Fullest first. The nearest headings say most about a passage, so they are the last to go."""
    headings = [heading for heading in path if heading != title]
    whole = [title, *headings] if title else headings
    shorter = [
        whole[:1] + whole[1:][-2:],
        whole[:1] + whole[1:][-1:],
        whole[-2:],
        whole[-1:],
        [name[:60] for name in whole[-1:]],
    ]
    return [". ".join(part.rstrip(".") for part in parts) for parts in (whole, *shorter) if parts]


def _pack(sentences: Sequence[_Sentence], room: int) -> Iterator[list[_Sentence]]:
    group: list[_Sentence] = []
    for sentence in sentences:
        tokens = sum(each.tokens for each in group)
        starts_topic = sentence.start == 0 and (sentence.block.kind is BlockKind.PARAGRAPH or is_lead_in(sentence.text))
        if tokens + sentence.tokens > room or (starts_topic and tokens > room / 2):
            # A lead-in stays with what it introduces.
            stays = group and is_lead_in(group[-1].text) and group[-1].tokens + sentence.tokens <= room
            kept = group[-1:] if stays else []
            if finished := group[: len(group) - len(kept)]:
                yield finished
            group = kept
        group.append(sentence)
    if group:
        yield group
