from uuid import UUID

from sqlmodel import SQLModel

from domain.core.tables import belongs_to

ANSWER_LOG_DAYS = 365


class Retention(SQLModel, table=True):
    """How many days an organisation keeps things. None is until someone deletes them."""

    __tablename__ = "retentions"

    organization_id: UUID = belongs_to("organizations", primary_key=True, index=False)
    conversation_days: int | None = None  # with the tutor, from their last message
    answer_log_days: int = ANSWER_LOG_DAYS  # also how long model use is kept under a name
