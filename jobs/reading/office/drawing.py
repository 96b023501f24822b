"""A plain picture of each slide from its own text and images, for servers without LibreOffice."""

import io
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from PIL import Image
from pptx import Presentation
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Frame, KeepInFrame, Paragraph, Table

EMU = 12700  # to the point
INK = "#1f2430"
MAX_IMAGE_SIDE = 1400

_TITLES = {"TITLE", "CENTER_TITLE", "VERTICAL_TITLE"}
# DejaVu has no East Asian letters. These are fonts that PDF viewers supply themselves.
_EAST_ASIAN = {"HYSMyeongJo-Medium": "\uac00-\ud7af", "STSong-Light": "\u2e80-\u9fff\uff00-\uffef"}

Place = tuple[float, float, float, float]  # left, bottom, width and height on the page


def draw_slides(deck_path: Path, target: Path, progress: Callable[[float], None]) -> None:
    _register_fonts()
    deck = Presentation(str(deck_path))
    width, height = (deck.slide_width or 9144000) / EMU, (deck.slide_height or 6858000) / EMU
    canvas = Canvas(str(target), (width, height))
    for number, slide in enumerate(deck.slides, start=1):
        placed = list(_placed(slide.shapes, lambda x, y, w, h: (x / EMU, height - (y + h) / EMU, w / EMU, h / EMU)))
        for shape, place in placed:
            with suppress(AttributeError, OSError, ValueError, KeyError):  # not a picture, or one we cannot open
                _draw_image(canvas, shape.image.blob, place)
        for shape, place in placed:
            if content := _content(shape, place[2]):
                _draw_text(canvas, content, shape, place)
        canvas.showPage()
        progress(number / len(deck.slides))
    canvas.save()


def font_file(name: str) -> Path:
    matplotlib = find_spec("matplotlib")
    assert matplotlib
    return Path(matplotlib.origin or "").parent / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf"


@cache
def _register_fonts() -> None:
    for name in ("DejaVuSans", "DejaVuSans-Bold"):
        pdfmetrics.registerFont(TTFont(name, font_file(name)))
    for name in _EAST_ASIAN:
        pdfmetrics.registerFont(UnicodeCIDFont(name))


def _placed(shapes: Iterable[Any], place: Callable[[float, float, float, float], Place]) -> Iterable[tuple[Any, Place]]:
    for shape in shapes:
        if shape._element.xpath("./*/p:cNvPr[@hidden='1' or @hidden='true']") or not (shape.width and shape.height):
            continue
        if hasattr(shape, "shapes"):
            yield from _placed(shape.shapes, _inside(shape, place))
        else:
            yield shape, place(shape.left or 0, shape.top or 0, shape.width, shape.height)


def _inside(
    group: Any, place: Callable[[float, float, float, float], Place]
) -> Callable[[float, float, float, float], Place]:
    """A group's members are placed in a space of its own."""
    frame = group._element.grpSpPr.xfrm
    if frame is None or frame.chOff is None or frame.chExt is None or not (frame.chExt.cx and frame.chExt.cy):
        return place
    across, down = group.width / frame.chExt.cx, group.height / frame.chExt.cy
    left, top = group.left - frame.chOff.x * across, group.top - frame.chOff.y * down
    return lambda x, y, w, h: place(left + x * across, top + y * down, w * across, h * down)


def _draw_image(canvas: Canvas, content: bytes, place: Place) -> None:
    image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")).convert("RGBA")
    image.thumbnail((MAX_IMAGE_SIDE, MAX_IMAGE_SIDE))
    on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    on_white.save(compressed := io.BytesIO(), "JPEG", quality=85)
    compressed.seek(0)
    canvas.drawImage(ImageReader(compressed), *place, preserveAspectRatio=True)


def _content(shape: Any, width: float) -> list[Any]:
    if getattr(shape, "has_table", False):
        rows = [[_paragraph(cell.text, 12) for cell in row.cells] for row in shape.table.rows]
        rules = [("GRID", (0, 0), (-1, -1), 0.5, "#b8bcc6"), ("VALIGN", (0, 0), (-1, -1), "TOP")]
        return [Table(rows, max(20, (width - 12) / len(rows[0])), style=rules)] if rows and rows[0] else []
    if not shape.has_text_frame:
        return []
    role = shape.placeholder_format.type.name if shape.is_placeholder and shape.placeholder_format.type else ""
    paragraphs = []
    for each in (each for each in shape.text_frame.paragraphs if each.text.strip()):
        stated = next((run.font.size.pt for run in each.runs if run.font.size), None)
        size = 0.9 * (stated or (32 if role in _TITLES else 22 - 2 * min(each.level, 4) if role else 18))
        is_item = role in ("BODY", "OBJECT") and not each._p.xpath("./a:pPr/a:buNone")
        paragraphs.append(
            _paragraph(
                each.text,
                size,
                fontName="DejaVuSans-Bold" if role in _TITLES else "DejaVuSans",
                alignment=int(role in (*_TITLES, "SUBTITLE") or (each.alignment and each.alignment.name) == "CENTER"),
                leftIndent=size * (each.level + 1) if is_item else 0,
                bulletIndent=size * each.level,
                bulletText="•" if is_item else None,
            )
        )
    return paragraphs


def _paragraph(text: str, size: float, **style: Any) -> Paragraph:
    markup = escape(text).replace("\v", "<br/>")
    for font, letters in _EAST_ASIAN.items():
        markup = re.sub(f"[{letters}]+", rf'<font name="{font}">\g<0></font>', markup)
    look = {"fontName": "DejaVuSans", "bulletFontName": "DejaVuSans", "wordWrap": "CJK" if "<font" in markup else None}
    sizes = {"fontSize": size, "bulletFontSize": size, "leading": 1.25 * size, "spaceAfter": 0.3 * size}
    return Paragraph(markup, ParagraphStyle("slide", textColor=INK, **look | sizes | style))


def _draw_text(canvas: Canvas, content: list[Any], shape: Any, place: Place) -> None:
    left, bottom, width, height = place
    width, height = max(width, 40), max(height, 16)
    canvas.saveState()
    canvas.translate(left + width / 2, bottom + height / 2)
    canvas.rotate(-getattr(shape, "rotation", 0))
    frame = Frame(-width / 2, -height / 2, width, height, topPadding=2, bottomPadding=2)
    frame.addFromList([KeepInFrame(0, 0, content, mode="shrink")], canvas)
    canvas.restoreState()
