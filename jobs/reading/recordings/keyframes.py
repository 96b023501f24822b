"""The slides in a video: a keyframe of each still scene, read by OCR."""

import io
import re
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial
from itertools import groupby

from PIL import Image
from pydantic import BaseModel, TypeAdapter

from domain.ingestion.reading import ReadBlock
from domain.materials.kinds import BlockKind
from jobs.reading.desk import Desk
from jobs.reading.ocr import SURE, Ocr
from jobs.reading.pictures import save_picture
from jobs.reading.recordings import ffmpeg
from jobs.reading.recordings.ffmpeg import Recording
from jobs.reading.recordings.scenes import still_scenes

WINDOW_SECONDS = 300
MAX_STILLS = 40  # in a window, so that typing on screen cannot keep OCR busy for ever
OCR_SIDES = 1280, 1920  # Tesseract misreads letters that are very small or very large


class Still(BaseModel):
    start: float
    end: float
    seen_at: float
    paragraphs: list[str]
    is_artwork: bool


_STILLS = TypeAdapter(list[Still])


def screen_blocks(desk: Desk, recording: Recording, duration: float, done: float) -> list[ReadBlock]:
    """`done` is the share of the progress bar that is already filled."""
    ocr = Ocr(desk.assignment.ocr_languages, desk.reading.language)
    blocks: list[ReadBlock] = []
    shown: list[str] = []

    def progress(seconds: float) -> None:
        desk.progress(done + (0.9 - done) * seconds / duration, "SLIDES")

    for start in range(0, int(duration) + 1, WINDOW_SECONDS):
        for still in desk.remember(f"stills-{start}", _STILLS, partial(_stills, recording, start, ocr, progress)):
            progress(still.start)
            new = [text for text in still.paragraphs if not _is_among(text, shown)]
            is_described = desk.assignment.describes_pictures and (new or (still.is_artwork and not still.paragraphs))
            if (new or is_described) and (image := _frame(recording, still.seen_at)):
                number = len(desk.reading.pictures) + 1
                save_picture(desk, number, image, still.start)
                # A slide that builds up line by line gives only its new lines.
                texts = new if all(_is_among(text, still.paragraphs) for text in shown) else still.paragraphs
                parts = [(BlockKind.SCREEN_TEXT, text) for text in texts] + [(BlockKind.PICTURE, "")] * bool(
                    is_described
                )
                blocks += [
                    ReadBlock(kind=kind, text=text, start_seconds=still.start, end_seconds=still.end, picture=number)
                    for kind, text in parts
                ]
            shown = still.paragraphs or shown
    return blocks


def _stills(recording: Recording, origin: int, ocr: Ocr, progress: Callable[[float], None]) -> list[Still]:
    stills = []
    scenes = still_scenes(recording, origin, WINDOW_SECONDS, progress)
    for scene in sorted(sorted(scenes, key=lambda scene: scene.start - scene.end)[:MAX_STILLS]):
        seen_at = max(scene.start + 0.5, scene.end - 1.5)  # late, when the slide is complete, but before it fades
        image = _frame(recording, seen_at)
        stills.append(Still(seen_at=seen_at, paragraphs=_read(ocr, image) if image else [], **scene._asdict()))
        progress(scenes[-1].end)
    return stills


def _frame(recording: Recording, seconds: float) -> Image.Image | None:
    """A screen recorder stores no frames while nothing moves, so the one before the moment may be needed."""
    options = ["-frames:v", "1", "-c:v", "ppm", "-f", "image2pipe"]
    with ffmpeg.frames_from(recording, seconds, "fps=2:start_time=0", *options) as output:
        content = output.read()
    return Image.open(io.BytesIO(content)) if content else None


def _read(ocr: Ocr, image: Image.Image) -> list[str]:
    scale = min(max(*image.size, OCR_SIDES[0]), OCR_SIDES[1]) / max(image.size)
    scan = ocr.read(image.resize((round(image.width * scale), round(image.height * scale))), is_upright=True)
    if scan.confidence < SURE - 10 or sum(map(str.isalpha, scan.text)) < 5:
        return []
    paragraphs: list[str] = []
    for _, lines in groupby(scan.lines, key=lambda line: line.paragraph):
        for index, line in enumerate(lines):
            if index and line.text[0].islower():
                paragraphs[-1] += f" {line.text}"
            else:
                paragraphs.append(line.text)
    return paragraphs


def _is_among(text: str, others: list[str]) -> bool:
    """Allowing for OCR's slips, but not for another number."""
    digits = re.sub(r"\D", "", text)
    return any(
        re.sub(r"\D", "", other) == digits and SequenceMatcher(None, text, other).ratio() > 0.9 for other in others
    )
