from typing import Any

import reflex as rx

from ui.components.i18n import t
from ui.components.layout import div, link, text
from ui.courses.state import CourseState
from ui.shell.sidebar import PATH


def course_header() -> rx.Component:
    waiting = rx.cond(CourseState.open_escalations > 0, rx.badge(CourseState.open_escalations, radius="full"))
    return div(
        "flex flex-col gap-x-8 border-b border-(--gray-4) px-4 pt-3 sm:px-6 xl:flex-row xl:items-center "
        "xl:justify-between xl:pt-0",
        div(
            "min-w-0 xl:py-2.5",
            text(CourseState.organization_name, "truncate text-xs text-(--gray-11)"),
            rx.el.h1(CourseState.title, class_name="truncate text-lg font-semibold tracking-tight"),
        ),
        rx.el.nav(
            _tab("files", t("course.materials"), ""),
            _tab("message-circle", t("course.ask"), "/ask"),
            _tab("search", t("course.search"), "/search"),
            _tab("pin", t("course.faq"), "/faq"),
            rx.cond(CourseState.can_edit, _tab("inbox", t("course.questions"), "/questions", waiting)),
            rx.cond(CourseState.can_edit, _tab("settings-2", t("course.settings"), "/settings")),
            aria_label=t("course.sections"),
            class_name="flex shrink-0 flex-wrap gap-x-3 self-stretch max-sm:justify-between sm:gap-x-5",
        ),
    )


def _tab(icon: str, label: Any, suffix: str, *after: rx.Component) -> rx.Component:
    """An author's six don't fit a phone, so there only the current one is named."""
    href = f"/courses/{CourseState.course_id}{suffix}"
    is_terse = CourseState.can_edit & (href != PATH)
    return link(
        "-mb-px flex min-h-11 items-center gap-2 border-b-2 border-transparent text-sm text-(--gray-11) "
        "hover:text-(--gray-12) aria-[current=page]:border-(--accent-9) aria-[current=page]:text-(--gray-12)",
        href,
        rx.icon(icon, size=16, class_name=rx.cond(is_terse, "max-sm:mx-1.5 max-sm:size-5", "max-sm:hidden")),
        rx.el.span(label, class_name=rx.cond(is_terse, "max-sm:sr-only", "")),
        *after,
        aria_current=rx.cond(href == PATH, "page", "false"),
    )
