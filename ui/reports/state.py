from typing import Any

import reflex as rx

from ui.client.connection import api
from ui.client.generated.fragments import Figures
from ui.client.paging import extended
from ui.shell.state import id_in_path, open_page
from ui.students.state import StudentsState

Bars = list[dict[str, Any]]


class ReportState(rx.State):
    figures: rx.Field[Figures | None] = rx.field(None)
    completions: rx.Field[Bars] = rx.field(default_factory=list)
    minutes: rx.Field[Bars] = rx.field(default_factory=list)
    activity: rx.Field[Bars] = rx.field(default_factory=list)
    courses: rx.Field[list[Figures]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)

    @rx.event
    async def load(self) -> Any:
        async def load() -> None:
            await (await self.get_state(StudentsState))._open()
            await self._load_figures()

        return ReportState.follow if await open_page(self, load) else None

    @rx.event(background=True)
    async def follow(self) -> None:
        async with self:
            filters = (await self.get_state(StudentsState))._filters()
        async for first in api(self).students_updated(id_in_path(self), *filters):
            async with self:
                students = await self.get_state(StudentsState)
                if filters != students._filters():
                    return
                students._show_first(first)
                await self._load_figures()

    @rx.event
    async def load_courses(self) -> None:
        async def load() -> None:
            self.courses, self.next_page = extended([], await api(self).course_reports())

        await open_page(self, load)

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            self.courses, self.next_page = extended(self.courses, await api(self).course_reports(self.next_page))

    async def _load_figures(self) -> None:
        group_id = (await self.get_state(StudentsState)).group_id
        self.figures = report = await api(self).course_report(id_in_path(self), group_id or None)
        lessons = [(f"{number}. {each.title}", each) for number, each in enumerate(report.lessons, 1)]
        self.completions = [{"label": label, "value": each.completed} for label, each in lessons]
        self.minutes = [{"label": label, "value": round(each.median_seconds / 60, 1)} for label, each in lessons]
        self.activity = [{"label": each.day, "value": each.lessons_completed} for each in report.days]
