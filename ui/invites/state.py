from typing import Any

import reflex as rx

from ui.client.connection import api
from ui.client.generated.enums import Role
from ui.client.generated.fragments import InviteRow


class InvitesState(rx.State):
    links: rx.Field[list[InviteRow]] = rx.field(default_factory=list)

    _course_id: str | None = None
    _organization_id: str | None = None

    @rx.event
    async def create(self, form: dict[str, Any]) -> None:
        role = Role(form.get("role", Role.STUDENT))
        self.links = [await api(self).create_invite_link(role, self._course_id, self._organization_id), *self.links]

    @rx.event
    async def revoke(self, link_id: str) -> None:
        await api(self).revoke_invite_link(link_id)
        self.links = [link for link in self.links if link.id != link_id]

    async def _show(self, *, course_id: str | None = None, organization_id: str | None = None) -> None:
        self._course_id, self._organization_id = course_id, organization_id
        self.links = [edge.node for edge in (await api(self).invite_links(course_id, organization_id)).edges]
