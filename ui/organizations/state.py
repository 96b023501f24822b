import reflex as rx

from ui.client.connection import api
from ui.client.generated.fragments import MemberRow
from ui.client.paging import next_cursor
from ui.invites.state import InvitesState
from ui.policy.state import PolicyState
from ui.shell.state import id_in_path, open_page


class OrganizationState(rx.State):
    name: rx.Field[str] = rx.field("")
    tokens: rx.Field[int] = rx.field(0)
    cost: rx.Field[float] = rx.field(0.0)
    members: rx.Field[list[MemberRow]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)

    @rx.event
    async def load(self) -> None:
        async def load() -> None:
            await self._load_page()
            await (await self.get_state(InvitesState))._show(organization_id=id_in_path(self))
            await (await self.get_state(PolicyState))._load()

        self.members, self.next_page = [], None
        await open_page(self, load)

    @rx.event
    async def reload_members(self) -> None:
        self.members, self.next_page = [], None
        await self._load_page()

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            await self._load_page()

    async def _load_page(self) -> None:
        organization = await api(self).organization(id_in_path(self), self.next_page)
        self.name, self.tokens, self.cost = (
            organization.name,
            int(organization.ai_usage.tokens),
            organization.ai_usage.cost,
        )
        page = organization.members
        self.members = [*self.members, *(edge.node for edge in page.edges)]
        self.next_page = next_cursor(page.page_info)
