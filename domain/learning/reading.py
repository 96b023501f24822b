"""Which version of a course the caller reads, and which of its lessons are open to them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from uuid import UUID

from domain.core.errors import Forbidden
from domain.core.runtime import Runtime
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.curriculum import attachments, contents, draft, publishing
from domain.curriculum.contents import Version
from domain.curriculum.entities import Attachment, Block
from domain.files.entities import File
from domain.learning import enrolments, standing
from domain.learning.standing import Standing, Step


@dataclass(frozen=True)
class Seat:
    version: Version
    standing: Standing | None = None  # None for an author

    @property
    def key(self) -> Hashable | None:
        """A student's version is frozen, so its rows are read once for the whole class."""
        return self.standing and standing.publication_key(self.standing.course, self.version.number)


async def seat_in(work: UnitOfWork, course_id: UUID) -> Seat | None:
    """An author reads the newest publication, and a student the one that they are pinned to."""
    if own := (await standing.mine(work, [course_id], unless_author=True)).get(course_id):
        return Seat(Version(course_id, own.enrolment.version), own) if own.enrolment.version else None
    await corpora.corpus_to_read(work, course_id)
    if await corpora.editable_among(work, [course_id]):
        newest = await publishing.newest(work, course_id)
        return Seat(Version(course_id, newest.number)) if newest else None
    return None


def remembered_at(
    runtime: Runtime, seat: Seat, lesson_id: UUID | None
) -> tuple[contents.Tree | None, Sequence[Block] | None]:
    """What `tree_at` and `blocks_at` can give without the database."""
    return runtime.remembered.get(("tree", seat.key)), runtime.remembered.get(("blocks", seat.key, lesson_id))


async def tree_at(work: UnitOfWork, seat: Seat) -> contents.Tree:
    if seat.key is None:
        return await contents.tree(work, seat.version)
    return await work.recall(
        ("tree", seat.key), lambda: contents.tree(work, seat.version), lambda own: len(own.lessons)
    )


async def blocks_at(work: UnitOfWork, seat: Seat, lesson_id: UUID | None) -> Sequence[Block]:
    if seat.key is None:
        return await contents.block_rows(work, seat.version, lesson_id)
    key = "blocks", seat.key, lesson_id
    return await work.recall(key, lambda: contents.block_rows(work, seat.version, lesson_id), len)


def open_step(own: Standing, lesson_id: UUID) -> Step:
    step = next((step for step in own.steps if step.lesson_id == lesson_id), None)
    if step is None:
        raise draft.missing()
    if lesson_id in own.locked:
        raise Forbidden("Finish the earlier lessons first.")
    return step


async def attachment_to_read(work: UnitOfWork, attachment_id: UUID) -> tuple[Attachment, File]:
    attachment, file = await attachments.find(work, attachment_id)
    if await corpora.editable_among(work, [attachment.course_id]):
        return attachment, file
    is_enrolled = await enrolments.mine(work, [attachment.course_id])
    seat = await seat_in(work, attachment.course_id) if is_enrolled else None
    if (
        seat
        and seat.standing
        and await attachments.lessons_showing(work, seat.version, attachment) - seat.standing.locked
    ):
        return attachment, file
    raise attachments.missing()
