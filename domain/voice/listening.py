"""A spoken question in words. The sound is not kept."""

import asyncio
from uuid import UUID

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.core.errors import Invalid, TooLarge, Unavailable
from domain.core.work import UnitOfWork
from domain.files import uploads
from domain.files.storage import Storage

MOST_MEGABYTES, LONGEST_SECONDS = 10, 60


async def transcribe(work: UnitOfWork, file_id: UUID, expected: str) -> str:
    file = await uploads.finished(work, file_id)
    if file.size > MOST_MEGABYTES * 2**20:
        raise TooLarge("This file is larger than the limit of {limit} MB.", field="fileId", limit=MOST_MEGABYTES)
    sound = await asyncio.to_thread(Storage(work.runtime.settings).read_bytes, file.blob_id, 0, file.size)
    heard = await encoders.hear(Meter(work, work.principal.workspace_id, "voice"), sound, expected, LONGEST_SECONDS)
    if heard.get("fault") == "no model":
        raise Unavailable("The server has no speech model. Its administrator can restart it online to get one.")
    await uploads.abandon(work, file_id)
    await work.commit()
    if heard.get("fault") == "long":
        raise Invalid("A spoken question can last up to {limit} seconds.", field="fileId", limit=LONGEST_SECONDS)
    if "fault" in heard:
        raise Invalid("This isn't a recording that we can play.", field="fileId")
    if not heard["text"]:
        raise Invalid("No words were heard. Check your microphone, and try again.", field="fileId")
    return str(heard["text"])
