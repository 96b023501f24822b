import reflex as rx

from ui.components.i18n import t
from ui.components.layout import icon_button
from ui.shell.frame import page
from ui.sources.state import SourceState
from ui.sources.viewer import source_viewer


@page("/sources/[edition_key]", "viewer.title", SourceState.load)
def source() -> rx.Component:
    back = rx.redirect(SourceState.corpus_path)
    return source_viewer(icon_button("arrow-left", t("viewer.back"), on_click=back))
