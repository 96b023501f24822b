from typing import Any

import reflex as rx

from ui.client.connection import api
from ui.client.generated.fragments import AssignmentRow, GroupRow, ListedModule
from ui.client.generated.input_types import CreateAssignmentInput, UpdateAssignmentInput
from ui.components.dialogs import Dialogs
from ui.courses.state import load_course
from ui.shell.state import id_in_path, open_page

_BLANK = {"title": "", "dueDate": "", "dueTime": "23:59", "partId": "", "groupId": ""}


class AssignmentsState(Dialogs, rx.State):
    assignments: rx.Field[list[AssignmentRow]] = rx.field(default_factory=list)
    groups: rx.Field[list[GroupRow]] = rx.field(default_factory=list)
    modules: rx.Field[list[ListedModule]] = rx.field(default_factory=list)
    part_titles: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    tallies: rx.Field[dict[str, dict[str, int]]] = rx.field(default_factory=dict)
    values: rx.Field[dict[str, str]] = rx.field(default_factory=dict)  # what the form opens with

    @rx.event
    async def load(self) -> None:
        self.doing = ""
        await open_page(self, self._load)

    @rx.event
    def edit(self, assignment_id: str) -> None:
        """With no id, a new one."""
        self.doing, self.subject_id, self.errors, self.values = "edit", assignment_id, {}, dict(_BLANK)
        if known := next((each for each in self.assignments if each.id == assignment_id), None):
            given = (
                known.title,
                known.due_date,
                known.due_time[:5],
                known.part_id or "",
                known.group.id if known.group else "",
            )
            self.values = dict(zip(_BLANK, given, strict=True))

    @rx.event
    async def save(self, form: dict[str, Any]) -> None:
        if not self.doing:  # a second click on the button
            return
        client, terms = api(self), {name: form.get(name) or None for name in _BLANK}
        saving: Any = (
            client.update_assignment(UpdateAssignmentInput.model_validate(terms | {"assignmentId": self.subject_id}))
            if self.subject_id
            else client.create_assignment(CreateAssignmentInput.model_validate(terms | {"courseId": id_in_path(self)}))
        )
        if await self._attempt(saving, "title", "dueDate", "dueTime"):
            await self._load()

    @rx.event
    async def delete(self) -> None:
        if self._confirmed():
            await api(self).delete_assignment(self.subject_id)
            await self._load()

    async def _load(self) -> None:
        found = await api(self).assignments((await load_course(self)).course_id)
        self.assignments, self.groups = [*found.assignments], [*found.groups]
        self.tallies = {
            e.assignment_id: e.model_dump(exclude={"assignment_id"}) for e in found.course_report.assignments
        }
        self.modules = [*found.course.published.modules] if found.course.published else []
        self.part_titles = {module.id: module.title for module in self.modules} | {
            lesson.id: lesson.title for module in self.modules for lesson in module.lessons
        }
