"""What an installation stored at each release still opens."""

from uuid import uuid4

from psycopg.types.json import Jsonb

from bench.client import PASSWORD
from migrations.runner import upgrade
from tests.support.courses import complete, listed, publish, write_lessons
from tests.support.documents import handbook
from tests.support.product import empty_database

TEXT = "The mooring fee is 18 euros a night."


class Old:
    """A database at an earlier revision, with an organisation and a course. Rows are written as that release did."""

    def __init__(self, product, variant, revision, home):
        self.url = empty_database(product.settings, migrated=False)
        upgrade(self.url, revision)
        self.product, self._current = variant(database_url=self.url, home=home), product
        self.organization = self.add(
            "organizations", id=uuid4(), created_at="now", name="Old school", is_personal=False
        )
        self.course = self.insert("courses", id=self.insert("corpora"), title="Old course")

    def add(self, table, **values):
        self.product.sql(
            f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join(['%s'] * len(values))})", *values.values()
        )
        return values.get("id")

    def insert(self, table, **values):
        return self.add(table, **{"id": uuid4(), "created_at": "now", "organization_id": self.organization, **values})

    def member(self, email, role):
        [(password_hash,)] = self._current.sql(
            "SELECT password_hash FROM credentials JOIN users ON id = user_id WHERE email = %s",
            self._current.platform_admin.email,
        )
        workspace = self.add("organizations", id=uuid4(), created_at="now", name="Old account", is_personal=True)
        user = self.add(
            "users",
            id=uuid4(),
            created_at="now",
            email=email,
            name="Old account",
            is_platform_admin=False,
            workspace_id=workspace,
        )
        self.add("credentials", user_id=user, password_hash=password_hash)
        self.insert("memberships", user_id=user, role=role)
        self.insert("memberships", user_id=user, role="ADMIN", organization_id=workspace)
        return user

    async def signed_in(self, email):
        person = self.product.guest()
        person.token = (await person.mutate("signIn", "accessToken", email=email, password=PASSWORD))["accessToken"]
        person.organization, person.course = str(self.organization), str(self.course)
        return person


async def test_students_of_revision_0004_are_enrolled_and_get_the_first_publication(product, variant, tmp_path):
    old = Old(product, variant, "0004", tmp_path)
    for email, role, access in (
        ("author@example.org", "EDUCATOR", "AUTHOR"),
        ("student@example.org", "STUDENT", "READER"),
    ):
        old.insert("corpus_members", corpus_id=old.course, user_id=old.member(email, role), role=access)
    upgrade(old.url)
    author, student = await old.signed_in("author@example.org"), await old.signed_in("student@example.org")
    assert await listed(author, "enrolments", "student { email }") == [{"student": {"email": "student@example.org"}}]
    [lesson] = await write_lessons(author, "Knots")
    await publish(author)
    assert (await complete(student, lesson))["completedAt"]


async def test_a_pdf_stored_at_revision_0002_is_searched_cited_and_shown(product, variant, tmp_path):
    old, content, blob = Old(product, variant, "0002", tmp_path), handbook(), uuid4()
    (path := tmp_path / "files" / blob.hex[:2] / blob.hex).parent.mkdir(parents=True)
    path.write_bytes(content)
    insert, user = old.insert, old.member("admin@example.org", "ADMIN")
    file = insert("files", name="a.pdf", size=len(content), sha256="ab", blob_id=blob, is_waiting=False)
    material = insert("materials", corpus_id=old.course, title="Fees", is_authors_only=False)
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

    span = {"edition_id": edition, "start_offset": 0, "end_offset": len(TEXT), "page": 2}
    cited = insert("citations", quote=TEXT, boxes=Jsonb([[2, 0.1, 0.2, 0.3, 0.4]]), **span)
    chat = insert("conversations", corpus_id=old.course, user_id=user, kind="TUTOR", message_count=2)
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

    upgrade(old.url)
    author = await old.signed_in("admin@example.org")
    kept = await author.get("message", str(said), "text claims { check citations { quote } }")
    assert kept == {"text": TEXT, "claims": [{"check": None, "citations": [{"quote": TEXT}]}]}
    assert (await author.ask("What is the mooring fee?", {"conversation": str(chat)}))["text"] == TEXT
    [citation] = (await author.ask("How much is the mooring fee?"))["claims"][0]["citations"]
    assert (citation["quote"], citation["boxes"][0]["page"], citation["startSeconds"]) == (TEXT, 2, None)
    search = 'query($id: ID!) { search(corpusId: $id, query: "fee") { parent { text } } }'
    assert await author.query(search, id=author.course) == [{"parent": {"text": TEXT}}]
    for part in ("file", "view"):
        assert (await author.http.get(f"/editions/{edition}/{part}", headers=author.headers)).content == content
