from typing import Any

import reflex as rx

from ui.client.connection import api
from ui.client.generated.fragments import ListedModule, OwnStanding
from ui.components.dialogs import Dialogs
from ui.courses.state import load_course, reads_on
from ui.discussions.state import AnnouncementsState
from ui.shell.state import id_in_path, open_page


class LearningState(Dialogs, rx.State):
    modules: rx.Field[list[ListedModule]] = rx.field(default_factory=list)
    own: rx.Field[OwnStanding | None] = rx.field(None)
    _version: int = 0

    @rx.event
    async def load(self) -> Any:
        keeps_course = await reads_on(self)

        async def load() -> None:
            await self._load(keeps_course=keeps_course)
            await (await self.get_state(AnnouncementsState))._load()

        self.doing = ""
        return LearningState.follow if await open_page(self, load, keeps_shell=keeps_course) else None

    @rx.event(background=True)
    async def follow(self) -> None:
        is_first = True  # which tells of the course as it was just loaded, unless it was published meanwhile
        async for course in api(self).course_updated(id_in_path(self)):
            if not is_first or self._version != (course.published.number if course.published else 0):
                async with self:
                    await self._load()
            is_first = False

    @rx.event
    async def recertify(self) -> None:
        if self._confirmed():
            await api(self).recertify(id_in_path(self))
            await self._load()

    async def _load(self, *, keeps_course: bool = False) -> None:
        if not keeps_course:
            await load_course(self)
        course = await api(self).learning(id_in_path(self))
        self.modules, self.own = [*course.published.modules] if course.published else [], course.enrolment
        self._version = course.published.number if course.published else 0
