"""Lessons and their versions, students and their progress, certificates, discussions, transfers and mail."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from migrations.columns import create, optional_reference, reference, required, tenant_columns
from migrations.security import USER, across_tenants, grant

revision = "0005"
down_revision = "0004"

MOMENT, CHOICE = sa.DateTime(timezone=True), sa.String(32)


def upgrade() -> None:
    _create_mail()
    _extend_courses()
    _create_curriculum()
    _create_generation()
    _create_learning()
    _create_certificates()
    _extend_invites()
    _create_discussions()
    _create_transfers()


def _create_mail() -> None:
    op.add_column("users", required("language", sa.String, "en"))
    op.add_column("users", sa.Column("verified_at", MOMENT))
    op.create_table(
        "mails",
        *tenant_columns()[:2],
        *_required(sa.String, "recipient", "subject"),
        required("sealed_body", sa.LargeBinary),
        required("status", CHOICE),
        required("tries", sa.Integer),
        required("next_try_at", MOMENT),
        sa.Column("error", sa.String),
        sa.Index("ix_mails_due", "next_try_at", postgresql_where=sa.text("status = 'WAITING'")),
    )
    op.execute("ALTER TABLE mails ENABLE ROW LEVEL SECURITY")
    op.execute("CREATE POLICY anyone_writes ON mails FOR INSERT WITH CHECK (true)")
    is_admin = f"EXISTS (SELECT FROM users WHERE id = {USER} AND is_platform_admin)"
    op.execute(f"CREATE POLICY admin_reads ON mails FOR SELECT USING ({is_admin})")
    grant("mails", "SELECT, INSERT")
    across_tenants(
        "take_due_mail(most integer)",
        "SETOF mails",
        """UPDATE mails SET tries = tries + 1, next_try_at = now() + interval '2 minutes' * power(2, least(tries, 8))
           WHERE id IN (SELECT id FROM mails WHERE status = 'WAITING' AND next_try_at <= now()
                        ORDER BY next_try_at LIMIT most FOR UPDATE SKIP LOCKED) RETURNING *""",
    )
    across_tenants(
        "settle_mail(mail uuid, outcome text, fault text)",
        "void",
        "UPDATE mails SET status = outcome, error = fault WHERE id = mail",
    )
    across_tenants("forget_mail(age interval)", "void", "DELETE FROM mails WHERE created_at < now() - age")


def _extend_courses() -> None:
    for column in (
        required("navigation", CHOICE, "FREE"),
        required("moderation", CHOICE, "AFTERWARDS"),
        required("time_zone", sa.String, "UTC"),
        required("awards_certificate", sa.Boolean, "true"),
        required("certificate_months", sa.Integer, "0"),
        required("draft_revision", sa.Integer, "0"),
        required("is_rearranged", sa.Boolean, "false"),
    ):
        op.add_column("courses", column)
    op.add_column("content_blocks", required("depth", sa.Integer, "0"))
    op.add_column("citations", optional_reference("successor_id", "citations"))
    op.add_column("citations", required("is_outdated", sa.Boolean, "false"))


def _create_curriculum() -> None:
    _create_part("modules", None, required("title", sa.String), required("is_edited", sa.Boolean))
    _create_part(
        "lessons",
        "module",
        required("title", sa.String),
        required("is_edited", sa.Boolean),
        *_required(JSONB, "objectives", "section_keys"),
    )
    _create_part(
        "blocks",
        "lesson",
        required("kind", CHOICE),
        required("document", JSONB),
        *_required(ARRAY(sa.Uuid), "citation_ids", "attachment_ids"),
        required("is_unverified", sa.Boolean),
        optional_reference("edited_by", "users"),
    )
    create(
        "publications",
        *_of_course(index=False),
        *_required(sa.Integer, "number", "draft_revision"),
        sa.Column("note", sa.String),
        required("is_pilot", sa.Boolean),
        sa.Column("repeats", sa.Integer),
        optional_reference("published_by", "users"),
        sa.UniqueConstraint("course_id", "number", name="uq_publications_course_id_number"),
    )
    _freeze("publications", "false")
    create(
        "attachments",
        *_of_course(),
        reference("file_id", "files", index=True),
        optional_reference("edition_id", "editions", "CASCADE"),
        *_required(sa.String, "name", "media_type"),
    )
    across_tenants(
        "release_file()",
        "trigger",
        "BEGIN DELETE FROM files WHERE id = OLD.file_id; RETURN NULL; END",
        language="plpgsql",
    )
    op.execute("""CREATE TRIGGER release_file AFTER DELETE ON attachments
                  FOR EACH ROW WHEN (OLD.edition_id IS NULL) EXECUTE FUNCTION release_file()""")
    create(
        "preview_links",
        *_of_course(),
        required("version", sa.Integer),
        reference("created_by", "users", index=True),
        required("expires_at", MOMENT),
    )
    across_tenants(
        "open_preview(link uuid)",
        "TABLE (course_id uuid, version integer, created_by uuid)",
        "SELECT course_id, version, created_by FROM preview_links WHERE id = link AND expires_at > now()",
    )


def _create_part(table: str, parent: str | None, *columns: sa.Column[Any]) -> None:
    own = [f"{parent}_id", "version"]
    below: list[Any] = [
        required(own[0], sa.Uuid),
        sa.ForeignKeyConstraint(own, [f"{parent}s.id", f"{parent}s.version"], ondelete="CASCADE"),
        sa.Index(f"ix_{table}_{parent}", *own),
    ]
    create(
        table,
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        reference("organization_id", "organizations", index=True),
        reference("course_id", "courses"),
        *_required(sa.Integer, "position", "revision"),
        required("is_deleted", sa.Boolean),
        *columns,
        *(below if parent else ()),
        sa.Index(f"ix_{table}_version", "course_id", "version"),
    )
    _freeze(table, "version = 0")


def _freeze(table: str, unless: str) -> None:
    """What is published goes only with its course, since no policy binds a cascade."""
    for verb in ("UPDATE", "DELETE"):
        op.execute(f"CREATE POLICY frozen_{verb.lower()} ON {table} AS RESTRICTIVE FOR {verb} USING ({unless})")


def _create_generation() -> None:
    create(
        "outlines",
        reference("course_id", "courses", primary_key=True),
        reference("organization_id", "organizations", index=True),
        *_required(JSONB, "modules", "edition_ids", "material_ids"),
        required("revision", sa.Integer),
        required("is_edited", sa.Boolean),
        optional_reference("run_id", "runs"),
        sa.Column("notice", JSONB),
    )
    create(
        "proposals",
        *_of_course(),
        required("block_id", sa.Uuid),
        *_required(sa.Integer, "revision", "dropped_sentences"),
        *_required(CHOICE, "action", "status"),
        *(sa.Column(name, sa.String) for name in ("instruction", "language")),
        *_required(sa.Boolean, "allows_general_knowledge", "is_unverified"),
        optional_reference("run_id", "runs"),
        required("before", JSONB),
        sa.Column("after", JSONB),
    )


def _create_learning() -> None:
    create(
        "enrolments",
        *_of_course(index=False),
        reference("user_id", "users", index=True),
        sa.Column("version", sa.Integer),
        required("round", sa.Integer),
        sa.Column("last_lesson_id", sa.Uuid),
        *(sa.Column(name, MOMENT) for name in ("completed_at", "last_seen_at", "removed_at")),
        sa.UniqueConstraint("course_id", "user_id", name="uq_enrolments_course_id_user_id"),
    )
    op.execute("""
        INSERT INTO enrolments (id, created_at, organization_id, course_id, user_id, round)
        SELECT gen_random_uuid(), created_at, organization_id, corpus_id, user_id, 1 FROM corpus_members
        WHERE role = 'READER' AND corpus_id IN (SELECT id FROM courses)
    """)
    create(
        "progress",
        reference("enrolment_id", "enrolments", primary_key=True),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("lesson_id", sa.Uuid, primary_key=True),
        reference("organization_id", "organizations", index=True),
        required("seconds", sa.Float),
        sa.Column("completed_at", MOMENT),
    )
    create("groups", *_of_course(), required("name", sa.String), required("is_pilot", sa.Boolean))
    create(
        "group_members",
        reference("group_id", "groups", primary_key=True),
        reference("enrolment_id", "enrolments", primary_key=True, index=True),
        reference("organization_id", "organizations", index=True),
    )
    create(
        "assignments",
        *_of_course(),
        optional_reference("group_id", "groups", "CASCADE"),
        sa.Column("part_id", sa.Uuid),
        required("title", sa.String),
        sa.Column("due_date", sa.Date, nullable=False, index=True),
        required("due_time", sa.Time),
        required("is_reminded", sa.Boolean),
    )
    create(
        "feedback",
        *_of_course(),
        reference("enrolment_id", "enrolments"),
        required("lesson_id", sa.Uuid),
        *_required(sa.Integer, "version", "rating"),
        required("lesson_title", sa.String),
        sa.Column("comment", sa.String),
        sa.UniqueConstraint("enrolment_id", "lesson_id", "version", name="uq_feedback_enrolment_id_lesson_id_version"),
    )


def _create_certificates() -> None:
    create(
        "certificates",
        *tenant_columns(),
        required("code", sa.String),
        sa.UniqueConstraint("code", name="uq_certificates_code"),
        reference("user_id", "users", index=True),
        optional_reference("course_id", "courses"),
        *_required(sa.Integer, "round", "version"),
        *_required(sa.String, "student_name", "course_title", "organization_name", "time_zone"),
        sa.Column("expires_at", MOMENT, index=True),
        *(sa.Column(name, MOMENT) for name in ("reminded_at", "revoked_at")),
    )
    across_tenants(
        "certificate_with(typed text)", "SETOF certificates", "SELECT * FROM certificates WHERE code = typed"
    )
    across_tenants(
        "organizations_to_remind(notice interval)",
        "SETOF uuid",
        """SELECT organization_id FROM certificates WHERE reminded_at IS NULL AND expires_at < now() + notice
           UNION SELECT organization_id FROM assignments WHERE NOT is_reminded AND due_date <= current_date + 3""",
    )


def _extend_invites() -> None:
    for column in (
        *(sa.Column(name, sa.String) for name in ("email", "name")),
        optional_reference("group_id", "groups"),
        sa.Column("accepted_at", MOMENT),
    ):
        op.add_column("invites", column)
    op.execute("DROP FUNCTION open_invite(uuid)")
    across_tenants(
        "open_invite(invite uuid)",
        """TABLE (organization_id uuid, organization_name varchar, course_id uuid, course_title varchar, role varchar,
                  email varchar, name varchar)""",
        f"""SELECT invites.organization_id, organizations.name, course_id, courses.title, role, email, invites.name
            FROM invites JOIN organizations ON organizations.id = organization_id
            LEFT JOIN courses ON courses.id = course_id
            WHERE invites.id = invite AND revoked_at IS NULL AND expires_at > now()
            AND (accepted_at IS NULL OR email = (SELECT users.email FROM users WHERE users.id = {USER}))""",
    )


def _create_discussions() -> None:
    create(
        "announcements",
        *_of_course(),
        optional_reference("group_id", "groups", "CASCADE"),
        optional_reference("user_id", "users"),
        *_required(sa.String, "title", "text"),
    )
    create(
        "posts",
        *_of_course(),
        sa.Column("lesson_id", sa.Uuid, nullable=False, index=True),
        optional_reference("parent_id", "posts", "CASCADE"),
        reference("user_id", "users", index=True),
        *_required(sa.String, "lesson_title", "text"),
        *_required(sa.Boolean, "is_by_author", "is_reported"),
        required("status", CHOICE),
    )


def _create_transfers() -> None:
    create(
        "transfers",
        *_of_course(),
        required("kind", CHOICE),
        optional_reference("run_id", "runs"),
        optional_reference("file_id", "files"),
        sa.Column("document", JSONB),
        required("left_out", JSONB),
        required("is_done", sa.Boolean),
    )
    op.execute("CREATE TRIGGER release_file AFTER DELETE ON transfers FOR EACH ROW EXECUTE FUNCTION release_file()")


def _of_course(*, index: bool = True) -> list[sa.Column[Any]]:
    return [*tenant_columns(), reference("course_id", "courses", index=index)]


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [required(name, kind) for name in names]
