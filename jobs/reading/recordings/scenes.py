"""The stretches in which a video's picture holds still. PySceneDetect finds the cuts, and we the smaller changes."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scenedetect import AdaptiveDetector, FrameTimecode

from jobs.reading.recordings import ffmpeg
from jobs.reading.recordings.ffmpeg import Recording

RATE = 2  # frames looked at each second
WIDTH, HEIGHT, CELL = 320, 180, 10
MIN_FRAMES = 3
MAX_FRAMES = 45 * RATE  # a board that is slowly written on never changes at a stroke
MIN_NEW_CELLS = 3
FROZEN, MOSTLY_STILL = 0.02, 0.25  # shares of the cells that move from one frame to the next

Movement = np.typing.NDArray[np.bool_]  # for each frame, which cells differ from the frame before


class Scene(NamedTuple):
    start: float
    end: float
    is_artwork: bool  # frozen after a clear cut, so worth describing even with no text


def still_scenes(recording: Recording, origin: int, seconds: int, progress: Callable[[float], None]) -> list[Scene]:
    cuts, moved = _watch(recording, origin, seconds, progress)
    starts = [0]
    for frame in range(MIN_FRAMES, len(moved) - 1):
        since = frame - starts[-1]
        is_overdue = since >= MAX_FRAMES and moved[starts[-1] + 1 : frame].any()
        if since >= MIN_FRAMES and (frame in cuts or is_overdue or _settles(moved, frame)):
            starts.append(frame)
    scenes = []
    for first, end in pairwise([*starts, len(moved)]):
        if end - first >= MIN_FRAMES and (unrest := np.median(moved[first + 1 : end].mean(axis=1))) < MOSTLY_STILL:
            is_artwork = bool(unrest < FROZEN and (first in cuts or origin + first == 0))
            scenes.append(Scene(origin + first / RATE, origin + end / RATE, is_artwork))
    return scenes


def _settles(moved: Movement, frame: int) -> bool:
    """Something appears where all was still, and stays: a new bullet, even beside a speaker who never rests."""
    restless = moved[frame - 2 : frame].any(axis=0) | moved[frame + 2 : frame + 4].any(axis=0)
    return bool((moved[frame] & ~restless).sum() >= MIN_NEW_CELLS)


def _watch(
    recording: Recording, origin: int, seconds: int, progress: Callable[[float], None]
) -> tuple[set[int], Movement]:
    # One slide differs from the next far less than a film's scenes do.
    detector = AdaptiveDetector(min_scene_len=MIN_FRAMES, min_content_val=0.3, luma_only=True)
    options = ["-t", str(seconds), "-f", "rawvideo", "-pix_fmt", "bgr24"]
    sampling = f"fps={RATE}:start_time=0,scale={WIDTH}:{HEIGHT}:flags=area"
    cuts: set[int] = set()
    moved: list[Movement] = []
    last = None
    with ffmpeg.frames_from(recording, origin, sampling, *options) as frames:
        while len(content := frames.read(WIDTH * HEIGHT * 3)) == WIDTH * HEIGHT * 3:
            frame = np.frombuffer(content, np.uint8).reshape(HEIGHT, WIDTH, 3)
            cuts |= {cut.frame_num for cut in detector.process_frame(FrameTimecode(len(moved), float(RATE)), frame)}
            green = frame[..., 1].astype(np.int16)
            changed = np.abs(green - (green if last is None else last)) > 24
            moved.append(changed.reshape(HEIGHT // CELL, CELL, WIDTH // CELL, CELL).sum(axis=(1, 3)).ravel() > 2)
            last = green
            progress(origin + len(moved) / RATE)
    return cuts, np.array(moved)
