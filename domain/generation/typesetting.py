"""A section as rich text, in the source's own words unless checked sentences are given for a paragraph."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from uuid import UUID, uuid4

from domain.blocks import references, rich_text
from domain.blocks.rich_text import Node, node
from domain.citations.citing import Quote
from domain.citations.entities import Citation
from domain.generation import cues
from domain.generation.numbering import BULLET
from domain.generation.pieces import Piece, Role
from domain.materials.kinds import BlockKind
from domain.verifying.statements import Statement

MAX_NESTING = 5

_TERM = re.compile(r"[^\W\d_][\w ’'-]{1,40}:(?= \w)")
_MEASURE = re.compile(
    r"(?<![\w.,(])\d+(?:[.,]\d+)? ?(?:%|°[CF]|(?:feet|inches|[ck]?m|mm|kg|met(?:re|er)s|seconds|minutes|hours|days"
    r"|weeks|months|years|метр\w*|минут\w*|час\w*|дней|месяц\w*|лет)\b)"
)
_LINK = re.compile(r"https?://[^\s<>]{3,1500}[^\s<>.,;:)\]]")


class Typesetter:
    """Its citations have stand-in ids until `cited` puts in the real ones."""

    def __init__(self) -> None:
        self.quotes: dict[str, Quote] = {}

    def cite(self, quote: Quote) -> Node:
        self.quotes[stand_in := str(uuid4())] = quote
        return rich_text.citation(stand_in)

    def cited(self, document: Node, citations: Mapping[Quote, Citation]) -> Node:
        return dict(references.repointed(document, {key: str(citations[q].id) for key, q in self.quotes.items()}))

    def statements(self, said: Sequence[Statement]) -> Node:
        line = []
        for at, (quote, own) in enumerate(groupby(said, lambda each: each.quote)):
            line += [rich_text.text(" " * bool(at) + " ".join(each.text for each in own)), self.cite(quote)]
        return node("paragraph", *line)

    def heading(self, edition_id: UUID, piece: Piece) -> Node:
        return node("heading", rich_text.text(cues.as_title(piece.text)), self.mark(edition_id, piece), level=2)

    def mark(self, edition_id: UUID, piece: Piece) -> Node:
        return self.cite(Quote(edition_id, piece.start, piece.text))

    def body(self, edition_id: UUID, pieces: Sequence[Piece], written: Mapping[int, Sequence[Statement]]) -> list[Node]:
        """`written` is by the start of the piece that it replaces."""
        nodes: list[Node] = []
        for (role, _), group in groupby(pieces, lambda piece: (piece.role, piece.row.kind is BlockKind.SPEAKER_NOTE)):
            run = list(group)
            if role is Role.ITEM:
                nodes += self._lists(edition_id, run, 0)
            elif role is Role.ROW:
                nodes.append(self._table(edition_id, run))
            elif role is Role.CODE:
                for piece in run:
                    nodes += [
                        node("codeBlock", rich_text.text(piece.text)),
                        node("paragraph", self.mark(edition_id, piece)),
                    ]
            elif role is Role.ASIDE:
                nodes.append(node("blockquote", *(self._paragraph(edition_id, piece) for piece in run)))
            else:
                nodes += [
                    self.statements(written[p.start]) if p.start in written else self._paragraph(edition_id, p)
                    for p in run
                ]
        return nodes

    def _paragraph(self, edition_id: UUID, piece: Piece) -> Node:
        return node("paragraph", *_styled(" ".join(piece.text.split()), piece.role), self.mark(edition_id, piece))

    def _lists(self, edition_id: UUID, items: Sequence[Piece], nesting: int) -> list[Node]:
        lists: list[Node] = []
        at, expected = 0, None
        while at < len(items):
            mark, end = items[at].mark, at + 1
            assert mark
            while (
                end < len(items) and nesting < MAX_NESTING and (below := items[end].mark) and below.depth > mark.depth
            ):
                end += 1
            if (mark.style, mark.number) != expected:
                numbered = node("orderedList", start=mark.number, type=None if mark.style == "1" else mark.style)
                lists.append((node("bulletList") if mark.style == BULLET else numbered) | {"content": []})
            inner = self._lists(edition_id, items[at + 1 : end], nesting + 1)
            lists[-1]["content"].append(node("listItem", self._paragraph(edition_id, items[at]), *inner))
            at, expected = end, (mark.style, mark.number + (mark.style != BULLET))
        return lists

    def _table(self, edition_id: UUID, pieces: Sequence[Piece]) -> Node:
        """Rows were stored with each cell named by its column, and without their empty cells."""
        rows = [piece.text.split(" | ") for piece in pieces]
        named = Counter(name for row in rows for name in {cell.partition(": ")[0] for cell in row if ": " in cell})
        names = {name for name, count in named.items() if count >= min(2, len(rows)) and len(name) <= 60}
        cells = [dict(_keyed(row, names)) for row in rows]
        columns = list(dict.fromkeys(key for row in sorted(cells, key=len, reverse=True) for key in row))
        table = [[_cell("tableHeader", key if isinstance(key, str) else "") for key in columns]] if names else []
        for piece, row in zip(pieces, cells, strict=True):
            table.append([_cell("tableCell", row.get(key, "")) for key in columns])
            table[-1][-1]["content"][0].setdefault("content", []).append(self.mark(edition_id, piece))
        return node("table", *(node("tableRow", *row) for row in table))


def _keyed(row: Sequence[str], names: set[str]) -> Iterator[tuple[str | int, str]]:
    seen: set[str] = set()
    for at, cell in enumerate(row):
        name, is_split, value = cell.partition(": ")
        yield (name, value) if is_split and name in names and name not in seen else (at, cell)
        seen.add(name)


def _cell(kind: str, words: str) -> Node:
    return node(kind, node("paragraph", *([rich_text.text(words)] if words else [])))


def _styled(words: str, role: Role) -> Iterator[Node]:
    """A defined term and measurements stand out, and addresses are links."""
    term = _TERM.match(words) if role is Role.ITEM else None
    spans = [(term.span(), node("bold"))] if term and len(term[0].split()) <= 3 else []
    spans += [(each.span(), node("link", href=each[0])) for each in _LINK.finditer(words)]
    spans += [(each.span(), node("bold")) for each in _MEASURE.finditer(words)]
    done = 0
    for (start, end), mark in sorted(spans, key=lambda each: each[0]):
        if start >= done:
            yield from [rich_text.text(words[done:start])] * (start > done)
            yield rich_text.text(words[start:end], mark)
            done = end
    if done < len(words):
        yield rich_text.text(words[done:])
