import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.enums import MaterialFormat
from ui.client.generated.input_types import SearchFilter
from ui.client.paging import next_cursor
from ui.courses.state import load_course
from ui.shell.state import id_in_path, open_page, query_value
from ui.sources.places import Place
from ui.sources.state import SourceState

ASKED = ("q", "material", "kind", "language")
SUMMARY_SENTENCES = 2


@dataclass
class Hit:
    place: Place
    pieces: list[str]  # every second one is a word of the query


@dataclass
class Heading:
    place: Place
    depth: int
    summary: str


@dataclass
class Overview:
    title: str
    summary: list[Place]
    terms: list[str]
    headings: list[Heading]


class SearchState(rx.State):
    asked: rx.Field[dict[str, str]] = rx.field(default_factory=lambda: dict.fromkeys(ASKED, ""))
    hits: rx.Field[list[Hit]] = rx.field(default_factory=list)
    problem: rx.Field[str] = rx.field("")
    is_searching: rx.Field[bool] = rx.field(False)
    materials: rx.Field[list[tuple[str, str]]] = rx.field(default_factory=list)
    kinds: rx.Field[list[str]] = rx.field(default_factory=list)
    languages: rx.Field[list[str]] = rx.field(default_factory=list)
    overviews: rx.Field[list[Overview]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)

    _course_id: str = ""

    @rx.event
    async def load(self) -> None:
        """Opening or closing a source changes the address too, and leaves the rest as it is."""
        asked, source = {name: query_value(self, name) for name in ASKED}, await self.get_state(SourceState)
        is_same = (asked, id_in_path(self)) == (self.asked, self._course_id)
        moves_source = is_same and (source.edition_id or query_value(self, "source"))

        async def load() -> None:
            await load_course(self)
            await source._follow_address()
            if not moves_source:
                self.asked, self._course_id, self.overviews, self.next_page = asked, id_in_path(self), [], None
                await self._load_choices()
                await (self._search() if asked["q"] else self._load_digest())

        await open_page(self, load)
        self.is_searching = False

    @rx.event
    def search(self, form: dict[str, Any]) -> EventSpec | None:
        return self._go(q=form["q"].strip())

    @rx.event
    def narrow(self, name: str, value: str) -> EventSpec | None:
        return self._go(**{name: value})

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            await self._load_digest()

    def _go(self, **changes: str) -> EventSpec | None:
        if (asked := dict(self.asked) | changes) == self.asked:
            return None
        self.is_searching = bool(asked["q"])
        query = urlencode({name: value for name, value in asked.items() if value})
        return rx.redirect(f"{self.router.url.path}?{query}".removesuffix("?"))

    async def _search(self) -> None:
        query, material, kind, language = (self.asked[name] for name in ASKED)
        wanted = SearchFilter(
            materialIds=[material] if material else None,
            formats=[MaterialFormat(kind)] if kind in MaterialFormat.__members__ else None,
            languages=[language] if language else None,
        )
        self.hits, self.problem = [], ""
        try:
            found = await api(self).search(id_in_path(self), query, wanted)
        except ApiError as error:
            self.problem = error.message
            return
        words = "|".join(re.escape(word[:6]) for word in re.findall(r"\w{4,}|\d+", query)) or re.escape(query)
        pattern = re.compile(rf"\b((?:{words})\w*)", re.IGNORECASE)
        self.hits = [Hit(Place.of(each, ""), pattern.split(each.text)) for each in found]

    async def _load_choices(self) -> None:
        rows: list[Any] = []
        after = None
        while True:
            page = await api(self).searchable_materials(id_in_path(self), after)
            rows += [edge.node for edge in page.edges]
            if not (after := next_cursor(page.page_info)):
                break
        ready = [row for row in rows if row.language]
        self.materials = sorted(((row.id, row.title) for row in ready), key=lambda each: each[1].casefold())
        self.kinds, self.languages = sorted({r.format.value for r in ready}), sorted({r.language for r in ready})

    async def _load_digest(self) -> None:
        page = await api(self).digest(id_in_path(self), self.next_page)
        self.next_page = next_cursor(page.page_info)
        self.overviews += [
            Overview(
                each.material.title,
                [Place.of(sentence, sentence.text) for sentence in each.summary[:SUMMARY_SENTENCES]],
                [term.text for term in each.terms],
                [Heading(Place.of(s, s.text), s.depth, s.summary.text if s.summary else "") for s in each.sections],
            )
            for each in (edge.node for edge in page.edges)
        ]
