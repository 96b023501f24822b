import reflex as rx

from ui.authoring.state import AuthoringState
from ui.components.browser import Outline, Studio
from ui.courses.state import CourseState
from ui.courses.tools import tool_page
from ui.shell.frame import page


@page("/courses/[course_key]/outline", "course.outline", AuthoringState.load)
def outline() -> rx.Component:
    return tool_page(Outline, has_materials=CourseState.material_count > 0)


@page("/courses/[course_key]/edit", "course.edit", AuthoringState.load)
def editor() -> rx.Component:
    return tool_page(Studio, has_model=CourseState.has_language_model)
