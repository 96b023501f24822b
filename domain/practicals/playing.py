"""Acting in a scene. The server holds the clock and the state, and the engine decides."""

from datetime import datetime
from typing import Any
from uuid import UUID

import scene_dsl
from domain.attempts import access as attempts
from domain.attempts import log, results
from domain.attempts.entities import Event
from domain.attempts.log import Record
from domain.blocks.kinds import BlockKind
from domain.core.errors import Conflict, Invalid
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.practicals import access, worlds
from domain.practicals.access import Sight
from domain.practicals.entities import Mode, Move, Play
from scene_dsl import State, World, engine
from scene_dsl.schema import MAX_SECONDS, Json
from scene_dsl.wording import Sentence

MAX_MOVES = 10_000
LONGEST_PAUSE = 120  # seconds that count, in practice, while no timer runs
WAIT = {"type": "wait"}


class Refused(Invalid):
    """The engine's own sentence, which it translates itself."""

    def __init__(self, said: Sentence) -> None:
        self._said = said
        super().__init__(said.template, field="action")

    def sentence(self, language: str) -> str:
        return self._said.in_language(language)


def clock_of(play: Play, world: World, state: State, moment: datetime | None = None) -> float:
    """An assessed play's clock never stops. In practice, a page that is left open doesn't use up the two hours."""
    elapsed = 0 if play.finished_at else max(((moment or now()) - play.moved_at).total_seconds(), 0) / play.slowness
    if play.mode is not Mode.ASSESSED:
        due = engine.next_deadline(world, state)
        elapsed = min(elapsed, max(LONGEST_PAUSE, due[0] - state.clock + 1 if due else 0))
    return round(min(state.clock + elapsed, MAX_SECONDS), 3)


async def act(work: UnitOfWork, play_id: UUID, action: Any, sequence: int | None) -> Sight:
    """`sequence` is the number that the move is to have. Sent again, it does nothing more."""
    play = await access.mine_to_change(work, play_id)
    if sequence is not None and sequence != play.move_count + 1:
        earlier = await work.session.get(Move, (play.id, sequence))
        if earlier is None or earlier.action != action:
            raise Conflict("This attempt has moved on in another tab.", field="sequence")
        return await access.sight_of(work, play, earlier.effects)
    if play.finished_at:
        raise Refused(Sentence("This attempt is over."))
    if play.move_count >= MAX_MOVES:
        raise Conflict("This attempt can take no more changes.")
    return await access.sight_of(work, play, await _move(work, play, action))


async def finish(work: UnitOfWork, play_id: UUID) -> Sight:
    """One that is over stays as it is."""
    await stop(work, play := await access.mine_to_change(work, play_id))
    return await access.sight_of(work, play)


async def stop(work: UnitOfWork, play: Play) -> None:
    if not play.finished_at:
        await _move(work, play, WAIT)
    if not play.finished_at:
        await _end(work, play)


async def catch_up(work: UnitOfWork, play: Play) -> None:
    """For a student who comes back: practice has waited for them, and an assessment has not."""
    world, state = await worlds.of(work, play.snapshot_id), State.from_json(play.state)
    due = engine.next_deadline(world, state)
    if play.mode is not Mode.ASSESSED:
        play.moved_at = now()
    elif clock_of(play, world, state) >= min(due[0] if due else MAX_SECONDS, MAX_SECONDS):
        await _move(work, play, WAIT)


async def end_if_overdue(work: UnitOfWork, record: Record) -> None:
    if record.attempt.kind is BlockKind.SCENE and record.tally.finished_at is None:
        await stop(work, await access.lock(work, record.attempt.id))


async def _move(work: UnitOfWork, play: Play, action: Any) -> list[Json]:
    world, before, moment = await worlds.of(work, play.snapshot_id), State.from_json(play.state), now()
    clock = clock_of(play, world, before, moment)
    try:
        state, effects = scene_dsl.act(world, before, action, clock)
    except scene_dsl.Impossible as error:
        raise Refused(error.sentence) from None
    outcome = scene_dsl.outcome(world, state)
    play.state, play.move_count, play.moved_at = state.as_json(), play.move_count + 1, moment
    play.score, play.passed = outcome.score, outcome.passed
    own: Json = {"play_id": play.id, "number": play.move_count, "organization_id": play.organization_id}
    work.session.add(Move(**own, action=action, clock=clock, effects=effects))
    work.changed(play.id, play.block_id if state.done != before.done else None)
    if state.ending:
        await _end(work, play)
    return effects


async def _end(work: UnitOfWork, play: Play) -> None:
    play.finished_at = now()
    work.changed(play.id, play.block_id)
    if play.mode is Mode.ASSESSED:
        record = await attempts.lock(work, play.id)
        record.tally.finished_at, record.tally.points, record.tally.max_points = play.finished_at, play.score, 1
        await log.append(work, record, Event.REPORTED, report="COMPLETED", share=play.score)
        await results.update(work, record)
