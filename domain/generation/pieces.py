"""An edition's blocks as the pieces of a lesson: mended, nested, and without what is only there for the page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from domain.generation import cues
from domain.generation.numbering import BULLET, Mark, Numbering
from domain.materials.excerpts import MAX_EXCERPT
from domain.materials.kinds import BLOCK_SEPARATOR, BlockKind
from domain.search.sentences import fit, split_sentences
from domain.verifying.details import stems

PARAGRAPH_CHARACTERS = 650
MAX_RUN_IN_WORDS = 14
INDENT_STEP = 0.012  # of a page's width

_ENDS = re.compile(r"[.!?:;。！？…][\"'”’»)\]]*$")


class Row(NamedTuple):
    """What is needed of a ContentBlock."""

    kind: BlockKind
    text: str
    start: int
    level: int
    page: int | None = None
    left: float | None = None
    start_seconds: float | None = None
    end_seconds: float | None = None
    picture: int | None = None


class Role(StrEnum):
    HEADING = "HEADING"
    PROSE = "PROSE"
    ITEM = "ITEM"
    ROW = "ROW"
    CODE = "CODE"
    ASIDE = "ASIDE"


@dataclass(frozen=True)
class Piece:
    role: Role
    start: int
    text: str  # the edition's very words
    row: Row
    level: int = 0  # of a heading
    mark: Mark | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def words(self) -> int:
        return cues.count_words(self.text)

    def part(self, start: int, end: int | None = None) -> "Piece":
        return replace(self, start=self.start + start, text=self.text[start:end])


_ROLES = {
    BlockKind.HEADING: Role.HEADING,
    BlockKind.TABLE_ROW: Role.ROW,
    BlockKind.CODE: Role.CODE,
    BlockKind.NOTE: Role.ASIDE,
    BlockKind.PICTURE: Role.ASIDE,
}


def pieces_of(rows: Sequence[Row], language: str | None) -> list[Piece]:
    if any(row.kind is BlockKind.SPEECH for row in rows):
        rows = [row for row in rows if row.kind is BlockKind.SPEECH]  # the clip shows what was on screen
    rows = [row._replace(kind=BlockKind.PARAGRAPH) if _is_false_heading(row) else row for row in rows]
    kept = [row for row in _without_presenters_notes(_mended(rows)) if not cues.is_furniture(row.text)]
    pieces: list[Piece] = []
    level = 0
    for is_heading, run in groupby(kept, lambda row: row.kind is BlockKind.HEADING):
        if is_heading:
            pieces += [Piece(Role.HEADING, row.start, row.text[:MAX_EXCERPT], row, row.level) for row in run]
            level = pieces[-1].level
        else:
            pieces += _with_run_in_headings(_indented(list(_marked(list(run)))), level + 1, language)
    return [part for piece in pieces for part in _in_readable_lengths(piece, language)]


def _is_false_heading(row: Row) -> bool:
    """A short subclause or a line of authors' names, which a reader took for a heading."""
    if row.kind is not BlockKind.HEADING:
        return False
    mark = Numbering().read(row.text)
    return bool((mark and mark.depth and ")" in row.text[: mark.length]) or re.search(r"; \w{1,4}$|[†‡]", row.text))


def _mended(rows: Sequence[Row]) -> Iterator[Row]:
    """Joins lines that were broken by hand, and speech into paragraphs."""
    held: Row | None = None
    for row in rows:
        if held and _runs_on(held, row):
            held = held._replace(text=held.text + BLOCK_SEPARATOR + row.text, end_seconds=row.end_seconds)
        else:
            if held:
                yield held
            held = row
    if held:
        yield held


def _runs_on(held: Row, row: Row) -> bool:
    if held.start + len(held.text) + len(BLOCK_SEPARATOR) != row.start or len(held.text) > PARAGRAPH_CHARACTERS:
        return False
    if held.kind is row.kind is BlockKind.SPEECH:
        return len(held.text) < PARAGRAPH_CHARACTERS / 2 or not _ENDS.search(held.text[-6:])
    is_prose = held.kind in (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM) and row.kind is BlockKind.PARAGRAPH
    is_unfinished = not _ENDS.search(held.text[-6:]) and row.text[0].islower() and not Numbering().read(row.text)
    return is_prose and is_unfinished and held.page == row.page


def _without_presenters_notes(rows: Iterator[Row]) -> Iterator[Row]:
    """Speaker notes explain a slide. Left out are those that repeat it, cue the speaker, or answer a quiz."""
    for _, own in groupby(rows, lambda row: row.page):
        shown: set[str] = set()
        is_quiz = False
        for row in own:
            if row.kind is not BlockKind.SPEAKER_NOTE:
                shown |= stems(row.text)
                yield row
            elif not (is_quiz := is_quiz or cues.opens_a_quiz(row.text)) and not cues.is_stage_talk(row.text):
                said = stems(row.text)
                if len(said - shown) > len(said) / 4 or row.text.endswith(":"):
                    yield row


def _marked(rows: Sequence[Row]) -> Iterator[Piece]:
    numbering, was_note = Numbering(), False
    for row in rows:
        piece = Piece(_ROLES.get(row.kind, Role.PROSE), row.start, row.text, row)
        if was_note != (was_note := row.kind is BlockKind.SPEAKER_NOTE):
            numbering = Numbering()
        mark = numbering.read(row.text) if piece.role is Role.PROSE and row.kind is not BlockKind.SPEECH else None
        if mark is None:
            numbering.end_lists()
            yield piece
            continue
        piece = replace(piece.part(mark.length), role=Role.ITEM, mark=mark)
        # As in "(b) Exemptions. (1) Where ...", in which the first subclause shares its clause's line.
        inner = re.match(r".{3,120}?[.:] (?=\((?:1|a|i|A)\) )", piece.text) if mark.is_clause else None
        if inner and (first := numbering.read(piece.text[inner.end() :])):
            yield piece.part(0, inner.end() - 1)
            piece = replace(piece.part(inner.end() + first.length), mark=first)
        yield piece


def _indented(pieces: list[Piece]) -> list[Piece]:
    """How far a bullet is set in tells how deep it stands."""
    edges: list[float] = []
    base = 0
    for at, piece in enumerate(pieces):
        mark, left = piece.mark, piece.row.left
        if mark is None or mark.style != BULLET or left is None:
            edges = []
            continue
        if not edges or piece.row.page != pieces[at - 1].row.page or left > edges[-1] + 12 * INDENT_STEP:
            edges, base = [left], mark.depth
        edges = [edge for edge in edges if edge < left - INDENT_STEP] + [left]
        pieces[at] = replace(piece, mark=mark._replace(depth=base + len(edges) - 1))
    return pieces


def _with_run_in_headings(pieces: list[Piece], level: int, language: str | None) -> Iterator[Piece]:
    """Laws and standards have no headings, but open each top clause with a few words that name it."""
    tops = [at for at, piece in enumerate(pieces) if piece.mark and piece.mark.depth == 0]
    has_subclauses = any(piece.mark and piece.mark.is_clause and piece.mark.depth for piece in pieces)
    openings = {at: _opening(pieces, at, language) for at in tops} if has_subclauses else {}
    if len(tops) < 2 or sum(map(bool, openings.values())) < 0.6 * len(tops):
        yield from pieces
        return
    for at, piece in enumerate(pieces):
        if (mark := piece.mark) is None or (mark.depth == 0 and not openings[at]):
            yield replace(piece, role=Role.PROSE, mark=None) if mark else piece
        elif mark.depth:
            yield replace(piece, mark=mark._replace(depth=mark.depth - 1))
        else:
            yield replace(piece.part(0, openings[at]), role=Role.HEADING, level=level, mark=None)
            if rest := piece.text[openings[at] :].lstrip():
                yield replace(piece.part(len(piece.text) - len(rest)), role=Role.PROSE, mark=None)


def _opening(pieces: Sequence[Piece], at: int, language: str | None) -> int:
    """The length of a clause's first sentence, if that is short and more follows it."""
    text = pieces[at].text
    end = split_sentences(text, language)[0][1]
    has_children = any(each.mark and each.mark.depth for each in pieces[at + 1 : at + 2])
    is_name = cues.count_words(text[:end]) <= MAX_RUN_IN_WORDS and not text[:end].endswith((":", ";", ","))
    return end if is_name and (end < len(text) or has_children) else 0


def _in_readable_lengths(piece: Piece, language: str | None) -> Iterator[Piece]:
    if piece.role is not Role.PROSE or len(piece.text) <= 1.3 * PARAGRAPH_CHARACTERS:
        spans = [(0, len(piece.text))] if len(piece.text) <= MAX_EXCERPT else fit(piece.text, 0, len(piece.text), 4000)
        yield from (piece.part(*span) for span in spans)
        return
    sentences = split_sentences(piece.text.replace("\n", " "), language)
    length = len(piece.text) / round(len(piece.text) / PARAGRAPH_CHARACTERS + 0.3)
    for _, own in groupby(sentences, lambda span: (span[0] + span[1]) / 2 // length):
        spans = list(own)
        yield piece.part(spans[0][0], spans[-1][1])
