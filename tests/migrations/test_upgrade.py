"""What an installation stored at each release still opens."""

from uuid import uuid4

from psycopg.types.json import Jsonb

from migrations.runner import upgrade
from tests.support.documents import handbook
from tests.support.product import empty_database

TEXT = "The mooring fee is 18 euros a night."


async def test_a_pdf_stored_at_revision_0002_is_searched_cited_and_shown(product, variant, tmp_path):
    url = empty_database(product.settings, migrated=False)
    upgrade(url, "0002")
    old = variant(database_url=url, home=tmp_path)
    author, content, blob = await old.person(), handbook(), uuid4()
    author.organization = (await author.mutate("createOrganization", name="Old school"))["id"]
    (path := tmp_path / "files" / blob.hex[:2] / blob.hex).parent.mkdir(parents=True)
    path.write_bytes(content)

    def insert(table, **values):
        values = {"id": uuid4(), "created_at": "now", "organization_id": author.organization, **values}
        old.sql(
            f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join(['%s'] * len(values))})", *values.values()
        )
        return values["id"]

    author.course = str(insert("courses", id=insert("corpora"), title="Old course"))
    file = insert("files", name="a.pdf", size=len(content), sha256="ab", blob_id=blob, is_waiting=False)
    material = insert("materials", corpus_id=author.course, title="Fees", is_authors_only=False)
    facts = {"format": "PDF", "reader": "docling-native", "language": "en", "pages_without_text": Jsonb([])}
    edition = insert("editions", material_id=material, file_id=file, is_current=True, **facts)
    place = {"edition_id": edition, "text": TEXT, "start_offset": 0, "page": 2}
    words = Jsonb([[0, 3, 2, 0.1, 0.2, 0.3, 0.4]])
    insert(
        "content_blocks",
        position=0,
        kind="PARAGRAPH",
        heading_path=Jsonb([]),
        end_offset=len(TEXT),
        words=words,
        **place,
    )
    insert(
        "chunks",
        context="",
        sentences=Jsonb([[0, len(TEXT)]]),
        dictionary="english",
        terms="fee:1 moor:2",
        term_count=2,
        **place,
    )

    [(user,)] = old.sql("SELECT id FROM users")
    span = {"edition_id": edition, "start_offset": 0, "end_offset": len(TEXT), "page": 2}
    cited = insert("citations", quote=TEXT, boxes=Jsonb([[2, 0.1, 0.2, 0.3, 0.4]]), **span)
    chat = insert("conversations", corpus_id=author.course, user_id=user, kind="TUTOR", message_count=2)
    insert("messages", conversation_id=chat, position=0, speaker="USER", text="Fee?", claims=Jsonb([]))
    claims = Jsonb([{"text": TEXT, "citation_ids": [str(cited)]}])
    said = insert(
        "messages",
        conversation_id=chat,
        position=1,
        speaker="ASSISTANT",
        text=TEXT,
        claims=claims,
        grounding="GROUNDED",
    )

    upgrade(url)
    kept = await author.get("message", str(said), "text claims { check citations { quote } }")
    assert kept == {"text": TEXT, "claims": [{"check": None, "citations": [{"quote": TEXT}]}]}
    assert (await author.ask("What is the mooring fee?", {"conversation": str(chat)}))["text"] == TEXT
    [citation] = (await author.ask("How much is the mooring fee?"))["claims"][0]["citations"]
    assert (citation["quote"], citation["boxes"][0]["page"], citation["startSeconds"]) == (TEXT, 2, None)
    search = 'query($id: ID!) { search(corpusId: $id, query: "fee") { parent { text } } }'
    assert await author.query(search, id=author.course) == [{"parent": {"text": TEXT}}]
    for part in ("file", "view"):
        assert (await author.http.get(f"/editions/{edition}/{part}", headers=author.headers)).content == content
