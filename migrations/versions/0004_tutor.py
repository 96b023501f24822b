"""Postings, HNSW indexes, digests, model policies, and what the tutor keeps for educators."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from pgvector.sqlalchemy import VECTOR
from sqlalchemy.dialects.postgresql import JSONB

from migrations.columns import create, reference, required, tenant_columns
from migrations.security import across_tenants

revision = "0004"
down_revision = "0003"

_UNSPACED = "[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]"


def upgrade() -> None:
    _create_postings()
    _index_vectors()
    _create_digests()
    _create_policies()
    _extend_conversations()
    _create_questions()


def _create_postings() -> None:
    create(
        "postings",
        reference("edition_id", "editions", primary_key=True),
        sa.Column("term", sa.String, primary_key=True),
        required("organization_id", sa.Uuid),
        required("occurrences", sa.LargeBinary),
    )
    op.execute(rf"""
        UPDATE chunks SET (terms, term_count) = (
            SELECT found, (SELECT coalesce(sum(cardinality(positions)), 0) FROM unnest(found))
            FROM to_tsvector(dictionary::regconfig,
                regexp_replace(concat_ws(' ', context, written_context, text), '({_UNSPACED})', ' \1 ', 'g')) AS found
        ) WHERE text ~ '{_UNSPACED}'
    """)
    op.execute("""
        INSERT INTO postings SELECT edition_id, lexeme, organization_id, string_agg(
            int4send(start_offset) || int2send(cardinality(positions)::int2) || int2send(term_count::int2), ''
        ) FROM chunks, unnest(terms) GROUP BY edition_id, lexeme, organization_id
    """)
    for name in ("chunk_count", "term_count"):
        op.add_column("editions", required(name, sa.Integer, "0"))
    op.execute("""
        UPDATE editions SET (chunk_count, term_count) = (
            SELECT count(*), coalesce(sum(term_count), 0) FROM chunks WHERE edition_id = editions.id
        )
    """)


def _index_vectors() -> None:
    op.add_column("chunk_vectors", required("indexed_in", sa.String(32), "PGVECTOR"))
    op.execute("SET LOCAL maintenance_work_mem = '512MB'")
    for size in (384, 512, 768, 1024):
        op.execute(f"""
            CREATE INDEX ix_chunk_vectors_hnsw_{size} ON chunk_vectors
            USING hnsw ((embedding::halfvec({size})) halfvec_ip_ops)
            WHERE vector_dims(embedding) = {size} AND indexed_in = 'PGVECTOR'
        """)
    op.create_table(
        "discarded_vectors",
        sa.Column("chunk_id", sa.Uuid),
        sa.Column("model", sa.String),
        sa.PrimaryKeyConstraint("chunk_id", "model", name="pk_discarded_vectors"),
    )
    across_tenants(
        "discard_vector()",
        "trigger",
        "BEGIN INSERT INTO discarded_vectors VALUES (OLD.chunk_id, OLD.model) ON CONFLICT DO NOTHING; RETURN NULL; END",
        language="plpgsql",
    )
    op.execute("""
        CREATE TRIGGER discard_vector AFTER DELETE OR UPDATE ON chunk_vectors
        FOR EACH ROW WHEN (OLD.indexed_in = 'QDRANT') EXECUTE FUNCTION discard_vector()
    """)
    across_tenants(
        "take_discarded_vectors(most integer)",
        "SETOF discarded_vectors",
        """DELETE FROM discarded_vectors AS gone USING chunk_vectors AS kept
           WHERE (kept.chunk_id, kept.model, kept.indexed_in) = (gone.chunk_id, gone.model, 'QDRANT');
           DELETE FROM discarded_vectors WHERE (chunk_id, model) IN (
               SELECT chunk_id, model FROM discarded_vectors LIMIT most FOR UPDATE SKIP LOCKED
           ) RETURNING *""",
    )


def _create_digests() -> None:
    create(
        "edition_digests",
        reference("edition_id", "editions", primary_key=True),
        reference("organization_id", "organizations", index=True),
        *(required(name, JSONB) for name in ("sections", "terms", "summary")),
    )
    op.execute("DROP FUNCTION reopen_stale_ingestions(text)")
    across_tenants(
        "reopen_stale_ingestions(model_in_force text, index_in_force text)",
        "void",
        """UPDATE runs SET status = 'QUEUED', progress = 0, attempts = 0, finished_at = NULL
           WHERE status = 'SUCCEEDED' AND id IN (
               SELECT run_id FROM materials JOIN editions ON material_id = materials.id AND is_current
               WHERE NOT EXISTS (SELECT FROM edition_digests WHERE edition_id = editions.id) OR editions.id IN (
                   SELECT edition_id FROM chunk_vectors WHERE (model, indexed_in) <> (model_in_force, index_in_force)
               )
           )""",
    )


def _create_policies() -> None:
    create(
        "model_policies",
        reference("organization_id", "organizations", primary_key=True),
        required("is_self_hosted_only", sa.Boolean),
        required("uses_installation_model", sa.Boolean),
    )
    create(
        "model_providers",
        *tenant_columns(),
        required("position", sa.Integer),
        required("name", sa.String),
        *(sa.Column(name, sa.String) for name in ("small_name", "strong_name", "url")),
        sa.Column("encrypted_key", sa.LargeBinary),
        required("is_vetted", sa.Boolean),
    )


def _extend_conversations() -> None:
    op.add_column("courses", required("tutor_mode", sa.String(32), "DIRECT"))
    op.add_column("courses", required("allows_general_knowledge", sa.Boolean, "false"))
    for name in ("remark", "pinned_question", "understood_as", "rating_comment"):
        op.add_column("messages", sa.Column(name, sa.String))
    op.add_column("messages", sa.Column("grounding_score", sa.Float))
    op.add_column("messages", sa.Column("hint_step", sa.Integer))
    op.add_column("messages", sa.Column("held_back", JSONB))
    op.add_column("messages", sa.Column("rating", sa.String(32)))
    op.add_column("messages", required("is_rating_outdated", sa.Boolean, "false"))
    op.add_column("messages", required("dropped_claims", sa.Integer, "0"))


def _create_questions() -> None:
    """Earlier questions stay out of the log: they were asked on the promise that no one else would see them."""

    def of_corpus() -> list[sa.Column[Any]]:
        return [*tenant_columns(), reference("corpus_id", "corpora", index=True), required("question", sa.String)]

    def vector() -> list[sa.Column[Any]]:
        return [sa.Column("embedding", VECTOR), sa.Column("embedding_model", sa.String)]

    create("logged_questions", *of_corpus(), *vector(), reference("message_id", "messages", index=True, unique=True))
    create("faq_entries", *of_corpus(), *vector(), required("answer", sa.String))
    create(
        "escalations",
        *of_corpus(),
        reference("message_id", "messages", index=True, unique=True),
        reference("conversation_id", "conversations", index=True),
        reference("user_id", "users", index=True),
        sa.Column("note", sa.String),
        required("status", sa.String(32)),
        sa.Column("answer", sa.String),
        sa.Column("closed_at", sa.DateTime(timezone=True)),
    )
