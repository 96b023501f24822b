from uuid import UUID

from domain.core.tables import TenantEntity, belongs_to


class Memory(TenantEntity, table=True):
    """Something that a student said, in their own words. It lies in their workspace, and goes with its conversation."""

    __tablename__ = "counsellor_memories"

    reply_id: UUID = belongs_to("messages")
    text: str
    topic: str | None = None
