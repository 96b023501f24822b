from typing import Any

import reflex as rx

from ui.components.i18n import t
from ui.components.layout import SMALL, div, text


def lesson_opening(place: Any, title: Any, objectives: Any) -> rx.Component:
    aims = div(
        "mt-3 rounded-xl bg-(--accent-2) p-4",
        text(t("lesson.objectives"), "mb-1.5 text-xs font-medium text-(--accent-11)"),
        rx.el.ul(
            rx.foreach(objectives, rx.el.li),
            dir="auto",
            class_name="flex list-disc flex-col gap-1 ps-4 text-sm wrap-anywhere",
        ),
    )
    return rx.el.header(
        text(place, f"{SMALL} wrap-anywhere"),
        rx.el.h2(title, dir="auto", class_name="text-2xl font-semibold tracking-tight wrap-anywhere sm:text-3xl"),
        rx.cond(objectives.length() > 0, aims),
        class_name="flex flex-col gap-1",
    )
