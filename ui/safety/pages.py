import reflex as rx

from ui.components.care import SafetyPage
from ui.shell.frame import page
from ui.study.state import OwnPageState


@page("/safety/[organization_key]", "safety.title", OwnPageState.load)
def safety() -> rx.Component:
    return SafetyPage.create()
