import reflex as rx

from ui.components.i18n import t
from ui.components.layout import div, text
from ui.courses.navigation import course_strip
from ui.courses.state import CourseState


def course_header() -> rx.Component:
    own = rx.cond(CourseState.is_library, t("libraries.one"), t("notebooks.one"))
    return div(
        "shrink-0 border-b border-(--gray-4) px-4 pt-2 md:px-6 md:py-2",
        text(
            rx.cond(CourseState.is_notebook, own, CourseState.organization_name),
            "truncate text-xs text-(--gray-11) max-md:hidden",
        ),
        rx.el.h1(CourseState.title, class_name="truncate font-semibold tracking-tight md:text-lg"),
        course_strip(),
    )
