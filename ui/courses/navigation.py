"""A course's pages: in the sidebar, and on a phone as a strip under its title."""

from functools import reduce
from operator import or_
from types import FunctionType
from typing import Any, NamedTuple

import reflex as rx

from ui.components.i18n import t
from ui.components.layout import link
from ui.components.navigation import PATH, sidebar_heading, sidebar_link
from ui.components.research import PendingProposals
from ui.courses.state import CourseState


class Stop(NamedTuple):
    icon: str
    label_key: str
    suffix: str
    also: tuple[str, ...] = ()  # the pages that belong under this one
    waiting: Any = None  # a count, or what draws one


_MATERIALS = Stop("files", "course.materials", "")
_GRADES = Stop("award", "course.grades", "/grades", waiting=CourseState.answers_to_review)
_STUDYING = (
    Stop("graduation-cap", "course.learn", "/learn", ("/lesson", "/quiz", "/scene")),
    Stop("message-circle", "course.ask", "/ask"),
    Stop("brain", "course.study", "/study"),
    Stop("search", "course.search", "/search"),
    Stop("pin", "course.faq", "/faq"),
)
_REFLECT = Stop("sprout", "course.reflect", "/reflect")
_FOR_STUDENTS = (_STUDYING[0], _GRADES, *_STUDYING[1:3], _REFLECT, *_STUDYING[3:], _MATERIALS)
_IN_A_NOTEBOOK = (_MATERIALS, *_STUDYING[1:4])
_IN_A_LIBRARY = (
    Stop("library-big", "libraries.papers", ""),
    _STUDYING[1],
    _STUDYING[3],
    Stop("flask-conical", "libraries.projects", "/projects"),
    Stop("bot", "libraries.agents", "/agents"),
    Stop(
        "inbox", "libraries.inbox", "/inbox", waiting=lambda: PendingProposals.create(library_id=CourseState.course_id)
    ),
    Stop("history", "libraries.activity", "/activity"),
)
_FOR_AUTHORS = {
    "nav.build": (
        _MATERIALS,
        Stop("list-tree", "course.outline", "/outline"),
        Stop("pencil-line", "course.edit", "/edit", waiting=CourseState.stale_lessons),
        Stop("library", "course.bank", "/bank"),
        Stop("boxes", "course.models", "/models"),
        Stop("send", "course.versions", "/publish"),
        Stop("settings-2", "course.settings", "/settings"),
    ),
    "nav.teach": (
        Stop("users", "course.students", "/students", ("/invite",)),
        _GRADES,
        Stop("calendar-clock", "course.assignments", "/assignments"),
        Stop("messages-square", "course.discussion", "/discussion", waiting=CourseState.posts_to_review),
        Stop("inbox", "course.questions", "/questions", waiting=CourseState.open_escalations),
        _REFLECT,
        Stop("chart-column", "course.report", "/report"),
    ),
    "nav.study": _STUDYING,
}


def front_page(course: Any) -> Any:
    """A student of a course without lessons starts at its tutor."""
    studying = rx.cond(course.enrolment.version, "/learn", "/ask")
    return f"/courses/{course.id}{rx.cond(course.viewer_can_edit, '', studying)}"


def course_links() -> rx.Component:
    def entry(stop: Stop) -> rx.Component:
        return sidebar_link(stop.icon, t(stop.label_key), course_path(stop.suffix), _is_at(stop), _badge(stop))

    groups = (rx.fragment(sidebar_heading(t(key)), *map(entry, stops)) for key, stops in _FOR_AUTHORS.items())
    studying = rx.fragment(sidebar_heading(t("nav.study")), *map(entry, _FOR_STUDENTS))
    own = rx.cond(
        CourseState.is_library,
        rx.fragment(sidebar_heading(t("libraries.one")), *map(entry, _IN_A_LIBRARY)),
        rx.fragment(sidebar_heading(t("notebooks.one")), *map(entry, _IN_A_NOTEBOOK)),
    )
    return rx.cond(CourseState.is_notebook, own, rx.cond(CourseState.can_edit, rx.fragment(*groups), studying))


def course_strip() -> rx.Component:
    def tab(stop: Stop) -> rx.Component:
        return link(
            "flex min-h-11 shrink-0 items-center gap-1.5 border-b-2 border-transparent text-sm text-(--gray-11) "
            "aria-[current=page]:border-(--accent-9) aria-[current=page]:text-(--gray-12)",
            course_path(stop.suffix),
            t(stop.label_key),
            _badge(stop),
            aria_current=rx.cond(_is_at(stop), "page", "false"),
        )

    authoring = (tab(stop) for stops in _FOR_AUTHORS.values() for stop in stops)
    in_a_course = rx.cond(CourseState.can_edit, rx.fragment(*authoring), rx.fragment(*map(tab, _FOR_STUDENTS)))
    own = rx.cond(CourseState.is_library, *(rx.fragment(*map(tab, each)) for each in (_IN_A_LIBRARY, _IN_A_NOTEBOOK)))
    return rx.el.nav(
        rx.cond(CourseState.is_notebook, own, in_a_course),
        aria_label=t("course.sections"),
        class_name="scrolls-sideways -mx-4 flex gap-5 overflow-x-auto px-4 [scrollbar-width:none] md:hidden",
        custom_attrs={"ref": _CENTRE_CURRENT},
    )


def course_path(suffix: Any = "") -> str:
    return f"{CourseState.root}{suffix}"


_CENTRE_CURRENT: rx.Var[Any] = rx.Var(
    "(strip) => { strip?.scrollTo(strip.querySelector('[aria-current=page]')?.offsetLeft - 120, 0) }"
)


def _is_at(stop: Stop) -> Any:
    return reduce(or_, (course_path(suffix) == PATH for suffix in (stop.suffix, *stop.also)))


def _badge(stop: Stop) -> rx.Component:
    if isinstance(stop.waiting, FunctionType):
        return stop.waiting()
    return rx.fragment() if stop.waiting is None else rx.cond(stop.waiting > 0, rx.badge(stop.waiting, radius="full"))
