from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from scene_dsl import engine
from scene_dsl.rules import Change
from scene_dsl.script import PENALTY
from scene_dsl.state import COMPLETED, FAILED, State
from scene_dsl.world import World


@dataclass(frozen=True)
class Outcome:
    score: float  # from 0 to 1
    passed: bool
    met: list[bool]  # by criterion


def outcome(world: World, state: State) -> Outcome:
    """As if the attempt ended now. A critical mistake leaves nothing."""
    script, change = world.script, Change(world, state)
    met = [change.holds(conditions) for _, conditions in script.criteria]
    weights = [each.get("weight", 1) for each, _ in script.criteria]
    earned = sum(weight for weight, is_met in zip(weights, met, strict=True) if is_met) / sum(weights)
    is_void = state.ending == FAILED and any(each.is_critical for each in script.mistakes if state.made & each.bit)
    score = 0 if is_void else round(max(earned - penalty(world, state), 0), 6)
    has_the_required = all(
        is_met or not each.get("isRequired") for (each, _), is_met in zip(script.criteria, met, strict=True)
    )
    return Outcome(score, state.ending == COMPLETED and has_the_required and score >= script.pass_mark, met)


def penalty(world: World, state: State) -> float:
    script = world.script
    named = (
        sum(each.source.get("penalty", PENALTY) for each in script.mistakes if state.made & each.bit)
        if state.made
        else 0
    )
    return float(named + script.hurry_penalty * state.hurried.bit_count())


def replay(world: World, actions: Iterable[Any]) -> State:
    """An impossible action is passed over, as it is in play."""
    state = engine.begin(world).state
    for action in actions:
        with suppress(engine.Impossible):
            state = engine.act(world, state, action).state
    return state
