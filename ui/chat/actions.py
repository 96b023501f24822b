"""What a person can do with a reply."""

from typing import Any

import reflex as rx

from ui.chat.state import ChatState
from ui.components.forms import dialog, dialog_buttons, field, form
from ui.components.i18n import t
from ui.components.layout import div, icon_button, link_button
from ui.components.study import ReadAloud
from ui.courses.state import CourseState


def small_button(icon: str, label: Any, on_click: Any) -> rx.Component:
    return rx.button(
        rx.icon(icon, size=14), label, type="button", variant="soft", color_scheme="gray", on_click=on_click
    )


def next_steps(turn: Any) -> rx.Component:
    is_latest = turn.id == ChatState.latest_id
    general = small_button("sparkles", t("chat.useGeneral"), ChatState.use_general_knowledge(turn.id))
    declined = (
        rx.cond(_may_escalate(turn), small_button("send", t("chat.escalate"), ChatState.show_form("note", turn.id))),
        rx.cond(is_latest & CourseState.allows_general_knowledge & CourseState.has_language_model, general),
    )
    hinted = (
        rx.cond(turn.hint_step == 1, small_button("lightbulb", t("chat.moreHint"), ChatState.send(t("chat.moreHint")))),
        small_button("eye", t("chat.showAnswer"), ChatState.send(t("chat.showAnswer"))),
    )
    return div(
        "flex flex-wrap gap-2 empty:hidden",
        rx.cond(turn.kind == "NOT_COVERED", rx.fragment(*declined)),
        rx.cond(
            turn.attached_kind,
            link_button(f"{CourseState.root}/study?{turn.attached_query}", t(f"chat.open.{turn.attached_kind}")),
        ),
        rx.cond((turn.kind == "HINT") & is_latest, rx.fragment(*hinted)),
    )


def reply_actions(turn: Any) -> rx.Component:
    thumbs = (
        icon_button(icon, t(f"rating.{name}"), aria_pressed=turn.rating == name, on_click=ChatState.rate(turn.id, name))
        for name, icon in (("HELPFUL", "thumbs-up"), ("UNHELPFUL", "thumbs-down"))
    )
    again = rx.cond(turn.kind == "PINNED", t("chat.askMaterials"), t("chat.regenerate"))
    return div(
        "-mt-2 -ml-2.5 flex empty:hidden [&_svg]:size-4 [&>[aria-pressed=true]]:bg-(--accent-3) "
        "[&>[aria-pressed=true]]:text-(--accent-11)",
        rx.cond(turn.whole, ReadAloud.create(corpus_id=CourseState.course_id, reply_id=turn.id, words=turn.whole)),
        rx.cond(turn.kind.bool() & ~CourseState.is_notebook, rx.fragment(*thumbs)),
        rx.cond(
            turn.id == ChatState.latest_id, icon_button("refresh-cw", again, on_click=ChatState.regenerate(turn.id))
        ),
        rx.cond(
            turn.kind.bool() & (turn.kind != "NOT_COVERED") & _may_escalate(turn),
            icon_button("send", t("chat.escalate"), on_click=ChatState.show_form("note", turn.id)),
        ),
    )


def _may_escalate(turn: Any) -> Any:
    return ~turn.escalation.bool() & ~CourseState.is_notebook


def reply_dialogs() -> rx.Component:
    question = field("question", t("faq.question"), ChatState.errors, default_value=ChatState.question, rows="2")
    return rx.fragment(
        _dialog("note", t("chat.escalate"), t("chat.escalateHint"), t("chat.note"), 2000, question),
        _dialog("comment", t("chat.commentTitle"), t("chat.commentHint"), t("chat.comment"), 1000),
    )


def _dialog(name: str, title: Any, hint: Any, label: Any, limit: int, *before: rx.Component) -> rx.Component:
    state = ChatState
    box = field(name, label, state.errors, rows="4", required=False, max_length=limit)
    body = form(state.errors, state.submit_form, *before, box, dialog_buttons(t("chat.send"), type="submit"))
    return dialog(state.open_form == name, state.show_form("", ""), title, hint, body)
