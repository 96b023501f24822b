"""Organisations' 3D models."""

import sqlalchemy as sa
from pgvector.sqlalchemy import VECTOR
from sqlalchemy.dialects.postgresql import JSONB

from migrations.columns import create, optional_reference, required, tenant_columns

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    create(
        "assets",
        *tenant_columns(),
        *(required(name, sa.String(32)) for name in ("source", "status")),
        *(required(name, sa.String) for name in ("source_key", "name", "description", "licence", "author")),
        *(sa.Column(name, sa.String) for name in ("page_url", "thumbnail_url", "text_model", "picture_model")),
        optional_reference("added_by", "users"),
        optional_reference("run_id", "runs"),
        optional_reference("original_id", "files"),
        optional_reference("file_id", "files"),
        sa.Column("fault", JSONB),
        sa.Column("size", JSONB),
        sa.Column("triangles", sa.Integer),
        required("lost_textures", sa.Integer),
        sa.Column("thumbnail", sa.LargeBinary),
        sa.Column("text_vector", VECTOR),
        sa.Column("picture_vector", VECTOR),
        sa.UniqueConstraint(
            "organization_id", "source", "source_key", name="uq_assets_organization_id_source_source_key"
        ),
    )
    create(
        "asset_policies",
        *tenant_columns(),
        required("is_commercial", sa.Boolean),
        sa.UniqueConstraint("organization_id", name="uq_asset_policies_organization_id"),
    )
