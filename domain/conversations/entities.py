from enum import StrEnum
from typing import Any, NotRequired
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import Field
from typing_extensions import TypedDict

from domain.core.tables import TenantEntity, belongs_to, json_column, one_of, refers_to


class ConversationKind(StrEnum):
    TUTOR = "TUTOR"
    REFLECTION = "REFLECTION"
    COUNSEL = "COUNSEL"


class Speaker(StrEnum):
    USER = "USER"
    ASSISTANT = "ASSISTANT"


class Grounding(StrEnum):
    GROUNDED = "GROUNDED"
    NOT_COVERED = "NOT_COVERED"
    GENERAL_KNOWLEDGE = "GENERAL_KNOWLEDGE"
    PINNED = "PINNED"


class Rating(StrEnum):
    HELPFUL = "HELPFUL"
    UNHELPFUL = "UNHELPFUL"


class Claim(TypedDict):
    text: str
    citation_ids: list[str]
    check: NotRequired[str]  # a Check
    support: NotRequired[float]


class Attached(TypedDict):
    """Something that a command made."""

    kind: str
    id: str


class Conversation(TenantEntity, table=True):
    __tablename__ = "conversations"

    corpus_id: UUID = belongs_to("corpora")
    user_id: UUID = belongs_to("users")
    kind: ConversationKind = one_of(ConversationKind, default=ConversationKind.TUTOR)
    title: str | None = None
    message_count: int = 0
    collection_id: UUID | None = None  # of a library, if it is about no more than that
    safeguard_id: UUID | None = refers_to("organizations")  # who hears of a worrying message, as its owner was told

    @property
    def policy_id(self) -> UUID:
        """The organisation whose choice of models holds. The counsellor keeps to that of the student's school."""
        return (self.safeguard_id if self.kind is ConversationKind.COUNSEL else None) or self.organization_id


class Message(TenantEntity, table=True):
    """A reply has no status of its own: its run's is the truth."""

    __tablename__ = "messages"
    __table_args__ = (
        sa.UniqueConstraint("conversation_id", "position"),
        # For the trigger that erases a claim when its citation is deleted.
        sa.Index("ix_messages_claims", "claims", postgresql_using="gin", postgresql_ops={"claims": "jsonb_path_ops"}),
    )

    conversation_id: UUID = belongs_to("conversations", index=False)
    position: int
    speaker: Speaker = one_of(Speaker)
    text: str = ""
    run_id: UUID | None = Field(default=None, foreign_key="runs.id", ondelete="SET NULL", index=True)
    grounding: Grounding | None = one_of(Grounding, nullable=True, default=None)
    grounding_score: float | None = None
    remark: str | None = None  # our own words, before the claims or the text
    claims: list[Claim] = json_column(default_factory=list)
    notice: dict[str, Any] | None = json_column(nullable=True, default=None)  # why the model was passed over
    model: str | None = None
    prompt_version: str | None = None
    dropped_claims: int = 0
    pinned_question: str | None = None
    understood_as: str | None = None  # the question, with what it took from earlier turns
    hint_step: int | None = None  # set while the answer is still being held back
    # For each part of the question, the spans of the answer's sentence and of the words to blank, in its hint's quote.
    held_back: list[tuple[int, int, int, int]] | None = json_column(nullable=True, default=None)
    attached: Attached | None = json_column(nullable=True, default=None)
    stage: str | None = None  # of a reflection
    care: str | None = None  # in the reply to a message that the safety screen flagged
    rating: Rating | None = one_of(Rating, nullable=True, default=None)
    rating_comment: str | None = None
    is_rating_outdated: bool = False  # the reply has been written again since
