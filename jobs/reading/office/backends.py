"""Docling's office backends, with the few changes that quoting needs."""

import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from docling_core.types.doc.document import DoclingDocument

from domain.ingestion.reading import ReadBlock
from jobs.reading.docling_items import document_blocks, without_torch
from jobs.reading.office.as_shown import show_deck, show_document
from jobs.reading.office.cells import show_workbook
from jobs.reading.office.package import damaged

with without_torch():
    from docling.backend.docx.drawingml import utils as drawing
    from docling.backend.msexcel_backend import MsExcelDocumentBackend
    from docling.backend.mspowerpoint_backend import MsPowerpointDocumentBackend
    from docling.backend.msword_backend import MsWordDocumentBackend
    from docling.datamodel.base_models import InputFormat
    from docling.datamodel.document import InputDocument

# Docling would start LibreOffice once for each drawing, to make a picture that we do not use.
drawing.get_libreoffice_cmd = lambda raise_if_unavailable=False: None


class _WordBackend(MsWordDocumentBackend):
    def _get_paragraph_elements(self, paragraph: Any) -> list[tuple[str, None, None]]:
        """One piece. Docling cuts a paragraph at each change of type, even inside a word, and strips the pieces."""
        return [(self._get_paragraph_text(paragraph).strip(), None, None)]


def read_word(path: Path) -> Iterator[ReadBlock]:
    return document_blocks(_convert(path, InputFormat.DOCX, _WordBackend, show_document))


def read_workbook(path: Path) -> Iterator[ReadBlock]:
    for block in document_blocks(_convert(path, InputFormat.XLSX, MsExcelDocumentBackend, show_workbook)):
        block.page = None  # Docling counts each sheet as one
        yield block


def convert_deck(path: Path) -> DoclingDocument:
    return _convert(path, InputFormat.PPTX, MsPowerpointDocumentBackend, show_deck)


def _convert(path: Path, kind: InputFormat, backend: Any, prepare: Callable[[Any], None]) -> DoclingDocument:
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
