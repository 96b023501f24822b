"""The audit log, plans and quotas, billing, outside sign-in, partners, experiments and retention."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

from migrations.columns import create, optional_reference, reference, required, tenant_columns
from migrations.security import ORGANIZATIONS, USER, across_tenants, grant, protect

revision = "0012"
down_revision = "0011"

_CHOICE, _MOMENT = sa.String(32), sa.DateTime(timezone=True)
_IN_SCOPE = f"organization_id = ANY({ORGANIZATIONS})"
_IS_ADMIN = f"EXISTS (SELECT FROM users WHERE id = {USER} AND is_platform_admin)"


def upgrade() -> None:
    _identities()
    _audit()
    _plans()
    _quotas()
    _sales()
    _ledger()
    _lti()
    _partners()
    _events()
    _experiments()
    _consoles()
    _privacy()


def _all(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [required(name, kind) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _owner(**options: Any) -> sa.Column[Any]:
    return reference("organization_id", "organizations", **(options or {"index": True}))


def _unique(table: str, *names: str) -> sa.UniqueConstraint:
    return sa.UniqueConstraint(*names, name="_".join(("uq", table, *names)))


def _money() -> list[sa.Column[Any]]:
    return [required("amount", sa.Integer), required("currency", sa.String)]


def _also_readable(table: str, name: str, rule: str) -> None:
    op.execute(f"CREATE POLICY {name} ON {table} FOR SELECT USING ({rule})")


def _append_only(table: str, readable: str, writable: str, refused: str) -> None:
    op.execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")
    _also_readable(table, "readable", readable)
    op.execute(f"CREATE POLICY writable ON {table} FOR INSERT WITH CHECK ({writable})")
    grant(table, "SELECT, INSERT")
    op.execute(f"CREATE TRIGGER append_only BEFORE {refused} ON {table} FOR EACH ROW EXECUTE FUNCTION refuse_change()")
    op.execute(f"CREATE TRIGGER never_emptied BEFORE TRUNCATE ON {table} EXECUTE FUNCTION refuse_change()")


def _identities() -> None:
    op.add_column("users", optional_reference("managed_by_id", "organizations"))
    create("associates", _owner(primary_key=True), reference("user_id", "users", primary_key=True, index=True))
    _also_readable("users", "associates", "EXISTS (SELECT FROM associates WHERE associates.user_id = users.id)")
    create(
        "api_keys",
        reference("id", "users", primary_key=True),
        *tenant_columns()[1:],
        *_all(sa.String, "name", "ending"),
        required("access", _CHOICE),
        required("digest", sa.String),
        _unique("api_keys", "digest"),
        optional_reference("made_by", "users"),
        *_optional(_MOMENT, "expires_at", "revoked_at", "last_used_at"),
    )
    op.create_table(
        "external_identities",
        *tenant_columns(),
        *_all(sa.String, "issuer", "subject"),
        reference("user_id", "users", index=True),
        required("is_linked", sa.Boolean),
        _unique("external_identities", "organization_id", "issuer", "subject"),
    )
    protect("external_identities", f"{_IN_SCOPE} OR user_id = {USER}")
    create(
        "identity_providers",
        *tenant_columns(),
        *_all(sa.String, "name", "issuer", "client_id"),
        required("sealed_secret", sa.LargeBinary),
        required("creates_accounts", sa.Boolean),
    )
    across_tenants(
        "organization_of_provider(provider uuid)",
        "uuid",
        "SELECT organization_id FROM identity_providers WHERE id = provider",
    )
    across_tenants(
        "identity_provider_names()",
        "TABLE (id uuid, name varchar)",
        "SELECT id, name FROM identity_providers ORDER BY name LIMIT 20",
    )
    is_live = "revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())"
    op.execute("DROP FUNCTION principal_of(uuid)")
    across_tenants(
        "principal_of(person uuid)",
        "TABLE (user_id uuid, workspace_id uuid, is_platform_admin boolean, organization_id uuid, role varchar, "
        "key_access varchar)",
        f"""SELECT id, workspace_id, is_platform_admin, held.* FROM users, (
                SELECT organization_id, role, NULL::varchar FROM memberships WHERE user_id = person UNION ALL
                SELECT organization_id, 'ADMIN', access FROM api_keys WHERE id = person AND {is_live}
            ) AS held WHERE id = person""",
    )
    across_tenants(
        "use_api_key(given text)",
        "uuid",
        f"""UPDATE api_keys SET last_used_at = now() WHERE digest = given AND {is_live}
            AND (last_used_at IS NULL OR last_used_at < now() - interval '1 minute');
            SELECT id FROM api_keys WHERE digest = given AND {is_live}""",
    )


def _audit() -> None:
    op.create_table(
        "audit_entries",
        *tenant_columns()[:2],
        required("event", _CHOICE),
        *_all(sa.String, "action", "address"),
        *(sa.Column(name, sa.Uuid, index=True) for name in ("actor_id", "organization_id")),
        required("details", JSONB),
        sa.Index("ix_audit_entries_order", "created_at", "id"),
    )
    is_known = "EXISTS (SELECT FROM users WHERE users.id = actor_id)"
    _append_only("audit_entries", f"{_IN_SCOPE} OR {_IS_ADMIN} OR {is_known}", "true", "UPDATE")
    op.execute("""CREATE TRIGGER kept_a_month BEFORE DELETE ON audit_entries FOR EACH ROW
                  WHEN (OLD.created_at > now() - interval '30 days') EXECUTE FUNCTION refuse_change()""")


def _plans() -> None:
    op.create_table(
        "plans",
        *tenant_columns()[:2],
        required("name", sa.String),
        required("audience", _CHOICE),
        *_money(),
        sa.Column("monthly_tokens", sa.BigInteger),
        sa.Column("seats", sa.Integer),
        *_all(sa.Boolean, "is_default", "is_offered"),
        sa.Column("stripe_price_id", sa.String),
    )
    grant("plans", "SELECT, INSERT, UPDATE")
    op.create_table(
        "subscriptions",
        *tenant_columns(),
        sa.Column("plan_id", sa.Uuid, sa.ForeignKey("plans.id"), nullable=False, index=True),
        required("ends_at", _MOMENT),
        *_money(),
        *(_unique("subscriptions", name) for name in ("invoice_number", "stripe_id")),
        *_optional(sa.String, "invoice_number", "stripe_id", "stripe_customer_id", "stripe_status"),
    )
    protect("subscriptions", f"{_IN_SCOPE} OR {_IS_ADMIN}")
    _also_readable("organizations", "admin_reads", _IS_ADMIN)


def _quotas() -> None:
    create(
        "budgets",
        _owner(primary_key=True),
        sa.Column("hard_cap_tokens", sa.BigInteger),
        *_all(sa.Integer, "soft_cap_percent", "grace_percent"),
        sa.Column("cost_alert_cents", sa.Integer),
    )
    create(
        "usage_months",
        _owner(primary_key=True),
        sa.Column("month", sa.Date, primary_key=True),
        required("tokens", sa.BigInteger),
        required("cost", sa.Numeric(18, 8)),
        required("is_checked", sa.Boolean),
        required("warned_of", JSONB),
    )
    create("reservations", *tenant_columns(), required("tokens", sa.Integer), required("expires_at", _MOMENT))
    op.create_index("ix_usage_records_months", "usage_records", ["organization_id", "created_at"])
    summed = """INSERT INTO usage_months AS months
                SELECT organization_id, date_trunc('month', created_at AT TIME ZONE 'UTC')::date,
                       sum(input_tokens + output_tokens), sum(cost), false, '[]' FROM {} GROUP BY 1, 2"""
    op.execute(summed.format("usage_records"))
    across_tenants(
        "sum_usage()",
        "trigger",
        f"""BEGIN {summed.format("added")} ON CONFLICT (organization_id, month) DO UPDATE
            SET tokens = months.tokens + excluded.tokens, cost = months.cost + excluded.cost, is_checked = false;
            RETURN NULL; END""",
        language="plpgsql",
    )
    op.execute(
        "CREATE TRIGGER sum_usage AFTER INSERT ON usage_records REFERENCING NEW TABLE AS added EXECUTE FUNCTION "
        "sum_usage()"
    )
    across_tenants(
        "organizations_with_new_usage(this_month date)",
        "SETOF uuid",
        "SELECT organization_id FROM usage_months WHERE month = this_month AND NOT is_checked",
    )


def _sales() -> None:
    op.add_column("corpus_members", sa.Column("ends_at", _MOMENT))
    create("sellers", _owner(primary_key=True), *_all(sa.String, "legal_name", "tax_id", "country"))
    create(
        "offers",
        reference("id", "courses", primary_key=True),
        *tenant_columns()[1:],
        *_all(sa.String, "title", "seller_name", "summary"),
        *_money(),
        sa.Column("access_days", sa.Integer),
        required("is_on_sale", sa.Boolean),
    )
    _also_readable("offers", "on_sale", f"is_on_sale AND EXISTS (SELECT FROM users WHERE id = {USER})")
    op.create_table(
        "orders",
        *tenant_columns(),
        optional_reference("course_id", "courses"),
        required("title", sa.String),
        reference("buyer_id", "organizations", index=True),
        optional_reference("placed_by", "users"),
        required("is_licence", sa.Boolean),
        required("seats", sa.Integer),
        *_money(),
        sa.Column("access_days", sa.Integer),
        required("status", _CHOICE),
        sa.Column("invoice_number", sa.String),
        *_optional(_MOMENT, "paid_at", "ends_at"),
    )
    protect("orders", f"{_IN_SCOPE} OR buyer_id = ANY({ORGANIZATIONS}) OR {_IS_ADMIN}")
    create(
        "entitlements",
        *tenant_columns(),
        reference("order_id", "orders"),
        reference("user_id", "users", index=True),
        _unique("entitlements", "order_id", "user_id"),
    )
    _also_readable("entitlements", "of_order", "EXISTS (SELECT FROM orders WHERE orders.id = order_id)")


def _ledger() -> None:
    op.create_table(
        "ledger_entries",
        *tenant_columns()[:2],
        *(sa.Column(name, sa.Uuid, nullable=False, index=True) for name in ("organization_id", "movement_id")),
        *_all(_CHOICE, "movement", "account"),
        required("amount", sa.BigInteger),
        *_all(sa.String, "currency", "reference"),
        sa.Column("order_id", sa.Uuid, index=True),
        required("tax_identity", JSONB),
    )
    _append_only("ledger_entries", f"{_IN_SCOPE} OR {_IS_ADMIN}", _IN_SCOPE, "UPDATE OR DELETE")
    across_tenants(
        "require_balance()",
        "trigger",
        """BEGIN IF EXISTS (SELECT FROM ledger_entries WHERE movement_id = NEW.movement_id
                            GROUP BY currency HAVING sum(amount) <> 0)
           THEN RAISE EXCEPTION 'the movement does not balance'; END IF; RETURN NULL; END""",
        language="plpgsql",
    )
    op.execute("""CREATE CONSTRAINT TRIGGER balanced AFTER INSERT ON ledger_entries
                  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION require_balance()""")


def _lti() -> None:
    create(
        "lti_platforms",
        *tenant_columns(),
        *_all(sa.String, "name", "issuer", "client_id", "login_url", "token_url", "keys_url"),
        required("sealed_key", sa.LargeBinary),
        required("deployment_ids", JSONB),
    )
    create(
        "lti_links",
        *tenant_columns(),
        reference("platform_id", "lti_platforms", index=True),
        reference("course_id", "courses", index=True),
        required("lesson_id", sa.Uuid),
        sa.Column("block_id", sa.Uuid),
        required("path", sa.String),
    )
    create(
        "lti_seats",
        reference("enrolment_id", "enrolments", primary_key=True),
        reference("link_id", "lti_links", primary_key=True, index=True),
        sa.Column("line_item", sa.String, primary_key=True),
        _owner(),
        required("subject", sa.String),
    )
    across_tenants(
        "organization_of_platform(platform uuid)",
        "uuid",
        "SELECT organization_id FROM lti_platforms WHERE id = platform",
    )


def _partners() -> None:
    create(
        "webhooks",
        *tenant_columns(),
        required("url", sa.String),
        required("events", JSONB),
        optional_reference("made_by", "users"),
        required("is_active", sa.Boolean),
    )
    create(
        "deliveries",
        *tenant_columns(),
        optional_reference("webhook_id", "webhooks", "CASCADE"),
        optional_reference("platform_id", "lti_platforms", "CASCADE"),
        optional_reference("user_id", "users", "CASCADE"),
        *_all(_CHOICE, "type", "status"),
        required("url", sa.String),
        *_all(JSONB, "body", "tries"),
        required("next_try_at", _MOMENT),
        sa.Index("ix_deliveries_due", "next_try_at", postgresql_where=sa.text("status = 'WAITING'")),
    )
    # Each organisation's oldest go first, so that one's dead address does not hold up the others.
    across_tenants(
        "take_due_deliveries(most integer)",
        "TABLE (id uuid, organization_id uuid)",
        """UPDATE deliveries SET next_try_at = now() + interval '1 minute' WHERE next_try_at <= now() AND id IN (
               SELECT id FROM deliveries WHERE status = 'WAITING' AND next_try_at <= now()
               ORDER BY row_number() OVER (PARTITION BY organization_id ORDER BY next_try_at) LIMIT most
           ) RETURNING id, organization_id""",
    )
    op.create_table(
        "idempotent_requests",
        reference("user_id", "users", primary_key=True),
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("created_at", _MOMENT, nullable=False, index=True),
        required("fingerprint", sa.String),
        sa.Column("sealed_reply", sa.LargeBinary),
    )
    protect("idempotent_requests", f"user_id = {USER}")


def _events() -> None:
    grade_differs = (
        "(OLD.earned, OLD.override, OLD.is_waiting) IS DISTINCT FROM (NEW.earned, NEW.override, NEW.is_waiting)"
    )
    op.add_column("results", sa.Column("changed_at", _MOMENT, nullable=False, server_default=sa.func.now()))
    op.create_index("ix_results_changes", "results", ["organization_id", "changed_at"])
    op.execute(f"""CREATE FUNCTION stamp_result() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                       NEW.changed_at := CASE WHEN TG_OP = 'INSERT' OR {grade_differs}
                                         THEN clock_timestamp() ELSE OLD.changed_at END;
                       RETURN NEW;
                   END $$""")
    op.execute("CREATE TRIGGER stamp BEFORE INSERT OR UPDATE ON results FOR EACH ROW EXECUTE FUNCTION stamp_result()")
    across_tenants(
        "settled_until()",
        "timestamptz",
        """SELECT least(statement_timestamp(), min(xact_start)) FROM pg_stat_activity
           WHERE datname = current_database() AND backend_xid IS NOT NULL AND backend_type = 'client backend'
           AND pid <> pg_backend_pid()""",
    )
    create("partner_events", *tenant_columns(), required("type", _CHOICE), required("changed_row", JSONB))
    across_tenants("organizations_with_events()", "SETOF uuid", "SELECT DISTINCT organization_id FROM partner_events")
    across_tenants(
        "note_event()",
        "trigger",
        """BEGIN INSERT INTO partner_events
           SELECT gen_random_uuid(), clock_timestamp(), NEW.organization_id, TG_ARGV[0], to_jsonb(NEW)
           WHERE EXISTS (SELECT FROM webhooks WHERE organization_id = NEW.organization_id AND is_active)
              OR EXISTS (SELECT FROM lti_platforms WHERE organization_id = NEW.organization_id);
           RETURN NULL; END""",
        language="plpgsql",
    )
    is_completed = "OLD.completed_at IS NULL AND NEW.completed_at IS NOT NULL"
    for event, change, table, condition in (
        ("ENROLMENT_CREATED", "INSERT", "enrolments", "true"),
        ("ENROLMENT_CREATED", "UPDATE", "enrolments", "OLD.removed_at IS NOT NULL AND NEW.removed_at IS NULL"),
        ("ENROLMENT_REMOVED", "UPDATE", "enrolments", "OLD.removed_at IS NULL AND NEW.removed_at IS NOT NULL"),
        ("COURSE_COMPLETED", "UPDATE", "enrolments", is_completed),
        ("LESSON_COMPLETED", "INSERT", "progress", "NEW.completed_at IS NOT NULL"),
        ("LESSON_COMPLETED", "UPDATE", "progress", is_completed),
        ("GRADE_CHANGED", "INSERT", "results", "true"),
        ("GRADE_CHANGED", "UPDATE", "results", grade_differs),
        ("CERTIFICATE_ISSUED", "INSERT", "certificates", "true"),
        ("COURSE_PUBLISHED", "INSERT", "publications", "true"),
    ):
        op.execute(f"""CREATE TRIGGER {event}_on_{change} AFTER {change} ON {table}
                       FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION note_event('{event}')""")


def _experiments() -> None:
    op.create_table(
        "flags",
        *tenant_columns()[:2],
        required("key", sa.String),
        _unique("flags", "key"),
        required("description", sa.String),
        sa.Column("tuning", JSONB),
        required("percent", sa.Integer),
        required("earlier_percents", JSONB),
    )
    grant("flags")
    create(
        "tutor_experiments",
        *tenant_columns(),
        required("name", sa.String),
        required("metric", _CHOICE),
        required("variants", JSONB),
        sa.Column("stopped_at", _MOMENT),
        sa.Column("results", JSONB),
    )
    create(
        "answer_logs",
        *tenant_columns(),
        reference("user_id", "users", index=True),
        sa.Column("message_id", sa.Uuid, nullable=False, index=True),
        optional_reference("experiment_id", "tutor_experiments"),
        sa.Column("variant", sa.Integer),
        *_all(JSONB, "tuning", "retrievals"),
        sa.Column("model", sa.String),
        *_all(sa.Float, "grounding", "seconds"),
        sa.Column("precision", sa.Float),
        *_all(sa.Boolean, "is_cached", "is_retried"),
        required("clicks", sa.Integer),
    )


def _consoles() -> None:
    create("teams", *tenant_columns(), required("name", sa.String))
    create(
        "team_members",
        reference("team_id", "teams", primary_key=True),
        reference("user_id", "users", primary_key=True, index=True),
        _owner(),
    )
    create(
        "team_courses",
        reference("team_id", "teams", primary_key=True),
        reference("course_id", "courses", primary_key=True, index=True),
        _owner(),
        reference("group_id", "groups", index=True),
        optional_reference("assignment_id", "assignments"),
    )
    across_tenants(
        "queue_lengths()",
        "TABLE (queue varchar, waiting bigint, running bigint, oldest_at timestamptz)",
        f"""SELECT queue, count(*) FILTER (WHERE status = 'QUEUED'), count(*) FILTER (WHERE status = 'RUNNING'),
                   min(created_at) FILTER (WHERE status = 'QUEUED')
            FROM runs WHERE status IN ('QUEUED', 'RUNNING') AND {_IS_ADMIN} GROUP BY queue ORDER BY queue""",
    )
    across_tenants(
        "failed_runs(most integer)",
        "TABLE (id uuid, kind varchar, organization varchar, finished_at timestamptz, template text)",
        f"""SELECT runs.id, kind, CASE WHEN NOT is_personal THEN name END, finished_at, error->>'template'
            FROM runs JOIN organizations ON organizations.id = organization_id
            WHERE status = 'FAILED' AND {_IS_ADMIN} ORDER BY finished_at DESC LIMIT most""",
    )
    across_tenants(
        "requeue_failed_run(run uuid)",
        "uuid",
        f"""UPDATE runs
            SET status = 'QUEUED', progress = 0, attempts = 0, stage = NULL, error = NULL, finished_at = NULL
            WHERE id = run AND status = 'FAILED' AND {_IS_ADMIN} RETURNING id""",
    )
    across_tenants(
        "names_of(people uuid[])",
        "TABLE (id uuid, name varchar, email varchar)",
        f"SELECT id, name, email FROM users WHERE id = ANY(people) AND {_IS_ADMIN}",
    )


def _privacy() -> None:
    create(
        "retentions",
        _owner(primary_key=True),
        sa.Column("conversation_days", sa.Integer),
        required("answer_log_days", sa.Integer),
    )
    is_old = """created_at < now() - interval '1 day' * coalesce(
                    (SELECT answer_log_days FROM retentions WHERE organization_id = kept.organization_id), log_days)"""
    across_tenants(
        "forget_old_records(audit_days integer, log_days integer, delivery_days integer)",
        "void",
        f"""DELETE FROM audit_entries WHERE created_at < now() - interval '1 day' * audit_days;
            DELETE FROM conversations USING retentions
            WHERE retentions.organization_id = conversations.organization_id AND kind = 'TUTOR'
            AND now() - interval '1 day' * conversation_days > coalesce(
                (SELECT max(created_at) FROM messages WHERE conversation_id = conversations.id), created_at);
            DELETE FROM answer_logs AS kept WHERE {is_old};
            UPDATE usage_records AS kept SET user_id = NULL WHERE user_id IS NOT NULL AND {is_old};
            DELETE FROM deliveries WHERE created_at < now() - interval '1 day' * delivery_days;
            DELETE FROM idempotent_requests WHERE created_at < now() - interval '1 day';
            DELETE FROM sign_ins WHERE expires_at < now()""",
    )
    across_tenants(
        "organizations_holding_my_data()",
        "SETOF uuid",
        f"SELECT organization_id FROM associates WHERE user_id = {USER}",
    )
    # Invoices and orders move to an empty workspace, and the old one goes with all that is in it.
    across_tenants(
        "erase_me()",
        "void",
        f"""DECLARE me users; fresh uuid := gen_random_uuid();
            BEGIN
                SELECT * INTO STRICT me FROM users WHERE id = {USER};
                DELETE FROM mails WHERE recipient = me.email;
                DELETE FROM partner_events WHERE changed_row->>'user_id' = me.id::text;
                DELETE FROM invites WHERE email = me.email OR email = me.username;
                UPDATE usage_records SET user_id = NULL WHERE user_id = me.id;
                INSERT INTO organizations (id, created_at, name, is_personal) VALUES (fresh, now(), '', true);
                UPDATE subscriptions SET organization_id = fresh WHERE organization_id = me.workspace_id;
                UPDATE orders SET status = 'CANCELLED' WHERE buyer_id = me.workspace_id AND status = 'PENDING';
                UPDATE orders SET buyer_id = fresh, placed_by = NULL WHERE buyer_id = me.workspace_id;
                UPDATE users SET email = NULL, username = NULL, name = '', workspace_id = fresh, verified_at = NULL,
                                 issued_by_id = NULL, managed_by_id = NULL WHERE id = me.id;
                DELETE FROM organizations WHERE id = me.workspace_id;
            END""",
        language="plpgsql",
    )
