from enum import StrEnum
from uuid import UUID

from domain.core.tables import TenantEntity, belongs_to, one_of


class TutorMode(StrEnum):
    DIRECT = "DIRECT"
    SOCRATIC = "SOCRATIC"


class Course(TenantEntity, table=True):
    __tablename__ = "courses"

    id: UUID = belongs_to("corpora", primary_key=True, index=False)
    title: str
    tutor_mode: TutorMode = one_of(TutorMode, default=TutorMode.DIRECT)
    allows_general_knowledge: bool = False
