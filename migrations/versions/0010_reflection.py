"""Reflections, the counsellor's memory, safeguarding, and accounts without email."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

from migrations.columns import create, optional_reference, reference, required, tenant_columns
from migrations.security import across_tenants

revision = "0010"
down_revision = "0009"

_CHOICE, _MOMENT = sa.String(32), sa.DateTime(timezone=True)


def upgrade() -> None:
    _usernames()
    _safety()
    _urgent_mail()
    _reflections()
    create(
        "counsellor_memories",
        *tenant_columns(),
        reference("reply_id", "messages", index=True),
        required("text", sa.String),
        sa.Column("topic", sa.String),
    )


def _usernames() -> None:
    op.alter_column("users", "email", nullable=True)
    op.add_column("users", sa.Column("username", sa.String))
    op.create_unique_constraint("uq_users_username", "users", ["username"])
    op.add_column("users", optional_reference("issued_by_id", "organizations"))
    op.add_column("users", required("has_issued_password", sa.Boolean, "false"))
    op.execute("DROP FUNCTION credential_of(text)")
    across_tenants(
        "credential_of(address text)",
        "TABLE (user_id uuid, password_hash varchar)",
        "SELECT user_id, password_hash FROM credentials JOIN users ON id = user_id "
        "WHERE email = address OR username = address",
    )


def _safety() -> None:
    op.add_column("organizations", sa.Column("help_contacts", sa.String))
    op.add_column("memberships", required("is_safety_contact", sa.Boolean, "false"))
    op.add_column("conversations", optional_reference("safeguard_id", "organizations"))
    op.add_column("messages", sa.Column("care", sa.String))
    op.execute("""
        UPDATE memberships SET is_safety_contact = true WHERE id IN (
            SELECT DISTINCT ON (organization_id) memberships.id
            FROM memberships JOIN organizations ON organizations.id = organization_id
            WHERE role = 'ADMIN' AND NOT is_personal ORDER BY organization_id, memberships.created_at)
    """)
    op.execute("""
        UPDATE conversations SET safeguard_id = conversations.organization_id FROM corpus_members
        WHERE corpus_members.corpus_id = conversations.corpus_id AND corpus_members.user_id = conversations.user_id
        AND role = 'READER'
    """)
    create(
        "screenings",
        *tenant_columns(),
        reference("user_id", "users", index=True),
        *(required(name, sa.Uuid) for name in ("reply_id", "origin_id")),
        optional_reference("safeguard_id", "organizations"),
        *(required(name, sa.String) for name in ("text", "language")),
        required("is_read_locally", sa.Boolean),
        required("tries", sa.Integer),
        sa.Column("next_try_at", _MOMENT, nullable=False, index=True),
    )
    across_tenants(
        "take_due_screenings(most integer)",
        "TABLE (id uuid, user_id uuid)",
        """UPDATE screenings SET tries = tries + 1,
               next_try_at = now() + interval '45 seconds' * power(2, least(tries, 4))
           WHERE id IN (SELECT id FROM screenings WHERE next_try_at <= now()
                        ORDER BY is_read_locally, next_try_at LIMIT most FOR UPDATE SKIP LOCKED)
           RETURNING id, user_id""",
    )
    create(
        "safety_incidents",
        *tenant_columns(),
        reference("user_id", "users", index=True),
        *(required(name, sa.String) for name in ("text", "found_by")),
        required("sent_at", _MOMENT),
        *(required(name, _CHOICE) for name in ("category", "severity", "status")),
        required("history", JSONB),
        optional_reference("covered_by_id", "safety_incidents"),
    )
    create(
        "safety_alerts",
        *tenant_columns(),
        reference("incident_id", "safety_incidents"),
        reference("user_id", "users", index=True),
        required("status", _CHOICE),
        required("tries", sa.Integer),
        sa.Column("sent_at", _MOMENT),
        sa.UniqueConstraint("incident_id", "user_id", name="uq_safety_alerts_incident_id_user_id"),
    )


def _urgent_mail() -> None:
    op.add_column("mails", required("is_urgent", sa.Boolean, "false"))
    op.execute("DROP FUNCTION take_due_mail(integer), settle_mail(uuid, text, text)")
    across_tenants(
        "take_due_mail(most integer)",
        "SETOF mails",
        """UPDATE mails SET tries = tries + 1,
           next_try_at = now() + interval '2 minutes' * power(2, CASE WHEN is_urgent THEN 0 ELSE least(tries, 8) END)
           WHERE id IN (SELECT id FROM mails WHERE status = 'WAITING' AND next_try_at <= now()
                        ORDER BY is_urgent DESC, next_try_at LIMIT most FOR UPDATE SKIP LOCKED) RETURNING *""",
    )
    across_tenants(
        "settle_mail(mail uuid, outcome text, fault text)",
        "void",
        """UPDATE mails SET status = outcome, error = fault, next_try_at = CASE WHEN is_urgent
               THEN now() + interval '1 second' * least(2.5 * power(2, least(tries, 7)), 300) ELSE next_try_at END
           WHERE id = mail;
           UPDATE safety_alerts SET status = outcome, tries = mails.tries,
                sent_at = CASE WHEN outcome = 'SENT' THEN now() END
           FROM mails WHERE mails.id = mail AND safety_alerts.id = mail""",
    )


def _reflections() -> None:
    op.add_column("messages", sa.Column("stage", sa.String))
    create(
        "reflection_protocols",
        *tenant_columns(),
        reference("course_id", "courses"),
        required("number", sa.Integer),
        required("source", sa.String),
        optional_reference("saved_by", "users"),
        sa.UniqueConstraint("course_id", "number", name="uq_reflection_protocols_course_id_number"),
    )
    create(
        "reflection_schedules",
        *tenant_columns(),
        reference("course_id", "courses", index=True),
        required("trigger", _CHOICE),
        required("title", sa.String),
        sa.Column("weekday", sa.Integer),
        sa.Column("part_id", sa.Uuid),
    )
    across_tenants(
        "organizations_that_reflect()", "SETOF uuid", "SELECT DISTINCT organization_id FROM reflection_schedules"
    )
    create(
        "reflection_reminders",
        reference("schedule_id", "reflection_schedules", primary_key=True),
        reference("user_id", "users", primary_key=True, index=True),
        sa.Column("occurrence", sa.String, primary_key=True),
        reference("organization_id", "organizations", index=True),
    )
    create(
        "reflections",
        reference("id", "conversations", primary_key=True),
        *tenant_columns()[1:],
        reference("course_id", "courses", index=True),
        reference("user_id", "users", index=True),
        reference("protocol_id", "reflection_protocols", index=True),
        optional_reference("schedule_id", "reflection_schedules"),
        *(sa.Column(name, sa.String) for name in ("occurrence", "last_goal")),
        *(
            required(name, sa.String)
            for name in ("occasion", "called", "language", "prompt_version", "model_name", "stage")
        ),
        sa.Column("completed_at", _MOMENT),
        sa.Column("drawn", JSONB),
        required("corrections", JSONB),
        optional_reference("task_id", "study_tasks"),
    )
    create(
        "reflection_steps",
        reference("reflection_id", "reflections", primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        reference("organization_id", "organizations", index=True),
        *(required(name, sa.String) for name in ("stage", "judged_by", "next_stage")),
        required("met", JSONB),
        required("reason", _CHOICE),
    )
    create(
        "research_consents",
        *tenant_columns(),
        reference("course_id", "courses", index=True),
        reference("user_id", "users", index=True),
        required("consent", _CHOICE),
    )
