import reflex as rx

from ui.chat.panel import tutor_panel
from ui.chat.state import ChatState
from ui.components.i18n import t
from ui.courses.header import course_header
from ui.shell.frame import page
from ui.sources.beside import beside_source


@page("/courses/[course_key]/ask", "course.ask", ChatState.load)
def ask() -> rx.Component:
    tutor = tutor_panel(focus_key=ChatState.conversation_id)
    return rx.fragment(course_header(), beside_source(tutor, t("viewer.emptyHint")))
