"""The slides in a video: PySceneDetect finds where the picture changes, and OCR reads each still that follows."""

import io
import re
import statistics
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import partial
from itertools import groupby, pairwise

import numpy as np
from PIL import Image
from pydantic import BaseModel, TypeAdapter
from scenedetect import AdaptiveDetector, FrameTimecode

from domain.ingestion.reading import ReadBlock
from domain.materials.kinds import BlockKind
from jobs.reading.desk import Desk
from jobs.reading.ocr import SURE, Ocr
from jobs.reading.pictures import save_picture
from jobs.reading.recordings import ffmpeg
from jobs.reading.recordings.ffmpeg import Recording

WINDOW_SECONDS = 300
FRAMES_A_SECOND = 2
WIDTH, HEIGHT = 320, 180
MIN_FRAMES = 3
RECHECK_FRAMES = 20 * FRAMES_A_SECOND
MAX_STILLS = 40  # in a window, so that typing on screen cannot keep OCR busy for ever
# Shares of the pixels that differ from one frame to the next.
FAINT_CHANGE, FROZEN, MOSTLY_STILL = 0.001, 0.01, 0.15
OCR_SIDE = 1920


class Still(BaseModel):
    start: float
    end: float
    seen_at: float
    paragraphs: list[str]
    is_artwork: bool  # frozen after a clear cut, so worth describing even with no text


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
    cuts, changes = _watch(recording, origin, progress)
    spans = [
        (first, end)
        for first, end in pairwise([*_with_rechecks(cuts, changes), len(changes)])
        if end - first >= MIN_FRAMES and statistics.median(changes[first + 1 : end]) < MOSTLY_STILL
    ]
    stills = []
    for first, end in sorted(sorted(spans, key=lambda span: span[0] - span[1])[:MAX_STILLS]):
        start, seen_at, stop = (origin + frame / FRAMES_A_SECOND for frame in (first, max(first + 1, end - 3), end))
        image = _frame(recording, seen_at)
        is_artwork = (first in cuts or start == 0) and statistics.median(changes[first + 1 : end]) < FROZEN
        paragraphs = _read(ocr, image) if image else []
        stills.append(Still(start=start, end=stop, seen_at=seen_at, paragraphs=paragraphs, is_artwork=is_artwork))
        progress(origin + len(changes) / FRAMES_A_SECOND)
    return stills


def _watch(recording: Recording, origin: int, progress: Callable[[float], None]) -> tuple[list[int], list[float]]:
    """The frames at which scenes begin, and how much of each frame differs from the last."""
    assert recording.picture
    # One slide differs from the next far less than a film's scenes do.
    detector = AdaptiveDetector(min_scene_len=MIN_FRAMES, min_content_val=0.3, luma_only=True)
    options = [
        "-map",
        f"0:{recording.picture['index']}",
        "-t",
        str(WINDOW_SECONDS),
        "-f",
        "rawvideo",
        "-pix_fmt",
        "bgr24",
    ]
    sampling = f"fps={FRAMES_A_SECOND}:start_time=0,scale={WIDTH}:{HEIGHT}:flags=area"
    cuts: list[int] = []
    changes: list[float] = []
    last = None
    with ffmpeg.output_of(recording, *options, "-vf", sampling, "-", start=origin) as frames:
        while len(content := frames.read(WIDTH * HEIGHT * 3)) == WIDTH * HEIGHT * 3:
            frame = np.frombuffer(content, np.uint8).reshape(HEIGHT, WIDTH, 3)
            cuts += [
                cut.frame_num
                for cut in detector.process_frame(FrameTimecode(len(changes), float(FRAMES_A_SECOND)), frame)
            ]
            green = frame[..., 1].astype(np.int16)
            changes.append(0 if last is None else float((np.abs(green - last) > 24).mean()))
            last = green
            progress(origin + len(changes) / FRAMES_A_SECOND)
    return cuts, changes


def _with_rechecks(cuts: list[int], changes: list[float]) -> Iterator[int]:
    """A new bullet, or a change beside a moving speaker, is no cut. So long scenes are split where they change most."""
    for first, end in pairwise([0, *cuts, len(changes)]):
        yield first
        for start in range(first + MIN_FRAMES, end - MIN_FRAMES, RECHECK_FRAMES):
            busiest = max(range(start, min(start + RECHECK_FRAMES, end - MIN_FRAMES)), key=changes.__getitem__)
            if changes[busiest] > FAINT_CHANGE:
                yield busiest


def _frame(recording: Recording, seconds: float) -> Image.Image | None:
    """A screen recorder stores no frames while nothing moves, so the one before the moment may be needed."""
    assert recording.picture
    options = ["-map", f"0:{recording.picture['index']}", "-vf", "fps=2:start_time=0", "-frames:v", "1"]
    with ffmpeg.output_of(recording, *options, "-c:v", "ppm", "-f", "image2pipe", "-", start=seconds) as output:
        content = output.read()
    return Image.open(io.BytesIO(content)) if content else None


def _read(ocr: Ocr, image: Image.Image) -> list[str]:
    scale = OCR_SIDE / max(image.size)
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
