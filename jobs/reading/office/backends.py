"""Docling's office backends, with the few changes that quoting needs."""

import datetime
import re
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from docling_core.types.doc.document import DoclingDocument

from domain.ingestion.reading import ReadBlock
from jobs.reading.docling_items import document_blocks, without_torch
from jobs.reading.office.package import damaged
from jobs.reading.punctuation import lowered, raised

with without_torch():
    from docling.backend.docx.drawingml import utils as drawing
    from docling.backend.msexcel_backend import MsExcelDocumentBackend
    from docling.backend.mspowerpoint_backend import MsPowerpointDocumentBackend
    from docling.backend.msword_backend import MsWordDocumentBackend
    from docling.datamodel.base_models import InputFormat
    from docling.datamodel.document import InputDocument

# Docling would start LibreOffice once for each drawing, to make a picture that we do not use.
drawing.get_libreoffice_cmd = lambda raise_if_unavailable=False: None

_SCRIPTS = {"super": raised, "sub": lowered}
_CURRENCY = re.compile(r"[$€£¥₽₹]")


class _WordBackend(MsWordDocumentBackend):
    def _get_paragraph_elements(self, paragraph: Any) -> list[tuple[str, None, None]]:
        """One piece. Docling cuts a paragraph at each change of type, even inside a word, and strips the pieces."""
        runs = self._get_paragraph_content(paragraph)
        return [
            (
                "".join(
                    _SCRIPTS.get(style.script.value if style else "", str)(text) for text, style, _ in runs
                ).strip(),
                None,
                None,
            )
        ]


def read_word(path: Path) -> Iterator[ReadBlock]:
    return document_blocks(_convert(path, InputFormat.DOCX, _WordBackend))


def read_workbook(path: Path) -> Iterator[ReadBlock]:
    for block in document_blocks(_convert(path, InputFormat.XLSX, MsExcelDocumentBackend, _show_as_excel_does)):
        block.page = None  # Docling counts each sheet as one
        yield block


def convert_deck(path: Path) -> DoclingDocument:
    return _convert(path, InputFormat.PPTX, MsPowerpointDocumentBackend)


def _convert(
    path: Path, kind: InputFormat, backend: Any, prepare: Callable[[Any], None] = lambda _: None
) -> DoclingDocument:
    try:
        opened: Any = InputDocument(path, kind, backend)._backend
        prepare(opened)
        document: DoclingDocument = opened.convert()
    except MemoryError:
        raise
    except Exception:  # the parsers raise whatever a malformed part happens to trip
        traceback.print_exc()
        raise damaged() from None
    return document


def _show_as_excel_does(backend: Any) -> None:
    for sheet in backend.workbook.worksheets:
        for cell in sheet._cells.values():  # iter_rows would make every empty cell in between
            if isinstance(cell.value, datetime.date | int | float):
                cell.value = _shown(cell.value, cell.number_format)


def _shown(value: datetime.date | float, pattern: str) -> str:
    if isinstance(value, datetime.date):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, bool):
        return str(value).upper()
    pattern = pattern.partition(";")[0]
    places = len(found[1]) if (found := re.search(r"0\.(0+)(?!0*E)", pattern)) else None
    if "%" in pattern:
        return f"{value * 100:.{places or 0}f}%"
    currency = _CURRENCY.search(pattern.replace("[$", "["))
    return (f"{value:.15g}" if places is None else f"{value:.{places}f}") + (f" {currency[0]}" if currency else "")
