import base64
import random

import pytest

from domain.files.storage import SEGMENT
from tests.support.documents import NOTES
from tests.support.product import refusal

CONTENT = b"%PDF-" + random.Random(1).randbytes(2 * SEGMENT + 1000)


def headers_of(person, **more):
    return (
        person.headers
        | {"tus-resumable": "1.0.0"}
        | {name.replace("_", "-"): str(value) for name, value in more.items()}
    )


async def create(person, name, size):
    metadata = f"flag,filename {base64.b64encode(name.encode()).decode()}"
    return await person.http.post(
        "/files/tus", headers=headers_of(person, upload_length=size, upload_metadata=metadata)
    )


async def send(person, url, offset, content):
    headers = headers_of(person, upload_offset=offset, content_type="application/offset+octet-stream")
    return await person.http.patch(url, content=content, headers=headers)


async def offset_of(person, url):
    return int((await person.http.head(url, headers=headers_of(person))).headers["upload-offset"])


async def test_an_upload_in_uneven_instalments_is_the_same_file_as_one_sent_whole(product, variant, author):
    url = (await create(author, "Курс.pdf", len(CONTENT))).headers["location"]
    file_id, elsewhere = url.rpartition("/")[2], variant().guest()
    elsewhere.token = author.token
    for who, start, end in ((author, 0, 7), (elsewhere, 7, SEGMENT + 9), (author, SEGMENT + 9, 2 * SEGMENT)):
        assert (await send(who, url, start, CONTENT[start:end])).headers["upload-offset"] == str(end)
        assert await offset_of(author, url) == end
        unfinished = await refusal(author.mutate("addMaterial", corpusId=author.course, fileId=file_id))
        assert "hasn't finished" in unfinished.message
    assert (await send(author, url, 2 * SEGMENT, CONTENT[2 * SEGMENT :])).status_code == 204
    material = await author.mutate("addMaterial", "id title", corpusId=author.course, fileId=file_id)
    [(edition,)] = product.sql("SELECT id FROM editions WHERE material_id = %s", material["id"])
    assert material["title"] == "Курс"
    assert (await author.http.get(f"/editions/{edition}/file", headers=author.headers)).content == CONTENT
    whole = await author.upload("whole.pdf", CONTENT)
    assert len(product.sql("SELECT DISTINCT digest FROM files WHERE id IN (%s, %s)", whole, file_id)) == 1


async def test_of_two_senders_at_one_offset_the_slower_is_refused(author):
    url = (await create(author, "notes.md", len(NOTES))).headers["location"]

    async def overtaken():
        yield b"something"
        assert (await send(author, url, 0, NOTES[:20])).status_code == 204

    assert (await send(author, url, 0, overtaken())).status_code == 409
    assert await offset_of(author, url) == 20


async def test_requests_that_break_the_protocol_change_nothing(product, author):
    url, stranger = (await create(author, "notes.md", 10)).headers["location"], await product.person()
    responses = [
        await send(author, url, 5, b"12345"),
        await send(author, url, 0, b"12345678901"),
        await send(author, url, "x", b"1"),
        await send(stranger, url, 0, b"1"),
        await send(product.guest(), url, 0, b"1"),
        await author.http.patch(url, content=b"1", headers=headers_of(author, upload_offset=0)),
        await author.http.head(url, headers=author.headers),
    ]
    assert [response.status_code for response in responses] == [409, 413, 400, 404, 401, 415, 412]
    assert {response.headers["tus-resumable"] for response in responses} == {"1.0.0"}
    assert await offset_of(author, url) == 0
    assert (await author.http.delete(url, headers=headers_of(author))).status_code == 204
    assert (await send(author, url, 0, b"1")).status_code == 404


@pytest.mark.parametrize(
    ("name", "size", "status"),
    [
        ("book.pdf", 200 * 2**20, 201),
        ("book.pdf", 200 * 2**20 + 1, 413),
        ("Lecture.MP4", 4 * 2**30, 201),
        ("Lecture.MP4", 4 * 2**30 + 1, 413),
        ("empty.txt", 0, 400),
        ("negative.txt", -1, 400),
    ],
)
async def test_a_size_is_judged_before_any_byte_is_sent(author, name, size, status):
    assert (await create(author, name, size)).status_code == status


async def test_a_document_named_as_a_recording_gets_no_more_room(variant):
    author = await variant(max_upload_mb=1).author()
    assert "limit of 1 MB" in (await refusal(author.add("book.mp4", CONTENT))).message


async def test_the_server_says_what_it_supports(product):
    headers = (await product.http.options("/files/tus")).headers
    assert (headers["tus-version"], headers["tus-max-size"]) == ("1.0.0", str(4 * 2**30))
