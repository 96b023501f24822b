"""Profiles, notebooks, and a student's own cards, notes, rounds and plans."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from migrations.columns import create, optional_reference, reference, required, tenant_columns

revision = "0009"
down_revision = "0008"

_CHOICE, _MOMENT = sa.String(32), sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("messages", sa.Column("attached", JSONB))
    create(
        "profiles",
        reference("organization_id", "organizations", primary_key=True),
        sa.Column("style", _CHOICE),
        *(required(name, sa.String) for name in ("display_name", "pronouns", "time_zone")),
        *(required(name, _CHOICE) for name in ("tone", "avatar")),
        required("reads_aloud", sa.Boolean),
        optional_reference("avatar_file_id", "files"),
        required("feed_salt", sa.Uuid),
    )
    create(
        "notebooks", reference("id", "corpora", primary_key=True), *tenant_columns()[1:], required("title", sa.String)
    )
    _cards_and_notes()
    _mastery()
    _plans()
    create(
        "video_analyses",
        reference("edition_id", "editions", primary_key=True),
        reference("organization_id", "organizations", index=True),
        optional_reference("run_id", "runs"),
        sa.Column("findings", JSONB),
    )


def _aid_columns() -> list[sa.Column[Any]]:
    sources = reference("corpus_id", "corpora", index=True), optional_reference("material_id", "materials")
    return [*tenant_columns(), *sources, optional_reference("run_id", "runs")]


def _cards_and_notes() -> None:
    create("decks", *_aid_columns(), required("title", sa.String), required("is_for_mistakes", sa.Boolean))
    create(
        "flashcards",
        *tenant_columns(),
        reference("deck_id", "decks", index=True),
        reference("corpus_id", "corpora", index=True),
        *(required(name, sa.String) for name in ("front", "back")),
        required("citation_ids", ARRAY(sa.Uuid)),
        sa.Column("memory", JSONB),
        *(sa.Column(name, _MOMENT) for name in ("begun_at", "due_at")),
        sa.Index("ix_flashcards_due", "organization_id", "due_at", "created_at"),
        sa.Index("ix_flashcards_begun", "organization_id", "begun_at"),
    )
    create(
        "study_notes",
        *_aid_columns(),
        required("kind", _CHOICE),
        required("title", sa.String),
        sa.Column("depth", _CHOICE),
        *(required(name, JSONB) for name in ("lines", "notices")),
        required("revision", sa.Integer),
    )


def _mastery() -> None:
    create(
        "study_evidence",
        *tenant_columns(),
        reference("corpus_id", "corpora", index=True),
        reference("citation_id", "citations", index=True),
        required("origin", _CHOICE),
        *(required(name, sa.Float) for name in ("share", "seconds")),
        required("tries", sa.Integer),
        sa.Index("ix_study_evidence_own", "organization_id", "corpus_id", "created_at"),
    )
    create(
        "study_harvests",
        sa.Column("id", sa.Uuid, primary_key=True),
        reference("organization_id", "organizations", index=True),
    )
    create(
        "study_rounds",
        *_aid_columns(),
        sa.Column("topic_key", sa.String),
        required("length", sa.Integer),
        sa.Column("finished_at", _MOMENT),
    )
    create(
        "study_turns",
        *tenant_columns(),
        reference("round_id", "study_rounds", index=True),
        required("question", JSONB),
        reference("citation_id", "citations", index=True),
        required("topic", sa.String),
        *(required(name, sa.Integer) for name in ("rank", "tries")),
        *(required(name, sa.Float) for name in ("knowledge", "seconds")),
        sa.Column("position", sa.Integer),
        sa.Column("asked_at", _MOMENT),
        sa.Column("is_right", sa.Boolean),
    )


def _plans() -> None:
    create(
        "study_plans",
        *tenant_columns(),
        optional_reference("corpus_id", "corpora", "CASCADE"),
        optional_reference("run_id", "runs"),
        required("title", sa.String),
        *(required(name, sa.Date) for name in ("begun_on", "exam_date")),
        *(required(name, sa.Integer) for name in ("daily_minutes", "minutes_lacking")),
        *(required(name, JSONB) for name in ("days_off", "subjects", "left_out")),
        required("skill_level", _CHOICE),
        sa.Column("replanned_on", sa.Date),
    )
    create(
        "study_tasks",
        *tenant_columns(),
        optional_reference("plan_id", "study_plans", "CASCADE"),
        required("kind", _CHOICE),
        required("title", sa.String),
        sa.Column("day", sa.Date),
        required("minutes", sa.Integer),
        sa.Column("subject_key", sa.String),
        optional_reference("edition_id", "editions"),
        sa.Column("start_offset", sa.Integer),
        sa.Column("done_at", _MOMENT),
        required("is_cleared", sa.Boolean),
        sa.Index("ix_study_tasks_day", "organization_id", "day"),
    )
