from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.enums import PostStatus
from ui.client.generated.fragments import AnnouncementRow, GroupRow, ThreadRow
from ui.client.generated.input_types import CreateAnnouncementInput
from ui.client.paging import extended
from ui.components.dialogs import Dialogs
from ui.components.i18n import say
from ui.courses.state import load_course
from ui.shell.state import id_in_path, open_page


class PostsState(Dialogs, rx.State):
    """One lesson's threads or, for moderators, the whole course's posts."""

    posts: rx.Field[list[ThreadRow]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)
    only_to_review: rx.Field[bool] = rx.field(False)
    written: rx.Field[int] = rx.field(0)  # keys the forms, so that they empty once a post is in
    _lesson_id: str = ""

    @rx.event
    async def load(self) -> None:
        async def load() -> None:
            course = await load_course(self)
            self.only_to_review = course.posts_to_review > 0
            await self._show("")
            announcements = await self.get_state(AnnouncementsState)
            announcements.groups = [*await api(self).groups(course.course_id)]
            await announcements._load()

        await open_page(self, load)

    @rx.event
    async def set_filter(self, only_to_review: bool) -> None:
        self.only_to_review = only_to_review
        await self._show("")

    @rx.event
    async def write(self, form: dict[str, Any]) -> None:
        if int(form["written"]) != self.written:  # a second click on the button
            return
        parent_id = form.get("parentId")
        if await self._attempt(api(self).create_post(id_in_path(self), self._lesson_id, form["text"], parent_id)):
            self.written += 1
            await self._refresh()

    @rx.event
    async def report(self, post_id: str) -> EventSpec:
        await api(self).report_post(post_id)
        await self._refresh()
        return say("post.reportSent")

    @rx.event
    async def moderate(self, post_id: str, status: str) -> None:
        await api(self).moderate_post(post_id, PostStatus(status))
        await self._refresh()

    @rx.event
    async def delete(self) -> None:
        if self._confirmed():
            await api(self).delete_post(self.subject_id)
            await self._refresh()

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            await self._fetch()

    async def _show(self, lesson_id: str) -> None:
        self._lesson_id, self.posts, self.next_page, self.doing, self.errors = lesson_id, [], None, "", {}
        await self._fetch()

    async def _refresh(self) -> None:
        shown = len(self.posts)
        await load_course(self)
        await self._show(self._lesson_id)
        while self.next_page and len(self.posts) <= shown:
            await self._fetch()

    async def _fetch(self) -> None:
        client, course_id = api(self), id_in_path(self)
        found = (
            await client.discussion(course_id, self._lesson_id, self.next_page)
            if self._lesson_id
            else await client.posts(course_id, self.only_to_review, self.next_page)
        )
        self.posts, self.next_page = extended(self.posts, found)


class AnnouncementsState(Dialogs, rx.State):
    announcements: rx.Field[list[AnnouncementRow]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)
    groups: rx.Field[list[GroupRow]] = rx.field(default_factory=list)

    @rx.event
    async def announce(self, form: dict[str, Any]) -> None:
        if not self.doing:  # a second click on the button
            return
        details = {name: form.get(name) or None for name in ("title", "text", "groupId")}
        details |= {"courseId": id_in_path(self), "sendsMail": bool(form.get("sendsMail"))}
        if await self._attempt(
            api(self).create_announcement(CreateAnnouncementInput.model_validate(details)), "title", "text"
        ):
            await self._load()

    @rx.event
    async def delete(self) -> None:
        if self._confirmed():
            await api(self).delete_announcement(self.subject_id)
            await self._load()

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            more = await api(self).announcements(id_in_path(self), self.next_page)
            self.announcements, self.next_page = extended(self.announcements, more)

    async def _load(self) -> None:
        self.announcements, self.next_page = extended([], await api(self).announcements(id_in_path(self)))
        self.doing = ""
