import asyncio

import pytest

from tests.support.documents import NOTES
from tests.support.product import nodes, refusal
from tests.support.recordings import CAPTIONS, lecture, sound, speech

EDITION = """edition { id format reader durationSeconds viewUrl captionsUrl srt: captionsUrl(format: SRT)
    pictures { edges { node { number seconds url } } } }"""


async def add_lecture(author, content=None):
    captions = await author.upload("lecture.srt", CAPTIONS)
    return await author.ingest("lecture.mp4", content or lecture(), captionsFileId=captions)


async def edition_of(person, material):
    return (await person.get("material", material["id"], EDITION))["edition"]


async def test_what_is_said_and_shown_is_cited_at_its_second(author, student):
    await add_lecture(author)
    for question, quote, seconds in (
        ("Where do visiting boats tie up?", "Visiting boats tie up at the eastern pontoon.", (6, 10)),
        ("When is the exam?", "The exam is on Tuesday.", (4, 8)),
    ):
        cited = (await student.ask(question))["claims"][0]["citations"][0]
        assert (cited["quote"], cited["page"], (cited["startSeconds"], cited["endSeconds"])) == (quote, None, seconds)
    assert (await student.search("Bring a pencil"))[0]["startSeconds"] == 8


async def test_a_video_seeks_and_its_parts_are_hidden_with_it(author, student):
    material = await add_lecture(author, content := lecture())
    edition = await edition_of(student, material)

    async def get(url, **headers):
        return await student.http.get(url, headers=student.headers | headers)

    middle = await get(edition["viewUrl"], range="bytes=100-199")
    assert (middle.status_code, middle.headers["content-type"], middle.content) == (206, "video/mp4", content[100:200])
    assert (await get(edition["viewUrl"], range=f"bytes={len(content)}-")).status_code == 416
    urls = [edition["viewUrl"], edition["captionsUrl"], edition["srt"], nodes(edition["pictures"])[2]["url"]]
    assert [(await get(url)).status_code for url in urls] == [200] * 4
    await author.mutate("updateMaterial", materialId=material["id"], isAuthorsOnly=True)
    cached = {"if-none-match": middle.headers["etag"]}
    assert [(await get(url, **cached)).status_code for url in urls] == [404] * 4


@pytest.mark.parametrize("kind", ["captionsUrl", "srt"])
async def test_exported_captions_read_back_as_the_same_words_and_times(author, kind):
    async def spoken(material):
        selection = "edition { blocks { edges { node { text startSeconds endSeconds } } } }"
        return nodes((await author.get("material", material["id"], selection))["edition"]["blocks"])

    first = await author.ingest("talk.srt", CAPTIONS.replace(b"the harbour", b"R&D <today>"))
    exported = await author.http.get((await edition_of(author, first))[kind], headers=author.headers)
    assert await spoken(await author.ingest("exported", exported.content)) == await spoken(first)
    assert (await spoken(first))[0]["text"] == "Welcome to R&D <today>."


async def test_captions_rescue_a_recording_and_later_ones_leave_old_citations_working(product, author, student):
    async def attach(content):
        captions = await author.upload("talk.srt", content)
        return (
            await author.mutate("attachCaptions", "run { id }", materialId=material["id"], captionsFileId=captions)
        )["run"]["id"]

    material = await author.ingest("talk.wav", sound("anullsrc", 11))
    assert "silent" in material["error"]
    assert (await author.finish(await attach(CAPTIONS)))["status"] == "SUCCEEDED"
    reply = await student.ask("Where do visiting boats tie up?")
    pending = await attach(CAPTIONS.replace(b"eastern", b"western"))
    assert "eastern" in (await student.search("pontoon"))[0]["text"]
    await author.finish(pending)
    assert ["western" in passage["text"] for passage in await student.search("pontoon")] == [True]
    assert await student.get("message", reply["id"], "text") == {
        "text": "Visiting boats tie up at the eastern pontoon."
    }
    assert product.sql("SELECT count(*) FROM editions WHERE material_id = %s", material["id"]) == [(2,)]


async def test_captions_go_only_with_a_recording_and_must_be_captions(author):
    captions, notes = await author.upload("a.srt", CAPTIONS), await author.upload("a.vtt", b"WEBVTT\n\n")
    assert "only to audio or video" in (await refusal(author.add("notes.md", NOTES, captionsFileId=captions))).message
    assert "at least one cue" in (await refusal(author.add("a.wav", sound("sine", 1), captionsFileId=notes))).message
    assert await author.get("course", author.course, "materialCount") == {"materialCount": 0}


@pytest.mark.slow
async def test_speech_is_transcribed_with_word_times_and_an_interruption_loses_no_finished_piece(product, author):
    content = speech(
        {3: "The library is closed on Monday morning.", 150: "Please bring your books to the next class."}, 160
    )
    material = await author.add("talk.flac", content)
    run_id, pieces = material["run"]["id"], "FROM reading_pieces WHERE organization_id = %s"
    working = asyncio.create_task(product.do(run_id))
    while not product.sql(f"SELECT 1 {pieces}", author.organization):
        assert not working.done()
        await asyncio.sleep(0.05)
    working.cancel()
    await asyncio.gather(working, return_exceptions=True)
    # Were the first piece heard again, this mark would be lost.
    product.sql(
        "UPDATE reading_pieces SET value = replace(value::text, 'Monday', 'Sunday')::jsonb WHERE organization_id = %s",
        author.organization,
    )

    assert (await author.finish(run_id))["status"] == "SUCCEEDED"
    read = await author.get(
        "material",
        material["id"],
        "language edition { reader blocks { edges { node { text words { start end startSeconds } } } } }",
    )
    first, second = nodes(read["edition"]["blocks"])
    assert (read["language"], read["edition"]["reader"]) == ("en", "whisperx")
    assert "closed on sunday" in first["text"].lower()
    times = {
        second["text"][word["start"] : word["end"]].lower().strip("."): word["startSeconds"] for word in second["words"]
    }
    assert 149.5 < times["please"] < 150.5 < times["books"] < times["class"] < 153.5
    assert product.sql(f"SELECT 1 {pieces}", author.organization) == []


@pytest.mark.slow
async def test_a_tone_is_not_taken_for_speech(author):
    assert "no speech" in (await author.ingest("tone.wav", sound("sine", 8)))["error"]
