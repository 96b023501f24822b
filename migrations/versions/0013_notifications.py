"""Notifications, and the lengths of queues."""

import sqlalchemy as sa

from migrations.columns import create, reference, required, tenant_columns
from migrations.security import ORGANIZATIONS, across_tenants

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    create(
        "notifications",
        *tenant_columns(),
        reference("user_id", "users"),
        reference("corpus_id", "corpora", index=True),
        required("kind", sa.String(32)),
        required("source_id", sa.Uuid),
        *(required(name, sa.String) for name in ("place", "subject", "path")),
        required("is_read", sa.Boolean),
        sa.UniqueConstraint("user_id", "source_id", "kind", name="uq_notifications_user_id_source_id_kind"),
    )
    across_tenants(
        "forget_notifications(until timestamptz)", "void", "DELETE FROM notifications WHERE created_at < until"
    )
    across_tenants(
        "backlogs()",
        "TABLE (queue varchar, waiting bigint, running bigint, wait_seconds float8)",
        """SELECT queue, count(*) FILTER (WHERE status = 'QUEUED'), count(*) FILTER (WHERE status = 'RUNNING'),
                  coalesce(date_part('epoch', now() - min(created_at) FILTER (WHERE status = 'QUEUED')), 0)
           FROM runs WHERE status IN ('QUEUED', 'RUNNING') GROUP BY queue""",
    )
    across_tenants(
        "runs_ahead(ids uuid[])",
        "TABLE (id uuid, ahead bigint)",
        f"""SELECT own.id, (SELECT count(*) FROM runs
                            WHERE status = 'QUEUED' AND queue = own.queue AND created_at < own.created_at)
            FROM runs own
            WHERE own.id = ANY(ids) AND own.status = 'QUEUED' AND own.organization_id = ANY({ORGANIZATIONS})""",
    )
