"""Slides, recordings, links, resumable uploads and parent chunks."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

from migrations.security import across_tenants, protect

revision = "0003"
down_revision = "0002"

_CHARACTERS_A_TOKEN = 4  # an estimate, for chunks that were made without counting


def upgrade() -> None:
    _extend_files()
    _extend_materials()
    _create_tables()
    _extend_chunks()
    _erase_claims_with_their_citations()


def _extend_files() -> None:
    # The digests differ only for files of more than one segment, and are used only to find twins.
    op.alter_column("files", "sha256", new_column_name="digest")
    op.create_index("ix_files_digest", "files", ["digest"])
    _add("files", sa.Column("received", sa.BigInteger), "size")
    _add_file_reference("files", "source_id", "CASCADE")


def _extend_materials() -> None:
    _add("materials", sa.Column("source_url", sa.String))
    _add("materials", sa.Column("archived_at", sa.DateTime(timezone=True)))
    for name in ("recipe", "title", "view_type"):
        _add("editions", sa.Column(name, sa.String))
    op.execute("UPDATE editions SET view_type = 'application/pdf' WHERE format = 'PDF'")
    _add("editions", sa.Column("ocr_pages", JSONB), "'[]'")
    _add("editions", sa.Column("duration_seconds", sa.Float))
    _add("editions", sa.Column("is_chunked", sa.Boolean), "reader IS NOT NULL")
    _add_file_reference("editions", "captions_id", "CASCADE")
    _add_file_reference("editions", "view_id", "SET NULL")
    for table in ("content_blocks", "citations"):
        _add(table, sa.Column("start_seconds", sa.Float))
        _add(table, sa.Column("end_seconds", sa.Float))
    op.add_column("content_blocks", sa.Column("times", JSONB, nullable=False, server_default="[]"))
    _add("content_blocks", sa.Column("picture", sa.Integer))


def _create_tables() -> None:
    _create_part_of_edition(
        "pictures",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("seconds", sa.Float),
        sa.Column(
            "file_id",
            sa.Uuid,
            sa.ForeignKey("files.id", name="fk_pictures_file_id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
    )
    _create_part_of_edition("edition_holds", sa.Column("holder_id", sa.Uuid, nullable=False))
    _create_part_of_edition("reading_pieces", sa.Column("key", sa.String, nullable=False), sa.Column("value", JSONB))
    _create_part_of_edition(
        "parent_chunks",
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("start_offset", "end_offset", "token_count")),
    )


def _extend_chunks() -> None:
    _add("chunks", sa.Column("written_context", sa.String))
    _add("chunks", sa.Column("start_seconds", sa.Float))
    _add("chunks", sa.Column("token_count", sa.Integer), f"length(text) / {_CHARACTERS_A_TOKEN}")
    op.execute("""
        INSERT INTO parent_chunks (id, created_at, organization_id, edition_id, start_offset, end_offset, token_count)
        SELECT gen_random_uuid(), now(), organization_id, edition_id,
               min(start_offset), max(start_offset + length(text)), sum(token_count)
        FROM (SELECT *, sum(token_count) OVER (PARTITION BY edition_id ORDER BY start_offset) / 600 AS parent
              FROM chunks) AS numbered
        GROUP BY organization_id, edition_id, parent
    """)


def _erase_claims_with_their_citations() -> None:
    op.create_index(
        "ix_messages_claims",
        "messages",
        ["claims"],
        postgresql_using="gin",
        postgresql_ops={"claims": "jsonb_path_ops"},
    )
    across_tenants(
        "erase_claims()",
        "trigger",
        """BEGIN
               UPDATE messages SET (claims, text) = (
                   SELECT jsonb_agg(kept ORDER BY place),
                          coalesce(string_agg(nullif(kept->>'text', ''), ' ' ORDER BY place), '')
                   FROM jsonb_array_elements(claims) WITH ORDINALITY AS each (claim, place), LATERAL (
                       SELECT CASE WHEN claim->'citation_ids' @> to_jsonb(OLD.id::text)
                                   THEN '{"text": "", "citation_ids": []}' ELSE claim END
                   ) AS chosen (kept)
               )
               WHERE claims @> jsonb_build_array(jsonb_build_object('citation_ids', jsonb_build_array(OLD.id)));
               RETURN NULL;
           END""",
        language="plpgsql",
    )
    op.execute("CREATE TRIGGER erase_claims AFTER DELETE ON citations FOR EACH ROW EXECUTE FUNCTION erase_claims()")


def _add(table: str, column: sa.Column[Any], filled_with: str | None = None) -> None:
    """A column that is filled is also required."""
    op.add_column(table, column)
    if filled_with:
        op.execute(f"UPDATE {table} SET {column.name} = {filled_with}")
        op.alter_column(table, column.name, nullable=False)


def _add_file_reference(table: str, name: str, on_delete: str) -> None:
    op.add_column(table, sa.Column(name, sa.Uuid))
    op.create_foreign_key(f"fk_{table}_{name}", table, "files", [name], ["id"], ondelete=on_delete)
    op.create_index(f"ix_{table}_{name}", table, [name])


def _create_part_of_edition(table: str, key: sa.Column[Any], *columns: sa.Column[Any]) -> None:
    """`key` is unique within an edition."""
    op.create_table(
        table,
        sa.Column("id", sa.Uuid, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("organization_id", sa.Uuid, nullable=False, index=True),
        sa.Column("edition_id", sa.Uuid, nullable=False),
        key,
        *columns,
        sa.PrimaryKeyConstraint("id", name=f"pk_{table}"),
        sa.UniqueConstraint("edition_id", key.name, name=f"uq_{table}_edition_id_{key.name}"),
        *(
            sa.ForeignKeyConstraint(
                [f"{owner}_id"], [f"{owner}s.id"], name=f"fk_{table}_{owner}_id", ondelete="CASCADE"
            )
            for owner in ("organization", "edition")
        ),
    )
    protect(table)
