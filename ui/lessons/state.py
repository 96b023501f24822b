from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import reflex as rx
from reflex.event import EventSpec

from ui.chat.state import ChatState
from ui.client.connection import api
from ui.components.dialogs import Dialogs
from ui.components.i18n import say
from ui.courses.state import CourseState, load_course, reads_on
from ui.discussions.state import PostsState
from ui.shell.state import ShellState, id_in_path, open_page, query_value
from ui.sources.state import SourceState


@dataclass
class Stop:
    id: str
    title: str
    module_title: str
    opens_module: bool
    is_completed: bool
    is_locked: bool
    address: str


class LessonState(Dialogs, rx.State):
    stops: rx.Field[list[Stop]] = rx.field(default_factory=list)
    at: rx.Field[int] = rx.field(0)
    objectives: rx.Field[list[str]] = rx.field(default_factory=list)
    blocks: rx.Field[list[dict[str, Any]]] = rx.field(default_factory=list)
    is_draft: rx.Field[bool] = rx.field(False)
    rating: rx.Field[int] = rx.field(0)
    shows_tutor: rx.Field[bool] = rx.field(False)  # on a screen with room for one of the two
    opened_source: rx.Field[bool] = rx.field(False)  # as opposed to the tutor's having done so
    _lesson_id: str = ""

    @rx.event
    async def load(self) -> Any:
        chat, shell = await self.get_state(ChatState), await self.get_state(ShellState)
        # From one lesson to the next, all that surrounds it is as it was a moment ago.
        is_here = shell.opened_path == self.router.url.path and not shell.problem
        turns_page = is_here and query_value(self, "lesson") != self._lesson_id
        keeps_course = turns_page or await reads_on(self)

        async def load() -> None:
            await self._load(await (self.get_state(CourseState) if keeps_course else load_course(self)))
            await chat._follow_address(keeps_history=turns_page)

        if not query_value(self, "lesson"):
            return rx.redirect(f"/courses/{id_in_path(self)}/learn", replace=True)
        return chat._following() if await open_page(self, load, keeps_shell=keeps_course) else None

    @rx.event
    def cite(self, edition_id: str, start: int, end: int) -> Any:
        self.opened_source = True
        return SourceState.open_beside(edition_id, start, end)

    @rx.event
    def toggle_tutor(self) -> None:
        self.shows_tutor = not self.shows_tutor

    @rx.event
    async def complete(self, lesson_id: str) -> EventSpec | None:
        if lesson_id != self._lesson_id:  # a second click on the button
            return None
        left = (await api(self).complete_lesson(id_in_path(self), lesson_id)).next_lesson_id
        following = self.stops[self.at + 1 : self.at + 2] if left else []
        return rx.redirect(following[0].address if following else f"/courses/{id_in_path(self)}/learn")

    @rx.event
    async def rate(self, rating: int) -> None:
        await api(self).give_feedback(id_in_path(self), self._lesson_id, rating)
        self.rating, self.doing, self.errors = rating, "comment", {}

    @rx.event
    async def comment(self, form: dict[str, Any]) -> EventSpec | None:
        giving = api(self).give_feedback(id_in_path(self), self._lesson_id, self.rating, form["comment"])
        return say("feedback.thanks") if await self._attempt(giving, "comment") else None

    async def _load(self, course: CourseState) -> None:
        client, lesson_id = api(self), query_value(self, "lesson")
        self.is_draft = course.can_edit and bool(query_value(self, "draft") or not course.newest_version)
        (await self.get_state(ShellState)).way_back = f"/courses/{course.course_id}/learn"
        fetch: Any = client.previewed_draft if self.is_draft else client.published_lesson
        version = (await fetch(course.course_id, lesson_id)).version
        if not course.can_edit and (version is None or version.lesson.is_locked):
            await client.open_lesson(course.course_id, lesson_id)  # which says why
        self.stops = [
            Stop(each.id, each.title, module.title, at == 0, each.is_completed, each.is_locked, self._address(each.id))
            for module in version.modules
            for at, each in enumerate(module.lessons)
        ]
        self.at = next((at for at, stop in enumerate(self.stops) if stop.id == lesson_id.lower()), 0)
        self.objectives = version.lesson.objectives
        self.blocks = [block.model_dump(by_alias=True) for block in version.lesson.blocks]
        if lesson_id != self._lesson_id:
            self._lesson_id, self.rating, self.shows_tutor, self.doing = lesson_id, 0, False, ""
        self.opened_source = self.opened_source and bool(query_value(self, "source"))
        if not self.is_draft:
            await (await self.get_state(PostsState))._show(lesson_id)

    def _address(self, lesson_id: str) -> str:
        """The conversation with the tutor goes on from lesson to lesson."""
        query = {"draft": "1" if self.is_draft else "", "lesson": lesson_id, "chat": query_value(self, "chat")}
        return f"{self.router.url.path}?{urlencode({name: value for name, value in query.items() if value})}"
