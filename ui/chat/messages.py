from typing import Any

import reflex as rx

from ui.chat.actions import next_steps, reply_actions, small_button
from ui.chat.state import ChatState
from ui.components.care import Care
from ui.components.i18n import t
from ui.components.layout import SMALL, div, text
from ui.courses.state import CourseState
from ui.sources.beside import opener, whereabouts

_NOTE = "flex items-start gap-2.5 rounded-xl p-3 text-sm"


def message(turn: Any) -> rx.Component:
    mine = text(
        turn.text, "ml-8 self-end rounded-2xl rounded-br-md bg-(--accent-3) px-4 py-2.5 whitespace-pre-wrap", dir="auto"
    )
    return div(
        "flex flex-col gap-3 text-[15px] leading-relaxed wrap-anywhere",
        rx.cond(turn.is_mine, mine, _reply(turn)),
        key=turn.id,
    )


def _reply(turn: Any) -> rx.Component:
    hint = rx.cond(CourseState.is_notebook, t("chat.notInNotebook"), t("chat.notCoveredHint"))
    declined = div("", text(t("chat.notCovered"), "font-medium"), text(hint))
    general = div("flex flex-col gap-1", text(turn.remark, "font-medium text-(--amber-12)"), _prose(turn.text))
    pinned = rx.fragment(
        _label("pin", t("chat.pinned"), "text-(--accent-11)"),
        div(
            "rounded-xl border border-(--accent-6) p-3", _prose(turn.pinned_question, "font-medium"), _prose(turn.text)
        ),
    )
    return rx.fragment(
        rx.cond(turn.care, Care.create(words=turn.care)),
        rx.match(
            turn.kind,
            ("QUOTED", "WRITTEN", "HINT", _grounded(turn)),
            ("NOT_COVERED", _note("search-x", "bg-(--gray-3)", declined)),
            ("GENERAL_KNOWLEDGE", _note("triangle-alert", "border border-(--amber-6) bg-(--amber-2)", general)),
            ("PINNED", pinned),
            rx.cond(turn.text, _prose(turn.text)),
        ),
        rx.cond(turn.is_stopped, text(t("chat.stopped"), SMALL)),
        rx.cond(
            turn.has_failed,
            _note("circle-alert", "bg-(--red-a3) text-(--red-11)", rx.el.p(turn.note)),
            rx.cond(turn.note, text(_why_no_model(turn), "text-xs text-(--amber-11)")),
        ),
        rx.cond(turn.escalation, _escalation(turn)),
        rx.cond(turn.is_open, _under_way(turn), rx.fragment(next_steps(turn), reply_actions(turn))),
    )


def _grounded(turn: Any) -> rx.Component:
    checked = rx.cond(turn.score > 0, t("chat.checked", score=turn.score), t("chat.written"))
    return rx.fragment(
        rx.match(
            turn.kind,
            ("HINT", _label("lightbulb", t("chat.hint", step=turn.hint_step), "text-(--amber-11)")),
            _label("badge-check", rx.cond(turn.kind == "QUOTED", t("chat.quoted"), checked), "text-(--green-10)"),
        ),
        rx.cond(turn.remark, _prose(turn.remark)),
        rx.foreach(turn.statements, lambda statement: _statement(statement, turn)),
        rx.cond(turn.dropped > 0, text(t("chat.dropped", count=turn.dropped), SMALL)),
    )


def _why_no_model(turn: Any) -> Any:
    return rx.cond(turn.kind == "QUOTED", t("chat.quotedInstead", reason=turn.note), turn.note)


def _escalation(turn: Any) -> rx.Component:
    answer = div("", text(t("chat.educatorAnswered"), "font-medium"), _prose(turn.educators_answer))
    return rx.cond(
        turn.escalation == "ANSWERED",
        _note("graduation-cap", "border border-(--accent-6) bg-(--accent-2)", answer),
        _label("inbox", t(f"escalation.{turn.escalation}"), ""),
    )


def _under_way(turn: Any) -> rx.Component:
    at_work = rx.cond(turn.kind, t("chat.writing"), t("chat.searching"))
    return div(
        "flex items-center gap-2 text-sm text-(--gray-11)",
        rx.spinner(),
        rx.cond(turn.ahead > 0, t("chat.queued", count=turn.ahead), at_work),
        small_button("square", t("chat.stop"), ChatState.stop(turn.id)),
    )


def _statement(statement: Any, turn: Any) -> rx.Component:
    return div(
        rx.cond(statement.is_quote & (turn.hint_step != 1), "border-l-2 border-(--amber-7) pl-3.5", ""),
        _prose(statement.text),
        rx.cond(
            statement.citations.length() > 0,
            div("mt-1.5 flex flex-wrap gap-1.5", rx.foreach(statement.citations, lambda cited: _citation(cited, turn))),
            text(t("chat.sourceGone"), "mt-1 text-xs text-(--gray-11) italic"),
        ),
    )


def _citation(cited: Any, turn: Any) -> rx.Component:
    return opener(
        cited,
        "flex h-9 max-w-full items-center gap-1.5 rounded-full border border-(--gray-6) pr-3 pl-1.5 text-xs "
        "font-medium hover:bg-(--gray-3) lg:h-8",
        rx.el.span(
            cited.number, class_name="grid size-5 shrink-0 place-items-center rounded-full bg-(--accent-9) text-white"
        ),
        rx.el.span(cited.title, class_name="truncate"),
        whereabouts(cited),
        title=cited.text,
        then=[ChatState.note_click(turn.id)],
    )


def _label(icon: str, label: Any, colour: str) -> rx.Component:
    mark = rx.icon(icon, size=14, class_name=f"shrink-0 {colour}")
    return div("flex items-center gap-1.5 text-xs font-medium text-(--gray-11)", mark, label)


def _note(icon: str, classes: str, content: rx.Component) -> rx.Component:
    return div(f"{_NOTE} {classes}", rx.icon(icon, size=18, class_name="mt-0.5 shrink-0 opacity-70"), content)


def _prose(content: Any, classes: str = "") -> rx.Component:
    return text(content, f"whitespace-pre-line {classes}", dir="auto")
