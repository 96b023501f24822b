from dataclasses import dataclass
from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.fragments import ChangeRow, FeedbackRow, PreviewLinkRow, PublicationRow, QuizWarningRow
from ui.client.paging import extended, nodes
from ui.components.dialogs import Dialogs
from ui.components.i18n import say
from ui.courses.state import load_course
from ui.shell.state import id_in_path, open_page

DRAFT = "0"


@dataclass
class Caution:
    kind: str
    number: int


class PublishingState(Dialogs, rx.State):
    lesson_count: rx.Field[int] = rx.field(0)
    cautions: rx.Field[list[Caution]] = rx.field(default_factory=list)
    quiz_warnings: rx.Field[list[QuizWarningRow]] = rx.field(default_factory=list)
    has_pilot_group: rx.Field[bool] = rx.field(False)
    history: rx.Field[list[PublicationRow]] = rx.field(default_factory=list)
    history_page: rx.Field[str | None] = rx.field(None)
    before: rx.Field[str] = rx.field(DRAFT)
    after: rx.Field[str] = rx.field(DRAFT)
    changes: rx.Field[list[ChangeRow]] = rx.field(default_factory=list)
    links: rx.Field[list[PreviewLinkRow]] = rx.field(default_factory=list)
    feedback: rx.Field[list[FeedbackRow]] = rx.field(default_factory=list)
    feedback_page: rx.Field[str | None] = rx.field(None)

    @rx.var
    def current(self) -> int:
        """The newest version that is meant for everyone."""
        return next((each.number for each in self.history if not each.is_pilot), 0)

    @rx.var
    def students_behind(self) -> int:
        return sum(each.student_count for each in self.history if each.number < self.current)

    @rx.event
    async def load(self) -> None:
        self.doing = ""
        await open_page(self, self._load)

    @rx.event
    async def publish(self, form: dict[str, Any]) -> EventSpec | None:
        if not self.doing:  # a second click on the button
            return None
        choices = bool(form.get("forPilot")), bool(form.get("movesStudents"))
        course = await self._attempt(api(self).publish_course(id_in_path(self), *choices, form["note"]), "note")
        if not course:
            return None
        await self._load()
        return say("version.published", number=course.newest_version or 0)

    @rx.event
    async def roll_back(self, number: int, for_everyone: bool, newest_seen: int) -> EventSpec | None:
        if newest_seen != self.history[0].number:  # a second click on the button
            return None
        course = await api(self).roll_back_course(id_in_path(self), number)
        if for_everyone:
            await api(self).move_students_up(id_in_path(self))
        await self._load()
        return say("version.published", number=course.newest_version or 0)

    @rx.event
    async def move_everyone_up(self) -> EventSpec:
        moved = await api(self).move_students_up(id_in_path(self))
        await self._load()
        return say("version.moved", count=moved)

    @rx.event
    async def compare(self, before: str, after: str) -> None:
        await self._compare(before, after)

    @rx.event
    async def create_link(self, form: dict[str, Any]) -> None:
        made = await api(self).create_preview_link(id_in_path(self), int(form["days"]), int(form["version"]) or None)
        self.links = [made, *self.links]

    @rx.event
    async def revoke_link(self, link_id: str) -> None:
        await api(self).revoke_preview_link(link_id)
        self.links = [each for each in self.links if each.id != link_id]

    @rx.event
    async def show_more_history(self) -> None:
        if self.history_page:
            more = await api(self).publications(id_in_path(self), self.history_page)
            self.history, self.history_page = extended(self.history, more)

    @rx.event
    async def show_more_feedback(self) -> None:
        if self.feedback_page:
            more = await api(self).lesson_feedback(id_in_path(self), self.feedback_page)
            self.feedback, self.feedback_page = extended(self.feedback, more)

    async def _load(self) -> None:
        course, client = await load_course(self), api(self)
        found = await client.publishing(course.course_id)
        self.lesson_count = sum(len(module.lessons) for module in found.course.draft.modules)
        counts = found.publishing_warnings.model_dump(by_alias=True, exclude={"quizzes"})
        self.quiz_warnings = [*found.publishing_warnings.quizzes]
        self.cautions = [Caution(kind, number) for kind, number in counts.items() if number]
        self.links, self.has_pilot_group = nodes(found.preview_links), any(each.is_pilot for each in found.groups)
        self.history, self.history_page = extended([], await client.publications(course.course_id))
        self.feedback, self.feedback_page = extended([], await client.lesson_feedback(course.course_id))
        newest = course.newest_version
        is_unchanged = newest > 1 and not course.has_unpublished_changes
        await self._compare(*((str(newest - 1), str(newest)) if is_unchanged else (str(newest), DRAFT)))

    async def _compare(self, before: str, after: str) -> None:
        self.before, self.after = before, after
        self.changes = [*await api(self).compare_versions(id_in_path(self), int(before) or None, int(after) or None)]
