from typing import Any
from zoneinfo import available_timezones

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.fragments import CertificateFacts, CourseCard, Unfinished
from ui.client.paging import extended, nodes
from ui.components.dialogs import Dialogs
from ui.components.forms import WHOLE_FORM
from ui.components.i18n import say
from ui.shell.state import ShellState, open_page, refresh_shell

TIME_ZONES = available_timezones()


class HomeState(Dialogs, rx.State):
    courses: rx.Field[list[CourseCard]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)
    unfinished: rx.Field[list[Unfinished]] = rx.field(default_factory=list)
    certificates: rx.Field[list[CertificateFacts]] = rx.field(default_factory=list)

    @rx.event
    async def load(self) -> None:
        async def load() -> None:
            self.courses, self.next_page = extended([], await self._courses(None))
            mine = await api(self).my_learning()
            under_way = [each for each in nodes(mine.my_enrolments) if each.next_lesson_id and not each.completed_at]
            under_way.sort(key=lambda each: -each.last_seen_at.timestamp() if each.last_seen_at else 0)
            self.unfinished, self.certificates = under_way[:1], nodes(mine.certificates)

        self.doing = ""
        await open_page(self, load)

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            self.courses, self.next_page = extended(self.courses, await self._courses(self.next_page))

    @rx.event
    async def create_course(self, form: dict[str, Any]) -> EventSpec | None:
        if not self.doing:  # a second click on the button
            return None
        zone = form["timeZone"] if form["timeZone"] in TIME_ZONES else None
        course = await self._attempt(api(self).create_course(self.subject_id, form["title"], zone), "title")
        return rx.redirect(f"/courses/{course.id}") if course else None

    @rx.event
    async def create_organization(self, form: dict[str, Any]) -> None:
        if self.doing:  # or it is a second click on the button
            await self._attempt(api(self).create_organization(form["name"]), "name")
            await refresh_shell(self)

    @rx.event
    def choose_organization(self, organization_id: str) -> None:
        self.subject_id = organization_id

    @rx.event
    async def import_course(self, organization_id: str, file_id: str, _name: str) -> EventSpec | None:
        transfer = await self._attempt(api(self).import_course(organization_id, file_id))
        return rx.redirect(f"/courses/{transfer.course_id}/arrival") if transfer else None

    @rx.event
    def refuse_import(self, _destination: str, _name: str, reason: str) -> None:
        self.doing, self.errors = "import", {WHOLE_FORM: reason}

    @rx.event
    async def install_demo(self, organization_id: str) -> EventSpec:
        return rx.redirect(f"/courses/{(await api(self).install_demo(organization_id)).id}/outline")

    @rx.event
    async def send_verification(self) -> EventSpec:
        await api(self).send_verification()
        return say("verify.sent")

    async def _courses(self, after: str | None) -> Any:
        return await api(self).courses((await self.get_state(ShellState)).chosen_id or None, after)
