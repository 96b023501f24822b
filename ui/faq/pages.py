from typing import Any

import reflex as rx

from ui.components.forms import dialog, dialog_buttons, field, form
from ui.components.i18n import date, t
from ui.components.layout import (
    CARD,
    PROSE,
    SMALL,
    column,
    div,
    empty_state,
    icon_button,
    link,
    section,
    show_more,
    text,
)
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.faq.state import FaqState
from ui.shell.frame import page


@page("/courses/[course_key]/faq", "course.faq", FaqState.load)
def faq() -> rx.Component:
    state = FaqState
    add = rx.cond(
        CourseState.can_edit, rx.button(rx.icon("pin", size=16), t("faq.add"), on_click=state.begin("edit", "", "", ""))
    )
    entries = rx.fragment(
        div("flex flex-wrap items-center justify-between gap-3", text(t("faq.hint")), add),
        rx.el.ul(rx.foreach(state.entries, _entry), class_name="flex flex-col gap-3"),
        show_more(state.next_page, state.show_more),
    )
    sent = rx.el.ul(rx.foreach(state.sent, _sent), class_name="flex flex-col divide-y divide-(--gray-4)")
    return rx.fragment(
        course_header(),
        column(
            rx.cond(state.entries.length() > 0, entries, empty_state("pin", t("faq.none"), t("faq.hint"), add)),
            rx.cond(state.sent.length() > 0, section(t("faq.sent"), t("faq.sentHint"), sent)),
        ),
        pin_dialog(),
        dialog(
            state.doing == "delete",
            state.close,
            t("faq.delete"),
            state.question,
            dialog_buttons(t("common.delete"), color_scheme="red", on_click=state.delete),
        ),
    )


def pin_dialog() -> rx.Component:
    state = FaqState
    body = form(
        state.errors,
        state.save,
        field("question", t("faq.question"), state.errors, default_value=state.question, max_length=2000),
        field("answer", t("faq.answer"), state.errors, default_value=state.answer, rows="6", max_length=5000),
        dialog_buttons(t("common.save"), type="submit"),
    )
    return dialog(state.doing == "edit", state.close, t("faq.add"), t("faq.addHint"), body)


def _entry(entry: Any) -> rx.Component:
    tools = (
        icon_button(icon, label, on_click=FaqState.begin(doing, entry.id, entry.question, entry.answer))
        for doing, icon, label in (("edit", "pencil", t("common.edit")), ("delete", "trash-2", t("faq.delete")))
    )
    return rx.el.li(
        div(
            "flex min-w-0 flex-1 flex-col gap-1",
            rx.el.h2(entry.question, dir="auto", class_name="font-medium wrap-anywhere"),
            text(entry.answer, PROSE, dir="auto"),
        ),
        rx.cond(CourseState.can_edit, div("-m-2 flex self-start max-sm:flex-col", *tools)),
        class_name=f"{CARD} flex gap-3 p-4",
    )


def _sent(sent: Any) -> rx.Component:
    chat = f"/courses/{CourseState.course_id}/ask?chat={sent.conversation_id}"
    return rx.el.li(
        link("text-sm font-medium wrap-anywhere hover:underline", chat, sent.question),
        rx.cond(sent.answer, text(sent.answer, PROSE, dir="auto")),
        text(f"{t(f'escalation.{sent.status}')} · {date(sent.created_at)}", SMALL),
        class_name="flex flex-col gap-1 py-3",
    )
