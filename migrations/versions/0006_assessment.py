"""The question bank, attempts and their logs, results, and the gradebook's settings."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from migrations.columns import create, optional_reference, reference, required, tenant_columns
from migrations.security import APP_ROLE, across_tenants

revision = "0006"
down_revision = "0005"

MOMENT, CHOICE = sa.DateTime(timezone=True), sa.String(32)


def upgrade() -> None:
    _create_bank()
    _create_attempts()
    _keep_attempts_as_written()
    _create_grades()


def _create_bank() -> None:
    create(
        "bank_questions",
        *_of_course(),
        required("revision", sa.Integer),
        required("content", JSONB),
        required("citation_ids", ARRAY(sa.Uuid)),
        *_required(sa.Boolean, "is_deleted", "is_edited"),
        sa.Column("lesson_id", sa.Uuid),
    )
    create(
        "question_revisions",
        *_of_course(),
        reference("question_id", "bank_questions"),
        *_required(sa.Integer, "number", "draft_revision"),
        required("content", JSONB),
        required("is_deleted", sa.Boolean),
        sa.Column("correction_id", sa.Uuid),
        _unique("question_revisions", "question_id", "number"),
    )
    op.execute(f"REVOKE UPDATE, DELETE ON question_revisions FROM {APP_ROLE}")
    op.execute(f"GRANT UPDATE (correction_id) ON question_revisions TO {APP_ROLE}")


def _create_attempts() -> None:
    create(
        "attempts",
        *_of_course(index=False),
        reference("enrolment_id", "enrolments"),
        *_required(sa.Uuid, "block_id", "lesson_id"),
        required("kind", CHOICE),
        *_required(sa.Integer, "version", "round", "number"),
        required("rules", JSONB),
        required("revision_ids", ARRAY(sa.Uuid)),
        sa.Column("lockdown", CHOICE),
        _unique("attempts", "enrolment_id", "block_id", "round", "number"),
        sa.Index("ix_attempts_block", "course_id", "block_id"),
    )
    create(
        "attempt_entries",
        *tenant_columns(),
        reference("attempt_id", "attempts"),
        required("number", sa.Integer),
        required("event", CHOICE),
        *(sa.Column(name, sa.Uuid) for name in ("question_id", "author_id")),
        required("facts", JSONB),
        _unique("attempt_entries", "attempt_id", "number"),
        sa.Index("ix_attempt_entries_end", "attempt_id", unique=True, postgresql_where=sa.text("event = 'SUBMITTED'")),
    )
    create(
        "attempt_words",
        reference("entry_id", "attempt_entries", primary_key=True),
        _organization(),
        required("content", JSONB),
        optional_reference("file_id", "files"),
    )
    op.execute("""CREATE TRIGGER release_file AFTER DELETE ON attempt_words
                  FOR EACH ROW WHEN (OLD.file_id IS NOT NULL) EXECUTE FUNCTION release_file()""")
    create(
        "attempt_tallies",
        reference("attempt_id", "attempts", primary_key=True),
        _organization(),
        *_required(sa.Integer, "entry_count", "waiting_count"),
        *(sa.Column(name, MOMENT) for name in ("deadline", "finished_at")),
        *(sa.Column(name, sa.Float) for name in ("points", "max_points")),
        sa.Index("ix_attempt_tallies_due", "deadline", postgresql_where=sa.text("finished_at IS NULL")),
    )
    across_tenants(
        "overdue_attempts(moment timestamptz)",
        "TABLE (attempt_id uuid, organization_id uuid, user_id uuid)",
        """SELECT attempts.id, attempts.organization_id, enrolments.user_id FROM attempt_tallies
           JOIN attempts ON attempts.id = attempt_tallies.attempt_id JOIN enrolments ON enrolments.id = enrolment_id
           WHERE finished_at IS NULL AND deadline < moment ORDER BY deadline LIMIT 500""",
    )


def _keep_attempts_as_written() -> None:
    """The triggers bind the tables' owner too. Rows go only with their course or enrolment, by cascade."""
    op.execute("""CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                      IF TG_OP = 'DELETE' AND pg_trigger_depth() > 1 THEN RETURN OLD; END IF;
                      RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
                  END $$""")
    for table in ("attempts", "attempt_entries"):
        op.execute(f"REVOKE UPDATE, DELETE ON {table} FROM {APP_ROLE}")
        op.execute(f"""CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON {table}
                       FOR EACH ROW EXECUTE FUNCTION refuse_change()""")
        op.execute(f"CREATE TRIGGER never_emptied BEFORE TRUNCATE ON {table} EXECUTE FUNCTION refuse_change()")
    op.execute(f"REVOKE UPDATE ON attempt_words FROM {APP_ROLE}")
    op.execute("""CREATE FUNCTION refuse_late_answer() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                      IF EXISTS (SELECT FROM public.attempt_entries
                                 WHERE attempt_id = NEW.attempt_id AND event = 'SUBMITTED' AND number < NEW.number)
                      THEN RAISE EXCEPTION 'the attempt has been submitted'; END IF;
                      RETURN NEW;
                  END $$""")
    op.execute("""CREATE TRIGGER closed_to_answers BEFORE INSERT ON attempt_entries
                  FOR EACH ROW WHEN (NEW.event = 'ANSWERED') EXECUTE FUNCTION refuse_late_answer()""")


def _create_grades() -> None:
    create(
        "reviews",
        *_of_course(),
        reference("attempt_id", "attempts"),
        required("question_id", sa.Uuid),
        required("reason", CHOICE),
        _unique("reviews", "attempt_id", "question_id"),
    )
    create(
        "accommodations",
        *_of_course(),
        optional_reference("enrolment_id", "enrolments", "CASCADE"),
        sa.Column("block_id", sa.Uuid),
        *_required(sa.Integer, "extra_percent", "extra_minutes", "extra_attempts"),
        sa.Column("closes_at", sa.DateTime),
    )
    create(
        "weightings",
        reference("course_id", "courses", primary_key=True),
        sa.Column("block_id", sa.Uuid, primary_key=True),
        _organization(),
        required("weight", sa.Float),
        required("counting", CHOICE),
        sa.PrimaryKeyConstraint(name="pk_weightings"),
    )
    create(
        "results",
        reference("enrolment_id", "enrolments", primary_key=True),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("block_id", sa.Uuid, primary_key=True),
        _organization(),
        *(sa.Column(name, sa.Float) for name in ("earned", "override")),
        required("attempt_count", sa.Integer),
        required("is_waiting", sa.Boolean),
        sa.PrimaryKeyConstraint(name="pk_results"),
    )
    create(
        "grade_overrides",
        *tenant_columns(),
        reference("enrolment_id", "enrolments", index=True),
        required("round", sa.Integer),
        required("block_id", sa.Uuid),
        sa.Column("percent", sa.Float),
        sa.Column("reason", sa.String),
        optional_reference("author_id", "users"),
    )
    op.execute(f"REVOKE UPDATE, DELETE ON grade_overrides FROM {APP_ROLE}")


def _of_course(*, index: bool = True) -> list[sa.Column[Any]]:
    return [*tenant_columns(), reference("course_id", "courses", index=index)]


def _organization() -> sa.Column[Any]:
    return reference("organization_id", "organizations", index=True)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [required(name, kind) for name in names]


def _unique(table: str, *names: str) -> sa.UniqueConstraint:
    return sa.UniqueConstraint(*names, name=f"uq_{table}_{'_'.join(names)}")
