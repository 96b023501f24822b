from typing import Any

import reflex as rx

from ui.components.browser import LessonBody
from ui.components.forms import select
from ui.components.i18n import t
from ui.components.layout import CARD, div, empty_state, heading, link_button
from ui.components.reading import lesson_opening
from ui.previews.state import PreviewState
from ui.shell.frame import page


@page("/preview/[preview_key]", "preview.title", PreviewState.load, has_sidebar=False, width="max-w-3xl")
def preview() -> rx.Component:
    state: Any = PreviewState
    lesson = state.lessons[state.at]
    options = rx.foreach(state.lessons, lambda each, at: rx.el.option(f"{at + 1}. {each.title}", value=each.id))
    onward = link_button(f"/preview/{state.code}?lesson={state.lessons[state.at + 1].id}", t("lesson.next"), size="3")
    reading = rx.fragment(
        select("lesson", t("learn.contents"), options, value=lesson.id, on_change=state.open),
        rx.el.article(
            lesson_opening(lesson.module_title, lesson.title, lesson.objectives),
            LessonBody.create(blocks=state.blocks, preview_code=state.code),
            rx.cond(state.at + 1 < state.lessons.length(), div("flex justify-end", onward)),
            class_name=f"{CARD} flex flex-col gap-8 p-4 sm:p-8",
        ),
    )
    return div(
        "flex flex-1 flex-col gap-4",
        heading(state.course_title, t("preview.hint")),
        rx.cond(state.lessons.length() > 0, reading, empty_state("book-open", t("learn.none"), t("learn.noneHint"))),
    )
