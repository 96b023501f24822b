import reflex as rx

from ui.components.care import CounsellorPage
from ui.shell.frame import page
from ui.study.state import OwnPageState


@page("/counsellor", "counsellor.title", OwnPageState.load)
def counsellor() -> rx.Component:
    return CounsellorPage.create()
