from typing import Any

import reflex as rx
from reflex.vars import VarData

from ui.components.layout import link, text

# The browser's own path, which changes at once; the server's copy follows a moment later.
PATH = rx.Var(
    "currentPath",
    _var_data=VarData(
        imports={"react-router": ["useLocation"]}, hooks={"const currentPath = useLocation().pathname;": None}
    ),
).to(str)


def sidebar_link(icon: str, label: Any, href: Any, is_current: Any = None, *after: rx.Component) -> rx.Component:
    is_current = PATH.startswith(href) if is_current is None else is_current
    return link(
        "flex h-10 shrink-0 items-center gap-2.5 rounded-lg px-2.5 text-sm text-(--gray-11) hover:bg-(--gray-a3) "
        "aria-[current=page]:bg-(--gray-a4) aria-[current=page]:font-medium "
        "aria-[current=page]:text-(--gray-12) md:h-8",
        href,
        rx.icon(icon, size=16, class_name="shrink-0"),
        rx.el.span(label, class_name="flex-1 truncate"),
        *after,
        aria_current=rx.cond(is_current, "page", "false"),
    )


def sidebar_heading(label: Any) -> rx.Component:
    return text(label, "mt-3 mb-0.5 px-2.5 text-xs font-medium text-(--gray-11)")
