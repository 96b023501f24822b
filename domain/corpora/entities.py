from datetime import datetime
from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa

from domain.core.tables import TenantEntity, belongs_to, one_of


class CorpusRole(StrEnum):
    READER = "READER"
    AUTHOR = "AUTHOR"


class Corpus(TenantEntity, table=True):
    __tablename__ = "corpora"

    is_private: bool = False  # the organisation's admins are not its authors


class CorpusMember(TenantEntity, table=True):
    __tablename__ = "corpus_members"
    __table_args__ = (sa.UniqueConstraint("corpus_id", "user_id"),)

    corpus_id: UUID = belongs_to("corpora", index=False)
    user_id: UUID = belongs_to("users")
    role: CorpusRole = one_of(CorpusRole)
    ends_at: datetime | None = None  # of access that was bought
