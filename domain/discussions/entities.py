from enum import StrEnum
from uuid import UUID

from sqlmodel import Field

from domain.core.tables import TenantEntity, belongs_to, one_of, refers_to


class PostStatus(StrEnum):
    VISIBLE = "VISIBLE"
    PENDING = "PENDING"
    HIDDEN = "HIDDEN"
    DELETED = "DELETED"


class Announcement(TenantEntity, table=True):
    __tablename__ = "announcements"

    course_id: UUID = belongs_to("courses")
    group_id: UUID | None = belongs_to("groups", default=None)
    user_id: UUID | None = refers_to("users")
    title: str
    text: str


class Post(TenantEntity, table=True):
    __tablename__ = "posts"

    course_id: UUID = belongs_to("courses")
    lesson_id: UUID = Field(index=True)
    lesson_title: str
    parent_id: UUID | None = belongs_to("posts", default=None)
    user_id: UUID = belongs_to("users")
    is_by_author: bool
    text: str
    status: PostStatus = one_of(PostStatus)
    is_reported: bool = False
