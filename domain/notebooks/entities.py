from uuid import UUID

from domain.core.tables import TenantEntity, belongs_to


class Notebook(TenantEntity, table=True):
    __tablename__ = "notebooks"

    id: UUID = belongs_to("corpora", primary_key=True, index=False)
    title: str
