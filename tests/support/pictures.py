"""Sample scans and pictures."""

import io

import pypdfium2
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader

from jobs.reading.office.drawing import font_file
from tests.support.documents import HEIGHT, WIDTH


def photographed(content, page=1):
    return pypdfium2.PdfDocument(content)[page - 1].render(scale=2.5).to_pil().convert("L")


def pasted(image):
    """A page for `documents.pdf` that is only this picture."""
    return lambda canvas: canvas.drawImage(ImageReader(image), 0, 0, WIDTH, HEIGHT)


def card(*lines, size=(960, 540), paper="white", ink="black"):
    image = Image.new("RGB", size, paper)
    font = ImageFont.truetype(font_file("DejaVuSans"), 30)
    for number, line in enumerate(lines):
        ImageDraw.Draw(image).text((60, 80 + 56 * number), line, ink, font)
    return image


def encoded(image, kind="PNG", **options):
    image.save(output := io.BytesIO(), kind, **options)
    return output.getvalue()
