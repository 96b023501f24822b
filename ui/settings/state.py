from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.input_types import UpdateCourseInput
from ui.components.dialogs import Dialogs
from ui.components.i18n import say
from ui.courses.state import load_course
from ui.shell.state import id_in_path, open_page, refresh_shell
from ui.transfers.state import TransferState


class SettingsState(Dialogs, rx.State):
    @rx.event
    async def load(self) -> Any:
        transfers = await self.get_state(TransferState)

        async def load() -> None:
            await load_course(self)
            await transfers._load()

        self.errors, self.doing = {}, ""
        return transfers._following() if await open_page(self, load) else None

    @rx.event
    async def save_details(self, form: dict[str, Any]) -> EventSpec | None:
        if not await self._attempt(self._update(title=form["title"], timeZone=form["timeZone"]), "title"):
            return None
        await refresh_shell(self)
        return say("common.saved")

    @rx.event
    async def choose(self, setting: str, value: str | bool) -> None:
        await self._update(**{setting: value})

    @rx.event
    async def delete(self) -> EventSpec | None:
        if not self._confirmed():
            return None
        await api(self).delete_course(id_in_path(self))
        return rx.redirect("/")

    async def _update(self, **changes: Any) -> object:
        await api(self).update_course(UpdateCourseInput.model_validate(changes | {"courseId": id_in_path(self)}))
        return await load_course(self)
