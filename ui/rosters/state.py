from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.enums import Role
from ui.client.generated.fragments import AuthorRow, PendingInvite, Roster
from ui.client.generated.input_types import InviteeInput
from ui.client.paging import extended
from ui.components.dialogs import Dialogs
from ui.components.forms import WHOLE_FORM
from ui.components.i18n import say
from ui.courses.state import load_course
from ui.invites.state import InvitesState
from ui.shell.state import ShellState, id_in_path, open_page


class RosterState(Dialogs, rx.State):
    roster: rx.Field[Roster | None] = rx.field(None)
    rounds: rx.Field[int] = rx.field(0)  # keys the form, so that it empties once its people are invited
    pending: rx.Field[list[PendingInvite]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)
    authors: rx.Field[list[AuthorRow]] = rx.field(default_factory=list)

    @rx.event
    async def load(self) -> None:
        async def load() -> None:
            course = await load_course(self)
            await self._load_people()
            await (await self.get_state(InvitesState))._show(course_id=course.course_id)

        self.roster, self.errors, self.doing = None, {}, ""
        await open_page(self, load)

    @rx.event
    async def preview_addresses(self, form: dict[str, Any]) -> None:
        self.roster = await self._attempt(api(self).preview_addresses(id_in_path(self), form["text"]), "text")

    @rx.event
    async def preview_file(self, course_id: str, file_id: str, _name: str) -> None:
        self.roster = await self._attempt(api(self).preview_roster(course_id, file_id))

    @rx.event
    def refuse_file(self, _destination: str, _name: str, reason: str) -> None:
        self.roster, self.errors = None, {WHOLE_FORM: reason}

    @rx.event
    def discard(self) -> None:
        self.roster = None

    @rx.event
    async def invite_students(self) -> list[EventSpec]:
        if not self.roster:  # a second click on the button
            return []
        people = [InviteeInput(email=each.email, name=each.name, group=each.group) for each in self.roster.entries]
        outcome = await api(self).invite_people(id_in_path(self), people, Role.STUDENT)
        self.roster, self.rounds = None, self.rounds + 1
        return await self._report(outcome)

    @rx.event
    async def invite_author(self, form: dict[str, Any]) -> list[EventSpec]:
        if not self.doing:
            return []
        inviting = api(self).invite_people(id_in_path(self), [InviteeInput(email=form["email"])], Role.EDUCATOR)
        outcome = await self._attempt(inviting, "email")
        return await self._report(outcome) if outcome else []

    @rx.event
    async def revoke(self, invite_id: str) -> None:
        await api(self).revoke_personal_invite(invite_id)
        self.pending = [each for each in self.pending if each.id != invite_id]

    @rx.event
    async def remove_author(self) -> EventSpec | None:
        if not self._confirmed():
            return None
        removed = await api(self).remove_author(id_in_path(self), self.subject_id)
        self.authors = [each for each in self.authors if each.id != self.subject_id]
        return rx.redirect("/") if removed.email == (await self.get_state(ShellState)).person_email else None

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            more = await api(self).personal_invites(id_in_path(self), self.next_page)
            self.pending, self.next_page = extended(self.pending, more)

    async def _load_people(self) -> None:
        self.pending, self.next_page = extended([], await api(self).personal_invites(id_in_path(self)))
        self.authors = [*await api(self).course_authors(id_in_path(self))]

    async def _report(self, outcome: Any) -> list[EventSpec]:
        await self._load_people()
        counts = {"roster.invited": outcome.invited, "roster.alreadyIn": outcome.already_in}
        return [say(key, count=count) for key, count in counts.items() if count]
