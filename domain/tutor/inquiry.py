from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from domain.ai.metering import Meter
from domain.ai.routing import Route
from domain.conversations.replying import Reply
from domain.core.i18n import LANGUAGES
from domain.courses.entities import TutorMode
from domain.experiments.running import Treatment
from domain.experiments.tuning import Tuning
from domain.search import hybrid
from domain.search.scope import Scope
from domain.tutor.measuring import Trace

MAX_REMEMBERED = 600  # characters of each earlier message


@dataclass(frozen=True)
class Inquiry:
    """One message to the tutor, with all that decides its reply."""

    reply: Reply
    meter: Meter
    scope: Scope
    route: Route
    mode: TutorMode
    language: str  # the student's, detected
    student: Mapping[str, str] = field(default_factory=dict)  # the tone and pronouns that they asked for
    trace: Trace = field(default_factory=lambda: Trace(Treatment(Tuning())))

    @property
    def tuning(self) -> Tuning:
        return self.trace.treatment.tuning

    async def search(self, query: str, count: int) -> list[hybrid.Passage]:
        found = (await hybrid.search(self.meter, self.scope, query, self.tuning.reranked, self.tuning.retrieval))[
            :count
        ]
        self.trace.searches.append(found)
        return found

    @property
    def spoken(self) -> str:
        """The language of our own sentences: the question's if we have it, else the interface's."""
        return self.language if self.language in LANGUAGES else str(self.reply.lease.run.arguments["language"])

    def wishes(self, name: str) -> bool:
        return bool(self.reply.lease.run.arguments.get(name))

    @property
    def for_a_model(self) -> dict[str, Any]:
        turns = [
            {"student": turn.question[:MAX_REMEMBERED], "tutor": turn.reply.text[:MAX_REMEMBERED]}
            for turn in self.reply.history
        ]
        known = {name: each for name, each in (("earlier", turns), ("student", self.student)) if each}
        return known | {"language": self.language, "question": self.reply.question}
