"""Plays of scenes, their moves, and the documents that they were played on."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

from migrations.columns import create, reference, required, tenant_columns
from migrations.security import APP_ROLE

revision = "0007"
down_revision = "0006"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    create(
        "scene_snapshots", *tenant_columns(), reference("course_id", "courses", index=True), required("document", JSONB)
    )
    create(
        "scene_plays",
        *tenant_columns(),
        reference("course_id", "courses"),
        reference("user_id", "users", index=True),
        sa.Column("enrolment_id", sa.Uuid, sa.ForeignKey("enrolments.id", ondelete="CASCADE"), index=True),
        reference("snapshot_id", "scene_snapshots", index=True),
        required("block_id", sa.Uuid),
        required("lesson_id", sa.Uuid),
        required("round", sa.Integer),
        required("mode", sa.String(32)),
        required("state", JSONB),
        required("move_count", sa.Integer),
        required("slowness", sa.Float),
        required("moved_at", MOMENT),
        sa.Column("finished_at", MOMENT),
        required("score", sa.Float),
        required("passed", sa.Boolean),
        sa.Index("ix_scene_plays_block", "course_id", "block_id"),
    )
    create(
        "scene_moves",
        reference("play_id", "scene_plays", primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        reference("organization_id", "organizations", index=True),
        required("action", JSONB),
        required("clock", sa.Float),
        required("effects", JSONB),
    )
    op.execute(f"REVOKE UPDATE ON scene_snapshots FROM {APP_ROLE}")
    op.execute(f"REVOKE UPDATE, DELETE ON scene_moves FROM {APP_ROLE}")
    op.execute("""CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON scene_moves
                  FOR EACH ROW EXECUTE FUNCTION refuse_change()""")
