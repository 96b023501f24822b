from typing import Any
from urllib.parse import urlencode

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.fragments import GroupRow, StudentRecord, StudentRow
from ui.client.paging import extended
from ui.components.dialogs import Dialogs
from ui.components.i18n import say
from ui.courses.state import load_course
from ui.shell.state import id_in_path, open_page, query_value

PILOT = "pilot"  # in an address, stands for the first pilot group


class StudentsState(Dialogs, rx.State):
    """The address holds the filters, so that a filtered list can be linked to and is the one that is followed."""

    groups: rx.Field[list[GroupRow]] = rx.field(default_factory=list)
    group_id: rx.Field[str] = rx.field("")
    search: rx.Field[str] = rx.field("")
    students: rx.Field[list[StudentRow]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)
    record: rx.Field[StudentRecord | None] = rx.field(None)

    @rx.event
    async def load(self) -> Any:
        return StudentsState.follow if await open_page(self, self._open) else None

    @rx.event(background=True)
    async def follow(self) -> None:
        filters = self._filters()
        async for first in api(self).students_updated(id_in_path(self), *filters):
            async with self:
                if filters != self._filters():
                    return
                self._show_first(first)

    @rx.event
    def narrow(self, name: str, value: str) -> EventSpec:
        filters = {"group": self.group_id, "q": self.search} | {name: value.strip()}
        query = urlencode({key: each for key, each in filters.items() if each})
        return rx.redirect(f"{self.router.url.path}?{query}".removesuffix("?"), replace=True)

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            more = await api(self).students(id_in_path(self), *self._filters(), self.next_page)
            self.students, self.next_page = extended(self.students, more)

    @rx.event
    async def open_record(self, enrolment_id: str) -> None:
        await self._show_record(enrolment_id)
        self.doing = "record"

    @rx.event
    async def set_member(self, enrolment_id: str, group_id: str, is_member: bool) -> None:
        await api(self).set_group_member(group_id, enrolment_id, is_member)
        await self._show_record(enrolment_id)
        await self._load_groups()

    @rx.event
    async def move_up(self, enrolment_id: str) -> EventSpec:
        moved = await api(self).move_students_up(id_in_path(self), [enrolment_id])
        await self._show_record(enrolment_id)
        return say("version.moved", count=moved)

    @rx.event
    async def remove(self) -> None:
        if self._confirmed():
            await api(self).remove_enrolment(self.subject_id)
            await self._open()

    @rx.event
    async def revoke_certificate(self) -> None:
        if self._confirmed() and self.record:
            await api(self).revoke_certificate(self.subject_id)
            await self._show_record(self.record.id)

    @rx.event
    async def save_group(self, form: dict[str, Any]) -> None:
        if not self.doing:  # a second click on the button
            return
        client, is_new = api(self), self.doing == "new group"
        saving: Any = (
            client.create_group(id_in_path(self), form["name"], bool(form.get("isPilot")))
            if is_new
            else client.update_group(self.subject_id, form["name"])
        )
        if await self._attempt(saving, "name"):
            await self._open()

    @rx.event
    async def set_pilot(self, group_id: str, is_pilot: bool) -> None:
        await api(self).update_group(group_id, is_pilot=is_pilot)
        await self._load_groups()

    @rx.event
    async def delete_group(self) -> None:
        if self._confirmed():
            await api(self).delete_group(self.subject_id)
            await self._open()

    async def _open(self) -> None:
        await load_course(self)
        await self._load_groups()
        asked = query_value(self, "group")
        self.group_id = next((g.id for g in self.groups if g.id == asked or (g.is_pilot and asked == PILOT)), "")
        self.search, self.students, self.doing = query_value(self, "q"), [], ""
        self._show_first(await api(self).students(id_in_path(self), *self._filters()))

    async def _load_groups(self) -> None:
        self.groups = [*await api(self).groups(id_in_path(self))]

    async def _show_record(self, enrolment_id: str) -> None:
        self.record = record = await api(self).student(enrolment_id)
        self.students = [record if each.id == record.id else each for each in self.students]

    def _show_first(self, first: Any) -> None:
        """Rows from later pages stay as they were fetched."""
        fresh, cursor = extended([], first)
        shown = {each.id for each in fresh}
        later = [each for each in self.students[len(fresh) :] if each.id not in shown] if cursor else []
        self.students, self.next_page = [*fresh, *later], self.next_page if later else cursor

    def _filters(self) -> tuple[str | None, str | None]:
        return self.group_id or None, self.search or None
