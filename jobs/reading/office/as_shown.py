"""Edits a Word file or a deck, in memory, until its plain text says what its pages show."""

from typing import Any

from lxml import etree
from reportlab.pdfbase.rl_codecs import RL_Codecs

from jobs.reading.punctuation import lowered, raised

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_SCRIPTS = {"superscript": raised, "subscript": lowered}


def show_document(backend: Any) -> None:
    body = backend.docx_obj.element.body
    etree.strip_elements(body, f"{_W}del", f"{_W}moveFrom")
    etree.strip_tags(body, f"{_W}ins", f"{_W}moveTo")
    for run in list(body.iter(f"{_W}r")):
        _show_run(run)
    for table in reversed(body.findall(f".//{_W}tc/{_W}tbl")):  # innermost first; Docling would drop them
        rows = ([_words(cell) for cell in row.iterfind(f"{_W}tc")] for row in table.iterfind(f"{_W}tr"))
        paragraph = table.makeelement(f"{_W}p")
        paragraph.add_r().text = "; ".join(", ".join(filter(None, cells)) for cells in rows)
        table.getparent().replace(table, paragraph)


def show_deck(backend: Any) -> None:
    deck = backend.pptx_obj
    for slide in deck.slides:
        for shape in list(slide.shapes):
            if _is_parked(shape, deck.slide_width, deck.slide_height):
                shape.element.getparent().remove(shape.element)
        for run in slide.element.iter(f"{_A}r"):
            style, text = run.find(f"{_A}rPr"), run.find(f"{_A}t")
            if style is None or text is None:
                continue
            if style.get("strike", "noStrike") != "noStrike":
                text.text = ""
            elif height := float(style.get("baseline", "0").rstrip("%")):
                text.text = (raised if height > 0 else lowered)(text.text or "")


def _show_run(run: Any) -> None:
    def setting(name: str, attribute: str = "val") -> str | None:
        found = run.find(f"{_W}rPr/{_W}{name}")
        return None if found is None else str(found.get(f"{_W}{attribute}", "on"))

    for text in run.iterfind(f"{_W}t"):
        if any(setting(name) in ("on", "1", "true") for name in ("strike", "dstrike")):
            text.text = ""
        elif setting("rFonts", "ascii") == "Symbol":
            text.text = "".join(_symbol(ord(character)) for character in text.text or "")
        text.text = _SCRIPTS.get(setting("vertAlign") or "", str)(text.text or "")
    for sign in run.findall(f"{_W}sym[@{_W}font='Symbol']"):
        text = run.makeelement(f"{_W}t")
        text.text = _symbol(int(sign.get(f"{_W}char", "20"), 16))
        run.replace(sign, text)


def _symbol(code: int) -> str:
    """The Symbol font has Greek where others have Latin: without this, µg would read as g or mg."""
    RL_Codecs.register()
    is_own = code < 0x100 or 0xF000 <= code < 0xF100
    return bytes([code & 0xFF]).decode("symbol", errors="ignore") if is_own else chr(code)


def _words(cell: Any) -> str:
    return " ".join("".join(text.text or "" for text in each.iter(f"{_W}t")) for each in cell.iter(f"{_W}p")).strip()


def _is_parked(shape: Any, width: int | None, height: int | None) -> bool:
    """Wholly beside the slide, where no audience sees it."""
    if None in (shape.left, shape.top, shape.width, shape.height, width, height) or shape.element.xpath(
        "./*/a:xfrm[@rot != 0]"
    ):
        return False
    return bool(
        shape.left >= width or shape.top >= height or min(shape.left + shape.width, shape.top + shape.height) < 0
    )
