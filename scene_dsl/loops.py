"""Finds rules that set each other off without end. Steps and mistakes happen once, so they can't."""

from scene_dsl.problems import Problem
from scene_dsl.script import Event, Handler, Script
from scene_dsl.wording import Sentence

MAX_CHAIN = 300  # rules that one rule can set off


def problems(script: Script) -> list[Problem]:
    def set_off_by(rule: Handler) -> list[Handler]:
        changed = (Event("change", each.target) for each in rule.actions if each.type in ("set", "add"))
        return [other for event in changed for other in script.listeners.get(event, ()) if other.kind == "rules"]

    waiting = {each: set_off_by(each) for each in script.handlers if each.kind == "rules"}
    sizes: dict[Handler, int] = {}
    while ready := [rule for rule, others in waiting.items() if all(each in sizes for each in others)]:
        for rule in ready:
            sizes[rule] = 1 + sum(sizes[each] for each in waiting.pop(rule))
            if sizes[rule] > MAX_CHAIN:
                said = Sentence("The rule “{id}” can set off more than {limit} others.", id=rule.id, limit=MAX_CHAIN)
                return [Problem(rule.path, said)]
    if not waiting:
        return []
    trail = [next(iter(waiting))]
    while trail[-1] not in trail[:-1]:
        trail.append(next(each for each in waiting[trail[-1]] if each in waiting))
    chain = " → ".join(each.id for each in trail[trail.index(trail[-1]) :])
    return [Problem(trail[-1].path, Sentence("These rules set each other off in a loop: {chain}.", chain=chain))]
