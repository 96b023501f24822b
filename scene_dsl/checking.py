"""Every check of a scene, the solver's included."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

from scene_dsl import placement, shapes, solver
from scene_dsl.problems import Problem, Unplayable
from scene_dsl.shapes import Triple
from scene_dsl.solver import Proof, Verdict
from scene_dsl.things import parts_of
from scene_dsl.validating import MAX_PROBLEMS
from scene_dsl.wording import Sentence
from scene_dsl.world import World, load

MAX_TRIANGLES = 400_000
MAX_MOVING = 80  # things that are drawn by themselves


class Bounds(NamedTuple):
    entity_id: str
    parent_id: str | None
    low: Triple
    high: Triple


@dataclass(frozen=True)
class Check:
    problems: list[Problem]
    world: World | None = None  # None if it can't be played at all
    proof: Proof | None = None

    @property
    def verdict(self) -> Verdict:
        is_all_the_solvers = self.proof and len(self.proof.problems) == len(self.problems)
        return self.proof.verdict if self.proof and is_all_the_solvers else Verdict.FLAWED

    @property
    def bounds(self) -> list[Bounds]:
        """Of each solid thing, at the start."""
        solid = (each for each in self.world.things.values() if each.is_solid) if self.world else ()
        return [Bounds(each.id, each.parent_id, *each.box) for each in solid]


def check(document: Any) -> Check:
    try:
        world = load(document)
    except Unplayable as error:
        return Check(list(error.problems))
    found, proof = list(islice(chain(_too_large(world), placement.problems(world)), MAX_PROBLEMS)), solver.solve(world)
    return Check(found + proof.problems, world, proof)


def _too_large(world: World) -> Iterator[Problem]:
    entities = [each for each in world.things.values() if each.local]
    count = sum(shapes.triangles(parts_of(e.source)) + e.source.get("model", {}).get("triangles", 0) for e in entities)
    if count > MAX_TRIANGLES:
        yield Problem(
            "/entities",
            Sentence(
                "These have {count} triangles, and a phone can draw about {limit}.", count=count, limit=MAX_TRIANGLES
            ),
        )
    if sum(each.is_interactive or bool(each.states) or "model" in each.source for each in entities) > MAX_MOVING:
        yield Problem(
            "/entities",
            Sentence("At most {limit} things can have an interaction, states or a model.", limit=MAX_MOVING),
        )
