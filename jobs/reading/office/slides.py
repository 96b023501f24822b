"""A deck's text and speaker notes, with a PDF of its slides on which the words are found."""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pptx
import pypdfium2
from docling_core.types.doc.common.content_layer import ContentLayer
from docling_core.types.doc.document import DoclingDocument
from lxml import etree

from domain.ingestion.decoding import tidy
from domain.ingestion.reading import Lane, ReadBlock
from domain.materials.kinds import BlockKind
from jobs.reading.desk import Desk
from jobs.reading.docling_items import document_blocks
from jobs.reading.locating import locate
from jobs.reading.ocr import Ocr
from jobs.reading.office import libreoffice
from jobs.reading.office.backends import convert_deck
from jobs.reading.office.drawing import draw_slides
from jobs.reading.office.package import SLIDE_PART, repack
from jobs.reading.pdf import scans
from jobs.reading.pdf.blocks import block_of
from jobs.reading.pdf.hyphens import Vocabulary
from jobs.reading.pdf.paragraphs import find_paragraphs
from jobs.reading.pdf.parsing import parse_pages
from jobs.reading.pictures import save_picture

PICTURE_PIXELS = 1e6

_PLACEHOLDER_FRAMES = "//*[local-name()='sp'][.//*[local-name()='ph']]//*[local-name()='bodyPr']"
_XML = etree.XMLParser(resolve_entities=False)


def read_slides(desk: Desk, path: Path) -> Iterator[ReadBlock]:
    reading, view = desk.reading, desk.assignment.view
    deck = convert_deck(path)
    if not (count := len(deck.pages)):
        return
    slides: defaultdict[int, list[ReadBlock]] = defaultdict(list)
    for block in document_blocks(deck):
        if block.text and block.page:
            slides[block.page].append(block)
    _restore_depths(path, slides)
    desk.progress(0.2)
    reading.page_count, reading.view_type = count, "application/pdf"
    reading.title = next((block.text for block in slides[1] if block.kind is BlockKind.HEADING), None)
    _make_view(desk, path, count)
    _scan_pictured_slides(desk, deck, slides)
    with closing(pypdfium2.PdfDocument(view)) as pictured:
        for page in parse_pages(view, range(1, count + 1)):
            number = page.number
            save_picture(desk, number, scans.render(pictured, number, PICTURE_PIXELS))
            notes = [block for block in slides[number] if block.kind is BlockKind.SPEAKER_NOTE]
            shown = [block for block in slides[number] if block.kind is not BlockKind.SPEAKER_NOTE]
            locate([block for block in shown if not block.words], page.words)
            yield from sorted(shown, key=lambda block: block.kind is not BlockKind.HEADING)
            if desk.assignment.describes_pictures and _has_artwork(deck, number):
                yield ReadBlock(kind=BlockKind.PICTURE, text="", page=number, picture=number)
            yield from notes
            desk.progress(0.7 + 0.3 * number / count)


def _restore_depths(path: Path, slides: defaultdict[int, list[ReadBlock]]) -> None:
    """Docling gives a slide's bullets as one flat list."""
    for number, slide in enumerate(pptx.Presentation(str(path)).slides, start=1):
        levels = {
            "".join(tidy("".join(line.xpath(".//*[local-name()='t']/text()"))).split()): line.xpath("*/@lvl")
            for line in slide.element.iter("{*}p")
        }
        for block in (each for each in slides[number] if each.kind is BlockKind.LIST_ITEM):
            level = levels.get("".join(block.text.split()[1:]))
            block.depth = int(level[0]) + 1 if level and level[0].isdecimal() else 1


def _has_artwork(deck: DoclingDocument, number: int) -> bool:
    return any(each.prov[0].page_no == number and each.content_layer is ContentLayer.BODY for each in deck.pictures)


def _make_view(desk: Desk, path: Path, count: int) -> None:
    shown = repack(path, path.with_name("shown.pptx"), _fit_to_show)
    if converted := libreoffice.convert(shown, "pdf"):
        with closing(pypdfium2.PdfDocument(converted)) as pages:
            is_whole = len(pages) == count
        if is_whole:
            shutil.move(converted, desk.assignment.view)
            desk.reading.reader += "" if "libreoffice" in desk.reading.reader else "+libreoffice"
            return
    draw_slides(shown, desk.assignment.view, lambda share: desk.progress(0.2 + 0.2 * share))


def _fit_to_show(name: str, content: bytes) -> bytes:
    """A hidden slide becomes a blank one, so the others keep their numbers. Nothing outside the file is loaded."""
    if name.endswith(".rels") and b"External" in content:
        relations = etree.fromstring(content, _XML)
        for relation in relations.iterfind("*[@TargetMode='External']"):
            if not relation.get("Type", "").endswith("/hyperlink"):
                relation.set("Target", "about:blank")
        return bytes(etree.tostring(relations))
    if re.fullmatch(SLIDE_PART, name):
        slide = etree.fromstring(content, _XML)
        if slide.attrib.pop("show", None) in ("0", "false"):
            shapes = slide.find(".//{*}spTree")
            del shapes[2:]  # the first two describe the tree itself
            etree.strip_elements(slide, "{*}timing", "{*}bg")
        # The server may lack the deck's fonts, and wider ones would push the text off the slide.
        for frame in slide.xpath(_PLACEHOLDER_FRAMES):
            etree.strip_elements(frame, "{*}noAutofit", "{*}spAutoFit", "{*}normAutofit")
            frame.insert(0, frame.makeelement(frame.tag.replace("bodyPr", "normAutofit")))
        return bytes(etree.tostring(slide))
    return content


def _scan_pictured_slides(desk: Desk, deck: DoclingDocument, slides: defaultdict[int, list[ReadBlock]]) -> None:
    """Those with no text, or with only a title over a picture."""
    groups = (reference.resolve(deck) for reference in deck.body.children)
    hidden = {each.name for each in groups if each.content_layer is ContentLayer.INVISIBLE and hasattr(each, "name")}
    numbers = []
    for number in deck.pages:
        kinds = {block.kind for block in slides[number]} - {BlockKind.SPEAKER_NOTE}
        is_pictured = not kinds or (kinds == {BlockKind.HEADING} and _has_artwork(deck, number))
        if is_pictured and f"slide-{number - 1}" not in hidden:
            numbers.append(number)
    if len(numbers) > scans.QUICK_SCANS:
        desk.needs(Lane.LONG)
    pages = scans.scan_pages(desk, desk.assignment.view, numbers, Ocr(desk.assignment.ocr_languages))
    for done, page in enumerate(pages, start=1):
        titles = {word for block in slides[page.number] if block.level for word in block.text.lower().split()}
        read = [block_of(each, Vocabulary(page.lines)) for each in find_paragraphs(page, 1.3)]
        if new := [block for block in read if not set(block.text.lower().split()) <= titles]:
            desk.reading.ocr_pages.append(page.number)
            slides[page.number][:0] = new
        elif not slides[page.number]:
            desk.reading.pages_without_text.append(page.number)
        desk.progress(0.4 + 0.3 * done / len(numbers), "OCR")
    desk.reading.reader += "+tesseract" * bool(desk.reading.ocr_pages)
