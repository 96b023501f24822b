from uuid import UUID

from domain.core.tables import TenantEntity, belongs_to


class Course(TenantEntity, table=True):
    __tablename__ = "courses"

    id: UUID = belongs_to("corpora", primary_key=True, index=False)
    title: str
