from enum import StrEnum
from uuid import UUID

from domain.core.tables import TenantEntity, belongs_to, one_of


class TutorMode(StrEnum):
    DIRECT = "DIRECT"
    SOCRATIC = "SOCRATIC"


class Navigation(StrEnum):
    FREE = "FREE"
    LINEAR = "LINEAR"


class Moderation(StrEnum):
    CLOSED = "CLOSED"
    AFTERWARDS = "AFTERWARDS"
    APPROVAL = "APPROVAL"


class Course(TenantEntity, table=True):
    __tablename__ = "courses"

    id: UUID = belongs_to("corpora", primary_key=True, index=False)
    title: str
    tutor_mode: TutorMode = one_of(TutorMode, default=TutorMode.DIRECT)
    allows_general_knowledge: bool = False
    navigation: Navigation = one_of(Navigation, default=Navigation.FREE)
    moderation: Moderation = one_of(Moderation, default=Moderation.AFTERWARDS)
    time_zone: str = "UTC"
    awards_certificate: bool = True
    certificate_months: int = 0  # how long one is valid; 0 is for ever

    draft_revision: int = 0  # counts every change to the draft
    is_rearranged: bool = False  # an author has ordered the draft, so generating must not
