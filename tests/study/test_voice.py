import base64
import io

import av
import pytest
from pydantic import SecretStr
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from bench.servers import serving
from domain.voice.speaking import LONGEST_PIECE, pieces_of
from tests.support.product import refusal
from tests.support.recordings import sound, speech

UTTER = """query($id: ID!, $text: String!, $piece: Int!) {
    utterance(corpusId: $id, text: $text, piece: $piece) { pieceCount text language mp3 mouth { at shape } } }"""


async def utter(person, text, piece=0):
    return await person.query(UTTER, id=person.course, text=text, piece=piece)


async def hear(person, content):
    document = "mutation($id: ID!) { transcribeSpeech(input: { fileId: $id }) }"
    return await person.query(document, id=await person.upload("question", content))


def test_any_text_comes_in_short_pieces_that_lose_no_word():
    text = "Dr. Smith pays 18.50 euros. " + "and then some more " * 200 + "\n\n---\n\nThe end!"
    pieces = pieces_of(text, "en")
    assert max(map(len, pieces)) <= LONGEST_PIECE
    assert " ".join(pieces).split() == text.replace("---", "").split()


async def test_the_local_voice_speaks_a_piece_with_its_mouth_shapes_and_keeps_it(author):
    said = await utter(author, "Welcome to the harbour. Pay the man at the booth. " * 500, 1)
    assert (said["pieceCount"], said["text"]) == (1000, "Pay the man at the booth.")
    assert 0.8 < av.open(io.BytesIO(base64.b64decode(said["mp3"]))).duration / 1e6 < 4
    shapes, times = [each["shape"] for each in said["mouth"]], [each["at"] for each in said["mouth"]]
    assert (shapes[:3], "OU" in shapes[-4:]) == (["REST", "SHUT", "EE"], True)
    assert times == sorted(times)
    assert (await utter(author, said["text"]))["mp3"] == said["mp3"]  # Piper never says a thing the same way twice
    assert (await refusal(utter(author, "Hello.", 1))).field == "piece"


async def test_a_language_with_no_voice_is_named(author):
    said = await utter(author, "Стоянка у восточного причала стоит восемнадцать евро за ночь.")
    assert (said["language"], said["mp3"]) == ("ru", None)


async def test_a_hosted_voice_is_used_where_allowed_and_the_local_one_stands_in(variant):
    asked, mp3 = [], sound("sine", 1, ".mp3")

    async def speak(request):
        asked.append((await request.json()) | {"key": request.headers["authorization"]})
        return Response(mp3, 500 if "fails" in asked[-1]["input"] else 200, media_type="audio/mpeg")

    async with serving(Starlette(routes=[Route("/v1/audio/speech", speak, methods=["POST"])])) as port:
        where = {"voice_model_url": f"http://127.0.0.1:{port}/v1", "voice_model_key": SecretStr("sk-voice")}
        author = await variant(voice_model="openai/tts-1", **where).author()
        for _ in range(2):
            assert base64.b64decode((await utter(author, "Good morning to you."))["mp3"]) == mp3
        assert [(e["model"], e["voice"], e["key"]) for e in asked] == [("tts-1", "alloy", "Bearer sk-voice")]
        assert base64.b64decode((await utter(author, "This is the one that fails."))["mp3"]) != mp3
        policy = {"organizationId": author.organization, "usesInstallationModel": False}
        await author.mutate("updateModelPolicy", "__typename", **policy)
        assert (await utter(author, "This one stays with us."))["mp3"]
        assert len(asked) == 2


@pytest.mark.slow
async def test_a_spoken_question_is_written_down_and_bad_sound_is_named(author):
    assert "how much" in (await hear(author, speech({0: "How much does it cost to stay for one night?"}, 4))).lower()
    for content, words in (
        (sound("anullsrc", 2), "No words"),
        (sound("sine", 90, ".ogg"), "up to 60 seconds"),
        (b"#EXTM3U\n#EXTINF:1,\nother.wav\n", "isn't a recording"),
    ):
        assert words in (await refusal(hear(author, content))).message
