import reflex as rx

from ui.client.connection import api
from ui.invites.state import InvitesState
from ui.policy.state import PolicyState
from ui.shell.state import id_in_path, open_page


class OrganizationState(rx.State):
    name: rx.Field[str] = rx.field("")
    tokens: rx.Field[int] = rx.field(0)
    cost: rx.Field[float] = rx.field(0.0)
    changes: rx.Field[int] = rx.field(0)  # to its members, after which those who could be safety contacts differ

    @rx.event
    async def load(self) -> None:
        await open_page(self, self._load)

    @rx.event
    async def note_change(self) -> None:
        self.changes += 1
        await open_page(self, self._load)

    @rx.event
    async def load_models(self) -> None:
        await open_page(self, (await self.get_state(PolicyState))._load)

    async def _load(self) -> None:
        own = await api(self).organization(id_in_path(self))
        self.name, self.tokens, self.cost = own.name, int(own.ai_usage.tokens), own.ai_usage.cost
        await (await self.get_state(InvitesState))._show(organization_id=id_in_path(self))
