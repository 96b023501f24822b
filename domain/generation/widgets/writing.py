"""A widget on some sections: a model's if it holds up, or else one planned by rule."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from domain.blocks import references
from domain.core.documents import Picture
from domain.core.errors import Invalid
from domain.generation import drafting
from domain.generation.author import Author
from domain.generation.drafting import Fault, Json, Operation, Recipe
from domain.generation.questions import grammar, passages
from domain.generation.questions.passages import Passage
from domain.generation.questions.studies import Study, studies_of
from domain.generation.sections import Section, Source
from domain.generation.typesetting import Typesetter
from domain.generation.widgets import by_model, by_rule
from domain.generation.widgets.compiling import compiled
from domain.generation.widgets.grounding import Grounds
from domain.generation.widgets.plans import Plan, WidgetType
from domain.widgets import checks
from domain.widgets.dsl import WIDGET, Widget

MAX_SECTIONS = 60

_DISPENSABLE = re.compile(r"/(cards|events|pins|outputs)/(\d+)")


async def write_widget(
    author: Author,
    setter: Typesetter,
    sections: Sequence[tuple[Source, Section]],
    *,
    type: str | None,
    wish: str,
    picture: Picture | None,
    report: Callable[[str], Awaitable[None]],
) -> Widget:
    """Raises `Invalid`, saying what would be needed, if the sections don't support one."""
    if type is not None and type not in list(WidgetType):
        raise Invalid("There is no such type of widget.", field="type")
    kind = WidgetType(type) if type else None
    if kind is WidgetType.DIAGRAM and picture is None:
        raise by_rule.lack(kind)
    studies = await asyncio.to_thread(_nearest_to, wish, sections)
    workshop = _Workshop(author, studies, kind, wish, picture)
    widget = None
    if author.can_write and (shown := next(passages.batches(studies, author.room(by_model.ROOM)), None)):
        with suppress(Invalid):
            widget = await drafting.draft(workshop.with_model(shown), report)
    widget = widget or await drafting.draft(workshop.by_rule(), report)
    used = map(str, references.ids_in(widget.as_json(), references.CITATION))
    setter.quotes |= {key: workshop.setter.quotes[key] for key in used}
    return widget


def _nearest_to(wish: str, sections: Sequence[tuple[Source, Section]]) -> list[Study]:
    wished = grammar.roots(wish)

    def nearness(each: tuple[Source, Section]) -> int:
        return 2 * len(wished & grammar.roots(each[1].title)) + len(wished & grammar.roots(each[1].text))

    return studies_of((sorted(sections, key=nearness, reverse=True) if wished else sections)[:MAX_SECTIONS])


class _Workshop:
    def __init__(
        self, author: Author, studies: Sequence[Study], kind: WidgetType | None, wish: str, picture: Picture | None
    ) -> None:
        self._author, self._studies, self._kind, self._wish, self._picture = author, studies, kind, wish, picture
        self.setter = Typesetter()  # its own, so that what is discarded is never cited

    def by_rule(self) -> Recipe[Plan, Widget]:
        async def plan() -> Plan:
            has_picture = self._picture is not None
            return await asyncio.to_thread(by_rule.plan, self._studies, self._kind, self._wish, has_picture=has_picture)

        return Recipe(plan, self._compile, WIDGET, checks.faults_of, _without_faulty_parts)

    def with_model(self, shown: Sequence[Passage]) -> Recipe[Plan, Widget]:
        types = [self._kind] if self._kind else [t for t in WidgetType if self._picture or t is not WidgetType.DIAGRAM]
        grounds = Grounds(self._studies, self.setter.quotes, self._wish)

        async def plan() -> Plan:
            if planned := await by_model.plan(self._author, shown, types, self._wish):
                return planned
            raise by_rule.lack(self._kind)

        def faults_of(widget: Widget) -> list[Fault]:
            return [*checks.faults_of(widget), *grounds.faults_of(widget)]

        async def repair(document: Json, faults: Sequence[Fault]) -> Sequence[Operation]:
            offered = await by_model.repair(self._author, document, faults, self.setter.quotes)
            return [each for each in offered if _is_allowed(each)] or await _without_faulty_parts(document, faults)

        return Recipe(plan, self._compile, WIDGET, faults_of, repair)

    def _compile(self, plan: Plan) -> Json:
        return compiled(plan, self.setter, self._picture)


def _is_allowed(operation: Operation) -> bool:
    """A patch may reword or remove. What it added would rest on no quote, and the picture is not its to choose."""
    is_ours = re.search(r"^/(?:type|picture|isGraded)|/(?:id|citationId|citation_id|to|score)$", operation.path)
    return not is_ours and not isinstance(operation.value, dict | list)


async def _without_faulty_parts(_document: Json, faults: Sequence[Fault]) -> list[Operation]:
    places = {(found[1], int(found[2])) for pointer, _ in faults if (found := _DISPENSABLE.match(pointer))}
    return [Operation("remove", f"/{name}/{at}") for name, at in sorted(places, reverse=True)]
