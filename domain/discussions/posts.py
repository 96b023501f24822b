"""Authors see every post. A student sees the visible ones and their own, under the lessons that are open to them."""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.orm import aliased
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.errors import Conflict, Forbidden, Invalid, NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.prepared import CALLER, among_given
from domain.core.principal import Principal
from domain.core.tables import among
from domain.core.text import required_text
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses import catalogue
from domain.courses.entities import Moderation
from domain.curriculum import draft
from domain.curriculum.entities import Lesson
from domain.discussions.entities import Post, PostStatus
from domain.learning import reading
from domain.notifications import sending
from domain.notifications.entities import NotificationKind

MAX_TEXT = 5000
MAX_REPLIES = 200

_NEEDS_REVIEW = (col(Post.status) == PostStatus.PENDING) | col(Post.is_reported)


def visible(principal: Principal) -> SelectOfScalar[Post]:
    course, status, reply = col(Post.course_id), col(Post.status), aliased(Post)
    is_shown = status.in_([PostStatus.VISIBLE, PostStatus.DELETED]) | (col(Post.user_id) == principal.user_id)
    has_replies = sa.exists().where(col(reply.parent_id) == Post.id, col(reply.status) == PostStatus.VISIBLE)
    may_see = course.in_(corpora.editable_ids(principal)) | (course.in_(corpora.readable_ids(principal)) & is_shown)
    return select(Post).where(may_see, (status != PostStatus.DELETED) | has_replies)


_OPENING = visible(CALLER).filter_by(parent_id=None)


async def threads(work: UnitOfWork, course_id: UUID, lesson_id: UUID, wanted: Slice) -> Page[Post]:
    await _open_lesson(work, course_id, lesson_id)
    opening = _OPENING.filter_by(course_id=course_id, lesson_id=lesson_id)
    return await paginate(work, opening, wanted, descending=True)


async def replies(work: UnitOfWork, parent_ids: Sequence[UUID]) -> dict[UUID, list[Post]]:
    by_parent = defaultdict(list)
    chosen = visible(work.principal).where(among(Post.parent_id, parent_ids))
    for row in await work.all(chosen.order_by(col(Post.created_at))):
        by_parent[row.parent_id or row.id].append(row)
    return by_parent


async def to_moderate(work: UnitOfWork, course_id: UUID, wanted: Slice, *, needs_review: bool) -> Page[Post]:
    await corpora.corpus_to_edit(work, course_id)
    own = select(Post).where(Post.course_id == course_id, Post.status != PostStatus.DELETED)
    return await paginate(work, own.where(_NEEDS_REVIEW) if needs_review else own, wanted, descending=True)


_REVIEW_COUNTS = (
    select(Post.course_id, sa.func.count())
    .where(among_given(Post.course_id), col(Post.course_id).in_(corpora.editable_ids(CALLER)), _NEEDS_REVIEW)
    .group_by(col(Post.course_id))
)


async def review_counts(work: UnitOfWork, course_ids: Sequence[UUID]) -> dict[UUID, int]:
    return dict(await work.run_rows(_REVIEW_COUNTS, ids=list(course_ids)))


async def write(work: UnitOfWork, course_id: UUID, lesson_id: UUID, text: str, parent_id: UUID | None) -> Post:
    course = await catalogue.course_to_read(work, course_id)
    lesson_title, is_author = await _open_lesson(work, course_id, lesson_id)
    if course.moderation is Moderation.CLOSED:
        raise Conflict("Discussion is closed in this course.")
    if parent_id:
        parent = await _get(work, parent_id)
        if (parent.course_id, parent.lesson_id) != (course_id, lesson_id):
            raise _missing()
        parent_id = parent.parent_id or parent.id  # threads are one level deep
        draft.check_room(len((await replies(work, [parent_id]))[parent_id]) + 1, MAX_REPLIES)
    is_held = course.moderation is Moderation.APPROVAL and not is_author
    post = Post(
        organization_id=course.organization_id,
        course_id=course_id,
        lesson_id=lesson_id,
        lesson_title=lesson_title,
        parent_id=parent_id,
        user_id=work.principal.user_id,
        is_by_author=is_author,
        text=required_text(text, field="text", limit=MAX_TEXT),
        status=PostStatus.PENDING if is_held else PostStatus.VISIBLE,
    )
    await _tell_the_thread(work, await work.add(post))
    return post


async def report(work: UnitOfWork, post_id: UUID) -> Post:
    post = await _get(work, post_id)
    post.is_reported = post.status is PostStatus.VISIBLE
    return post


async def moderate(work: UnitOfWork, post_id: UUID, status: PostStatus) -> Post:
    post = await _get(work, post_id)
    await corpora.corpus_to_edit(work, post.course_id)
    if status not in (PostStatus.VISIBLE, PostStatus.HIDDEN) or post.status is PostStatus.DELETED:
        raise Invalid("A post can be shown or hidden, unless its writer has deleted it.", field="status")
    was_held = post.status is PostStatus.PENDING
    post.status, post.is_reported = status, False
    if was_held:
        await _tell_the_thread(work, post)
    return post


async def delete(work: UnitOfWork, post_id: UUID) -> Post:
    """Its words go. The replies to it stay, unless they were hidden with it."""
    post = await _get(work, post_id)
    if post.user_id != work.principal.user_id:
        raise Forbidden("Only its writer can delete a post.")
    if post.status is not PostStatus.VISIBLE:
        await work.execute(sa.update(Post).filter_by(parent_id=post.id).values(status=PostStatus.HIDDEN))
    post.status, post.text, post.is_reported = PostStatus.DELETED, "", False
    return post


async def _tell_the_thread(work: UnitOfWork, post: Post) -> None:
    if not post.parent_id or post.status is not PostStatus.VISIBLE:
        return
    in_thread = (col(Post.id) == post.parent_id) | (col(Post.parent_id) == post.parent_id)
    others = select(Post.user_id).where(in_thread, Post.user_id != post.user_id, Post.status == PostStatus.VISIBLE)
    course, told = await catalogue.course_to_read(work, post.course_id), await work.all(others)
    path = f"/courses/{course.id}/lesson?lesson={post.lesson_id}"
    await sending.notify(work, told, NotificationKind.REPLY, course, post.parent_id, path, post.lesson_title)


async def _get(work: UnitOfWork, post_id: UUID) -> Post:
    if (post := await work.first(visible(work.principal).where(Post.id == post_id))) is None:
        raise _missing()
    await _open_lesson(work, post.course_id, post.lesson_id)
    return post


async def _open_lesson(work: UnitOfWork, course_id: UUID, lesson_id: UUID) -> tuple[str, bool]:
    """Its title, and whether the caller is an author."""
    if (seat := await reading.seat_in(work, course_id)) and seat.standing:
        return reading.open_step(seat.standing, lesson_id).title, False
    if await corpora.editable_among(work, [course_id]):
        titles = select(Lesson.title).filter_by(id=lesson_id, course_id=course_id)
        if title := await work.first(titles.order_by(col(Lesson.version).desc())):
            return title, True
    raise draft.missing()


def _missing() -> NotFound:
    return NotFound("This post doesn't exist, or you don't have access to it.")
