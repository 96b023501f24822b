"""3D practicals as JSON documents: their schema, checks, rule engine and solver. It needs no server or database."""

from scene_dsl.checking import Check, check
from scene_dsl.engine import Impossible, Turn, act, begin
from scene_dsl.problems import Problem, Unplayable
from scene_dsl.schema import SCHEMA
from scene_dsl.scoring import Outcome, outcome, replay
from scene_dsl.script import PASS_MARK, time_limit
from scene_dsl.solver import Proof, Verdict, solve
from scene_dsl.state import State
from scene_dsl.world import World, load

__all__ = [
    "PASS_MARK",
    "SCHEMA",
    "Check",
    "Impossible",
    "Outcome",
    "Problem",
    "Proof",
    "State",
    "Turn",
    "Unplayable",
    "Verdict",
    "World",
    "act",
    "begin",
    "check",
    "load",
    "outcome",
    "replay",
    "solve",
    "time_limit",
]
