"""Which question comes next."""

from collections.abc import Sequence

from domain.items.kinds import Difficulty
from domain.study.entities import Turn
from domain.study.mastery import FAMILIAR, MASTERED

LEVELS = list(Difficulty)
QUICK_SECONDS = 20


def went_well(turn: Turn) -> bool:
    return bool(turn.is_right) and turn.tries == 1


def level_after(asked: Sequence[Turn], knowledge: float) -> float:
    """From 0 to 2. It starts from what is known of the topic, rises with a success and falls with a struggle."""
    level = float(sum(knowledge >= each for each in (FAMILIAR, MASTERED)))
    for each in asked:
        step = (1 if each.seconds <= QUICK_SECONDS else 0.5) if went_well(each) else -1 if each.is_right else -2
        level = min(max(level + step, 0), len(LEVELS) - 1)
    return level


def next_turn(asked: Sequence[Turn], unasked: Sequence[Turn]) -> Turn:
    """After a struggle it stays on the topic. Otherwise it goes on to the first that it has asked least about."""
    last = asked[-1] if asked else None

    def cost(turn: Turn) -> tuple[float, int]:
        gap = abs(LEVELS.index(turn.question.get("difficulty", Difficulty.MEDIUM)) - level_after(asked, turn.knowledge))
        on_topic = [each for each in asked if each.rank == turn.rank]
        stays = last is not None and not went_well(last) and last.rank == turn.rank and len(on_topic) < 4
        ahead = len({each.rank for each in unasked if each.rank < turn.rank})
        return gap + 1.1 * sum(map(went_well, on_topic)) + 0.6 * ahead - 10 * stays, turn.rank

    return min(unasked, key=cost)
