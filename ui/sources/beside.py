"""The signature screen: something on the left, and the source that it points to on the right."""

from typing import Any

import reflex as rx

from ui.components.browser import SourcePane
from ui.components.i18n import clock, t
from ui.components.layout import div, empty_state, icon_button
from ui.sources.state import SourceState
from ui.sources.viewer import source_viewer

_SIDE_BY_SIDE = "grid min-h-0 flex-1 grid-cols-1 grid-rows-1"


def beside_source(left: rx.Component, hint: Any) -> rx.Component:
    empty = empty_state("highlighter", t("viewer.emptyTitle"), hint)
    return div(
        f"{_SIDE_BY_SIDE} lg:grid-cols-[minmax(0,5fr)_minmax(0,7fr)]",
        left,
        rx.cond(
            SourceState.edition_id,
            _pane(),
            div("hidden place-items-center border-l border-(--gray-4) bg-(--gray-2) lg:grid", empty),
        ),
    )


def sharing_with_source(*content: rx.Component, otherwise: str = "") -> rx.Component:
    """The source takes half the width while it is open, and none while it isn't."""
    columns = rx.cond(SourceState.edition_id, "lg:grid-cols-2", otherwise)
    return div(f"{_SIDE_BY_SIDE} {columns}", *content, rx.cond(SourceState.edition_id, _pane()))


def opener(place: Any, classes: Any, *children: Any, then: Any = (), **props: Any) -> rx.Component:
    """A button that shows the place, and is pressed while it is shown."""
    state = SourceState
    return rx.el.button(
        *children,
        type="button",
        aria_pressed=(state.edition_id == place.edition_id) & (state.start == place.start) & (state.end == place.end),
        on_click=[state.open_beside(place.edition_id, place.start, place.end), *then],
        class_name=f"cursor-pointer aria-pressed:border-(--amber-8) aria-pressed:bg-(--amber-3) {classes}",
        **props,
    )


def whereabouts(place: Any) -> rx.Component:
    label = rx.match(
        place.unit,
        ("second", clock(place.at)),
        ("slide", t("chat.slide", page=place.at)),
        t("chat.page", page=place.at),
    )
    return rx.cond(place.unit, rx.el.span(label, class_name="shrink-0 text-xs font-medium text-(--gray-11)"))


def _pane() -> rx.Component:
    close = SourceState.close_beside
    viewer = source_viewer(div("w-2.5"), icon_button("x", t("viewer.close"), on_click=close))
    return SourcePane.create(viewer, on_close=close)
