from typing import Any

import reflex as rx

from ui.client.connection import api
from ui.courses.state import CourseState, load_course
from ui.shell.state import id_in_path, open_page
from ui.sources.state import SourceState


class AuthoringState(rx.State):
    @rx.event
    async def load(self) -> Any:
        async def load() -> None:
            await load_course(self)
            await api(self).may_author(id_in_path(self))
            await (await self.get_state(SourceState))._follow_address()

        return AuthoringState.follow if await open_page(self, load) else None

    @rx.event(background=True)
    async def follow(self) -> None:
        """Keeps the count of outdated lessons true while they are being mended."""
        async for course in api(self).stale_lessons_updated(id_in_path(self)):
            async with self:
                (await self.get_state(CourseState)).stale_lessons = course.stale_lesson_count
