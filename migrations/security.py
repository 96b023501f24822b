"""Row-level security for migrations to apply. Old migrations call these, so their behaviour must not change."""

from alembic import op

APP_ROLE = "coursewright_app"

# A pooled connection holds '' rather than NULL once a transaction has set the value.
USER = "(SELECT nullif(current_setting('app.user_id', true), '')::uuid)"
ORGANIZATIONS = "(SELECT nullif(current_setting('app.organizations', true), ''))::uuid[]"


def grant(table: str, privileges: str = "SELECT, INSERT, UPDATE, DELETE") -> None:
    op.execute(f"GRANT {privileges} ON {table} TO {APP_ROLE}")


def protect(table: str, rule: str = f"organization_id = ANY({ORGANIZATIONS})") -> None:
    """Open a table to the application, for the rows that meet the rule."""
    op.execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")
    op.execute(f"CREATE POLICY in_scope ON {table} USING ({rule})")
    grant(table)


def across_tenants(signature: str, returns: str, body: str, *, language: str = "sql") -> None:
    """A function that the policies do not bind. Keep each as narrow as its one caller needs."""
    op.execute(
        f"CREATE FUNCTION {signature} RETURNS {returns} LANGUAGE {language} SECURITY DEFINER "
        f"SET search_path = public, pg_temp AS $$ {body} $$"
    )
    op.execute(f"REVOKE ALL ON FUNCTION {signature} FROM PUBLIC")
    op.execute(f"GRANT EXECUTE ON FUNCTION {signature} TO {APP_ROLE}")
