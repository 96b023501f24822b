"""What a page needs before OCR when a camera took it: even light, and level lines."""

import numpy as np
from PIL import Image, ImageFilter

MAX_TILT = 15  # degrees
MIN_TILT = 2  # Tesseract copes with less
_SMALL = 700


def evenly_lit(page: Image.Image) -> Image.Image:
    """Tesseract takes one threshold for the whole page, so it loses whatever lies in a shadow."""
    brightest = page.resize((48, 48), Image.Resampling.BOX).filter(ImageFilter.MaxFilter(5))
    paper = np.asarray(brightest.filter(ImageFilter.GaussianBlur(2)).resize(page.size, Image.Resampling.BILINEAR))
    levels = np.asarray(page, np.float32) * 255 / np.maximum(paper, 40)
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def tilt_of(page: Image.Image) -> int:
    """The degrees, anticlockwise, that would level it: where rows of ink and of paper alternate most sharply."""
    small = page.copy()
    small.thumbnail((_SMALL, _SMALL))
    ink = small.point(lambda level: 255 * (level < 190))

    def sharpness(angle: int) -> float:
        return float(np.square(np.diff(np.asarray(ink.rotate(angle), np.float64).sum(axis=1))).sum())

    best = max(range(-MAX_TILT, MAX_TILT + 1), key=sharpness)
    return best if abs(best) >= MIN_TILT and sharpness(best) > 2 * sharpness(0) else 0
