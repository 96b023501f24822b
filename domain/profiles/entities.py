from enum import StrEnum
from uuid import UUID, uuid4

from sqlmodel import Field, SQLModel

from domain.core.tables import belongs_to, one_of, refers_to


class StudyStyle(StrEnum):
    STRUCTURED = "STRUCTURED"
    EXPLORING = "EXPLORING"
    EXAM_DRIVEN = "EXAM_DRIVEN"


class Tone(StrEnum):
    NEUTRAL = "NEUTRAL"
    FRIENDLY = "FRIENDLY"
    BRIEF = "BRIEF"


class AvatarKind(StrEnum):
    NONE = "NONE"
    BUILT_IN = "BUILT_IN"
    UPLOADED = "UPLOADED"


class Profile(SQLModel, table=True):
    """With no row, the defaults hold."""

    __tablename__ = "profiles"

    organization_id: UUID = belongs_to("organizations", primary_key=True, index=False)
    style: StudyStyle | None = one_of(StudyStyle, nullable=True, default=None)
    display_name: str = ""
    pronouns: str = ""
    tone: Tone = one_of(Tone, default=Tone.NEUTRAL)
    time_zone: str = "UTC"
    reads_aloud: bool = False
    avatar: AvatarKind = one_of(AvatarKind, default=AvatarKind.NONE)
    avatar_file_id: UUID | None = refers_to("files")
    feed_salt: UUID = Field(default_factory=uuid4)  # changing it voids the calendar's address
