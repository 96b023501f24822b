"""Docling's converters, and their documents as our blocks."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from docling_core.types.doc.common.content_layer import ContentLayer
from docling_core.types.doc.document import DoclingDocument
from docling_core.types.doc.labels import DocItemLabel, GroupLabel

from domain.ingestion.decoding import tidy
from domain.ingestion.reading import ReadBlock
from domain.materials.kinds import BlockKind
from jobs.reading.tables import table_blocks

_KINDS = {
    DocItemLabel.TITLE: BlockKind.HEADING,
    DocItemLabel.SECTION_HEADER: BlockKind.HEADING,
    DocItemLabel.LIST_ITEM: BlockKind.LIST_ITEM,
    DocItemLabel.CODE: BlockKind.CODE,
    DocItemLabel.CAPTION: BlockKind.NOTE,
    DocItemLabel.FOOTNOTE: BlockKind.NOTE,
}


@contextmanager
def without_torch() -> Iterator[None]:
    """Import Docling inside this. It loads torch if it can, which costs 4 s and 450 MB that no backend uses."""
    hidden = [name for name in ("torch", "transformers") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


def document_blocks(document: DoclingDocument) -> Iterator[ReadBlock]:
    """Without running headers, comments and whatever the author hid."""
    yield from _children(document, document.body)


def _children(document: DoclingDocument, parent: Any) -> Iterator[ReadBlock]:
    for reference in parent.children:
        item = reference.resolve(document)
        is_speaker_note = item.content_layer is ContentLayer.NOTES and item.label is DocItemLabel.TEXT and item.prov
        if item.content_layer is ContentLayer.BODY or item.label is DocItemLabel.FOOTNOTE:
            page = item.prov[0].page_no if getattr(item, "prov", None) else None
            for block in _item(document, item):
                block.page = block.page or page
                yield block
        elif is_speaker_note:
            for line in item.text.split("\n"):
                yield ReadBlock(kind=BlockKind.SPEAKER_NOTE, text=_line(line), page=item.prov[0].page_no)


def _item(document: DoclingDocument, item: Any) -> Iterator[ReadBlock]:
    if item.label is GroupLabel.INLINE:
        yield ReadBlock(kind=BlockKind.PARAGRAPH, text=_inline_text(document, item))
    elif hasattr(item, "data"):
        yield from (ReadBlock(kind=BlockKind.NOTE, text=_line(each.resolve(document).text)) for each in item.captions)
        yield from table_blocks(_rows(item.data))
    elif chart := getattr(getattr(item, "meta", None), "tabular_chart", None):
        yield from _children(document, item)
        yield from table_blocks(_rows(chart.chart_data))
    elif hasattr(item, "text"):
        below = list(_children(document, item))
        # A list item or a heading with a formula in it keeps its words in a group beneath it.
        is_wrapper = not item.text and below and item.children[0].resolve(document).label is GroupLabel.INLINE
        block = _text_block(item, below.pop(0).text if is_wrapper else item.text)
        block.depth = _lists_around(document, item) if block.kind is BlockKind.LIST_ITEM else 0
        yield block
        yield from below
    else:
        if item.label is GroupLabel.SHEET and item.children:
            yield ReadBlock(kind=BlockKind.HEADING, text=_line(item.name), level=1)
        yield from _children(document, item)


def _text_block(item: Any, text: str) -> ReadBlock:
    kind = _KINDS.get(item.label, BlockKind.PARAGRAPH)
    if kind is BlockKind.CODE:
        return ReadBlock(kind=kind, text="\n".join(line.rstrip() for line in text.split("\n")).strip("\n"))
    text = _line(text)
    if kind is BlockKind.LIST_ITEM and text:
        text = f"{_line(item.marker) if item.enumerated and item.marker else '•'} {text}"
    return ReadBlock(kind=kind, text=text, level=getattr(item, "level", 0) + 1 if kind is BlockKind.HEADING else 0)


def _lists_around(document: DoclingDocument, item: Any) -> int:
    parent = item.parent.resolve(document) if item.parent else None
    return 0 if parent is None else (parent.label is GroupLabel.LIST) + _lists_around(document, parent)


def _inline_text(document: DoclingDocument, group: Any) -> str:
    parts = (reference.resolve(document) for reference in group.children)
    return _line(" ".join(getattr(part, "text", "") for part in parts if part.content_layer is ContentLayer.BODY))


def _rows(table: Any) -> list[list[str]]:
    """A cell that spans rows belongs to each of them. One that spans columns is given once."""
    rows = [[""] * table.num_cols for _ in range(table.num_rows)]
    for cell in table.table_cells:
        for row in rows[cell.start_row_offset_idx : cell.end_row_offset_idx]:
            if cell.start_col_offset_idx < len(row):
                row[cell.start_col_offset_idx] = _line(cell.text)
    return rows


def _line(text: str) -> str:
    return tidy(text.replace("\v", " "))  # PowerPoint's line break
