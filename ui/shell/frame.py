"""One decorator for the page frame."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import reflex as rx
from reflex_components_core.core.banner import has_connection_errors

from ui.components.browser import Setup
from ui.components.frame import Bell, Commands, PaletteButton
from ui.components.i18n import t
from ui.components.layout import div, empty_state, icon_button, link, link_button, logo, skeleton
from ui.components.navigation import PATH
from ui.shell.sidebar import preference_items, sidebar
from ui.shell.state import ShellState

Body = Callable[[], rx.Component]


@dataclass(frozen=True)
class Page:
    route: str
    title_key: str
    on_load: Any
    render: Body

    def add_to(self, app: rx.App) -> None:
        title = f"{t(self.title_key)} · Coursewright"
        app.add_page(self.render, route=self.route, title=title, on_load=self.on_load, image="favicon.svg")


def page(
    route: str, title_key: str, on_load: Any, *, has_sidebar: bool = True, width: str = "max-w-lg"
) -> Callable[[Body], Page]:
    """`on_load` must call `open_page`. Until it has, the frame shows a skeleton."""
    frame = _with_sidebar if has_sidebar else partial(centred, width=width)
    return lambda body: Page(route, title_key, on_load, lambda: frame(_when_open(body())))


def centred(content: rx.Component, width: str = "max-w-lg") -> rx.Component:
    preferences = rx.menu.root(
        rx.menu.trigger(icon_button("languages", t("nav.preferences"))),
        rx.menu.content(*preference_items(), variant="soft"),
    )
    return div(
        "flex min-h-dvh flex-col bg-(--gray-2)",
        rx.el.header(
            link("rounded-lg", "/", logo()), preferences, class_name="flex items-center justify-between p-4 sm:px-6"
        ),
        _main(content, f"mx-auto w-full {width} justify-center px-4 pb-20"),
    )


def problem(message: Any, way_back: Any = "") -> rx.Component:
    back = link_button(
        rx.cond(way_back, way_back, "/"), rx.cond(way_back, t("lesson.overview"), t("problem.home")), variant="soft"
    )
    return div("contents", empty_state("compass", t("problem.title"), message, back), data_problem=True)


def overlay() -> rx.Component:
    """Outside every page, so it is there before the first one has loaded."""
    classes = "fixed top-3 left-1/2 z-50 -translate-x-1/2 rounded-full bg-neutral-800 px-4 py-2 text-sm text-white"
    return rx.fragment(
        Setup.create(), rx.cond(has_connection_errors, div(classes, t("common.reconnecting"), role="status"))
    )


def _when_open(body: rx.Component) -> rx.Component:
    is_open = ShellState.opened_path == PATH
    return rx.cond(
        is_open, rx.cond(ShellState.problem, problem(ShellState.problem, ShellState.way_back), body), skeleton()
    )


def _with_sidebar(content: rx.Component) -> rx.Component:
    drawer = rx.dialog.root(
        rx.dialog.trigger(icon_button("menu", t("nav.open"))),
        rx.dialog.content(
            rx.dialog.title(t("nav.label"), class_name="sr-only"),
            sidebar(has_tools=False),
            aria_describedby="",
            class_name="fixed! inset-y-0 left-0 w-72! max-w-[85vw]! animate-none! rounded-none! p-0!",
        ),
        open=ShellState.is_drawer_open,
        on_open_change=ShellState.set_drawer,
    )
    return div(
        "flex h-dvh flex-col md:flex-row",
        _skip_link(),
        Commands.create(),
        rx.el.aside(sidebar(), class_name="hidden w-56 shrink-0 border-r border-(--gray-4) bg-(--gray-2) md:block"),
        rx.el.header(
            drawer,
            div("min-w-0 flex-1 overflow-hidden", logo()),
            PaletteButton.create(is_compact=True),
            Bell.create(),
            class_name="flex items-center gap-1 border-b border-(--gray-4) p-1.5 md:hidden",
        ),
        _main(content, "min-h-0 min-w-0"),
    )


def _main(content: rx.Component, classes: str) -> rx.Component:
    return rx.el.main(content, tab_index=-1, class_name=f"flex flex-1 flex-col outline-none! {classes}")


def _skip_link() -> rx.Component:
    return rx.el.button(
        t("nav.skip"),
        on_click=rx.call_function("() => document.querySelector('main').focus()"),
        class_name="fixed top-2 left-2 z-50 rounded-lg bg-(--accent-9) px-4 py-2.5 text-sm text-white "
        "not-focus:-translate-y-[200%]",
    )
