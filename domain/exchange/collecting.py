"""Gathers questions one at a time, so that a broken one costs only itself."""

import posixpath
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any
from urllib.parse import unquote
from uuid import UUID, uuid4

from domain.core.errors import Invalid, TooLarge
from domain.core.text import storable
from domain.exchange import formulas, markup, pictures, reasons
from domain.exchange.bundle import Batch, PictureFile, Problem, label
from domain.items import checks

Fields = dict[str, Any]  # a question, or a part of one, before it is checked
Find = Callable[[str], bytes | None]

MAX_PICTURES, MAX_TAGS, MAX_LINE = 10, 20, 300
_PLAYERS = {"audio", "video", "iframe", "embed", "object", "svg", "applet"}
_PACKAGED = ("@@PLUGINFILE@@", "$IMS", "%24IMS")


class Draft:
    """One question on its way in: what it is called, its pictures, and what it has lost."""

    def __init__(self, name: str, find: Find, ids: dict[bytes, UUID]) -> None:
        self.name, self._ids = " ".join(storable(name).split()), ids
        self._find = cache(find)  # finding may mean decoding megabytes
        self.opening = ""  # names it in a report, if it has no name
        self.losses: dict[str, Invalid] = {}
        self.files: dict[UUID, PictureFile] = {}
        self.shown: dict[UUID, str] = {}

    def lose(self, reason: Invalid) -> None:
        self.losses[str(reason)] = reason

    def prompt(self, element: Any, special: markup.Special = lambda _: None) -> str:
        def replaced(child: Any) -> str | None:
            words = special(child)
            return self._media(child, is_shown=True) if words is None else words

        text = markup.flattened(element, replaced)
        self.opening = self.opening or text
        return text

    def words(self, element: Any) -> str:
        """Text that has no room for pictures. Shown with the prompt, they could give the answer away."""
        return markup.flattened(element, self._media)

    def entry(self, element: Any) -> str:
        if not (text := self.words(element)) and next(element.iter("img", *_PLAYERS), None) is not None:
            raise reasons.wordless_answer()
        return text

    def keep(self, address: str) -> tuple[UUID, pictures.Frame] | None:
        if address.startswith("data:"):
            name, content = "picture", pictures.from_base64(address.partition(",")[2])
        else:
            path = unquote(address.partition("?")[0])
            name, content = posixpath.basename(path), None if "://" in path else self._find(path)
        if not content or not (frame := pictures.frame_of(content)):
            return None
        name = storable(name)[-200:] if "." in name else f"picture.{frame.format}"
        self.files[attachment_id := self._ids.setdefault(content, uuid4())] = PictureFile(name, content)
        return attachment_id, frame

    def backdrop(self, address: str, alt: str = "") -> tuple[Fields, pictures.Frame]:
        """The picture that a question is answered on."""
        if not (kept := self.keep(address)):
            raise reasons.missing_picture()
        return {"attachment_id": kept[0], "alt": alt[:2000]}, kept[1]

    def _media(self, element: Any, *, is_shown: bool = False) -> str | None:
        tag, address = element.tag, (element.get("src") or element.get("data") or "").strip()
        if latex := element.get("data-equation-content") or (tag == "math" and formulas.latex_of(element)):
            return rf"\({latex}\)"
        if tag == "math":
            self.lose(Invalid("A formula in it couldn't be converted. Type it again."))
            return "[…]"
        if tag == "a" and element.get("href", "").startswith(_PACKAGED):
            self.lose(reasons.lost_media())
        if tag != "img" and tag not in _PLAYERS:
            return None
        alt = " ".join((element.get("alt") or element.text or "").split())
        if is_shown and len(self.shown) < MAX_PICTURES and (kept := self.keep(address)):
            self.shown[kept[0]] = alt[:2000]
            return " "
        self.lose(reasons.lost_media())
        return f" {alt} ({address}) " if address.startswith(("http:", "https:")) else f" {alt} "


class Collector:
    def __init__(self, limit: int) -> None:
        self.batch, self._limit, self._seen = Batch(), limit, 0
        self._ids: dict[bytes, UUID] = {}

    def expect(self, count: int) -> None:
        """Refuses a file before the work on it begins."""
        if self._seen + count > self._limit:
            raise TooLarge("This file has more than {limit} questions. Split it.", limit=self._limit)

    def report(self, where: str, reason: Invalid, line: int | None = None, *, is_imported: bool = False) -> None:
        self.batch.problems.append(Problem(label(storable(where), ""), reason, line, is_imported))

    def add(
        self,
        build: Callable[[Draft], Fields],
        name: str,
        line: int | None,
        tags: Sequence[str] = (),
        find: Find = lambda _: None,
    ) -> int | None:
        """The question's index in the batch, or None if it became a problem."""
        self.expect(1)
        self._seen += 1
        draft = Draft(name, find, self._ids)
        try:
            question = checks.checked(_completed(draft, build(draft), tags))
        except TooLarge:
            raise
        except (Invalid, RecursionError) as error:
            reason = error.with_traceback(None) if isinstance(error, Invalid) else markup.too_intricate()
            self.report(label(draft.name, draft.opening) or f"#{self._seen}", reason, line)
            return None
        for loss in draft.losses.values():
            self.report(label(question.name, question.prompt), loss, line, is_imported=True)
        self.batch.pictures |= draft.files
        self.batch.questions.append(question)
        return len(self.batch.questions) - 1


def _completed(draft: Draft, fields: Fields, tags: Sequence[str]) -> Fields:
    distinct = list(dict.fromkeys(tag[:MAX_LINE] for tag in tags if tag.strip()))
    if len(distinct) > MAX_TAGS:
        draft.lose(Invalid("Only its first {limit} tags were kept.", limit=MAX_TAGS))
    shown = [{"attachment_id": attachment_id, "alt": alt} for attachment_id, alt in draft.shown.items()]
    if not fields["prompt"] and (shown or "picture" in fields):  # the picture does the asking
        fields["prompt"] = draft.name
    return fields | {"name": draft.name[:MAX_LINE], "tags": distinct[:MAX_TAGS], "pictures": shown}
