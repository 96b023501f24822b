"""What the agent says in the protocol's own words."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.core.i18n import translate
from domain.profiles.entities import Tone
from domain.reflection.engine import Reason, State, Transition
from domain.reflection.entities import Reflection
from domain.reflection.protocol import Protocol, Wording, said


@dataclass(frozen=True)
class Script:
    protocol: Protocol
    reflection: Reflection
    tone: Tone

    def say(self, wording: Wording) -> str:
        own = self.reflection
        return said(wording, own.language, name=own.called, goal=own.last_goal or "", occasion=own.occasion)

    def opening(self) -> str:
        recall = self.protocol.recall if self.reflection.last_goal else None
        parts = self.protocol.opening, recall, self.protocol.stages[0].question
        return "\n\n".join(self.say(each) for each in parts if each)

    def question(self, transitions: Sequence[Transition]) -> str:
        """For where the last of them has led. Within a stage, none is asked twice while another is left."""
        asked: list[str] = []
        for state in (each.after for each in transitions):
            choices = self._choices(state)
            asked = asked if state.turns else []
            asked.append(next((each for each in choices if each not in asked), choices[state.turns % len(choices)]))
        return asked[-1]

    def reaction(self, transitions: Sequence[Transition], *, is_flagged: bool) -> str:
        language, last = self.reflection.language, transitions[-1]
        if is_flagged and not last.after.is_over:
            return translate("We can stop here for today. If you'd rather go on:", language)
        if self.tone is Tone.BRIEF or last.after.is_over:
            return ""
        if last.reason is Reason.TURN_LIMIT:
            return translate("That's okay, let's move on.", language)
        if last.after.turns and last.after.met == last.before.met:
            return translate("No rush.", language) if last.after.turns == 1 else ""
        plain = [
            translate("Thanks, that helps.", language),
            translate("Got it.", language),
            translate("That makes sense.", language),
            translate("Okay, I'm with you.", language),
        ]
        name = self.reflection.called
        warm = [
            translate("Thanks for telling me, {name}.", language, name=name),
            translate("I like how you put that.", language),
        ]
        choices = [*warm, *plain] if self.tone is Tone.FRIENDLY else plain
        return choices[(len(transitions) - 1) % len(choices)]

    def _choices(self, state: State) -> list[str]:
        if state.is_over:
            return [self.say(self.protocol.closing)]
        stage, language = self.protocol.stage(state.stage), self.reflection.language
        if not state.turns:
            return [self.say(stage.question)]
        probes = [each.probe for each in stage.lacking(state.met) if each.probe]
        spare = (
            translate("Could you tell me a bit more?", language),
            translate("What else comes to mind?", language),
            translate("Can you give me an example?", language),
        )
        return [*map(self.say, (*probes, *stage.follow_ups)), *spare]
