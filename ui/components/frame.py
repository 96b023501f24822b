"""The TypeScript parts of the page frame."""

import reflex as rx

from ui.build import MODULES


class Bell(rx.Component):
    library = f"$/{MODULES}/notifications/Bell"
    tag = "Bell"


class Commands(rx.Component):
    library = f"$/{MODULES}/commands/Commands"
    tag = "Commands"


class PaletteButton(rx.Component):
    library = f"$/{MODULES}/commands/Commands"
    tag = "PaletteButton"

    is_compact: rx.Var[bool]
