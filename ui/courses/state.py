from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.enums import TutorMode
from ui.client.generated.fragments import CourseCard
from ui.client.paging import next_cursor
from ui.components.forms import errors_of
from ui.invites.state import InvitesState
from ui.shell.state import id_in_path, open_page, refresh_shell


class CourseListState(rx.State):
    courses: rx.Field[list[CourseCard]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)
    creating: rx.Field[str] = rx.field("")  # which dialog is open: "course" or "organization"
    errors: rx.Field[dict[str, str]] = rx.field(default_factory=dict)

    @rx.event
    async def load(self) -> None:
        self.courses, self.next_page, self.creating = [], None, ""
        await open_page(self, self._load_page)

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            await self._load_page()

    @rx.event
    def ask_for(self, what: str) -> None:
        self.creating, self.errors = what, {}

    @rx.event
    async def create_course(self, form: dict[str, Any]) -> EventSpec | None:
        if not self.creating:  # a second click on the button
            return None
        try:
            course = await api(self).create_course(form["organizationId"], form["title"])
        except ApiError as error:
            self.errors = errors_of(error, "title")
            return None
        self.creating = ""
        return rx.redirect(f"/courses/{course.id}")

    @rx.event
    async def create_organization(self, form: dict[str, Any]) -> None:
        if not self.creating:
            return
        try:
            await api(self).create_organization(form["name"])
        except ApiError as error:
            self.errors = errors_of(error, "name")
            return
        self.creating = ""
        await refresh_shell(self)

    async def _load_page(self) -> None:
        page = await api(self).courses(self.next_page)
        self.courses = [*self.courses, *(edge.node for edge in page.edges)]
        self.next_page = next_cursor(page.page_info)


class CourseState(rx.State):
    """The course that the page is about."""

    course_id: rx.Field[str] = rx.field("")
    title: rx.Field[str] = rx.field("")
    organization_name: rx.Field[str] = rx.field("")
    can_edit: rx.Field[bool] = rx.field(False)
    material_count: rx.Field[int] = rx.field(0)
    tutor_mode: rx.Field[str] = rx.field("DIRECT")
    allows_general_knowledge: rx.Field[bool] = rx.field(False)
    has_language_model: rx.Field[bool] = rx.field(False)
    open_escalations: rx.Field[int] = rx.field(0)


async def load_course(state: rx.State) -> CourseState:
    course = await api(state).course(id_in_path(state))
    shown = await state.get_state(CourseState)
    shown.course_id, shown.title, shown.organization_name = course.id, course.title, course.organization.name
    shown.can_edit, shown.material_count = course.viewer_can_edit, course.material_count
    shown.tutor_mode, shown.allows_general_knowledge = course.tutor_mode.value, course.allows_general_knowledge
    shown.has_language_model, shown.open_escalations = course.has_language_model, course.open_escalation_count
    return shown


class CourseSettingsState(rx.State):
    errors: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    is_confirming: rx.Field[bool] = rx.field(False)

    @rx.event
    async def load(self) -> None:
        async def load() -> None:
            course = await load_course(self)
            await (await self.get_state(InvitesState))._show(course_id=course.course_id)

        self.errors, self.is_confirming = {}, False
        await open_page(self, load)

    @rx.event
    async def rename(self, form: dict[str, Any]) -> None:
        try:
            await api(self).rename_course(id_in_path(self), form["title"])
        except ApiError as error:
            self.errors = errors_of(error, "title")
            return
        self.errors = {}
        await load_course(self)
        await refresh_shell(self)

    @rx.event
    async def set_mode(self, mode: str) -> None:
        await api(self).set_tutoring(id_in_path(self), mode=TutorMode(mode))
        await load_course(self)

    @rx.event
    async def allow_general_knowledge(self, is_allowed: bool) -> None:
        await api(self).set_tutoring(id_in_path(self), allows_general_knowledge=is_allowed)
        await load_course(self)

    @rx.event
    def set_confirming(self, is_confirming: bool) -> None:
        self.is_confirming = is_confirming

    @rx.event
    async def delete(self) -> EventSpec | None:
        if not self.is_confirming:
            return None
        self.is_confirming = False
        await api(self).delete_course(id_in_path(self))
        return rx.redirect("/")
