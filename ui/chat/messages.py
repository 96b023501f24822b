from typing import Any

import reflex as rx

from ui.chat.state import ChatState
from ui.components.i18n import clock, t
from ui.components.layout import div, text
from ui.sources.state import SourceState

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
    return rx.fragment(
        rx.cond(
            turn.statements.length() > 0,
            rx.fragment(
                div(
                    "flex items-center gap-1.5 text-xs font-medium text-(--gray-11)",
                    rx.icon("badge-check", size=14, class_name="shrink-0 text-(--green-10)"),
                    rx.cond(turn.is_quoted, t("chat.quoted"), t("chat.written")),
                ),
                rx.foreach(turn.statements, lambda statement: _statement(statement, turn.is_quoted)),
            ),
        ),
        rx.cond(
            turn.is_declined,
            div(
                f"{_NOTE} bg-(--gray-3)",
                rx.icon("search-x", size=18, class_name="mt-0.5 shrink-0 text-(--gray-11)"),
                div("", text(t("chat.notCovered"), "font-medium"), text(t("chat.notCoveredHint"))),
            ),
        ),
        rx.cond(turn.is_open, _under_way(turn)),
        rx.cond(
            turn.has_failed,
            div(
                f"{_NOTE} justify-between bg-(--red-a3) text-(--red-11)",
                turn.note | t("run.cancelled"),
                rx.button(t("common.retry"), size="1", variant="soft", on_click=ChatState.retry(turn.id, turn.run_id)),
            ),
            rx.cond(turn.note, text(turn.note, "text-xs text-(--amber-11)")),
        ),
    )


def _under_way(turn: Any) -> rx.Component:
    return div(
        "flex items-center gap-2 text-sm text-(--gray-11)",
        rx.spinner(),
        t("chat.searching"),
        rx.button(t("chat.stop"), size="1", variant="soft", color_scheme="gray", on_click=ChatState.stop(turn.run_id)),
    )


def _statement(statement: Any, is_quoted: Any) -> rx.Component:
    return div(
        rx.cond(is_quoted, "border-l-2 border-(--amber-7) pl-3.5", ""),
        text(statement.text, "whitespace-pre-line", dir="auto"),
        rx.cond(
            statement.citations.length() > 0,
            div("mt-1.5 flex flex-wrap gap-1.5", rx.foreach(statement.citations, _citation)),
            text(t("chat.sourceGone"), "mt-1 text-xs text-(--gray-11) italic"),
        ),
    )


def _citation(cited: Any) -> rx.Component:
    is_shown = (
        (SourceState.edition_id == cited.edition_id)
        & (SourceState.start == cited.start)
        & (SourceState.end == cited.end)
    )
    place = rx.match(
        cited.unit,
        ("second", clock(cited.at)),
        ("slide", t("chat.slide", page=cited.at)),
        t("chat.page", page=cited.at),
    )
    return rx.el.button(
        rx.el.span(
            cited.number, class_name="grid size-5 shrink-0 place-items-center rounded-full bg-(--accent-9) text-white"
        ),
        rx.el.span(cited.title, class_name="truncate"),
        rx.cond(cited.unit, rx.el.span(place, class_name="shrink-0 text-(--gray-11)")),
        type="button",
        title=cited.quote,
        aria_pressed=is_shown,
        on_click=ChatState.open_source(cited.edition_id, cited.start, cited.end),
        class_name="flex h-9 max-w-full cursor-pointer items-center gap-1.5 rounded-full border "
        "border-(--gray-6) pr-3 pl-1.5 "
        "text-xs font-medium hover:bg-(--gray-3) aria-pressed:border-(--amber-8) aria-pressed:bg-(--amber-3) lg:h-8",
    )
