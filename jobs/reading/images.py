"""A photograph, a screenshot or a scanner's TIFF. It is wrapped in a PDF, and then read and shown as a scan is."""

import warnings
from collections.abc import Iterator

from pi_heif import register_heif_opener
from PIL import Image, ImageOps
from reportlab.pdfgen.canvas import Canvas

from domain.core.errors import Invalid
from domain.ingestion.reading import ReadBlock
from domain.materials.kinds import BlockKind
from jobs.reading.desk import Desk
from jobs.reading.pdf.opening import check_page_count, read_pdf
from jobs.reading.pictures import save_picture

MAX_MEGAPIXELS = 150
KEPT_PIXELS = 16e6
PAGE_WIDTH = 700  # points

_FORMATS = ("PNG", "JPEG", "GIF", "TIFF", "WEBP", "BMP", "HEIF", "AVIF")


def read_image(desk: Desk) -> Iterator[ReadBlock]:
    assignment = desk.assignment
    canvas = Canvas(str(assignment.view))
    for number, image in enumerate(_pages(desk), start=1):
        image.save(path := assignment.folder / f"page-{number}.jpg", quality=90)
        size = PAGE_WIDTH, PAGE_WIDTH * image.height / image.width
        canvas.setPageSize(size)
        canvas.drawImage(str(path), 0, 0, *size)
        canvas.showPage()
        if number == 1:
            save_picture(desk, 1, image)
        desk.progress(0)
    canvas.save()
    if assignment.describes_pictures:
        yield ReadBlock(kind=BlockKind.PICTURE, text="", page=1, picture=1)
    yield from read_pdf(desk, assignment.view, may_be_blank=True)
    if not (desk.reading.ocr_pages or assignment.describes_pictures):
        raise Invalid("This picture has no text that we can read, and no vision model is set to describe it.")


def _pages(desk: Desk) -> Iterator[Image.Image]:
    register_heif_opener()
    Image.MAX_IMAGE_PIXELS = MAX_MEGAPIXELS * 10**6
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            source = Image.open(desk.assignment.source, formats=_FORMATS)
        count = getattr(source, "n_frames", 1) if source.format == "TIFF" else 1  # other formats' frames are a film
        check_page_count(desk, count)
        for index in range(count):
            source.seek(index)
            yield _as_printed(ImageOps.exif_transpose(source))
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise Invalid("This picture is larger than the limit of {limit} megapixels.", limit=MAX_MEGAPIXELS) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Invalid("This picture is damaged or incomplete. Save or download it again.") from None


def _as_printed(image: Image.Image) -> Image.Image:
    across, down = map(float, image.info.get("dpi") or (1, 1))
    if across > down > 0:  # a fax's dots are twice as tall as they are wide
        image = image.resize((image.width, round(image.height * min(4, across / down))))
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level / 256)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("RGB")
    scale = min(1, (KEPT_PIXELS / (image.width * image.height)) ** 0.5, 30_000 / max(image.size))
    return image.resize((max(1, round(image.width * scale)), max(1, round(image.height * scale))))
