import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.client import Client
from ui.client.generated.input_types import SignUpInput
from ui.components.browser import run_in_browser
from ui.components.forms import errors_of
from ui.shell.state import id_in_path, open_page, query_value

_OWN_PATH = re.compile(r"/(?!/)[\w/?=&%.-]*", re.ASCII)
_FIELDS = ("name", "email", "password", "setupToken")


class AccountState(rx.State):
    needs_setup_token: rx.Field[bool] = rx.field(False)
    open_signup: rx.Field[bool] = rx.field(False)
    signed_in_as: rx.Field[str] = rx.field("")
    invited_to: rx.Field[str] = rx.field("")
    invited_by: rx.Field[str] = rx.field("")
    invited_as: rx.Field[str] = rx.field("")
    invited_email: rx.Field[str] = rx.field("")
    invited_name: rx.Field[str] = rx.field("")
    errors: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    is_busy: rx.Field[bool] = rx.field(False)

    @rx.event
    async def load(self) -> EventSpec | None:
        """Sends people to the door that fits: set-up before the first account, and onward once signed in."""
        doorway = await api(self).doorway()
        if doorway.viewer:
            return rx.redirect(self._next(), replace=True)
        if doorway.installation.needs_setup != self.router.url.path.startswith("/setup"):
            return rx.redirect("/setup" if doorway.installation.needs_setup else "/sign-in", replace=True)
        await open_page(self, self._load_doorway, for_guests=True)
        return None

    @rx.event
    async def load_invitation(self) -> None:
        async def load() -> None:
            await self._load_doorway()
            invitation = await api(self).invitation(id_in_path(self))
            self.invited_to = invitation.course_title or invitation.organization_name
            self.invited_by, self.invited_as = invitation.organization_name, invitation.role.value
            self.invited_email, self.invited_name = invitation.email or "", invitation.name or ""

        await open_page(self, load, for_guests=True)

    @rx.event
    async def sign_in(self, form: dict[str, Any]) -> AsyncIterator[EventSpec | None]:
        async def attempt() -> tuple[str, str]:
            return (await api(self).sign_in(form["email"], form["password"])).refresh_token, self._next()

        yield self._begin()
        yield await self._enter(attempt)

    @rx.event
    async def sign_up(self, form: dict[str, Any]) -> AsyncIterator[EventSpec | None]:
        """Serves set-up, open sign-up and invitations, whose forms differ by a field or two."""
        code = id_in_path(self) or None

        async def attempt() -> tuple[str, str]:
            details = {name: form.get(name) for name in _FIELDS}
            tokens = await api(self).sign_up(SignUpInput.model_validate({**details, "inviteCode": code}))
            client = api(self, access_token=tokens.access_token)
            if code:
                return tokens.refresh_token, await _accept(client, code)
            if "organization" not in form:
                return tokens.refresh_token, "/"
            with suppress(ApiError):  # the account exists by now, and the course list asks for the name again
                await client.create_organization(form["organization"])
            return tokens.refresh_token, "/setup/model"

        yield self._begin()
        yield await self._enter(attempt)

    @rx.event
    async def accept(self) -> EventSpec:
        return rx.redirect(await _accept(api(self), id_in_path(self)))

    async def _load_doorway(self) -> None:
        doorway = await api(self).doorway()
        self.needs_setup_token = doorway.installation.needs_setup_token
        self.open_signup = doorway.installation.open_signup
        self.signed_in_as = doorway.viewer.name if doorway.viewer else ""
        self.errors, self.is_busy, self.invited_email, self.invited_name = {}, False, "", ""

    def _begin(self) -> EventSpec | None:
        self.errors, self.is_busy = {}, True
        return None

    async def _enter(self, attempt: Callable[[], Awaitable[tuple[str, str]]]) -> EventSpec | None:
        try:
            return run_in_browser("openSession", *await attempt())
        except ApiError as error:
            self.errors, self.is_busy = errors_of(error, *_FIELDS), False
            return None

    def _next(self) -> str:
        """Only our own pages, or a crafted link could send someone elsewhere just as they have signed in."""
        wanted = query_value(self, "next")
        return wanted if _OWN_PATH.fullmatch(wanted) else "/"


async def _accept(client: Client, code: str) -> str:
    course = (await client.accept_invite(code)).course
    if course is None:
        return "/"
    studying = "/learn" if course.enrolment and course.enrolment.version else "/ask"
    return f"/courses/{course.id}{'' if course.viewer_can_edit else studying}"
