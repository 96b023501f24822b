"""The state machine. It is told which criteria an answer met, and nothing else can move it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from domain.reflection.protocol import END, Protocol


class Reason(StrEnum):
    TOO_EARLY = "TOO_EARLY"
    CRITERIA_LACKING = "CRITERIA_LACKING"
    CRITERIA_MET = "CRITERIA_MET"
    TURN_LIMIT = "TURN_LIMIT"


class State(NamedTuple):
    stage: str
    turns: int = 0  # in this stage
    met: frozenset[str] = frozenset()

    @property
    def is_over(self) -> bool:
        return self.stage == END


class Transition(NamedTuple):
    before: State
    after: State
    reason: Reason


def begin(protocol: Protocol) -> State:
    return State(protocol.stages[0].key)


def advance(protocol: Protocol, state: State, reported: Iterable[str]) -> Transition:
    """One answer. What is reported of any other stage's criteria counts for nothing."""
    stage, turns = protocol.stage(state.stage), state.turns + 1
    met = state.met | ({each.key for each in stage.criteria} & set(reported))
    is_lacking = bool(stage.lacking(met))
    if turns < stage.min_turns or (is_lacking and turns != stage.max_turns):
        reason = Reason.CRITERIA_LACKING if is_lacking else Reason.TOO_EARLY
        return Transition(state, State(stage.key, turns, met), reason)
    return Transition(
        state, State(protocol.after(stage, met)), Reason.TURN_LIMIT if is_lacking else Reason.CRITERIA_MET
    )


def replay(protocol: Protocol, reports: Iterable[Iterable[str]]) -> list[Transition]:
    """Answers after the end are passed over."""
    state, transitions = begin(protocol), []
    for reported in reports:
        if state.is_over:
            break
        transitions.append(advance(protocol, state, reported))
        state = transitions[-1].after
    return transitions


def state_after(protocol: Protocol, reports: Iterable[Iterable[str]]) -> State:
    transitions = replay(protocol, reports)
    return transitions[-1].after if transitions else begin(protocol)
