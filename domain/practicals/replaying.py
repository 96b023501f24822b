"""A play again, move by move, by the engine that ran it."""

import asyncio
from collections.abc import Sequence

from sqlmodel import col, select

from domain.core.work import UnitOfWork
from domain.practicals import starting
from domain.practicals.access import Sight
from domain.practicals.entities import Move
from scene_dsl import World, engine, narrating, viewing
from scene_dsl.schema import Json


async def frames(work: UnitOfWork, sight: Sight, language: str) -> list[Json] | None:
    """The first has the whole view, and each later one what has changed in it."""
    if sight.is_own and (not sight.play.finished_at or await starting.is_sitting_one(work, sight.play)):
        return None
    moves = await work.all(select(Move).filter_by(play_id=sight.play.id).order_by(col(Move.number)))
    await work.commit()
    return await asyncio.to_thread(frames_of, sight.world, [(each.action, each.clock) for each in moves], language)


def frames_of(world: World, moves: Sequence[tuple[Json, float]], language: str) -> list[Json]:
    """Of actions, each with the time at which it was taken."""
    state, effects = engine.begin(world)
    seen = viewing.view(world, state, shows_steps=True)
    found: list[Json] = [{"view": seen, "words": None, "news": viewing.news(world, effects, is_coached=True)}]
    for action, clock in moves:
        before, (state, effects) = state, engine.perform(world, state, action, clock)
        old, seen = seen, viewing.view(world, state, shows_steps=True)
        is_idle = action["type"] == "wait" or ("to" in action and old["roomId"] == seen["roomId"])
        words = None if is_idle else narrating.action_in_words(world, before, action, state).in_language(language)
        changes = {name: each for name, each in seen.items() if each != old[name]}
        found.append(
            {
                "view": changes,
                "words": words,
                "news": viewing.news(world, effects, is_coached=True),
                "targetId": action.get("target"),
            }
        )
    return found
