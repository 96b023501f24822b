"""What can be told about a PDF at once, before the slow libraries are loaded."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from domain.core.errors import Invalid
from domain.ingestion.reading import MAX_PAGES, Lane, ReadBlock
from jobs.reading.desk import Desk
from jobs.reading.models import is_ready, layout_folder

QUICK_PAGES = 40
MAX_MODEL_PAGES = 50  # the models take seconds a page, where the model-free path takes a tenth of one


def read_pdf(desk: Desk, path: Path, *, may_be_blank: bool = False) -> Iterator[ReadBlock]:
    with closing(_open(path)) as document:
        count = len(document)
    check_page_count(desk, count)
    assignment, reading = desk.assignment, desk.reading
    reading.page_count, reading.view_type = count, "application/pdf"
    models = layout_folder(assignment.cache)
    uses_models = assignment.pdf_models and is_ready(models) and count <= MAX_MODEL_PAGES
    if uses_models and count > 2:
        desk.needs(Lane.LONG)

    from jobs.reading.pdf.document import native_blocks

    blocks = native_blocks(desk, path, count)
    if uses_models:
        from jobs.reading.pdf.modelled import with_layout_models

        blocks = with_layout_models(desk, path, models, list(blocks))
    yield from blocks
    if len(reading.pages_without_text) == count and not may_be_blank:
        raise Invalid("This PDF has no text to read: its pages are blank, or too unclear for OCR.")


def check_page_count(desk: Desk, count: int) -> None:
    if count > MAX_PAGES:
        raise Invalid("This file has {count} pages, and the limit is {limit}. Split it.", count=count, limit=MAX_PAGES)
    if count > QUICK_PAGES:
        desk.needs(Lane.LONG)


def damaged() -> Invalid:
    return Invalid("This PDF is damaged or incomplete. Save or download it again.")


def _open(path: Path) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise Invalid("This PDF needs a password to open. Save a copy without one and add that.") from None
        raise damaged() from None
