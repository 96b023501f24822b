from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.enums import TransferKind
from ui.client.generated.fragments import TransferRow
from ui.components.dialogs import Dialogs
from ui.components.progress import retry_run
from ui.courses.state import load_course
from ui.shell.state import id_in_path, open_page


class TransferState(Dialogs, rx.State):
    arrivals: rx.Field[list[TransferRow]] = rx.field(default_factory=list)  # each has one at most
    exports: rx.Field[list[TransferRow]] = rx.field(default_factory=list)

    @rx.event
    async def load(self) -> Any:
        return self._following() if await open_page(self, self._load) else None

    @rx.event(background=True)
    async def follow(self, run_id: str) -> None:
        async for _ in api(self).run_updated(run_id):
            async with self:
                await self._load()

    @rx.event
    async def export(self) -> Any:
        await api(self).export_course(id_in_path(self))
        await self._load()
        return self._following()

    @rx.event
    async def retry(self, run_id: str) -> Any:
        await retry_run(self, run_id)
        return TransferState.follow(run_id)  # type: ignore[misc]

    @rx.event
    async def copy_course(self, form: dict[str, Any]) -> EventSpec | None:
        if not self.doing:  # a second click on the button
            return None
        copying = api(self).copy_course(id_in_path(self), form["title"], int(float(form["shiftDays"] or 0)))
        made = await self._attempt(copying, "title", "shiftDays")
        return rx.redirect(f"/courses/{made.course_id}/arrival") if made else None

    async def _load(self) -> None:
        found: list[TransferRow] = [*await api(self).transfers((await load_course(self)).course_id)]
        self.arrivals = [each for each in found if each.kind is not TransferKind.EXPORT]
        self.exports = [each for each in found if each.kind is TransferKind.EXPORT]

    def _following(self) -> list[Any]:
        """Even a finished run, which may have finished just after its transfer was read."""
        runs = [each.run for each in (*self.arrivals, *self.exports) if each.run]
        return [TransferState.follow(run.id) for run in runs]  # type: ignore[misc]
