from typing import Any

import reflex as rx

from ui.components.forms import dialog, dialog_buttons, field, form, switch
from ui.components.i18n import date, t
from ui.components.layout import CARD, PROSE, SMALL, column, div, empty_state, link, show_more, text
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.faq.pages import pin_dialog
from ui.faq.state import FaqState
from ui.questions.state import VIEWS, QuestionsState
from ui.shell.frame import page

_HERE = f"/courses/{CourseState.course_id}/questions"


@page("/courses/[course_key]/questions", "course.questions", QuestionsState.load)
def questions() -> rx.Component:
    state = QuestionsState
    views = _choices(*((t(f"questions.view.{view}"), f"view={view}", state.view == view) for view in VIEWS))
    filters = [
        (view, _choices(*((t(f"questions.only.{o}"), f"view={view}&only={o}", state.only == o) for o in own)))
        for view, own in VIEWS.items()
        if len(own) > 1
    ]
    lists = rx.match(
        state.view,
        ("inbox", _list(state.escalations, _escalation, "inbox", "inbox")),
        ("topics", _list(state.topics, _topic, "chart-bar", "topics")),
        _list(state.log, lambda row: div(f"{CARD} p-4", _logged(row)), "list", "log"),
    )
    waiting = div("h-28 animate-pulse rounded-xl bg-(--gray-3)", role="status", aria_label=t("common.loading"))
    return rx.fragment(
        course_header(),
        column(
            div("flex flex-wrap justify-between gap-2", views, rx.match(state.view, *filters, rx.fragment())),
            rx.cond(state.is_loading, waiting, lists),
        ),
        _answer_dialog(),
        pin_dialog(),
    )


def _choices(*choices: tuple[Any, str, Any]) -> rx.Component:
    classes = (
        "flex min-h-9 items-center rounded-md px-3 text-sm text-(--gray-11) aria-[current=true]:font-medium "
        "aria-[current=true]:bg-(--color-panel-solid) aria-[current=true]:text-(--gray-12)"
    )
    links = (link(classes, f"{_HERE}?{query}", label, aria_current=is_on) for label, query, is_on in choices)
    return div("flex rounded-lg bg-(--gray-3) p-0.5", *links)


def _list(rows: Any, draw: Any, icon: str, view: str) -> rx.Component:
    hint = t(f"questions.hint.{view}")
    return rx.cond(
        rows.length() > 0,
        div(
            "flex flex-col gap-3",
            text(hint),
            rx.el.ul(rx.foreach(rows, lambda row: rx.el.li(draw(row))), class_name="flex flex-col gap-3"),
            show_more(QuestionsState.next_page, QuestionsState.show_more),
        ),
        empty_state(icon, t("questions.none"), hint),
    )


def _escalation(row: Any) -> rx.Component:
    state, begin = QuestionsState, QuestionsState.begin(row.id, row.question, row.answer)
    name = rx.cond(row.student, row.student.name, t("questions.formerStudent"))
    return div(
        f"{CARD} flex flex-col gap-2 p-4",
        text(f"{name} · {date(row.created_at)}", SMALL),
        text(row.question, "font-medium wrap-anywhere", dir="auto"),
        rx.cond(row.note, text(row.note, f"{PROSE} text-(--gray-11)", dir="auto")),
        rx.cond(row.answer, text(row.answer, f"{PROSE} border-l-2 border-(--accent-7) pl-3", dir="auto")),
        div(
            "mt-1 flex flex-wrap gap-2",
            rx.button(rx.cond(row.answer, t("common.edit"), t("questions.answer")), variant="soft", on_click=begin),
            rx.cond(
                row.status == "OPEN",
                rx.button(t("common.dismiss"), variant="soft", color_scheme="gray", on_click=state.dismiss(row.id)),
            ),
        ),
    )


def _topic(topic: Any) -> rx.Component:
    total, missed = topic["count"], topic.not_covered_count
    return rx.el.details(
        rx.el.summary(
            text(topic.label, "font-medium wrap-anywhere", dir="auto"),
            div(
                "flex h-1.5 overflow-hidden rounded-full bg-(--green-7)",
                div("bg-(--amber-9)", style={"width": f"{missed * 100 / total}%"}),
                aria_hidden=True,
            ),
            div(
                "flex flex-wrap items-center gap-2",
                text(t("questions.count", count=total), SMALL),
                rx.cond(missed > 0, rx.badge(t("questions.missed", number=missed), color_scheme="amber")),
                rx.cond(topic.helpful_count > 0, _rating("HELPFUL", f": {topic.helpful_count}")),
                rx.cond(topic.unhelpful_count > 0, _rating("UNHELPFUL", f": {topic.unhelpful_count}")),
                rx.icon("chevron-down", size=16, class_name="ml-auto text-(--gray-11) group-open:rotate-180"),
            ),
            class_name="flex cursor-pointer list-none flex-col gap-2 p-4",
        ),
        rx.foreach(topic.examples, lambda row: div("border-t border-(--gray-4) p-4", _logged(row))),
        class_name=f"{CARD} group",
    )


def _logged(row: Any) -> rx.Component:
    is_declined = row.grounding == "NOT_COVERED"
    colour = rx.cond(is_declined | (row.grounding == "GENERAL_KNOWLEDGE"), "amber", "gray")
    return div(
        "flex flex-col gap-2",
        text(row.question, "text-sm font-medium wrap-anywhere", dir="auto"),
        rx.cond(~is_declined, text(row.answer, f"{PROSE} line-clamp-4 text-(--gray-11)", dir="auto")),
        rx.cond(row.rating_comment, text(row.rating_comment, f"{PROSE} border-l-2 border-(--red-7) pl-3", dir="auto")),
        div(
            "flex flex-wrap items-center gap-2",
            rx.badge(t(f"grounding.{row.grounding}"), color_scheme=colour),
            rx.cond(row.rating, _rating(row.rating)),
            rx.cond(row.is_rating_outdated, rx.badge(t("questions.regenerated"), color_scheme="gray")),
            text(date(row.created_at), f"{SMALL} flex-1 whitespace-nowrap"),
            rx.button(t("faq.add"), size="1", variant="soft", on_click=FaqState.begin("edit", "", row.question, "")),
        ),
    )


def _rating(rating: Any, suffix: Any = "") -> rx.Component:
    return rx.badge(f"{t(f'rating.{rating}')}{suffix}", color_scheme=rx.cond(rating == "HELPFUL", "green", "red"))


def _answer_dialog() -> rx.Component:
    state = QuestionsState
    wording = field(
        "question", t("faq.question"), state.errors, hint=t("questions.pinAsHint"), default_value=state.question
    )
    body = form(
        state.errors,
        state.send_answer,
        field("answer", t("faq.answer"), state.errors, default_value=state.answer, rows="6", max_length=5000),
        switch(t("questions.pin"), t("faq.addHint"), state.pins, state.set_pins),
        rx.cond(state.pins, wording),
        dialog_buttons(t("chat.send"), type="submit"),
    )
    return dialog(state.answering != "", state.close, t("questions.answer"), state.question, body)
