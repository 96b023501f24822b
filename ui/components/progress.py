from typing import Any

import reflex as rx

from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.components.i18n import t
from ui.components.layout import div, text


def run_progress(stage: Any, percent: Any) -> rx.Component:
    """Any run that is queued or under way."""
    label = t(f"run.stage.{stage}")
    return div(
        "mt-1.5 flex items-center gap-3",
        rx.progress(value=percent, size="1", aria_label=label, max_width="240px"),
        text(f"{label} · {percent}%", "shrink-0 text-xs text-(--gray-11) tabular-nums"),
    )


def lesson_progress(enrolment: Any) -> rx.Component:
    label = t("learn.progress", done=enrolment.completed_count, total=enrolment.lesson_count)
    return div(
        "flex items-center gap-3",
        rx.progress(value=enrolment.completed_count, max=enrolment.lesson_count | 1, size="1", aria_label=label),
        text(label, "shrink-0 text-xs text-(--gray-11) tabular-nums"),
    )


async def retry_run(state: rx.State, run_id: str) -> None:
    try:
        await api(state).retry_run(run_id)
    except ApiError as error:
        if error.code != "CONFLICT":  # which means that a second click found it under way
            raise


def lesson_mark(is_completed: Any, is_locked: Any) -> rx.Component:
    def mark(icon: str, colour: str, key: str) -> rx.Component:
        return rx.el.span(rx.icon(icon, size=16), role="img", aria_label=t(key), class_name=f"shrink-0 {colour}")

    unfinished = rx.cond(
        is_locked, mark("lock", "text-(--gray-9)", "learn.locked"), mark("circle", "text-(--gray-8)", "learn.toDo")
    )
    return rx.cond(is_completed, mark("circle-check", "text-(--green-10)", "learn.completed"), unfinished)
