"""An edition's speech as a caption file."""

import html
from collections.abc import Iterator
from enum import StrEnum
from uuid import UUID

from sqlmodel import col, select

from domain.core.work import UnitOfWork
from domain.materials import access
from domain.materials.entities import ContentBlock
from domain.materials.kinds import BlockKind, WordTime
from domain.materials.renditions import no_such_part

MAX_CUE_CHARACTERS = 84  # two lines on most players
MAX_CUE_SECONDS = 7
PAUSE_SECONDS = 1.5


class CaptionFormat(StrEnum):
    VTT = "vtt"
    SRT = "srt"


async def export_captions(work: UnitOfWork, edition_id: UUID, kind: CaptionFormat) -> tuple[str, str]:
    """A file's name and its text."""
    edition = await access.edition_to_read(work, edition_id)
    material = await access.material_to_read(work, edition.material_id)
    speech = select(ContentBlock).filter_by(edition_id=edition_id, kind=BlockKind.SPEECH)
    blocks = await work.all(speech.order_by(col(ContentBlock.position)))
    if edition.duration_seconds is None:
        raise no_such_part()
    entries = ["WEBVTT"] if kind is CaptionFormat.VTT else []
    for number, (text, start, end) in enumerate((cue for block in blocks for cue in _cues(block)), start=1):
        text = html.escape(text, quote=False) if kind is CaptionFormat.VTT else text.replace("-->", "→")
        entries.append(f"{number}\n{_clock(start, kind)} --> {_clock(max(end, start + 0.2), kind)}\n{text}")
    return f"{material.title}.{kind}", "\n\n".join(entries) + "\n"


def _cues(block: ContentBlock) -> Iterator[tuple[str, float, float]]:
    cue: list[WordTime] = []
    for word, following in zip(block.times, [*block.times[1:], None], strict=False):
        cue.append(word)
        text = block.text[cue[0][0] : word[1]]
        is_full = following and (
            following[1] - cue[0][0] > MAX_CUE_CHARACTERS or following[3] - cue[0][2] > MAX_CUE_SECONDS
        )
        ends_thought = text[-1] in ".?!。？！" or (text[-1] in ",;:，" and len(text) > MAX_CUE_CHARACTERS / 2)
        if following is None or is_full or ends_thought or following[2] - word[3] > PAUSE_SECONDS:
            yield text, cue[0][2], word[3]
            cue = []


def _clock(seconds: float, kind: CaptionFormat) -> str:
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    mark = "." if kind is CaptionFormat.VTT else ","
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{mark}{thousandths:03}"
