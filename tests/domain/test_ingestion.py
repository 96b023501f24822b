import asyncio

import pytest

from domain.core.errors import Unavailable
from domain.files.keeping import collect_garbage
from domain.files.storage import Storage
from domain.ingestion import indexing, pipeline
from tests.support.documents import NOTES, handbook, pdf, write
from tests.support.product import nodes, refusal


async def test_a_pdf_becomes_blocks_with_pages_and_headings(author):
    material = await author.ingest("Справочник (итог).PDF", handbook())
    selection = "title language edition { format reader pageCount blocks { edges { node { kind page headingPath } } } }"
    read = await author.get("material", material["id"], selection)
    blocks = nodes(read["edition"].pop("blocks"))
    assert read == {
        "title": "Справочник (итог)",
        "language": "en",
        "edition": {"format": "PDF", "reader": "docling-native", "pageCount": 2},
    }
    assert blocks[-1] == {"kind": "PARAGRAPH", "page": 2, "headingPath": ["4 The lighthouse"]}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.pdf", b"", "empty"),
        ("program.exe", b"MZ" + bytes(range(256)) * 4, "type of file"),
        ("data.json", b'{"fee": 18}', "type of file"),
        ("slides.pptx", b"<html>Please sign in</html>", "content is something else"),
        ("error.pdf", b"<html>Not found</html>", "isn't one"),
        ("huge.txt", b"word " * 2_200_000, "limit of 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_file_we_cannot_take_is_refused_at_once(author, name, content, cause):
    refused = await refusal(author.add(name, content))
    assert refused.code == "INVALID"
    assert cause in refused.message
    assert await author.get("course", author.course, "materialCount") == {"materialCount": 0}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "locked.pdf",
            pdf(lambda canvas: write(canvas, 60, 100, "Secret."), encrypt="open sesame"),
            "needs a password",
        ),
        ("cut.pdf", handbook()[:300], "damaged"),
        ("scan.pdf", pdf(lambda canvas: canvas.rect(10, 10, 100, 100)), "no text to read"),
        ("blank.txt", b" \r\n\r\n", "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_an_unreadable_file_fails_with_its_cause_and_students_never_see_it(author, student, name, content, cause):
    material = await author.ingest(name, content)
    assert material["status"] == "FAILED"
    assert cause in material["error"]
    assert (await refusal(student.get("material", material["id"]))).code == "NOT_FOUND"


async def test_a_half_indexed_material_is_not_searchable_and_a_retry_carries_on(product, author, monkeypatch):
    embed, embedded = indexing.encoders.embed_passages, []

    async def failing_once(meter, texts):
        embedded.append(len(texts))
        if len(embedded) == 2:
            while not product.sql("SELECT 1 FROM chunk_vectors WHERE organization_id = %s", author.organization):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            await asyncio.sleep(0.5)
            raise Unavailable("The search models aren't answering. Try again in a moment.")
        return await embed(meter, texts)

    monkeypatch.setattr(indexing, "EMBEDDING_BATCH", 2)
    monkeypatch.setattr(indexing.encoders, "embed_passages", failing_once)
    material = await author.ingest("notes.md", NOTES)
    assert material["status"] == "FAILED"
    assert await author.search("fee") == []
    await author.act_on("retryRun", material["run"]["id"])
    await author.finish(material["run"]["id"])
    assert embedded[:-1] == [2, 1, 1]  # the last are the digest's terms
    assert len(await author.search("fee")) == 3


@pytest.mark.parametrize("deleted", ["material", "course"])
async def test_deleting_removes_rows_and_bytes_but_not_another_copy(product, author, deleted):
    material = await author.ingest("notes.md", NOTES)
    await author.ask("How much is the mooring fee?")
    [(blob,)] = product.sql("SELECT blob_id FROM files WHERE organization_id = %s", author.organization)
    [(upload,)] = product.sql("SELECT id::text FROM files WHERE blob_id = %s AND is_waiting", blob)
    copy = await author.mutate("addMaterial", corpusId=await author.new_course(), fileId=upload)
    storage = Storage(product.settings)

    await author.act_on(
        *(("deleteMaterial", material["id"]) if deleted == "material" else ("deleteCourse", author.course))
    )
    await collect_garbage(product.runtime)
    assert storage.read_bytes(blob, 0, len(NOTES)) == NOTES
    await author.act_on("deleteMaterial", copy["id"])
    await collect_garbage(product.runtime)
    with pytest.raises(Unavailable, match="missing"):
        storage.read_bytes(blob, 0, 1)
    for table in ("materials", "editions", "content_blocks", "chunks", "chunk_vectors", "citations", "files"):
        assert product.sql(f"SELECT count(*) FROM {table} WHERE organization_id = %s", author.organization) == [(0,)], (
            table
        )


async def test_changing_the_embedding_model_indexes_again_while_keywords_still_work(variant):
    product = variant(fresh=True)
    author = await product.author()
    material = await author.ingest("notes.md", NOTES)
    await pipeline.reindex_stale_editions(product.runtime)
    assert product.sql("SELECT status FROM runs") == [("SUCCEEDED",)]
    product.sql("UPDATE chunk_vectors SET model = 'earlier', embedding = '[1, 0]'")
    assert len(await author.search("diesel")) == 1
    await pipeline.reindex_stale_editions(product.runtime)
    await author.finish(material["run"]["id"])
    assert product.sql("SELECT DISTINCT model FROM chunk_vectors") == [(product.settings.embedding_model,)]
