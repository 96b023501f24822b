from typing import Any

import reflex as rx
from reflex.vars import VarData

from ui.components.browser import run_in_browser
from ui.components.i18n import t
from ui.components.layout import div, link, logo, text
from ui.shell.state import ShellState

LANGUAGES = {"en": "English", "ru": "Русский"}

# The browser's own path, which changes at once; the server's copy follows a moment later.
PATH = rx.Var(
    "currentPath",
    _var_data=VarData(
        imports={"react-router": ["useLocation"]}, hooks={"const currentPath = useLocation().pathname;": None}
    ),
).to(str)


def sidebar() -> rx.Component:
    return div(
        "flex h-full flex-col gap-4 p-3",
        link("rounded-lg px-2 py-2", "/", logo()),
        rx.el.nav(
            _item("layout-grid", t("nav.courses"), "/", PATH == "/"),
            rx.foreach(
                ShellState.recent_courses, lambda course: _item("book-open", course.title, f"/courses/{course.id}")
            ),
            rx.cond(
                ShellState.is_platform_admin | (ShellState.administering.length() > 0),
                text(t("nav.manage"), "mt-5 mb-1 px-2.5 text-xs font-medium text-(--gray-11)"),
            ),
            rx.foreach(
                ShellState.administering, lambda each: _item("building-2", each.name, f"/organizations/{each.id}")
            ),
            rx.cond(ShellState.is_platform_admin, _item("sparkles", t("nav.model"), "/settings/model")),
            aria_label=t("nav.label"),
            class_name="-m-1 flex min-h-0 flex-1 flex-col gap-0.5 overflow-y-auto p-1",
        ),
        rx.cond(ShellState.person_name, _account_menu()),
    )


def preference_items() -> list[rx.Component]:
    return [
        *(
            rx.menu.item(name, lang=tag, on_select=run_in_browser("setLanguage", tag))
            for tag, name in LANGUAGES.items()
        ),
        rx.menu.separator(),
        rx.menu.item(rx.color_mode_cond(t("nav.dark"), t("nav.light")), on_select=rx.toggle_color_mode),
    ]


def _item(icon: str, label: Any, href: Any, is_current: Any = None) -> rx.Component:
    is_current = PATH.startswith(href) if is_current is None else is_current
    return link(
        "flex h-10 shrink-0 items-center gap-2.5 rounded-lg px-2.5 text-sm text-(--gray-11) hover:bg-(--gray-a3) "
        "aria-[current=page]:bg-(--gray-a4) aria-[current=page]:font-medium "
        "aria-[current=page]:text-(--gray-12) md:h-9",
        href,
        rx.icon(icon, size=16, class_name="shrink-0"),
        rx.el.span(label, class_name="truncate"),
        aria_current=rx.cond(is_current, "page", "false"),
    )


def _account_menu() -> rx.Component:
    trigger = rx.el.button(
        rx.avatar(fallback=ShellState.person_name[0].upper(), size="2", radius="full", aria_hidden=True),
        div(
            "min-w-0 flex-1 text-left",
            text(ShellState.person_name, "truncate text-sm font-medium"),
            text(ShellState.person_email, "truncate text-xs text-(--gray-11)"),
        ),
        rx.icon("chevrons-up-down", size=14, class_name="shrink-0 text-(--gray-10)"),
        aria_label=t("nav.account"),
        class_name="flex cursor-pointer items-center gap-2.5 rounded-lg p-2 hover:bg-(--gray-a3)",
    )
    return rx.menu.root(
        rx.menu.trigger(trigger),
        rx.menu.content(
            *preference_items(),
            rx.menu.separator(),
            rx.menu.item(t("nav.signOut"), on_select=run_in_browser("closeSession")),
            variant="soft",
            min_width="200px",
        ),
    )
