"""Research libraries, their projects, and their agents."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

from migrations.columns import create, optional_reference, reference, required, tenant_columns

revision = "0011"
down_revision = "0010"

_CHOICE = sa.String(32)


def upgrade() -> None:
    op.add_column("corpora", required("is_private", sa.Boolean, "false"))
    op.add_column("conversations", sa.Column("collection_id", sa.Uuid))
    _papers()
    _projects()
    _records()
    _agents()


def _in_library() -> list[sa.Column[Any]]:
    return [*tenant_columns(), reference("library_id", "libraries", index=True)]


def _all(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [required(name, kind) for name in names]


def _links(table: str, holder: sa.Column[Any], *more: sa.Column[Any]) -> None:
    paper = reference("paper_id", "papers", primary_key=True, index=True)
    create(table, holder, *more, paper, required("organization_id", sa.Uuid))


def _papers() -> None:
    create(
        "libraries",
        reference("id", "corpora", primary_key=True),
        *tenant_columns()[1:],
        reference("owner_id", "users", index=True),
        required("title", sa.String),
        *_all(sa.Integer, "paper_count", "papers_added"),
    )
    create(
        "papers",
        *_in_library(),
        *_all(sa.Integer, "number", "by_year"),
        *_all(_CHOICE, "status", "kind"),
        optional_reference("material_id", "materials"),
        required("has_full_text", sa.Boolean),
        *_all(sa.String, "by_title", "by_author", "words"),
        *_all(JSONB, "tags", "people", "record"),
        sa.Index("ix_papers_by_number", "library_id", "number"),
        *(
            sa.Index(f"ix_papers_by_{each}", "library_id", f"by_{each}", "number")
            for each in ("title", "author", "year")
        ),
    )
    _links(
        "paper_keys", sa.Column("library_id", sa.Uuid, primary_key=True), sa.Column("key", sa.String, primary_key=True)
    )
    create(
        "paper_collections",
        *_in_library(),
        optional_reference("parent_id", "paper_collections", "CASCADE"),
        required("title", sa.String),
    )
    _links("paper_filings", reference("collection_id", "paper_collections", primary_key=True))


def _projects() -> None:
    create("projects", *_in_library(), *_all(sa.String, "title", "description"))
    _links("project_links", reference("project_id", "projects", primary_key=True))
    create(
        "project_experiments",
        *_in_library(),
        reference("project_id", "projects", index=True),
        required("status", _CHOICE),
        required("design", JSONB),
        optional_reference("run_id", "runs"),
    )
    create(
        "project_tasks",
        *_in_library(),
        reference("project_id", "projects", index=True),
        optional_reference("experiment_id", "project_experiments"),
        required("title", sa.String),
        sa.Column("due", sa.Date),
        required("is_done", sa.Boolean),
    )


def _records() -> None:
    create(
        "library_notes",
        *_in_library(),
        optional_reference("paper_id", "papers", "CASCADE"),
        optional_reference("project_id", "projects", "CASCADE"),
        optional_reference("user_id", "users"),
        optional_reference("citation_id", "citations"),
        *_all(sa.String, "markdown", "quote"),
        required("revision", sa.Integer),
    )
    create(
        "library_imports",
        *_in_library(),
        required("name", sa.String),
        *_all(sa.Integer, "done", "added", "merged", "problem_count"),
        *_all(JSONB, "problems", "without_text"),
    )
    create(
        "library_events",
        *_in_library(),
        optional_reference("user_id", "users"),
        optional_reference("run_id", "runs"),
        required("kind", _CHOICE),
        required("subject", sa.String),
        required("count", sa.Integer),
    )


def _agents() -> None:
    create(
        "agent_runs",
        reference("id", "runs", primary_key=True),
        *_in_library()[1:],
        required("workflow", _CHOICE),
        *_all(sa.String, "topic", "language"),
        optional_reference("collection_id", "paper_collections"),
        optional_reference("project_id", "projects"),
        *_all(sa.Integer, "most_papers", "token_budget", "tokens"),
        *_all(sa.Float, "cost_budget", "cost"),
        required("searches_outside", sa.Boolean),
        sa.Column("report", JSONB),
    )
    create(
        "agent_steps",
        *tenant_columns(),
        reference("run_id", "agent_runs"),
        required("position", sa.Integer),
        required("text", sa.String),
        sa.Column("tool", sa.String),
        *(sa.Column(name, JSONB) for name in ("arguments", "result")),
        required("has_failed", sa.Boolean),
        required("seconds", sa.Float),
        sa.UniqueConstraint("run_id", "position", name="uq_agent_steps_run_id_position"),
    )
    create(
        "library_proposals",
        *_in_library(),
        reference("run_id", "agent_runs", index=True),
        *_all(_CHOICE, "kind", "decision"),
        *_all(JSONB, "reference", "tasks"),
        sa.Column("design", JSONB),
        *_all(sa.String, "reason", "quote"),
        optional_reference("collection_id", "paper_collections"),
        optional_reference("project_id", "projects", "CASCADE"),
        optional_reference("paper_id", "papers"),
        optional_reference("decided_by", "users"),
        sa.Column("decided_at", sa.DateTime(timezone=True)),
        sa.Column("remark", sa.String),
    )
