from typing import Any

import reflex as rx

from ui.components.dialogs import form_dialog
from ui.components.forms import field, notice
from ui.components.i18n import date, t
from ui.components.layout import (
    SMALL,
    column,
    div,
    download_button,
    empty_state,
    link,
    link_button,
    quiet_button,
    row,
    rows,
    section,
    text,
)
from ui.components.progress import run_progress
from ui.courses.header import course_header
from ui.courses.navigation import course_path
from ui.courses.state import CourseState
from ui.shell.frame import page
from ui.transfers.state import TransferState


@page("/courses/[course_key]/arrival", "import.title", TransferState.load)
def arrival() -> rx.Component:
    nothing = empty_state("package-open", t("import.none"), t("import.hint"))
    arrivals: Any = TransferState.arrivals
    return rx.fragment(course_header(), column(rx.cond(arrivals.length() > 0, rx.foreach(arrivals, _arrival), nothing)))


def transfers_panel() -> rx.Component:
    state = TransferState
    left_out = link("text-sm text-(--accent-11) underline", course_path("/arrival"), t("import.review"))
    return section(
        t("transfer.title"),
        t("transfer.hint"),
        div(
            "flex flex-wrap gap-2",
            quiet_button(rx.icon("copy", size=16), t("transfer.copy"), on_click=state.ask_to("copy", "", "")),
            quiet_button(rx.icon("package", size=16), t("transfer.export"), on_click=state.export.throttle(2000)),  # type: ignore[attr-defined]
        ),
        rx.foreach(state.exports, _export),
        rx.foreach(state.arrivals, lambda each: rx.cond(each.left_out.length() > 0, left_out)),
        form_dialog(
            state,
            "copy",
            t("transfer.copy"),
            t("transfer.copyHint"),
            state.copy_course,
            t("common.copy"),
            field(
                "title",
                t("courses.name"),
                state.errors,
                default_value=t("transfer.copyTitle", title=CourseState.title),
                max_length=200,
            ),
            field("shiftDays", t("transfer.shift"), state.errors, type="number", default_value="0", required=False),
        ),
    )


def _arrival(transfer: Any) -> rx.Component:
    done = div(
        "flex flex-col items-start gap-3",
        notice(t("import.done"), "green", "circle-check"),
        link_button(course_path("/edit"), t("outline.open")),
    )
    omissions = rows(transfer.left_out, lambda each: row(each.name, each.reason))
    return rx.fragment(
        section(t(f"transfer.kind.{transfer.kind}"), t("import.draftHint"), _outcome(transfer.run, done)),
        rx.cond(transfer.left_out.length() > 0, section(t("import.leftOut"), t("import.leftOutHint"), omissions)),
    )


def _export(transfer: Any) -> rx.Component:
    done = div(
        "flex flex-wrap items-center gap-3",
        download_button(transfer.url.to(str), t("transfer.download")),
        text(date(transfer.created_at), SMALL),
    )
    return _outcome(transfer.run, rx.cond(transfer.url, done))


def _outcome(run: Any, done: rx.Component) -> rx.Component:
    stopped = div(
        "flex flex-col items-start gap-3",
        notice(run.error | t("run.cancelled"), "red"),
        quiet_button(t("common.retry"), on_click=TransferState.retry(run.id)),
    )
    under_way = run_progress(run.stage | "QUEUED", round(run.progress * 100))
    return rx.match(run.status, ("QUEUED", "RUNNING", under_way), ("FAILED", "CANCELLED", stopped), done)
