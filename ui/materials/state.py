from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any, Self

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.enums import RunStatus
from ui.client.generated.fragments import MaterialPage, MaterialRow
from ui.client.paging import next_cursor
from ui.components.forms import errors_of
from ui.components.progress import retry_run
from ui.courses.state import load_course
from ui.shell.state import id_in_path, open_page

_LISTED_PAGES = 12
# Those that are one of several ways to read their format.
_NOTABLE_READERS = {"docling-native", "docling-layout", "tesseract", "whisperx", "captions", "libreoffice"}


@dataclass
class Row:
    id: str
    title: str
    added: str
    is_authors_only: bool
    status: str
    stage: str
    percent: int
    error: str
    run_id: str
    edition_id: str
    format: str
    is_link: bool
    readers: list[str]
    pages: int
    seconds: int
    unread_pages: str

    @classmethod
    def of(cls, material: MaterialRow) -> Self:
        run, edition = material.run, material.edition
        unread = edition.pages_without_text if edition else []
        return cls(
            id=material.id,
            title=material.title,
            added=material.created_at.isoformat(),
            is_authors_only=material.is_authors_only,
            status=(run.status if run else RunStatus.SUCCEEDED).value,
            stage=run.stage if run and run.stage and run.status is RunStatus.RUNNING else "QUEUED",
            percent=round(run.progress * 100) if run else 100,
            error=(run.error or "") if run else "",
            run_id=run.id if run else "",
            edition_id=edition.id if edition else "",
            format=material.format.value if material.format else "",
            is_link=material.source_url is not None,
            readers=[part for part in ((edition and edition.reader) or "").split("+") if part in _NOTABLE_READERS],
            seconds=round(edition.duration_seconds or 0) if edition else 0,
            pages=(edition.page_count or 0) if edition else 0,
            unread_pages=", ".join(map(str, unread[:_LISTED_PAGES])) + ("…" if len(unread) > _LISTED_PAGES else ""),
        )


@dataclass
class Refusal:
    course_id: str
    name: str
    reason: str


class MaterialsState(rx.State):
    newest: rx.Field[list[Row]] = rx.field(default_factory=list)  # kept live by the subscription
    older: rx.Field[list[Row]] = rx.field(default_factory=list)
    next_page: rx.Field[str | None] = rx.field(None)
    refusals: rx.Field[list[Refusal]] = rx.field(default_factory=list)
    adds_for_authors: rx.Field[bool] = rx.field(False)

    action: rx.Field[str] = rx.field("")  # which dialog is open: link, captions, replace, rename or delete
    subject_title: rx.Field[str] = rx.field("")
    errors: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    subject_id: rx.Field[str] = rx.field("")

    @rx.var
    def is_any_ready(self) -> bool:
        return any(row.edition_id for row in self.newest)

    @rx.event
    async def load(self) -> Any:
        async def load() -> None:
            course = await load_course(self)
            self.adds_for_authors &= not course.is_notebook
            self._show_newest(await api(self).materials(course.course_id))

        self.older, self.action = [], ""
        return MaterialsState.follow if await open_page(self, load) else None

    @rx.event(background=True)
    async def follow(self) -> None:
        """Reflex cancels it when the person leaves the page, and `load` starts it again after a reconnection."""
        async for page in api(self).materials_updated(id_in_path(self)):
            async with self:
                editions = [row.edition_id for row in self.newest]
                self._show_newest(page)
                if editions != [row.edition_id for row in self.newest]:
                    await load_course(self)  # a new edition may have outdated lessons

    @rx.event
    async def show_more(self) -> None:
        if self.next_page:
            page = await api(self).materials(id_in_path(self), self.next_page)
            self.older = [*self.older, *(Row.of(edge.node) for edge in page.edges)]
            self.next_page = next_cursor(page.page_info)

    @rx.event
    async def add(
        self, course_id: str, file_id: str, name: str, captions_id: str, is_authors_only: bool
    ) -> EventSpec | None:
        try:
            await api(self).add_material(course_id, file_id, is_authors_only, captions_id or None)
        except ApiError as error:
            if error.field == "captionsFileId":  # the recording need not be sent again for their sake
                await api(self).add_material(course_id, file_id, is_authors_only)
            return self._refuse(course_id, name, error.message)
        return None

    @rx.event
    async def add_link(self, form: dict[str, Any]) -> None:
        if self.action != "link":  # a second press of Enter
            return
        try:
            await api(self).add_link(id_in_path(self), form["url"], self.adds_for_authors)
        except ApiError as error:
            self.errors = errors_of(error, "url")
        else:
            self.action = ""

    @rx.event
    async def attach_captions(self, material_id: str, file_id: str, name: str) -> EventSpec | None:
        return await self._renew(api(self).attach_captions(material_id, file_id), name)

    @rx.event
    async def replace_file(self, material_id: str, file_id: str, name: str) -> EventSpec | None:
        return await self._renew(api(self).replace_material(material_id, file_id), name)

    @rx.event
    def refuse(self, course_id: str, name: str, reason: str) -> EventSpec | None:
        return self._refuse(course_id, name, reason)

    @rx.event
    def add_for_authors(self, is_on: bool) -> None:
        self.adds_for_authors = is_on

    @rx.event
    def dismiss(self, index: int) -> None:
        self.refusals = [refusal for at, refusal in enumerate(self.refusals) if at != index]

    @rx.event
    def ask_to(self, action: str, material_id: str, title: str) -> None:
        self.action, self.subject_id, self.subject_title, self.errors = action, material_id, title, {}

    @rx.event
    def close_dialog(self) -> None:
        self.action = ""

    @rx.event
    async def rename(self, form: dict[str, Any]) -> None:
        try:
            self._replace(await api(self).update_material(self.subject_id, title=form["title"]))
        except ApiError as error:
            self.errors = errors_of(error, "title")
        else:
            self.action = ""

    @rx.event
    async def set_authors_only(self, material_id: str, is_authors_only: bool) -> None:
        self._replace(await api(self).update_material(material_id, is_authors_only=is_authors_only))

    @rx.event
    async def delete(self, form: dict[str, Any]) -> None:
        if not self.action:  # a second click on the button
            return
        self.action = ""
        client = api(self)
        await (client.purge_material if form.get("purges") else client.delete_material)(self.subject_id)
        self.older = [row for row in self.older if row.id != self.subject_id]

    @rx.event
    async def retry(self, run_id: str) -> None:
        await retry_run(self, run_id)

    @rx.event
    async def cancel(self, run_id: str) -> None:
        await api(self).cancel_run(run_id)

    async def _renew(self, call: Awaitable[MaterialRow], name: str) -> EventSpec | None:
        try:
            self._replace(await call)
        except ApiError as error:
            return self._refuse(id_in_path(self), name, error.message)
        return None

    def _refuse(self, course_id: str, name: str, reason: str) -> EventSpec | None:
        """It stays listed until it is dismissed. Someone who has moved on to another page is told there too."""
        self.refusals = [*self.refusals, Refusal(course_id, name, reason)]
        return None if self.router.url.path.endswith(course_id) else rx.toast.error(reason)

    def _show_newest(self, page: MaterialPage) -> None:
        rows = [Row.of(edge.node) for edge in page.edges]
        if not self.older or [row.id for row in rows] != [row.id for row in self.newest]:
            self.older, self.next_page = [], next_cursor(page.page_info)  # the pages after this one have shifted
        self.newest = rows

    def _replace(self, material: MaterialRow) -> None:
        self.older = [Row.of(material) if row.id == material.id else row for row in self.older]
