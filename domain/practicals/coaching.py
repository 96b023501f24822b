"""Hints during a play, and the debrief after it, each with the passages that it rests on."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from domain.blocks import references
from domain.blocks.references import CITATION
from domain.citations import succession
from domain.citations.entities import Citation
from domain.core.errors import Forbidden
from domain.core.work import UnitOfWork
from domain.practicals import access, playing, starting
from domain.practicals.access import Sight
from domain.practicals.entities import Mode
from scene_dsl import engine, scoring, solver
from scene_dsl.schema import Json
from scene_dsl.script import PENALTY, Handler


@dataclass(frozen=True)
class Remark:
    title: str
    text: str | None
    citations: Sequence[Citation]
    is_done: bool = False
    is_optional: bool = False
    is_critical: bool = False
    penalty: float = 0


@dataclass(frozen=True)
class Debrief:
    steps: list[Remark]  # with a penalty if it was tried too early
    mistakes: list[Remark]
    criteria: list[tuple[Json, bool]]


async def hint(work: UnitOfWork, play_id: UUID) -> tuple[Remark | None, list[Json]]:
    """The next step, and the actions that do it from here."""
    sight = await access.sight_of(work, await access.get(work, play_id))
    if sight.play.mode is Mode.ASSESSED or sight.play.finished_at:
        raise Forbidden("Hints are only for practice that is under way.")
    world, state, sources = sight.world, sight.state, await _sources(work, sight)
    await work.commit()
    state = state._replace(clock=playing.clock_of(sight.play, world, state))
    actions, done = await asyncio.to_thread(solver.advise, world, state)
    ready = [each for each in world.script.steps if not each.bit & state.done and not each.after & ~state.done]
    step = next((each for each in ready if each.bit & done), ready[0] if ready else None)
    return Remark(step.title, step.source.get("hint"), _cited(step, sources)) if step else None, actions


async def debrief(work: UnitOfWork, sight: Sight) -> Debrief | None:
    if not sight.play.finished_at or (sight.is_own and await starting.is_sitting_one(work, sight.play)):
        return None
    script, state, sources = sight.world.script, sight.state, await _sources(work, sight)
    met = scoring.outcome(sight.world, state).met
    is_scored_by_steps = not sight.world.document.get("success", {}).get("criteria")
    return Debrief(
        steps=[
            Remark(
                each.title,
                each.source.get("hint"),
                _cited(each, sources),
                is_done=bool(state.done & each.bit),
                is_optional=not script.required & each.bit,
                penalty=script.hurry_penalty if state.hurried & each.bit else 0,
            )
            for each in script.steps
        ],
        mistakes=[
            Remark(
                each.title,
                each.source.get("explanation"),
                _cited(each, sources),
                is_critical=each.is_critical,
                penalty=1 if each.is_critical else each.source.get("penalty", PENALTY),
            )
            for each in script.mistakes
            if state.made & each.bit
        ],
        criteria=[]
        if is_scored_by_steps
        else [(each, is_met) for (each, _), is_met in zip(script.criteria, met, strict=True)],
    )


def wakes_in(sight: Sight) -> float | None:
    """Real seconds until the next timer runs out."""
    due = None if sight.play.finished_at else engine.next_deadline(sight.world, sight.state)
    return due and max(due[0] - playing.clock_of(sight.play, sight.world, sight.state), 0) * sight.play.slowness


async def _sources(work: UnitOfWork, sight: Sight) -> dict[str, Citation]:
    found = await succession.sources(work, sight.play.course_id, references.ids_in(sight.world.document, CITATION))
    is_author = sight.play.mode is Mode.PREVIEW or not sight.is_own
    return {str(key): each.citation for key, each in found.items() if is_author or not each.material.is_authors_only}


def _cited(handler: Handler, sources: dict[str, Citation]) -> list[Citation]:
    return [sources[each[CITATION]] for each in handler.source.get("citations", ()) if each.get(CITATION) in sources]
