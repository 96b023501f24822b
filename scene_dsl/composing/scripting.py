"""Gives laid-out things the components that a plan's steps need, and writes those steps."""

import math

from scene_dsl.composing.plans import Act, Plan, Prohibition, Step
from scene_dsl.composing.stand_ins import shape_of
from scene_dsl.schema import Json
from scene_dsl.wording import Sentence

OUTSIDE = "outside"
LONGEST_LABEL = 80


def _clause(kind: str, target: str, **more: object) -> Json:
    return {"type": kind, "target": target, **more}


def _cited(said: Step | Prohibition) -> Json:
    return {"citations": [{"quote": said.quote[:1000]}]} if said.quote else {}


def time_limit_parts(timer_id: str, seconds: int, language: str, *, is_running: bool = True) -> tuple[Json, Json]:
    """A timer, and the mistake that ends an attempt when it runs out."""
    name, late = (each.in_language(language) for each in (Sentence("Time left"), Sentence("Ran out of time")))
    timer = {"id": timer_id, "name": name, "seconds": seconds, "isRunning": is_running}
    return timer, {"id": timer_id, "title": late, "isCritical": True, "on": [_clause("timer", timer_id)]}


class Scripting:
    """`things` are the entities and doors by id, and are changed in place."""

    def __init__(self, plan: Plan, things: dict[str, Json], *, times_from_start: bool) -> None:
        self._plan, self._things, self._times_from_start = plan, things, times_from_start
        self._handled: set[str] = set()
        self._worn: set[str] = set()
        self.steps: list[Json] = []
        self.mistakes: list[Json] = []
        self.timers: list[Json] = []
        for name in plan.carried:
            things[name]["body"] = {"isPortable": True}
        for item in (each for each in plan.items.values() if each.effect and not each.is_door):
            things[item.id]["state"] = {"values": [{"id": "shown", "effect": item.effect}, {"id": "quiet"}]}
        for step in plan.steps:
            self._add(step)
        for each in plan.prohibitions:
            self._forbid(each)

    def _add(self, step: Step) -> None:
        for name in sorted(self._worn & {step.deed.thing, step.deed.target}):
            self._then(self.steps[-1], _clause("set", name, to="shown"))
            self._worn.remove(name)
        made = {"id": f"step{len(self.steps) + 1}", "title": step.title[:200], **self._trigger(step), **_cited(step)}
        self._handled |= {step.deed.thing or step.deed.target}
        if step.seconds:
            self._limit(made, step, step.seconds)
        self.steps.append(made)

    def _trigger(self, step: Step) -> Json:
        act, name, tool = step.deed.act, step.deed.target, step.deed.thing
        target, item = self._things[name], self._plan.items[name]
        if act is Act.LEAVE:
            return {"if": [_clause("inside", OUTSIDE)]}
        if act in (Act.OPEN, Act.CLOSE) and item.is_door:
            target.setdefault("state", "open" if act is Act.CLOSE else "closed")
            return {"on": [_clause(act.value, name)]}
        if act is Act.GO and not item.is_door and name not in self._plan.carried:
            width, _, depth = shape_of(item)[0].size
            target["trigger"] = {"radius": round(math.hypot(width, depth) / 2 + 1, 1)}
            return {"if": [_clause("inside", name)]}
        # Picking up a thing too early is refused, so one that an earlier step needs can't have that as its step.
        if act is Act.TAKE and name not in self._handled:
            return {"on": [_clause("pick", name)]}
        if tool and act is Act.PLACE and not item.is_door and name not in self._plan.carried:
            accepted = target.setdefault("socket", {"accepts": []})["accepts"]
            (own, _), (put, _) = shape_of(item), shape_of(self._plan.items[tool], is_carried=True)
            if put.mounts == ["floor"] and own.mounts[0] == "floor" and not own.surfaces:
                target["socket"]["at"] = [0, 0, round((own.size[2] + put.size[2]) / 2 + 0.1, 2)]
            accepted += [] if tool in accepted else [tool]
            return {"on": [_clause("place", name, thing=tool)]}
        if tool:
            target.setdefault("interaction", {}).setdefault("look", item.name)  # only what is interactive is a target
            quiets = {"then": [_clause("set", name, to="quiet")]} if item.effect and not item.is_door else {}
            return {"on": [_clause("use", name, thing=tool, verb=self._verb(tool, "use", step.title))], **quiets}
        pressed = {"on": [_clause("press", name, verb=self._verb(name, "press", step.title))]}
        if act is Act.WEAR and not item.is_door and not item.effect:
            target["state"] = {"values": [{"id": "shown"}, {"id": "worn", "isHidden": True}]}
            self._worn.add(name)
            self._then(pressed, _clause("set", name, to="worn"))
        return pressed

    def _verb(self, name: str, kind: str, words: str) -> str:
        """The same words again are the same verb."""
        label = words if len(words) <= LONGEST_LABEL else words[:LONGEST_LABEL].rpartition(" ")[0][:79] + "…"
        verbs = self._things[name].setdefault("interaction", {}).setdefault(kind, [])
        if label not in (each["label"] for each in verbs):
            verbs.append({"id": f"{kind}{len(verbs) + 1}", "label": label})
        return str(next(each["id"] for each in verbs if each["label"] == label))

    def _limit(self, made: Json, step: Step, seconds: int) -> None:
        timer, is_running = f"limit-{len(self.timers) + 1}", self._times_from_start or not self.steps
        clock, late = time_limit_parts(timer, seconds, self._plan.language, is_running=is_running)
        self.timers.append(clock)
        self.mistakes.append(late | _cited(step))
        if not is_running:
            self._then(self.steps[-1], _clause("start", timer))
        self._then(made, _clause("stop", timer))

    def _forbid(self, ban: Prohibition) -> None:
        event = _clause("press", ban.target, verb=self._verb(ban.target, "press", ban.title))
        own = {"id": f"mistake{len(self.mistakes) + 1}", "title": ban.title[:200], "isCritical": ban.is_critical}
        self.mistakes.append(own | {"on": [event]} | _cited(ban))

    @staticmethod
    def _then(handler: Json, action: Json) -> None:
        handler.setdefault("then", []).append(action)
