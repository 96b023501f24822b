"""Any text as short pieces of sound. Each is made only when it is asked for, so the first never waits for the rest."""

import asyncio
import base64
import json
import re
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

import redis
import structlog
from cryptography.fernet import InvalidToken

from domain.ai import encoders, provider, routing
from domain.ai.metering import Meter
from domain.ai.models import Model
from domain.core.errors import Invalid, Unavailable
from domain.core.languages import language_of
from domain.core.text import required_text
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_read
from domain.search.sentences import fit, split_sentences
from domain.voice import mouths
from domain.voice.mouths import Cue, Mouth

LONGEST_TEXT, LONGEST_PIECE = 100_000, 240
READ_FOR_LANGUAGE = 400  # characters
KEPT_SECONDS = 86400
HOSTED_SECONDS = 30
_PURPOSE = "speech-cache"

log = structlog.get_logger()


class Sound(NamedTuple):
    mp3: str  # in base64
    cues: list[Cue]


class Utterance(NamedTuple):
    count: int  # type: ignore[assignment]
    text: str
    language: str
    sound: Sound | None  # None if no voice speaks the language


def pieces_of(text: str, language: str) -> list[str]:
    """Sentences, and parts of long ones. Adding a sentence to the text leaves the earlier pieces as they were."""
    plain = re.sub(r"https?://\S+|_{3,}|[\[\]*#`]", " ", text)
    lines = (" ".join(each.split()) for each in plain.splitlines())
    spans = (
        (line, part)
        for line in lines
        if line
        for span in split_sentences(line, language)
        for part in fit(line, *span, LONGEST_PIECE)
    )
    return [piece for line, (start, end) in spans if any(map(str.isalnum, piece := line[start:end].strip()))]


async def utter(work: UnitOfWork, corpus_id: UUID, text: str, number: int, expected: str) -> Utterance:
    """The corpus's organisation decides whether a hosted voice may read it."""
    meter = Meter(work, (await corpus_to_read(work, corpus_id)).organization_id, "voice")
    text, hosted = (
        required_text(text, field="text", limit=LONGEST_TEXT),
        await routing.voice_route(work, meter.organization_id),
    )
    await work.commit()
    language = await asyncio.to_thread(language_of, text[:READ_FOR_LANGUAGE], {expected})
    pieces = await asyncio.to_thread(pieces_of, text, language)
    if not 0 <= number < max(len(pieces), 1):
        raise Invalid("This text has no piece {number}.", field="piece", number=number)
    if not pieces:
        raise Invalid("There are no words to say.", field="text")
    sound = await _sound_of(meter, hosted[0], pieces[number], language) if hosted else None
    return Utterance(
        len(pieces),
        pieces[number],
        language,
        sound or await _sound_of(meter, None, pieces[number], language, has_failed=bool(hosted)),
    )


async def _sound_of(
    meter: Meter, hosted: Model | None, piece: str, language: str, *, has_failed: bool = False
) -> Sound | None:
    runtime = meter.work.runtime
    voice = (hosted.fingerprint, runtime.settings.voice_name) if hosted else runtime.settings.voices
    key = f"speech:{runtime.keys.derive(_PURPOSE + json.dumps([voice, language, piece])).hex()}"
    with suppress(redis.RedisError, InvalidToken):
        if sealed := await runtime.redis.get(key):
            mp3, cues = json.loads(runtime.keys.cipher(_PURPOSE).decrypt(sealed))
            return Sound(mp3, [(at, Mouth(shape)) for at, shape in cues])
    sound = await (_hosted(meter, hosted, piece) if hosted else _local(meter, piece, language))
    if sound is None and has_failed:
        raise Unavailable("The voice isn't answering. Try again in a moment.")
    with suppress(redis.RedisError):
        if sound:
            await runtime.redis.set(
                key, runtime.keys.cipher(_PURPOSE).encrypt(json.dumps(sound).encode()), ex=KEPT_SECONDS
            )
    return sound


async def _local(meter: Meter, piece: str, language: str) -> Sound | None:
    said = await encoders.speak(meter, piece, language)
    return Sound(said["mp3"], mouths.cues_of(said["phonemes"]) or mouths.guessed(piece)) if said else None


async def _hosted(meter: Meter, model: Model, piece: str) -> Sound | None:
    """None if it fails or the allowance is spent, and then the local voice stands in. A character counts as a token."""
    async with meter.reserving(len(piece)) as has_room:
        return await _ask_provider(meter, model, piece) if has_room else None


async def _ask_provider(meter: Meter, model: Model, piece: str) -> Sound | None:
    litellm = await asyncio.to_thread(provider.load_litellm)
    try:
        reply = await litellm.aspeech(
            model=model.name,
            input=piece,
            voice=meter.work.runtime.settings.voice_name,
            api_base=model.url,
            api_key=model.key or ("unused" if model.url else None),
            response_format="mp3",
            timeout=HOSTED_SECONDS,
            max_retries=0,
        )
    except Exception as error:
        log.warning("voice_failed", model=model.name, error=type(error).__name__)
        return None
    cost = 0.0
    with suppress(Exception):  # litellm raises a bare Exception for a model that has no price
        cost = sum(litellm.cost_per_token(model=model.name, prompt_characters=len(piece), call_type="speech"))
    await meter.record(model.name, len(piece), cost=cost)
    return Sound(base64.b64encode(reply.content).decode(), mouths.guessed(piece))
