"""Pictures, and areas on them. Files measure in pixels, and questions in shares of the picture."""

import base64
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PIL import Image

from domain.exchange import reasons
from domain.items.kinds import Spot

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF")
_SVG = re.compile(rb"<svg\s[^<>]*>")
_SVG_SIDE = rb"""\s%s=["']([0-9]{1,5})(?:\.[0-9]*)?(?:px)?["']"""
_VIEW_BOX = re.compile(rb"""viewBox=["'][-0-9.]+[ ,]+[-0-9.]+[ ,]+([0-9]{1,5})(?:\.[0-9]*)?[ ,]+([0-9]{1,5})""")


@dataclass(frozen=True)
class Frame:
    format: str
    width: float
    height: float

    @property
    def media_type(self) -> str:
        return "image/svg+xml" if self.format == "svg" else f"image/{self.format}"

    def pixels(self, spot: Spot) -> tuple[int, int, int, int]:
        """Left, top, width and height."""
        across, down = max(1, round(spot.width * self.width)), max(1, round(spot.height * self.height))
        return round(spot.x * self.width), round(spot.y * self.height), across, down

    def point(self, x: float, y: float) -> dict[str, float]:
        return {"x": min(1, max(0, x / self.width)), "y": min(1, max(0, y / self.height))}

    def area(self, shape: str, numbers: Sequence[float]) -> dict[str, Any]:
        """From a shape of an HTML image map. A polygon becomes the box or the oval around it."""
        match shape, numbers:
            case "circle", [x, y, radius]:
                return self.area("ellipse", [x, y, radius, radius])
            case "ellipse", [x, y, across, down]:
                return self.area("rect", [x - across, y - down, x + across, y + down]) | {"is_round": True}
            case "rect" | "poly", [_, _, _, _, *rest] if len(rest) % 2 == 0:
                xs, ys = numbers[::2], numbers[1::2]
                start, end = self.point(min(xs), min(ys)), self.point(max(xs), max(ys))
                size = {"width": end["x"] - start["x"], "height": end["y"] - start["y"]}
                return start | size | {"is_round": len(xs) > 5 and _filled(xs, ys) < 0.89}
        raise reasons.unreadable_key()

    def centre(self, shape: str, numbers: Sequence[float]) -> dict[str, float]:
        area = self.area(shape, numbers)
        return {"x": min(1, area["x"] + area["width"] / 2), "y": min(1, area["y"] + area["height"] / 2)}


def frame_of(content: bytes) -> Frame | None:
    """None unless a browser can show it. Only its header is read."""
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            return Frame(str(image.format).lower().replace("mpo", "jpeg"), *image.size)
    except (OSError, ValueError, SyntaxError, RuntimeError, Image.DecompressionBombError):
        if not (tag := _SVG.search(content[:4096])):
            return None
    sides = [found[1] for name in (b"width", b"height") if (found := re.search(_SVG_SIDE % name, tag[0]))]
    box = _VIEW_BOX.search(tag[0])
    width, height = sides if len(sides) == 2 else box.groups() if box else (0, 0)
    return Frame("svg", int(width) or 300, int(height) or 150)  # a browser's size for a drawing that names none


def from_base64(text: str) -> bytes | None:
    try:
        return base64.b64decode(f"{text}==")
    except ValueError:
        return None


def _filled(xs: Sequence[float], ys: Sequence[float]) -> float:
    """The share of its box that a polygon covers. An oval covers 0.79."""
    doubled = abs(sum(xs[at - 1] * ys[at] - xs[at] * ys[at - 1] for at in range(len(xs))))
    return doubled / 2 / ((max(xs) - min(xs)) * (max(ys) - min(ys)) or 1)
