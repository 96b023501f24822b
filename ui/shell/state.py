from collections.abc import Awaitable, Callable

import reflex as rx
from starlette.requests import cookie_parser

from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.enums import Role
from ui.client.generated.fragments import CourseLink, OrganizationLink

ORGANIZATION_COOKIE = "coursewright_organization"


class ShellState(rx.State):
    opened_path: rx.Field[str] = rx.field("")
    problem: rx.Field[str] = rx.field("")
    way_back: rx.Field[str] = rx.field("")  # from a problem, if there is a nearer one than the list of courses
    is_drawer_open: rx.Field[bool] = rx.field(False)

    person_name: rx.Field[str] = rx.field("")
    person_email: rx.Field[str] = rx.field("")
    is_platform_admin: rx.Field[bool] = rx.field(False)
    is_verified: rx.Field[bool] = rx.field(True)
    has_issued_password: rx.Field[bool] = rx.field(False)
    sends_mail: rx.Field[bool] = rx.field(False)
    may_create_organization: rx.Field[bool] = rx.field(False)
    max_upload_megabytes: rx.Field[int] = rx.field(0)
    max_recording_megabytes: rx.Field[int] = rx.field(0)
    recent_courses: rx.Field[list[CourseLink]] = rx.field(default_factory=list)
    teaching_in: rx.Field[list[OrganizationLink]] = rx.field(default_factory=list)
    administering: rx.Field[list[OrganizationLink]] = rx.field(default_factory=list)
    safeguarding: rx.Field[list[OrganizationLink]] = rx.field(default_factory=list)

    organizations: rx.Field[list[OrganizationLink]] = rx.field(default_factory=list)
    chosen_id: rx.Field[str] = rx.field("")  # the organisation whose courses are shown, or nothing for all

    _cookie_digest: str = ""

    @rx.event
    def set_drawer(self, is_open: bool) -> None:
        self.is_drawer_open = is_open

    @rx.event
    async def refresh(self) -> None:
        await self._refresh()

    async def _refresh(self) -> None:
        wanted = cookie_parser(self.router.headers.cookie).get(ORGANIZATION_COOKIE)
        shell = await api(self).shell(wanted or None)
        if wanted and all(edge.node.id != wanted for edge in shell.organizations.edges):
            wanted, shell = None, await api(self).shell()
        self.chosen_id = wanted or ""
        assert shell.viewer  # a guest's query is refused
        self.person_name, self.person_email = shell.viewer.name, shell.viewer.sign_in_name
        self.is_platform_admin = shell.viewer.is_platform_admin
        self.is_verified = shell.viewer.is_verified or not shell.viewer.email
        self.sends_mail, self.has_issued_password = shell.installation.sends_mail, shell.viewer.has_issued_password
        self.safeguarding = list(shell.safeguarded_organizations)
        self.may_create_organization = shell.installation.may_create_organization
        self.max_upload_megabytes = shell.installation.max_upload_megabytes
        self.max_recording_megabytes = shell.installation.max_recording_megabytes
        self.recent_courses = [edge.node for edge in shell.courses.edges]
        organizations = [edge.node for edge in shell.organizations.edges]
        self.organizations = organizations = sorted(organizations, key=lambda each: each.id != wanted)
        self.teaching_in = [each for each in organizations if each.viewer_role is not Role.STUDENT]
        self.administering = [each for each in organizations if each.viewer_role is Role.ADMIN]


async def open_page(
    state: rx.State, load: Callable[[], Awaitable[object]], *, for_guests: bool = False, keeps_shell: bool = False
) -> bool:
    """Fetch a page's data, and let the frame show the page or the reason it can't. Returns whether it opened."""
    shell = await state.get_state(ShellState)
    shell.problem, shell.way_back, shell.is_drawer_open = "", "", False
    try:
        if not (for_guests or keeps_shell):
            await shell._refresh()
        await load()
    except ApiError as error:
        if error.code == "UNAUTHENTICATED":
            raise
        shell.problem = error.message
    shell.opened_path = state.router.url.path
    return not shell.problem


async def refresh_shell(state: rx.State) -> None:
    await (await state.get_state(ShellState))._refresh()


def id_in_path(state: rx.State) -> str:
    """Every page of one thing lives at /things/ID/..."""
    return [*state.router.url.path.split("/"), "", ""][2]


def query_value(state: rx.State, name: str) -> str:
    return state.router.url.query_parameters.get(name, "")
