"""Who may play a scene, in which mode, and how often."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

import scene_dsl
from domain.attempts import access as attempts
from domain.attempts import accommodations, lockdown
from domain.attempts.sitting import MAX_ATTEMPTS
from domain.blocks import scenes
from domain.blocks.kinds import BlockKind
from domain.core.errors import DomainError, Forbidden
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.curriculum import contents, draft, scene_blocks
from domain.curriculum.entities import Block
from domain.items.quiz import Lockdown
from domain.learning import enrolments, reading
from domain.learning.entities import Enrolment
from domain.learning.standing import Standing
from domain.practicals import access, playing, worlds
from domain.practicals.access import Sight
from domain.practicals.entities import Mode, Play, Snapshot
from scene_dsl.schema import MAX_SECONDS, Json

PREVIEWS_KEPT = 10  # for each author and scene


@dataclass(frozen=True)
class Sitting:
    """A scene as it stands for one student."""

    standing: Standing
    block: Block
    plays: Sequence[Play]  # newest first
    max_attempts: int | None
    slowness: float

    @property
    def cover(self) -> Json:
        return scenes.cover(self.block.document)

    @property
    def attempts_used(self) -> int:
        return sum(each.mode is Mode.ASSESSED for each in self.plays)

    def running(self, mode: Mode) -> Play | None:
        return next((each for each in self.plays if each.mode is mode and not each.finished_at), None)

    def obstacle(self, mode: Mode) -> DomainError | None:
        if mode is Mode.PRACTICE and not self.cover["allowsPractice"]:
            return Forbidden("This practical can't be practised.")
        if mode is Mode.PRACTICE and self.running(Mode.ASSESSED):
            return Forbidden("Finish your assessed attempt first.")
        is_spent = mode is Mode.ASSESSED and self.attempts_used >= (self.max_attempts or MAX_ATTEMPTS)
        if (is_spent or len(self.plays) >= 2 * MAX_ATTEMPTS) and not self.running(mode):
            return Forbidden("You have used all your attempts at this practical.")
        return None


async def sitting_of(work: UnitOfWork, block_id: UUID) -> Sitting:
    if (course_id := await work.first(select(Block.course_id).filter_by(id=block_id).limit(1))) is None:
        raise draft.missing()
    enrolment = await enrolments.mine_to_change(work, course_id)
    plays = await work.all(access.of_student(enrolment, block_id))
    for play in (each for each in plays if each.mode is Mode.ASSESSED and not each.finished_at):
        await playing.catch_up(work, play)
    is_begun = any(not each.finished_at for each in plays)
    own, block = await attempts.open_block(work, enrolment, block_id, BlockKind.SCENE, is_begun=is_begun)
    granted = await accommodations.of_course(work, course_id)
    extras = [
        each for each in granted if each.block_id in (None, block_id) and each.enrolment_id in (None, enrolment.id)
    ]
    most = block.document.get("maxAttempts")
    return Sitting(
        own,
        block,
        plays,
        max_attempts=most and int(most) + max((each.extra_attempts for each in extras), default=0),
        slowness=1 + max((each.extra_percent for each in extras), default=0) / 100,
    )


async def start(work: UnitOfWork, block_id: UUID, mode: Mode) -> Sight:
    """Or the one of that mode that is under way."""
    if mode is Mode.PREVIEW:
        return await _preview(work, block_id)
    sitting = await sitting_of(work, block_id)
    enrolment, block = sitting.standing.enrolment, sitting.block
    if obstacle := sitting.obstacle(mode):
        raise obstacle
    if play := sitting.running(mode):
        await playing.catch_up(work, play)
        return await access.sight_of(work, play)
    reading.open_step(sitting.standing, block.lesson_id)
    own = {"enrolment_id": enrolment.id, "round": enrolment.round, "slowness": sitting.slowness}
    if mode is Mode.ASSESSED:
        if practice := sitting.running(Mode.PRACTICE):  # it would give hints
            await playing.stop(work, practice)
        own["id"] = await _begin_attempt(work, enrolment, sitting)
    work.changed(block.id)
    return await _begin(work, block, block.document, mode, **own)


async def is_sitting_one(work: UnitOfWork, play: Play) -> bool:
    """Whether the caller has a graded attempt at this scene under way."""
    return any(each.attempt.block_id == play.block_id for each in await lockdown.exams_under_way(work))


async def _begin_attempt(work: UnitOfWork, enrolment: Enrolment, sitting: Sitting) -> UUID:
    cover, number = sitting.cover, len(await attempts.at(work, enrolment, sitting.block.id)) + 1
    locks = Lockdown.OFF if cover["isGraded"] else None
    record = await attempts.begin(
        work, enrolment, sitting.block, number, rules={"title": cover["title"]}, lockdown=locks
    )
    limit = scene_dsl.time_limit(sitting.block.document) or MAX_SECONDS
    record.tally.deadline = record.attempt.created_at + timedelta(seconds=limit * sitting.slowness)
    return record.attempt.id


async def _preview(work: UnitOfWork, block_id: UUID) -> Sight:
    block = await scene_blocks.find(work, block_id)
    [sourced] = await contents.with_sources(work, block.course_id, [block])
    own = select(Play.id).filter_by(block_id=block_id, user_id=work.principal.user_id, mode=Mode.PREVIEW)
    old = own.filter_by(course_id=block.course_id).order_by(col(Play.created_at).desc()).offset(PREVIEWS_KEPT)
    gone = await work.execute(sa.delete(Play).where(col(Play.id).in_(old)).returning(col(Play.snapshot_id)))
    is_played = select(Play.id).where(Play.snapshot_id == Snapshot.id).exists()
    await work.execute(sa.delete(Snapshot).where(col(Snapshot.id).in_(list(gone.scalars())), ~is_played))
    return await _begin(work, block, sourced.document, Mode.PREVIEW)


async def _begin(work: UnitOfWork, block: Block, document: Json, mode: Mode, **own: Any) -> Sight:
    snapshot_id = await worlds.snapshot(work, block, document)
    state, effects = scene_dsl.begin(await worlds.of(work, snapshot_id))
    play = Play(
        **block.model_dump(include={"organization_id", "course_id", "lesson_id"}),
        **own,
        user_id=work.principal.user_id,
        snapshot_id=snapshot_id,
        block_id=block.id,
        mode=mode,
        state=state.as_json(),
        moved_at=now(),
        finished_at=now() if state.ending else None,
    )
    return await access.sight_of(work, await work.add(play), effects)
