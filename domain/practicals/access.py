"""A play is for its player and the course's authors to see."""

from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.attempts.access import missing
from domain.core.errors import Forbidden
from domain.core.paging import Page, Slice, paginate
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.curriculum import draft
from domain.curriculum.entities import Block
from domain.learning.entities import Enrolment
from domain.practicals import worlds
from domain.practicals.entities import Mode, Play
from scene_dsl import State, World
from scene_dsl.schema import Json


@dataclass(frozen=True)
class Sight:
    """A play as one person may see it."""

    play: Play
    world: World
    is_own: bool
    effects: list[Json] = field(default_factory=list)  # of what has just been done

    @cached_property
    def state(self) -> State:
        return State.from_json(self.play.state)

    @property
    def is_coached(self) -> bool:
        """Whether steps, mistakes and the score are shown as it goes."""
        return self.play.mode is not Mode.ASSESSED or not self.is_own


async def sight_of(work: UnitOfWork, play: Play, effects: list[Json] | None = None) -> Sight:
    return Sight(play, await worlds.of(work, play.snapshot_id), play.user_id == work.principal.user_id, effects or [])


async def get(work: UnitOfWork, play_id: UUID) -> Play:
    course = col(Play.course_id)
    is_mine = (col(Play.user_id) == work.principal.user_id) & (col(Play.mode) != Mode.PREVIEW)
    may_see = (is_mine & course.in_(corpora.readable_ids(work.principal))) | course.in_(
        corpora.editable_ids(work.principal)
    )
    if (play := await work.first(_plays().where(Play.id == play_id, may_see))) is None:
        raise missing()
    return play


async def mine_to_change(work: UnitOfWork, play_id: UUID) -> Play:
    """A student's enrolment is locked before their play, as it is before their attempts."""
    own = _plays().filter_by(id=play_id, user_id=work.principal.user_id).with_for_update(key_share=True, of=Play)
    active = select(Enrolment.id).where(Enrolment.id == Play.enrolment_id, col(Enrolment.removed_at).is_(None))
    if play := await work.first(own.where(active.with_for_update(key_share=True, of=Enrolment).exists())):
        return play
    if (await get(work, play_id)).user_id == work.principal.user_id and (play := await work.first(own)):
        return play
    raise Forbidden("Only the student whose attempt this is can do that.")


async def lock(work: UnitOfWork, play_id: UUID) -> Play:
    """The caller has checked access, and has locked any enrolment."""
    return (await work.session.exec(_plays().filter_by(id=play_id).with_for_update(key_share=True))).one()


def of_student(enrolment: Enrolment, block_id: UUID) -> SelectOfScalar[Play]:
    own = _plays().filter_by(enrolment_id=enrolment.id, round=enrolment.round, block_id=block_id)
    return own.order_by(col(Play.created_at).desc())


async def at_scene(work: UnitOfWork, block_id: UUID, wanted: Slice) -> Page[Play]:
    """Students' plays, newest first, for an author."""
    block = await draft.find(work, Block, block_id)
    own = _plays().filter_by(course_id=block.course_id, block_id=block_id).join(Enrolment)
    return await paginate(work, own.where(col(Enrolment.removed_at).is_(None)), wanted, descending=True)


def _plays() -> SelectOfScalar[Play]:
    return select(Play).execution_options(populate_existing=True)
