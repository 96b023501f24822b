import reflex as rx

from ui.authoring.state import AuthoringState
from ui.components.browser import Outline, Studio
from ui.components.layout import div
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.shell.frame import page
from ui.sources.beside import sharing_with_source
from ui.sources.state import SourceState


@page("/courses/[course_key]/outline", "course.outline", AuthoringState.load)
def outline() -> rx.Component:
    return _around(Outline, has_materials=CourseState.material_count > 0)


@page("/courses/[course_key]/edit", "course.edit", AuthoringState.load)
def editor() -> rx.Component:
    return _around(Studio, has_model=CourseState.has_language_model)


def _around(tool: type[rx.Component], **props: object) -> rx.Component:
    made = tool.create(course_id=CourseState.course_id, on_cite=SourceState.open_beside, **props)
    return rx.fragment(course_header(), sharing_with_source(div("flex min-h-0 min-w-0 flex-col", made)))
