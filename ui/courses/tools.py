import reflex as rx

from ui.components.layout import div
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.sources.beside import sharing_with_source
from ui.sources.state import SourceState


def tool_page(tool: type[rx.Component], **props: object) -> rx.Component:
    """A course's page that is written in TypeScript, with any source that it opens beside it."""
    made = tool.create(course_id=CourseState.course_id, on_cite=SourceState.open_beside, **props)
    return rx.fragment(course_header(), sharing_with_source(div("flex min-h-0 min-w-0 flex-col", made)))
