"""Speaking and listening."""

from typing import Annotated

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import about
from domain.ai import encoders
from domain.ai.metering import Meter
from domain.voice import listening, speaking
from domain.voice.mouths import Mouth

strawberry.enum(Mouth, name="MouthShape", description="The vowels are those of a VRM character's expressions.")

Piece = Annotated[int, strawberry.argument(description="From 0. Ask for each in turn, while the one before plays.")]


@strawberry.type(description="A shape that holds until the next.")
class MouthCue:
    at: float = about("As a share of the sound's length.")
    shape: Mouth = about("The shape.")


@strawberry.type(description="One piece of a text, spoken.")
class Utterance:
    piece_count: int = about("Of the whole text. A piece is a sentence, or part of a long one.")
    text: str = about("This piece, for a caption.")
    language: str = about("As it was detected.")
    mp3: str | None = about("In base64. Null if no voice is installed for the language.")
    mouth: list[MouthCue] = about(
        "From the local voice's phoneme timings. For a hosted voice, guessed from the letters."
    )


@strawberry.input(description="A spoken question.")
class TranscribeSpeechInput:
    file_id: strawberry.ID = about(f"An upload of up to {listening.LONGEST_SECONDS} seconds. It is deleted afterwards.")


@strawberry.type
class Query:
    @strawberry.field(description="Say a text, such as a reply, under the policy of its course or notebook.")
    async def utterance(self, info: Info, corpus_id: strawberry.ID, text: str, piece: Piece = 0) -> Utterance:
        async with info.context.work() as work:
            count, said, language, sound = await speaking.utter(
                work, parse_id(corpus_id), text, piece, info.context.caller.language
            )
        cues = [MouthCue(at=at, shape=shape) for at, shape in (sound.cues if sound else ())]
        return Utterance(piece_count=count, text=said, language=language, mp3=sound.mp3 if sound else None, mouth=cues)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Load the speech model while someone begins to talk. False if there is none.")
    async def prepare_to_listen(self, info: Info) -> bool:
        async with info.context.work() as work:
            return "fault" not in await encoders.hear(Meter(work, work.principal.workspace_id, "voice"), b"", "", 0)

    @strawberry.mutation(description="Write down what was said.")
    async def transcribe_speech(self, info: Info, input: TranscribeSpeechInput) -> str:
        async with info.context.work() as work:
            return await listening.transcribe(work, parse_id(input.file_id), info.context.caller.language)
