from typing import Any

import reflex as rx

from ui.components.forms import notice
from ui.components.i18n import language_name, t
from ui.components.layout import CARD, SMALL, div, empty_state, show_more, text
from ui.components.research import FoundPapers
from ui.components.study import FoundInChats
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.search.state import SearchState
from ui.shell.frame import page
from ui.sources.beside import beside_source, opener, whereabouts

_STATE: Any = SearchState  # mypy takes its dictionaries for lists
_ROW = "w-full rounded-lg border border-transparent px-2 py-1.5 text-left text-sm hover:bg-(--gray-3)"


@page("/courses/[course_key]/search", "course.search", SearchState.load)
def search() -> rx.Component:
    state = _STATE
    waiting = div(
        "flex flex-col gap-3",
        *(div("h-24 animate-pulse rounded-xl bg-(--gray-3)") for _ in range(3)),
        role="status",
        aria_label=t("common.loading"),
    )
    in_chats = FoundInChats.create(corpus_id=CourseState.course_id, root=CourseState.root, query=state.asked["q"])
    papers = rx.cond(
        CourseState.is_library, FoundPapers.create(library_id=CourseState.course_id, query=state.asked["q"])
    )
    found = rx.fragment(papers, in_chats, _results())
    body = rx.cond(state.is_searching, waiting, rx.cond(state.asked["q"], found, _digest()))
    left = div(
        "flex min-h-0 flex-col", _controls(), div("min-h-0 flex-1 overflow-y-auto p-4 wrap-anywhere sm:px-6", body)
    )
    return rx.fragment(course_header(), beside_source(left, t("search.viewerHint")))


def _controls() -> rx.Component:
    state = _STATE
    box = rx.input(
        name="q",
        type="search",
        size="3",
        default_value=state.asked["q"],
        key=state.asked["q"],
        max_length=2000,
        placeholder=t("search.placeholder"),
        aria_label=t("search.placeholder"),
        class_name="min-w-0 flex-1",
    )
    return rx.el.form(
        div("flex gap-2", box, rx.button(t("search.go"), type="submit", size="3")),
        div(
            "flex flex-wrap gap-2 empty:hidden",
            _filter("material", state.materials, lambda each: rx.el.option(each[1], value=each[0])),
            _filter("kind", state.kinds, lambda kind: rx.el.option(t(f"format.{kind}"), value=kind)),
            _filter("language", state.languages, lambda tag: rx.el.option(language_name(tag), value=tag)),
        ),
        on_submit=state.search,
        role="search",
        class_name="flex flex-col gap-2 border-b border-(--gray-4) p-4 sm:px-6",
    )


def _filter(name: str, choices: Any, option: Any) -> rx.Component:
    chosen = _STATE.asked[name]
    menu = rx.el.select(
        rx.el.option(t(f"search.any.{name}"), value=""),
        rx.foreach(choices, option),
        value=chosen,
        on_change=lambda value: SearchState.narrow(name, value),
        aria_label=t(f"search.by.{name}"),
        class_name="h-9 min-w-28 flex-1 basis-0 rounded-lg border border-(--gray-7) bg-(--color-surface) px-2 text-sm",
    )
    return rx.cond(_STATE.asked["q"].bool() & ((choices.length() > 1) | chosen.bool()), menu)


def _results() -> rx.Component:
    state = _STATE
    why = rx.cond(CourseState.is_library, t("search.noTextsHint"), t("search.noneHint"))
    return rx.cond(
        state.hits.length() > 0,
        rx.el.ul(rx.foreach(state.hits, _hit), aria_label=t("search.results"), class_name="flex flex-col gap-3"),
        rx.cond(state.problem, notice(state.problem, "red"), empty_state("search-x", t("search.none"), why)),
    )


def _hit(hit: Any) -> rx.Component:
    pieces = rx.foreach(
        hit.pieces, lambda piece, at: rx.el.span(piece, class_name=rx.cond(at % 2, "font-semibold", ""))
    )
    return rx.el.li(
        opener(
            hit.place,
            f"{CARD} flex w-full flex-col gap-1.5 p-3.5 text-left hover:border-(--gray-8)",
            rx.el.span(
                rx.el.span(hit.place.title, class_name="truncate text-xs font-medium text-(--accent-11)"),
                whereabouts(hit.place),
                class_name="flex w-full justify-between gap-3",
            ),
            rx.el.span(pieces, dir="auto", class_name="text-sm leading-relaxed"),
        )
    )


def _digest() -> rx.Component:
    state = _STATE
    return rx.cond(
        state.overviews.length() > 0,
        div(
            "flex flex-col gap-3",
            div("", rx.el.h2(t("digest.title"), class_name="font-semibold"), text(t("digest.hint"))),
            rx.foreach(state.overviews, _overview),
            show_more(state.next_page, state.show_more),
        ),
        empty_state("files", t("materials.none"), t("search.noMaterials")),
    )


def _overview(overview: Any) -> rx.Component:
    outline = rx.el.details(
        rx.el.summary(
            t("digest.sections", count=overview.headings.length()),
            class_name="cursor-pointer px-2 py-2 text-sm font-medium text-(--gray-11)",
        ),
        rx.foreach(overview.headings, _heading),
    )
    return rx.el.section(
        rx.el.h3(overview.title, class_name="px-2 pt-1 font-medium"),
        rx.foreach(overview.summary, lambda sentence: opener(sentence, _ROW, sentence.text, dir="auto")),
        div(
            "flex flex-wrap gap-1.5 px-2 py-1",
            rx.foreach(overview.terms, _term),
            aria_label=t("digest.terms"),
            role="group",
        ),
        rx.cond(overview.headings.length() > 1, outline),
        class_name=f"{CARD} flex flex-col gap-1 p-2",
    )


def _term(term: Any) -> rx.Component:
    return rx.el.button(
        term,
        type="button",
        on_click=SearchState.narrow("q", term),
        class_name="min-h-7 cursor-pointer rounded-full bg-(--accent-3) px-2.5 text-xs font-medium text-(--accent-11) "
        "hover:bg-(--accent-4)",
    )


def _heading(heading: Any) -> rx.Component:
    place = heading.place
    return opener(
        place,
        f"{_ROW} flex flex-col",
        rx.el.span(rx.el.span(place.text), whereabouts(place), class_name="flex w-full justify-between gap-3"),
        rx.el.span(heading.summary, class_name=f"{SMALL} line-clamp-2"),
        style={"padding_left": f"{heading.depth * 0.75}rem"},
    )
