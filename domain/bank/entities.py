from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY
from sqlmodel import Field

from domain.core.tables import TenantEntity, belongs_to, json_column
from domain.items.kinds import QUESTION, Question


class BankQuestion(TenantEntity, table=True):
    """As it stands in the draft."""

    __tablename__ = "bank_questions"

    course_id: UUID = belongs_to("courses")
    revision: int = 0
    content: dict[str, Any] = json_column(default_factory=dict)
    citation_ids: list[UUID] = Field(default_factory=list, sa_type=ARRAY(sa.Uuid))
    is_deleted: bool = False
    is_edited: bool = True  # an author made or changed it, so generating leaves it alone
    lesson_id: UUID | None = None  # whose quiz it was generated for

    @property
    def question(self) -> Question:
        return QUESTION.validate_python(self.content)


class QuestionRevision(TenantEntity, table=True):
    """A publication has each question's last revision up to its own `draft_revision`, so nothing is copied."""

    __tablename__ = "question_revisions"
    __table_args__ = (sa.UniqueConstraint("question_id", "number"),)

    course_id: UUID = belongs_to("courses")
    question_id: UUID = belongs_to("bank_questions", index=False)
    number: int
    draft_revision: int
    content: dict[str, Any] = json_column()
    is_deleted: bool
    correction_id: UUID | None = None  # a later revision, which is used wherever this one was
