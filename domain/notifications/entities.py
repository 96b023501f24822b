from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa

from domain.core.tables import TenantEntity, belongs_to, one_of


class NotificationKind(StrEnum):
    ANNOUNCEMENT = "ANNOUNCEMENT"
    ASSIGNMENT = "ASSIGNMENT"
    DUE_SOON = "DUE_SOON"
    NEW_VERSION = "NEW_VERSION"
    GRADE_REVIEWED = "GRADE_REVIEWED"
    CERTIFICATE = "CERTIFICATE"
    REPLY = "REPLY"
    QUESTION_ASKED = "QUESTION_ASKED"
    QUESTION_ANSWERED = "QUESTION_ANSWERED"
    LESSONS_BUILT = "LESSONS_BUILT"
    AGENT_FINISHED = "AGENT_FINISHED"
    LIBRARY_SHARED = "LIBRARY_SHARED"


class Notification(TenantEntity, table=True):
    __tablename__ = "notifications"
    __table_args__ = (sa.UniqueConstraint("user_id", "source_id", "kind"),)

    user_id: UUID = belongs_to("users", index=False)
    corpus_id: UUID = belongs_to("corpora")
    kind: NotificationKind = one_of(NotificationKind)
    source_id: UUID  # what it is about; later news of the same kind takes its place
    place: str  # the title of its course or library
    subject: str  # a title, and never a student's words, which must go when they are erased
    path: str
    is_read: bool = False
