from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum

from scene_dsl import engine, narrating, scoring
from scene_dsl.problems import Problem
from scene_dsl.schema import MAX_SECONDS, Json
from scene_dsl.script import Handler, time_limit
from scene_dsl.solver.budget import Budget, Exhausted
from scene_dsl.solver.exploring import Explorer, Node, Survey
from scene_dsl.solver.searching import Searcher
from scene_dsl.solver.travelling import Trail
from scene_dsl.state import FAILED, State
from scene_dsl.wording import Sentence
from scene_dsl.world import World

BUDGET = 150_000  # moves
EAGER_BUDGET = 10_000
SHOWN_HISTORY = 3


class Verdict(StrEnum):
    PROVEN = "PROVEN"
    FLAWED = "FLAWED"
    UNPROVEN = "UNPROVEN"  # the search was cut off


@dataclass(frozen=True)
class Proof:
    verdict: Verdict
    problems: list[Problem] = field(default_factory=list)
    walkthrough: list[Json] | None = None  # it may come with problems
    seconds: float | None = None
    score: float | None = None
    moves: int = 0  # that the search tried


def solve(world: World, moves: int = BUDGET) -> Proof:
    start, eager = engine.begin(world).state, Budget(min(moves, EAGER_BUDGET))
    idle = start if start.ending else engine.perform(world, start, {"type": "wait", "at": MAX_SECONDS - 1}).state
    if scoring.outcome(world, idle).passed:
        return Proof(Verdict.FLAWED, [Problem("/steps", Sentence("A student passes this scene by doing nothing."))])
    best, problems = _best_pass(world, eager, start), list[Problem]()
    budget, verdict = Budget(moves - eager.spent), Verdict.FLAWED
    try:
        # Under a time limit, nobody is stuck for good.
        survey = None if best and time_limit(world.document) else Explorer(world, budget).survey()
        if survey and not survey.can_complete:
            step = _first_undone(world, survey.furthest)
            problems.append(Problem(step.path, Sentence("The step “{title}” can't be reached.", title=step.title)))
        else:
            problems += _dead_ends(world, survey)
            searcher = Searcher(
                world, budget, start, 1 - world.script.pass_mark if world.script.pass_mark else float("inf")
            )
            best = best or next(
                (each for each in searcher.by_time() if scoring.outcome(world, each.state).passed), None
            )
            problems += [] if best else [_why_no_pass(world, searcher)]
    except Exhausted:
        verdict = Verdict.FLAWED if problems else Verdict.UNPROVEN
        problems.append(
            Problem(
                "",
                Sentence(
                    "This scene has too many possibilities to prove. Put more of its steps in order, or split it."
                ),
            )
        )
    verdict, spent = verdict if problems else Verdict.PROVEN, eager.spent + budget.spent
    if best is None:
        return Proof(verdict, problems, moves=spent)
    actions = [each.action for each in best.unwound() if each.action]
    return Proof(verdict, problems, actions, best.state.clock, scoring.outcome(world, best.state).score, spent)


def advise(world: World, state: State) -> tuple[list[Json], int]:
    """The actions from here to the next step, on a way to the end if one is soon found, and that step's bit or 0."""
    searcher, best = Searcher(world, Budget(EAGER_BUDGET), state, float("inf")), None
    with suppress(Exhausted):
        best = None if state.ending else next(searcher.eagerly(), None)
    actions = []
    for trail in (best or searcher.furthest).unwound():
        assert trail.action
        assert trail.before
        waited = {"seconds": round(trail.state.clock - trail.before.state.clock, 3) + 0.01}
        actions.append(
            {k: v for k, v in trail.action.items() if k != "at"} | (waited if trail.action["type"] == "wait" else {})
        )
        if trail.state.done != state.done:
            return actions, trail.state.done & ~state.done
    return [], 0


def _best_pass(world: World, budget: Budget, start: State) -> Trail | None:
    best, best_score = None, -1.0
    with suppress(Exhausted):
        for trail in () if start.ending == FAILED else Searcher(world, budget, start, float("inf")).eagerly():
            result = scoring.outcome(world, trail.state)
            if result.passed and result.score > best_score:
                best, best_score = trail, result.score
            if best_score >= 1 - scoring.penalty(world, trail.state):
                break
    return best


def _first_undone(world: World, done: int) -> Handler:
    ready = [each for each in world.script.steps if not each.bit & done and not each.after & ~done]
    return next(
        (each for each in ready if each.bit & world.script.required), ready[0] if ready else world.script.steps[-1]
    )


def _dead_ends(world: World, survey: Survey | None) -> list[Problem]:
    node: Node | None = survey.dead_end if survey else None
    if node is None:
        return []
    step = _first_undone(world, node.state.done)
    history = [narrating.event_in_words(world, each) for each in node.history if each.target][-SHOWN_HISTORY:]
    joined = history[0] if history else Sentence("the start")
    for each in history[1:]:
        joined = Sentence("{first} → {then}", first=joined, then=each)
    said = Sentence(
        "A student can get stuck before “{title}”, unable to finish or fail, after this: {history}.",
        title=step.title,
        history=joined,
    )
    return [Problem(step.path, said)]


def _why_no_pass(world: World, searcher: Searcher) -> Problem:
    furthest = searcher.furthest.state
    if furthest.ending or searcher.most_at_any_cost > furthest.done.bit_count() or not searcher.met_a_timer:
        return Problem("/success", Sentence("No way through this scene earns a pass."))
    step = _first_undone(world, furthest.done)
    return Problem(
        step.path, Sentence("The step “{title}” can't be reached in time at a walking pace.", title=step.title)
    )
