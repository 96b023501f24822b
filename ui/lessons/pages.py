from typing import Any

import reflex as rx

from ui.chat.panel import tutor_panel
from ui.chat.state import ChatState
from ui.components.browser import LessonBody, Pulse
from ui.components.care import DueReflections
from ui.components.dialogs import form_dialog
from ui.components.forms import field, notice
from ui.components.i18n import t
from ui.components.layout import SMALL, div, icon_button, link, link_button, quiet_button, text
from ui.components.progress import lesson_mark
from ui.components.reading import lesson_opening
from ui.courses.navigation import course_path
from ui.courses.state import CourseState
from ui.discussions.posts import lesson_discussion
from ui.lessons.state import LessonState
from ui.shell.frame import page
from ui.sources.beside import sharing_with_source
from ui.sources.state import SourceState

_HERE: Any = LessonState.stops[LessonState.at]


@page("/courses/[course_key]/lesson", "lesson.title", LessonState.load)
def lesson() -> rx.Component:
    """A source takes the place of whichever of the two did not cite it."""
    state = LessonState
    tutor_cited = ~state.opened_source & (ChatState.conversation_id != "")
    reading, asking = (
        rx.cond(SourceState.edition_id, rx.cond(cited, "", "hidden!"), rx.cond(is_chosen, "", "max-lg:hidden!"))
        for cited, is_chosen in ((~tutor_cited, ~state.shows_tutor), (tutor_cited, state.shows_tutor))
    )
    return rx.fragment(
        _bar(),
        sharing_with_source(
            div(f"min-h-0 min-w-0 overflow-y-auto {reading}", _article(), key=_HERE.id),
            tutor_panel(f"border-(--gray-4) lg:border-l {asking}"),
            otherwise="lg:grid-cols-[minmax(0,1fr)_22rem]",
        ),
        rx.cond(~CourseState.can_edit, Pulse.create(course_id=CourseState.course_id, lesson_id=_HERE.id)),
    )


def _bar() -> rx.Component:
    def entry(stop: Any) -> rx.Component:
        item = rx.menu.item(
            lesson_mark(stop.is_completed, stop.is_locked),
            rx.el.span(stop.title, class_name=f"truncate {rx.cond(stop.id == _HERE.id, 'font-semibold', '')}"),
            disabled=stop.is_locked,
            on_select=rx.redirect(stop.address),
        )
        return rx.fragment(
            rx.cond(stop.opens_module, text(stop.module_title, f"{SMALL} truncate px-3 pt-2 pb-1")), item
        )

    state = LessonState
    contents = rx.menu.root(
        rx.menu.trigger(icon_button("list", t("learn.contents"))),
        rx.menu.content(rx.foreach(state.stops, entry), variant="soft", align="end", max_width="min(22rem, 90vw)"),
    )
    tutor = quiet_button(rx.cond(state.shows_tutor, t("lesson.title"), t("course.ask")), on_click=state.toggle_tutor)
    return div(
        "flex h-12 shrink-0 items-center gap-1 border-b border-(--gray-4) px-2 md:px-4",
        link(
            "flex min-w-0 items-center gap-2 rounded-lg p-2 text-sm font-medium hover:bg-(--gray-a3)",
            rx.cond(state.is_draft, course_path(f"/edit?lesson={_HERE.id}"), course_path("/learn")),
            rx.icon("arrow-left", size=16, class_name="shrink-0"),
            rx.el.h1(rx.cond(state.is_draft, t("lesson.backToEditor"), CourseState.title), class_name="truncate"),
        ),
        div("flex-1"),
        text(f"{state.at + 1} / {state.stops.length()}", f"{SMALL} shrink-0 tabular-nums"),
        contents,
        div("shrink-0 lg:hidden", tutor),
    )


def _article() -> rx.Component:
    state = LessonState
    return rx.el.article(
        rx.cond(state.is_draft, notice(t("lesson.draft"), "gray", "eye")),
        lesson_opening(_HERE.module_title, _HERE.title, state.objectives),
        LessonBody.create(
            blocks=state.blocks,
            course_id=CourseState.course_id,
            version=rx.cond(state.is_draft, 0, CourseState.newest_version),
            on_cite=state.cite,
        ),
        rx.cond(
            ~CourseState.can_edit,
            DueReflections.create(course_id=CourseState.course_id, moment=f"{_HERE.id}{_HERE.is_completed}"),
        ),
        _onward(),
        rx.cond(~CourseState.can_edit, _feedback()),
        rx.cond(~state.is_draft, lesson_discussion()),
        class_name="mx-auto flex max-w-3xl flex-col gap-8 p-4 sm:p-8",
    )


def _onward() -> rx.Component:
    state: Any = LessonState
    is_last = state.at + 1 == state.stops.length()
    back = link_button(
        state.stops[state.at - 1].address, t("lesson.previous"), size="3", variant="soft", color_scheme="gray"
    )
    finish = rx.button(
        rx.icon("check", size=18),
        rx.cond(is_last, t("lesson.finish"), t("lesson.finishAndGo")),
        size="3",
        on_click=state.complete(_HERE.id),
    )
    onward = rx.cond(
        is_last,
        rx.cond(~state.is_draft, link_button(course_path("/learn"), t("lesson.overview"), size="3")),
        link_button(state.stops[state.at + 1].address, t("lesson.next"), size="3"),
    )
    return div(
        "flex flex-wrap gap-2",
        rx.cond(state.at > 0, back),
        div("flex-1"),
        rx.cond(CourseState.can_edit | _HERE.is_completed, onward, finish),
    )


def _feedback() -> rx.Component:
    def star(rating: int) -> rx.Component:
        return rx.el.button(
            rx.icon("star", size=18),
            type="button",
            aria_label=t("feedback.outOf", rating=rating),
            aria_pressed=state.rating >= rating,
            on_click=state.rate(rating),
            class_name="grid size-9 cursor-pointer place-items-center rounded-lg text-(--gray-9) hover:bg-(--gray-a3) "
            "aria-pressed:text-(--amber-9) aria-pressed:*:fill-current",
        )

    state = LessonState
    return div(
        "flex flex-wrap items-center gap-x-3",
        text(t("feedback.ask")),
        div("flex", *map(star, range(1, 6)), role="group", aria_label=t("feedback.ask")),
        form_dialog(
            state,
            "comment",
            t("feedback.more"),
            t("feedback.moreHint"),
            state.comment,
            t("feedback.send"),
            field("comment", t("feedback.comment"), state.errors, rows="3", max_length=2000),
        ),
    )
