from enum import StrEnum
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from pgvector.sqlalchemy import VECTOR
from sqlmodel import Field

from domain.core.tables import TenantEntity, json_column, one_of, refers_to

LONGEST_NAME, LONGEST_DESCRIPTION = 80, 500


class AssetSource(StrEnum):
    UPLOAD = "UPLOAD"
    PACK = "PACK"
    POLY_HAVEN = "POLY_HAVEN"
    SKETCHFAB = "SKETCHFAB"
    SMITHSONIAN = "SMITHSONIAN"
    NASA = "NASA"
    KHRONOS = "KHRONOS"
    OBJAVERSE = "OBJAVERSE"


class AssetStatus(StrEnum):
    LISTED = "LISTED"  # known of, and not downloaded
    PREPARING = "PREPARING"
    READY = "READY"
    FAILED = "FAILED"


class Asset(TenantEntity, table=True):
    __tablename__ = "assets"
    __table_args__ = (sa.UniqueConstraint("organization_id", "source", "source_key"),)

    source: AssetSource = one_of(AssetSource)
    source_key: str
    status: AssetStatus = one_of(AssetStatus)
    name: str
    description: str = ""
    licence: str  # see licences.Licence
    author: str = ""
    page_url: str | None = None
    added_by: UUID | None = refers_to("users")
    run_id: UUID | None = refers_to("runs")
    fault: dict[str, Any] | None = json_column(nullable=True, default=None)

    original_id: UUID | None = refers_to("files")
    file_id: UUID | None = refers_to("files")
    size: list[float] | None = json_column(nullable=True, default=None)
    triangles: int | None = None
    lost_textures: int = 0
    thumbnail: bytes | None = None  # a WebP of a few kilobytes
    thumbnail_url: str | None = None  # at its source. Browsers are never sent there.

    text_model: str | None = None
    text_vector: list[float] | None = Field(default=None, sa_type=VECTOR)
    picture_model: str | None = None
    picture_vector: list[float] | None = Field(default=None, sa_type=VECTOR)


class AssetPolicy(TenantEntity, table=True):
    """An organisation that has none counts as commercial."""

    __tablename__ = "asset_policies"
    __table_args__ = (sa.UniqueConstraint("organization_id"),)

    is_commercial: bool = True
