from typing import Any

import reflex as rx

from ui.components.browser import LitText, PdfViewer, Player, SlideViewer
from ui.components.i18n import t
from ui.components.layout import ICON_BUTTON, div, show_more
from ui.sources.state import SourceState

_STYLES = {
    "TITLE": "mt-4 text-xl font-semibold tracking-tight",
    "HEADING": "mt-3 font-semibold",
    "LIST_ITEM": "-my-1 pl-8 -indent-4",
    "TABLE_ROW": "-my-1 border-b border-(--gray-4) pb-2 text-sm",
    "NOTE": "text-sm text-(--gray-11)",
    "CODE": "rounded-lg bg-(--gray-3) p-3 font-mono text-sm whitespace-pre-wrap",
}


def source_viewer(leading: rx.Component, *trailing: rx.Component) -> rx.Component:
    """`leading` and `trailing` stand on either side of the title."""
    return rx.el.section(
        div(
            "flex h-12 shrink-0 items-center gap-1 border-b border-(--gray-4) px-1.5",
            leading,
            rx.el.h2(SourceState.title, class_name="min-w-0 flex-1 truncate text-sm font-medium"),
            rx.cond(SourceState.source_url, _original_link()),
            _downloads(),
            *trailing,
        ),
        rx.cond(SourceState.newer_edition_id, _superseded()),
        div("min-h-0 flex-1", _viewer()),
        aria_label=t("viewer.title"),
        class_name="flex h-full min-h-0 flex-col bg-(--color-background)",
    )


def _superseded() -> rx.Component:
    return rx.el.p(
        t("viewer.superseded"),
        " ",
        rx.el.a(t("viewer.openCurrent"), href=f"/sources/{SourceState.newer_edition_id}", class_name="underline"),
        role="status",
        class_name="shrink-0 bg-(--amber-a3) px-4 py-2 text-sm text-(--amber-11)",
    )


def _original_link() -> rx.Component:
    label = t("viewer.original")
    opening = {"href": SourceState.source_url, "target": "_blank", "rel": "noopener noreferrer"}
    return rx.el.a(rx.icon("external-link", size=18), aria_label=label, title=label, class_name=ICON_BUTTON, **opening)


def _downloads() -> rx.Component:
    def link(part: str, *children: Any, **props: Any) -> rx.Component:
        return rx.el.a(*children, href=f"/editions/{SourceState.edition_id}/{part}", reload_document=True, **props)

    label = t("viewer.download")
    captions = (
        link(
            f"captions.{kind.lower()}",
            kind,
            aria_label=t("viewer.captions", kind=kind),
            title=t("viewer.captions", kind=kind),
            class_name=f"{ICON_BUTTON} text-xs font-semibold",
        )
        for kind in ("SRT", "VTT")
    )
    return rx.fragment(
        rx.cond(SourceState.viewer == "player", rx.fragment(*captions)),
        link("file", rx.icon("download", size=18), aria_label=label, title=label, class_name=ICON_BUTTON),
    )


def _viewer() -> rx.Component:
    state = SourceState
    cited = {"edition_id": state.edition_id, "start": state.start, "end": state.end, "scroll_key": state.openings}
    paged = {"ocr_pages": state.ocr_pages, "page": state.page, "boxes": state.boxes, **cited}
    player = Player.create(
        view_type=state.view_type, source_url=state.source_url, language=state.language, seconds=state.seconds, **cited
    )
    return rx.match(
        state.viewer,
        ("pages", "picture", PdfViewer.create(is_picture=state.viewer == "picture", **paged)),
        ("slides", SlideViewer.create(**paged)),
        ("player", player),
        _text(),
    )


def _text() -> rx.Component:
    return div(
        "h-full overflow-y-auto -outline-offset-2",
        rx.el.article(
            show_more(SourceState.has_earlier, SourceState.show_earlier, "common.showEarlier"),
            rx.foreach(SourceState.blocks, _block),
            show_more(SourceState.has_later, SourceState.show_later),
            class_name="mx-auto flex max-w-2xl flex-col gap-4 p-5 text-[15px] leading-relaxed wrap-anywhere sm:p-8",
        ),
        tab_index=0,
    )


def _block(block: Any) -> rx.Component:
    return rx.el.p(
        block.before,
        LitText.create(text=block.lit, scroll_key=rx.cond(block.holds_start, SourceState.openings, 0)),
        block.after,
        key=block.position,
        dir="auto",
        class_name=rx.match(block.style, *_STYLES.items(), ""),
    )
