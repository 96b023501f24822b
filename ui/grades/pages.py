import reflex as rx

from ui.components.browser import BankPage, GradesPage, LibraryPage, QuizPage, ScenePage
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.courses.tools import tool_page
from ui.grades.state import AssessmentState
from ui.shell.frame import page


@page("/courses/[course_key]/bank", "course.bank", AssessmentState.load_for_authors)
def bank() -> rx.Component:
    return tool_page(BankPage)


@page("/courses/[course_key]/quiz", "studio.add.QUIZ", AssessmentState.load)
def quiz() -> rx.Component:
    return tool_page(QuizPage, is_author=CourseState.can_edit)


@page("/courses/[course_key]/scene", "studio.add.SCENE", AssessmentState.load)
def scene() -> rx.Component:
    return tool_page(ScenePage, is_author=CourseState.can_edit)


@page("/courses/[course_key]/models", "course.models", AssessmentState.load_for_authors)
def models() -> rx.Component:
    return rx.fragment(course_header(), LibraryPage.create(course_id=CourseState.course_id))


@page("/courses/[course_key]/grades", "course.grades", AssessmentState.load)
def grades() -> rx.Component:
    return tool_page(GradesPage, is_author=CourseState.can_edit, on_counted=AssessmentState.count_waiting)
