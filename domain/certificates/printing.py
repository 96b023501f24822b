"""A certificate as one A4 page, shaped by HarfBuzz so that any script joins and runs as it should."""

import tempfile
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import segno
from fpdf import FPDF

from domain.certificates import fonts
from domain.certificates.entities import Certificate
from domain.certificates.register import path_of
from domain.core.i18n import translate
from domain.core.settings import Settings

INK, MUTED, ACCENT = "#1c2024", "#60646c", "#5b5bd6"
WIDTH, HEIGHT, MARGIN = 297, 210, 30  # millimetres
WEIGHTS = {"": 400, "B": 600}


def as_pdf(settings: Settings, certificate: Certificate, language: str) -> bytes:
    def day(moment: datetime) -> str:
        return moment.astimezone(ZoneInfo(certificate.time_zone)).date().isoformat()

    url = settings.own_url + path_of(certificate)
    title = translate("Certificate of completion", language)
    dates = translate("Issued on {date}", language, date=day(certificate.created_at))
    if certificate.expires_at:
        dates += "  ·  " + translate("Valid until {date}", language, date=day(certificate.expires_at))
    lines = [  # text, top, height, largest size, style, colour
        (certificate.organization_name, 24, 14, 15, "B", ACCENT),
        (title, 42, 16, 30, "", INK),
        (certificate.student_name, 68, 30, 40, "B", INK),
        (translate("has completed the course", language), 100, 8, 13, "", MUTED),
        (certificate.course_title, 109, 26, 22, "B", INK),
        (dates, 137, 8, 12, "", MUTED),
        (translate("Check this certificate at", language), 179, 5, 9, "", MUTED),
        (url, 184, 5, 9, "", INK),
    ]
    pdf = FPDF("landscape", format="A4")
    pdf.set_auto_page_break(False)
    pdf.set_title(f"{title}: {certificate.course_title}")
    pdf.set_lang(language)
    pdf.set_creation_date(certificate.created_at)
    pdf.add_page()
    with tempfile.TemporaryDirectory() as scratch:
        _load_fonts(pdf, fonts.folder_in(settings.cache), "".join(line[0] for line in lines), Path(scratch))
        _draw_frame(pdf)
        for text, top, height, size, style, colour in lines:
            pdf.set_text_color(colour)
            _write(pdf, text, top, height, size, style)
        _draw_code(pdf, url)
        return bytes(pdf.output())


def _load_fonts(pdf: FPDF, folder: Path, text: str, scratch: Path) -> None:
    families = {}
    for style, weight in WEIGHTS.items():
        for number, content in enumerate(fonts.subsets(folder, text, weight)):
            (path := scratch / f"{number}{style}.ttf").write_bytes(content)
            pdf.add_font(f"face{number}", style, path)
            families[number] = f"face{number}"
    pdf.set_fallback_fonts(list(families.values())[1:])
    pdf.set_text_shaping(True)


def _write(pdf: FPDF, text: str, top: float, height: float, size: float, style: str) -> None:
    """Centred in its band, and as large as fits there."""
    width = WIDTH - 2 * MARGIN
    while True:
        pdf.set_font("face0", style, size)
        leading = size * 0.46
        needed = pdf.multi_cell(width, leading, text, align="C", dry_run=True, output="HEIGHT")
        assert isinstance(needed, float | int)
        if needed <= height or size <= 6:
            break
        size *= 0.9
    pdf.set_xy(MARGIN, top + (height - needed) / 2)
    pdf.multi_cell(width, leading, text, align="C")


def _draw_frame(pdf: FPDF) -> None:
    pdf.set_draw_color(ACCENT)
    for inset, line in ((10, 0.9), (12.5, 0.2)):
        pdf.set_line_width(line)
        pdf.rect(inset, inset, WIDTH - 2 * inset, HEIGHT - 2 * inset)
    pdf.line(WIDTH / 2 - 15, 63, WIDTH / 2 + 15, 63)


def _draw_code(pdf: FPDF, url: str) -> None:
    side, top, rows = 24, 152, segno.make(url, error="m", micro=False).matrix
    left, cell = (WIDTH - side) / 2, side / len(rows)
    pdf.set_fill_color(INK)
    for y, row in enumerate(rows):
        for x in (x for x, is_dark in enumerate(row) if is_dark):
            pdf.rect(left + x * cell, top + y * cell, cell * 1.03, cell * 1.03, style="F")
    pdf.link(left, top, side, side, url)
