import reflex as rx

from ui.components.care import ReflectPage
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.grades.state import AssessmentState
from ui.shell.frame import page


@page("/courses/[course_key]/reflect", "course.reflect", AssessmentState.load)
def reflect() -> rx.Component:
    return rx.fragment(
        course_header(), ReflectPage.create(course_id=CourseState.course_id, is_author=CourseState.can_edit)
    )
