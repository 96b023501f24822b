"""One material in the list."""

from typing import Any

import reflex as rx

from ui.components.i18n import clock, date, t
from ui.components.layout import SMALL, actions_menu, div, icon_tile, link, text
from ui.components.progress import run_progress
from ui.courses.state import CourseState
from ui.materials.state import MaterialsState

_ICONS = {
    "PPTX": "presentation",
    "XLSX": "table",
    "HTML": "globe",
    "IMAGE": "image",
    "AUDIO": "audio-lines",
    "VIDEO": "video",
    "CAPTIONS": "captions",
}


def material_row(row: Any) -> rx.Component:
    title = "block truncate text-sm font-medium"
    pages = rx.cond(row.format == "PPTX", t("materials.slides", count=row.pages), t("materials.pages", count=row.pages))
    size = rx.cond(row.seconds > 0, f" · {clock(row.seconds)}", rx.cond(row.pages > 0, f" · {pages}", ""))
    readers = rx.foreach(row.readers, lambda name: rx.el.span(f" · {t(f'reader.{name}')}"))
    tiles = [(kind, icon_tile(icon)) for kind, icon in _ICONS.items()]
    ready = rx.fragment(
        rx.el.p(
            f"{t(f'format.{row.format}')}{size} · {date(row.added)}",
            rx.cond(CourseState.can_edit & (row.format != "CAPTIONS"), readers),
            class_name=SMALL,
        ),
        rx.cond(
            row.unread_pages, text(t("materials.unread", pages=row.unread_pages), "mt-1 text-xs text-(--amber-11)")
        ),
    )
    stopped = div(
        "flex flex-col items-start gap-2",
        text(row.error | t("run.cancelled"), "text-sm text-(--red-11)", role="alert"),
        rx.button(t("common.retry"), size="1", variant="soft", on_click=MaterialsState.retry(row.run_id)),
    )
    return rx.el.li(
        div(
            "self-start max-sm:hidden",
            rx.match(row.format, *tiles, rx.cond(row.is_link, icon_tile("link"), icon_tile("file-text"))),
        ),
        div(
            "min-w-0 flex-1",
            rx.cond(
                row.edition_id,
                link(f"{title} hover:underline", f"/sources/{row.edition_id}", row.title),
                text(row.title, title),
            ),
            rx.match(
                row.status, ("SUCCEEDED", ready), ("FAILED", "CANCELLED", stopped), run_progress(row.stage, row.percent)
            ),
        ),
        div(
            "flex shrink-0 flex-col items-end gap-1 sm:flex-row",
            rx.cond(row.is_authors_only, rx.badge(t("materials.authorsOnly"), color_scheme="gray")),
            rx.cond(
                CourseState.can_edit & (row.status == "SUCCEEDED"), rx.badge(t("materials.ready"), color_scheme="green")
            ),
        ),
        rx.cond(CourseState.can_edit, _menu(row)),
        key=row.id,
        class_name="flex items-center gap-3 py-3 pr-2 pl-4",
    )


def _menu(row: Any) -> rx.Component:
    state = MaterialsState
    return actions_menu(
        row.title,
        rx.menu.item(t("common.rename"), on_select=state.ask_to("rename", row.id, row.title)),
        rx.cond(
            row.edition_id, rx.menu.item(t("materials.replace"), on_select=state.ask_to("replace", row.id, row.title))
        ),
        rx.cond(
            ~CourseState.is_notebook,
            rx.menu.item(
                rx.cond(row.is_authors_only, t("materials.show"), t("materials.hide")),
                on_select=state.set_authors_only(row.id, ~row.is_authors_only),
            ),
        ),
        rx.cond(
            (row.format == "AUDIO") | (row.format == "VIDEO"),
            rx.menu.item(t("materials.captions"), on_select=state.ask_to("captions", row.id, row.title)),
        ),
        rx.cond(
            (row.status == "QUEUED") | (row.status == "RUNNING"),
            rx.menu.item(t("materials.stop"), on_select=state.cancel(row.run_id)),
        ),
        rx.menu.separator(),
        rx.menu.item(t("common.delete"), color_scheme="red", on_select=state.ask_to("delete", row.id, row.title)),
    )
