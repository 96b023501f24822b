from typing import Any

import reflex as rx

from ui.components.browser import LitText, PdfViewer
from ui.components.i18n import t
from ui.components.layout import div, show_more
from ui.sources.state import SourceState

_STYLES = {
    "TITLE": "mt-4 text-xl font-semibold tracking-tight",
    "HEADING": "mt-3 font-semibold",
    "LIST_ITEM": "-my-1 pl-8 -indent-4",
    "TABLE_ROW": "-my-1 border-b border-(--gray-4) pb-2 text-sm",
    "CODE": "rounded-lg bg-(--gray-3) p-3 font-mono text-sm whitespace-pre-wrap",
}


def source_viewer(leading: rx.Component, *trailing: rx.Component) -> rx.Component:
    """`leading` and `trailing` stand on either side of the title."""
    path = f"/editions/{SourceState.edition_id}/file"
    download = rx.el.a(
        rx.icon("download", size=18),
        href=path,
        reload_document=True,
        aria_label=t("viewer.download"),
        title=t("viewer.download"),
        class_name="grid size-10 shrink-0 place-items-center rounded-lg text-(--gray-11) hover:bg-(--gray-a3)",
    )
    pdf = PdfViewer.create(url=path, boxes=SourceState.boxes, scroll_key=SourceState.openings)
    return rx.el.section(
        div(
            "flex h-12 shrink-0 items-center gap-1 border-b border-(--gray-4) px-1.5",
            leading,
            rx.el.h2(SourceState.title, class_name="min-w-0 flex-1 truncate text-sm font-medium"),
            download,
            *trailing,
        ),
        div("min-h-0 flex-1", rx.cond(SourceState.is_pdf, pdf, _text())),
        aria_label=t("viewer.title"),
        class_name="flex h-full min-h-0 flex-col bg-(--color-background)",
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
