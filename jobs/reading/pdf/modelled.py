"""The path through Docling's layout and table models, which tell tables, captions and reading order better."""

import traceback
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from docling_core.types.doc.document import DoclingDocument

from domain.ingestion.reading import ReadBlock
from jobs.reading.desk import Desk
from jobs.reading.docling_items import document_blocks
from jobs.reading.locating import locate
from jobs.reading.pdf.parsing import parse_pages

MIN_KEPT = 0.8  # of the model-free path's text; the models drop what they take for part of a picture
PAGES_AT_A_TIME = 10


def with_layout_models(desk: Desk, path: Path, models: Path, native: list[ReadBlock]) -> Iterator[ReadBlock]:
    """The model-free reading stands if the file has scanned pages, or the models fail or lose text."""
    if desk.reading.ocr_pages or not native:
        return iter(native)
    try:
        blocks = [block for part in convert(desk, path, models) for block in document_blocks(part) if block.text]
    except Exception:
        traceback.print_exc()
        return iter(native)
    if sum(len(block.text) for block in blocks) < MIN_KEPT * sum(len(block.text) for block in native):
        return iter(native)
    for page, group in groupby(blocks, key=lambda block: block.page or 1):
        numbers = range(page, min(page + 1, desk.reading.page_count or 1) + 1)  # a paragraph may run on overleaf
        locate(list(group), [word for each in parse_pages(path, numbers) for word in each.words])
    desk.reading.reader = "docling-layout"
    return iter(blocks)


def convert(desk: Desk, path: Path, models: Path) -> Iterator[DoclingDocument]:
    from docling.datamodel.accelerator_options import AcceleratorOptions
    from docling.datamodel.base_models import InputFormat
    from docling.datamodel.pipeline_options import PdfPipelineOptions
    from docling.document_converter import DocumentConverter, PdfFormatOption

    processor = AcceleratorOptions(device="cpu", num_threads=desk.cores)
    options = PdfPipelineOptions(artifacts_path=models, do_ocr=False, accelerator_options=processor)
    converter = DocumentConverter([InputFormat.PDF], {InputFormat.PDF: PdfFormatOption(pipeline_options=options)})
    count = desk.reading.page_count or 1
    for first in range(1, count + 1, PAGES_AT_A_TIME):
        yield converter.convert(path, page_range=(first, min(count, first + PAGES_AT_A_TIME - 1))).document
        desk.progress(1)
