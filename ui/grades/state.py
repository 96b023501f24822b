import reflex as rx

from ui.client.connection import api
from ui.courses.state import CourseState, load_course
from ui.shell.state import id_in_path, open_page
from ui.sources.state import SourceState


class AssessmentState(rx.State):
    @rx.event
    async def load(self) -> None:
        await self._open(is_for_authors=False)

    @rx.event
    async def load_for_authors(self) -> None:
        await self._open(is_for_authors=True)

    @rx.event
    async def count_waiting(self, count: int) -> None:
        (await self.get_state(CourseState)).answers_to_review = count

    async def _open(self, *, is_for_authors: bool) -> None:
        async def load() -> None:
            await load_course(self)
            if is_for_authors:
                await api(self).may_author(id_in_path(self))
            await (await self.get_state(SourceState))._follow_address()

        await open_page(self, load)
