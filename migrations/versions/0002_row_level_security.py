"""The application's role, its policies, and the few functions that cross tenants."""

from alembic import op

from migrations.security import APP_ROLE, ORGANIZATIONS, USER, across_tenants, grant, protect

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _create_role()
    _protect_tables()
    _create_identity_functions()
    _create_run_functions()
    _create_file_functions()
    op.execute("INSERT INTO installation (id) VALUES (1)")


def _create_role() -> None:
    # Roles belong to the whole server, so another installation or an administrator may have made this one.
    op.execute(f"""
        DO $$ BEGIN
            IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = '{APP_ROLE}') THEN
                CREATE ROLE {APP_ROLE} NOLOGIN;
            END IF;
            BEGIN
                GRANT {APP_ROLE} TO CURRENT_USER;
            EXCEPTION WHEN insufficient_privilege THEN
                IF NOT pg_has_role('{APP_ROLE}', 'MEMBER') THEN RAISE; END IF;
            END;
        END $$
    """)
    op.execute(f"GRANT USAGE ON SCHEMA public TO {APP_ROLE}")


def _protect_tables() -> None:
    for table in (
        "chunk_vectors",
        "chunks",
        "citations",
        "content_blocks",
        "conversations",
        "corpora",
        "corpus_members",
        "courses",
        "editions",
        "files",
        "invites",
        "materials",
        "memberships",
        "messages",
        "runs",
        "usage_records",
    ):
        protect(table)
    protect("organizations", f"id = ANY({ORGANIZATIONS})")
    protect("credentials", f"user_id = {USER}")
    protect("sign_ins", f"user_id = {USER}")
    protect("users", f"id = {USER}")
    op.execute("""
        CREATE POLICY colleagues ON users FOR SELECT
        USING (EXISTS (SELECT FROM memberships WHERE memberships.user_id = users.id))
    """)
    grant("installation", "SELECT, UPDATE")
    grant("model_choice", "SELECT, INSERT, UPDATE")


def _create_identity_functions() -> None:
    across_tenants(
        "credential_of(address text)",
        "TABLE (user_id uuid, password_hash varchar)",
        "SELECT user_id, password_hash FROM credentials JOIN users ON id = user_id WHERE email = address",
    )
    across_tenants(
        "signed_in_user(sign_in uuid)",
        "uuid",
        "SELECT user_id FROM sign_ins WHERE id = sign_in AND revoked_at IS NULL AND expires_at > now()",
    )
    across_tenants(
        "principal_of(person uuid)",
        "TABLE (user_id uuid, workspace_id uuid, is_platform_admin boolean, organization_id uuid, role varchar)",
        """SELECT users.id, workspace_id, is_platform_admin, organization_id, role
           FROM users JOIN memberships ON user_id = users.id WHERE users.id = person""",
    )
    across_tenants(
        "open_invite(invite uuid)",
        "TABLE (organization_id uuid, organization_name varchar, course_id uuid, course_title varchar, role varchar)",
        """SELECT invites.organization_id, organizations.name, course_id, courses.title, role
           FROM invites JOIN organizations ON organizations.id = organization_id
           LEFT JOIN courses ON courses.id = course_id
           WHERE invites.id = invite AND revoked_at IS NULL AND expires_at > now()""",
    )


def _create_run_functions() -> None:
    across_tenants("organization_of_run(run uuid)", "uuid", "SELECT organization_id FROM runs WHERE id = run")
    across_tenants(
        "take_overdue_runs(patience interval, per_queue integer)",
        "TABLE (id uuid, queue varchar)",
        """UPDATE runs SET sent_at = now() WHERE id IN (
               SELECT id FROM runs WHERE sent_at < now() - patience AND id IN (
                   SELECT id FROM (
                       SELECT id, row_number() OVER (PARTITION BY queue ORDER BY created_at) AS place FROM runs
                       WHERE status IN ('QUEUED', 'RUNNING') AND (status = 'QUEUED' OR lease_expires_at < now())
                   ) AS waiting WHERE place <= per_queue
               ) FOR UPDATE SKIP LOCKED
           ) RETURNING id, queue""",
    )
    across_tenants(
        "reopen_stale_ingestions(model_in_force text)",
        "void",
        """UPDATE runs SET status = 'QUEUED', progress = 0, attempts = 0, finished_at = NULL
           WHERE status = 'SUCCEEDED' AND id IN (
               SELECT run_id FROM materials JOIN editions ON material_id = materials.id AND is_current
               WHERE editions.id IN (SELECT edition_id FROM chunk_vectors WHERE model <> model_in_force)
           )""",
    )


def _create_file_functions() -> None:
    across_tenants(
        "discard_blob()",
        "trigger",
        "BEGIN INSERT INTO discarded_blobs VALUES (OLD.blob_id) ON CONFLICT DO NOTHING; RETURN NULL; END",
        language="plpgsql",
    )
    op.execute("CREATE TRIGGER discard_blob AFTER DELETE ON files FOR EACH ROW EXECUTE FUNCTION discard_blob()")
    across_tenants(
        "take_unused_blobs(waiting_lifetime interval)",
        "SETOF uuid",
        """DELETE FROM files WHERE is_waiting
           AND (created_at < now() - waiting_lifetime OR blob_id IN (SELECT blob_id FROM discarded_blobs));
           DELETE FROM discarded_blobs
           WHERE NOT EXISTS (SELECT FROM files WHERE files.blob_id = discarded_blobs.blob_id) RETURNING blob_id""",
    )
