from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.enums import ContentBlockKind, MaterialFormat
from ui.shell.state import id_in_path, open_page, query_value

WINDOW = 100  # blocks fetched at a time

_VIEWERS = {
    MaterialFormat.PDF: "pages",
    MaterialFormat.IMAGE: "picture",
    MaterialFormat.PPTX: "slides",
    MaterialFormat.AUDIO: "player",
    MaterialFormat.VIDEO: "player",
    MaterialFormat.CAPTIONS: "player",
}


@dataclass
class Block:
    """A block's text, cut where the lit words begin and end."""

    position: int
    style: str
    before: str
    lit: str
    after: str
    holds_start: bool


class SourceState(rx.State):
    edition_id: rx.Field[str] = rx.field("")  # empty while the viewer is closed
    newer_edition_id: rx.Field[str] = rx.field("")
    corpus_path: rx.Field[str] = rx.field("")
    title: rx.Field[str] = rx.field("")
    source_url: rx.Field[str] = rx.field("")
    language: rx.Field[str] = rx.field("")
    viewer: rx.Field[str] = rx.field("text")  # or "pages", "picture", "slides" or "player"
    view_type: rx.Field[str] = rx.field("")
    ocr_pages: rx.Field[list[int]] = rx.field(default_factory=list)
    page: rx.Field[int] = rx.field(0)
    seconds: rx.Field[float] = rx.field(0.0)
    start: rx.Field[int] = rx.field(0)
    end: rx.Field[int] = rx.field(0)
    openings: rx.Field[int] = rx.field(0)
    boxes: rx.Field[list[dict[str, Any]]] = rx.field(default_factory=list)
    blocks: rx.Field[list[Block]] = rx.field(default_factory=list)
    has_earlier: rx.Field[bool] = rx.field(False)
    has_later: rx.Field[bool] = rx.field(False)

    @rx.event
    async def load(self) -> None:
        await open_page(self, lambda: self._open(id_in_path(self)))

    @rx.event
    def open_beside(self, edition_id: str, start: int, end: int) -> EventSpec:
        """The address names the open source, so that Back, reloading and links all work."""
        if (self.edition_id, self.start, self.end) == (edition_id, start, end):
            self.openings += 1  # the address stays, but the viewer scrolls back
        return rx.redirect(self._address(source=edition_id, start=start, end=end), replace=bool(self.edition_id))

    @rx.event
    def close_beside(self) -> EventSpec:
        return rx.redirect(self._address(), replace=True)

    @rx.event
    async def show_earlier(self) -> None:
        if first := self.blocks[0].position:
            earlier, _ = await self._fetch(self.edition_id, max(0, first - WINDOW), min(first, WINDOW))
            self.blocks, self.has_earlier = [*earlier, *self.blocks], earlier[0].position > 0

    @rx.event
    async def show_later(self) -> None:
        later, self.has_later = await self._fetch(self.edition_id, self.blocks[-1].position + 1, WINDOW)
        self.blocks = [*self.blocks, *later]

    def _address(self, **place: object) -> str:
        kept = {k: v for k, v in self.router.url.query_parameters.items() if k not in ("source", "start", "end")}
        return f"{self.router.url.path}?{urlencode(kept | place)}".removesuffix("?")

    async def _follow_address(self) -> None:
        self.edition_id = ""
        if edition_id := query_value(self, "source"):
            with suppress(ApiError):  # deleted or hidden since, which its citation now says
                await self._open(edition_id)

    async def _open(self, edition_id: str) -> None:
        """At the span that the page's address names, if any."""
        span = [query_value(self, name) for name in ("start", "end")]
        start, end = map(int, span) if all(n.isdecimal() and len(n) < 10 for n in span) else (0, 0)
        client = api(self)
        edition = await client.source(edition_id)
        material = await client.source_title(edition.material_id)
        excerpt = (await client.source_excerpt(edition_id, start, end)).excerpt if end else None
        self.title, self.start, self.end = material.title, start, end
        self.newer_edition_id = material.edition.id if material.edition and material.edition.id != edition_id else ""
        shelf = "libraries" if material.is_in_library else "notebooks" if material.is_in_notebook else "courses"
        self.corpus_path = f"/{shelf}/{material.corpus_id}"
        self.source_url, self.language = material.source_url or "", material.language or ""
        self.viewer, self.view_type = _VIEWERS.get(edition.format, "text"), edition.view_type or ""
        self.ocr_pages = edition.ocr_pages
        self.page, self.seconds = (excerpt.page or 0, excerpt.start_seconds or 0.0) if excerpt else (0, 0.0)
        self.boxes = [box.model_dump() for box in excerpt.boxes] if excerpt else []
        first = max(0, excerpt.block_position - WINDOW // 3) if excerpt else 0
        self.blocks, self.has_later = (
            await self._fetch(edition_id, first, WINDOW) if self.viewer == "text" else ([], False)
        )
        self.edition_id, self.has_earlier = edition_id, first > 0
        self.openings += 1

    async def _fetch(self, edition_id: str, position: int, count: int) -> tuple[list[Block], bool]:
        page = (await api(self).source_blocks(edition_id, position, count)).blocks
        blocks = []
        for block in (edge.node for edge in page.edges):
            start, end = (max(0, at - block.start_offset) for at in (self.start, self.end))
            is_title = block.kind is ContentBlockKind.HEADING and len(block.heading_path) == 1
            pieces = block.text[:start], block.text[start:end], block.text[end:]
            style = "TITLE" if is_title else block.kind.value
            blocks.append(Block(block.position, style, *pieces, holds_start=block.start_offset <= self.start))
        return blocks, page.page_info.has_next_page
