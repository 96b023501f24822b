"""The lists, procedures and tables of a section."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from domain.citations.citing import Quote
from domain.generation.numbering import BULLET
from domain.generation.pieces import Piece, Role
from domain.generation.questions import grammar, standalone
from domain.generation.questions.facts import Fact, sentences_of

MAX_LABEL_WORDS = 5
MAX_COLUMN_NAME = 60

_SEQUENCE = re.compile(
    r"\b(?:(?:this|following|that|in) order(?! to)|steps|stages|phases|sequence|procedure|how to"
    r"|instructions|as follows"
    r"|method|algorithm|cycle|порядк?\w+|шаг\w*|этап\w*|стади\w+|фаз\w*|последовательн\w+|алгоритм\w*)\b",
    re.IGNORECASE,
)
_TASK = re.compile(r"(?:\w{3,}ing|To|If|When|Чтобы|Как|Если|При|Действия)\b")
_NO_SEQUENCE = re.compile(
    r"\b(?:any order|tips|rules|practices|ways|reasons|one of|any of|любом|советы|правила|способ\w+|одн\w+ из)\b", re.I
)
_ORDINAL = re.compile(
    r"(?:(?:first|second|third|fourth|last)(?:ly)?,|first|then|next|finally|after that|afterwards|step \d+[.:]"
    r"|сначала|затем|потом|далее|после этого|наконец|в конце|шаг \d+[.:]),? ",
    re.IGNORECASE,
)
_COMPLETED = re.compile(
    r"^(?!.*\b(?:if|when|unless|except|either|one of|если|кроме)\b).*\b(?:must|shall|includes?"
    r"|обязан\w*|долж\w+|запрещ\w+|включа\w+)\b",
    re.IGNORECASE,
)
_OPENS = re.compile(r"first|step 1\b|сначала|шаг 1\b", re.IGNORECASE)


class Entry(NamedTuple):
    text: str
    quote: Quote


@dataclass(frozen=True)
class Listing:
    lead_in: Entry | None  # the sentence or the bullet that it hangs from
    entries: Sequence[Entry]
    is_sequence: bool = False
    is_whole_section: bool = False  # so that the heading says what it is a list of

    @property
    def label(self) -> str:
        """Its lead-in, if that is only a name."""
        text = self.lead_in.text if self.lead_in else ""
        return text if len(text.split()) <= MAX_LABEL_WORDS else ""

    @property
    def is_announced(self) -> bool:
        return bool(self.lead_in and self.lead_in.quote.text.endswith(":"))

    def as_facts(self) -> Iterator[Fact]:
        """Where each item completes the lead-in by itself, as after "A plan must include:"."""
        is_choice = any(re.search(r"\b(?:or|или)$", each.quote.text) for each in self.entries)
        if not self.lead_in or not self.is_announced or is_choice or not _COMPLETED.search(self.lead_in.text):
            return
        for entry in self.entries:
            text = f"{self.lead_in.text}: {entry.quote.text[0]}{entry.text[1:]}."
            if standalone.stands_alone(text) and not entry.quote.text.endswith(":"):
                yield Fact(text, entry.quote, True, self.lead_in.quote)


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]  # the first names what each row is about, and may be empty
    rows: Sequence[tuple[dict[str, str], Quote]]

    def pairs(self, column: str) -> list[tuple[str, Entry]]:
        """Each row's name, with its cell in that column."""
        first = self.columns[0]
        return [(row[first], Entry(row[column], quote)) for row, quote in self.rows if {first, column} <= row.keys()]


def listings_in(edition_id: UUID, title: str, pieces: Sequence[Piece], language: str | None) -> Iterator[Listing]:
    for at, piece in enumerate(pieces):
        before = pieces[at - 1] if at else None
        if piece.role is Role.PROSE and (steps := _told_in_order(sentences_of(edition_id, piece, language))):
            yield Listing(None, steps, is_sequence=True)
        if not piece.mark or (before and before.mark and before.mark.depth >= piece.mark.depth):
            continue
        items = list(_siblings(pieces[at:]))
        entries = [_entry(sentences_of(edition_id, each, language)[0]) for each in items]
        lead_in = None
        if before and (before.mark or before.text.endswith(":")):
            lead_in = _entry(sentences_of(edition_id, before, language)[-1])
        if len(entries) > 1 and all(each.text for each in entries):
            is_numbered = piece.mark.style != BULLET and not (piece.mark.is_clause and not lead_in)
            is_sequence = is_numbered and _is_sequence(title, lead_in.text if lead_in else "", entries)
            yield Listing(lead_in, [_unordered(e) for e in entries] if is_sequence else entries, is_sequence, at == 0)


def tables_in(edition_id: UUID, pieces: Sequence[Piece]) -> Iterator[Table]:
    """Only those with a header, since without one nothing says how the cells of a row are related."""
    for role, run in groupby(pieces, lambda piece: piece.role):
        rows = [(p.text.split(" | "), Quote(edition_id, p.start, p.text)) for p in run if role is Role.ROW]
        named = Counter(cell.partition(": ")[0] for cells, _ in rows for cell in cells if ": " in cell)
        names = [name for name, count in named.items() if count > 1 and len(name) <= MAX_COLUMN_NAME]
        keyed = [(dict(_cells(cells, names)), quote) for cells, quote in rows]
        columns = list(dict.fromkeys(name for row, _ in sorted(keyed, key=lambda r: -len(r[0])) for name in row))
        if len(columns) > 1:
            yield Table(columns, keyed)


def _cells(cells: Sequence[str], names: Sequence[str]) -> Iterator[tuple[str, str]]:
    for at, cell in enumerate(cells):
        name, _, value = cell.partition(": ")
        if name in names and standalone.tidied(value):
            yield name, standalone.tidied(value)
        elif at == 0 and standalone.tidied(cell):
            yield "", standalone.tidied(cell)


def _siblings(pieces: Sequence[Piece]) -> Iterator[Piece]:
    first = pieces[0].mark
    for piece in pieces:
        if not first or not piece.mark or piece.mark.depth < first.depth or piece.row.kind != pieces[0].row.kind:
            return
        if piece.mark.depth == first.depth:
            if piece is not pieces[0] and (piece.mark.style != first.style or piece.mark.number == 1):
                return
            yield piece


def _entry(quote: Quote) -> Entry:
    text = re.sub(r"(?:[;,] (?:and|or|и|или)|[.;,:])$", "", standalone.tidied(quote.text))
    return Entry(grammar.capitalised(text), quote)


def _unordered(entry: Entry) -> Entry:
    found = _ORDINAL.match(entry.text)
    return entry._replace(text=grammar.capitalised(entry.text[found.end() :])) if found else entry


def _is_sequence(title: str, lead_in: str, entries: Sequence[Entry]) -> bool:
    """Numbers alone don't make one: rules and reasons are numbered too."""
    if _NO_SEQUENCE.search(lead_in or title):
        return False
    if _SEQUENCE.search(lead_in or title) or any(_ORDINAL.match(each.text) for each in entries[1:]):
        return True
    is_done = sum(grammar.is_command(each.text) for each in entries) >= 0.7 * len(entries)
    forbids = any(re.match(r"(?:Do not|Don.t|Never|Always|Avoid|Не)\b", each.text) for each in entries)
    return is_done and not forbids and bool(_TASK.match(lead_in) or _TASK.match(title) or _SEQUENCE.search(title))


def _told_in_order(sentences: Sequence[Quote]) -> list[Entry]:
    """As in "First ... Then ... Finally ...". "First ... Second ..." may only be counting reasons."""
    marked = [_entry(each) for each in sentences if _ORDINAL.match(each.text)]
    is_counting = any(each.text.startswith("Second") for each in marked)
    return (
        [_unordered(e) for e in marked] if len(marked) > 2 and _OPENS.match(marked[0].text) and not is_counting else []
    )
