"""An IMS Common Cartridge, versions 1.0 to 1.3, as a course document and a list of what could not come along."""

import base64
import html
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any
from urllib.parse import unquote

from lxml import etree

from domain.blocks import rich_text
from domain.blocks.kinds import BlockKind
from domain.blocks.rich_text import Node
from domain.core.errors import Invalid
from domain.curriculum import draft
from domain.files.limits import suffix_of
from domain.ingestion.decoding import decode_text
from domain.transfer import cartridge_quizzes, html_text
from domain.transfer.bundles import Bundle, missing_file
from domain.transfer.document import (
    AttachmentPart,
    BlockPart,
    CourseDocument,
    LessonPart,
    MaterialPart,
    ModulePart,
    Settings,
    omission,
)

MANIFEST = "imsmanifest.xml"
MAX_XML_MB, MAX_PAGE_MB = 30, 5
NODES_IN_A_BLOCK = 40

_PAGES = (".html", ".htm", ".xhtml")
_PLUMBING = (".css", ".js", ".xml", ".woff", ".woff2", ".ttf")
_READABLE = (".pdf", ".docx", ".pptx", ".txt", ".md")  # these also become materials, for the tutor
_PLAYABLE = (".mp4", ".m4v", ".webm", ".mp3", ".m4a", ".ogg", ".wav")
_FILE_BASES = ("$IMS-CC-FILEBASE$", "$IMS_CC_FILEBASE$", "$1EdTech-CC-FILEBASE$")
_BASE = "{http://www.w3.org/XML/1998/namespace}base"


class Cartridge:
    def __init__(self, bundle: Bundle, fallback_title: str) -> None:
        self._bundle, self._manifest = bundle, _xml(bundle, MANIFEST)
        self._resources = {each.get("identifier"): each for each in self._manifest.iterfind("{*}resources/{*}resource")}
        self._attached: dict[str, AttachmentPart] = {}
        self._used: set[str] = set()
        self._pages: list[Any] = []
        self._lesson_count = 0
        title = self._manifest.findtext("{*}metadata//{*}general/{*}title/{*}*", "").strip() or fallback_title
        self.document = CourseDocument(settings=Settings(title=title))
        self.left_out: list[dict[str, Any]] = []

    def read(self) -> None:
        tops = self._manifest.findall("{*}organizations/{*}organization[1]/{*}item")
        if (
            len(tops) == 1
            and not tops[0].get("identifierref")
            and (tops[0].find("{*}item/{*}item") is not None or not _title(tops[0]))
        ):
            tops = tops[0].findall("{*}item")  # the one root that the format asks for
        loose: list[LessonPart] = []
        for top in tops:
            lessons = [lesson for item in top.iter("{*}item") for lesson in self._listed(item)]
            if top.find("{*}item") is None:
                loose += lessons
            elif lessons:
                self.document.modules.append(ModulePart(title=_title(top), lessons=lessons))
        loose += self._unlisted()
        if loose:
            self.document.modules.append(ModulePart(title=self.document.settings.title, lessons=loose))
        self._list_unlinked_files()
        self.document.attachments = list(self._attached.values())
        if not (self.document.modules or self.document.questions or self.left_out):
            raise Invalid("This cartridge has nothing in it.", field="fileId")
        if len(self.document.modules) > draft.MAX_MODULES:
            raise _too_large()

    def attach(self, path: str) -> AttachmentPart:
        return self._attached.setdefault(path.casefold(), AttachmentPart(name=posixpath.basename(path), path=path))

    def find(self, address: str, beside: str) -> str | None:
        """The member that an address in the page `beside` means."""
        plain, folders = unquote(address.partition("?")[0].partition("#")[0]), [posixpath.dirname(beside)]
        if base := next((each for each in _FILE_BASES if plain.startswith(each)), None):
            plain, folders = plain.removeprefix(base).lstrip("/"), [*folders, "web_resources", ""]
        paths = (posixpath.normpath(posixpath.join(folder, plain)) for folder in folders if plain)
        return next(filter(self._bundle.has, paths), None)

    def embedded(self, address: str) -> str | None:
        """A path for the picture that a data address holds."""
        if found := re.match(r"data:image/(\w{1,5})[^,]{0,40};base64,", address):
            with suppress(ValueError):
                return self._bundle.embed(base64.b64decode(unquote(address[found.end() :])), f".{found[1]}")
        return None

    def leave_out(self, name: str, reason: Invalid) -> None:
        self.left_out.append(omission(name, reason))

    def _listed(self, item: Any) -> Iterator[LessonPart]:
        if reference := item.get("identifierref"):
            self._used.add(reference)
            yield from self._lesson(self._resources.get(reference), _title(item))

    def _unlisted(self) -> list[LessonPart]:
        """What no module has may have been kept from students, so it comes only if there are no modules."""
        needed = {each.get("identifierref") for each in self._manifest.iter("{*}dependency")}
        rest = [each for key, each in self._resources.items() if key not in self._used | needed]
        lessons: list[LessonPart] = []
        for resource in sorted(rest, key=lambda each: suffix_of(self._path(each)) not in _PAGES):
            path = self._path(resource)
            is_settings = path.startswith("course_settings/") and suffix_of(path) not in _PAGES
            if is_settings or path.casefold() in self._attached:
                continue
            kind = resource.get("type", "").lower()
            if "qti" in kind and (self._used or "question-bank" in kind):
                for lesson in self._lesson(resource, ""):
                    if "question-bank" not in kind:
                        self.leave_out(lesson.title, Invalid("It is in no module. Its questions are in the bank."))
            elif self._used:
                self.leave_out(path, Invalid("It is in no module, so it may not have been meant for students."))
            else:
                lessons += self._lesson(resource, "")
        return lessons

    def _list_unlinked_files(self) -> None:
        needed = (
            self._resources.get(d.get("identifierref")) for page in self._pages for d in page.iter("{*}dependency")
        )
        owners = [*self._pages, *(each for each in needed if each is not None)]
        hrefs = (each.get("href", "") for owner in owners for each in owner.iterfind("{*}file"))
        for path in dict.fromkeys(filter(None, (self.find(href, "") for href in hrefs))):
            if path.casefold() not in self._attached and suffix_of(path) not in (*_PAGES, *_PLUMBING):
                self.leave_out(path, Invalid("No page shows it or links to it."))

    def _lesson(self, resource: Any, title: str) -> Iterator[LessonPart]:
        path = "" if resource is None else self._path(resource)
        try:
            if resource is None:
                raise missing_file()
            own_title, blocks = self._content(resource, path, title or path)
            if len(blocks) > draft.MAX_BLOCKS:
                raise Invalid("It is too long for one lesson.")
        except Invalid as fault:
            self.leave_out(title or path, fault)
        else:
            self._lesson_count += 1
            if self._lesson_count > draft.MAX_LESSONS:
                raise _too_large()
            yield LessonPart(title=title or own_title or posixpath.basename(path), blocks=blocks)

    def _content(self, resource: Any, path: str, name: str) -> tuple[str, list[BlockPart]]:
        kind, suffix = resource.get("type", "").lower(), suffix_of(path)
        roles = {each.text for each in resource.iterfind(".//{*}intendedEndUserRole/{*}value")}
        if roles and "Learner" not in roles:
            raise Invalid("It is for instructors only.")
        if "lti" in kind:
            raise Invalid("It is an LTI tool, which isn't imported.")
        if "qti" in kind:
            return cartridge_quizzes.read(self, self._bundle, resource.get("identifier", ""), path, name)
        if kind.startswith("imswl"):
            link = _xml(self._bundle, path)
            address, title = next((each.get("href", "") for each in link.iter("{*}url")), "").strip(), _title(link)
            if not html_text.is_link(address.replace(" ", "%20")):
                raise Invalid("Its link isn't a web address.")
            return title, _text_blocks([rich_text.node("paragraph", html_text.link_to(title or address, address))])
        if kind.startswith(("imsdt", "assignment")):
            return self._topic(_xml(self._bundle, path), path, name, is_assignment=kind.startswith("assignment"))
        if not kind.startswith(("webcontent", "associatedcontent")):
            raise Invalid("Its type, {kind}, isn't one that we know.", kind=kind[:80])
        if suffix not in _PAGES:
            return "", [self._file_block(path)]
        page = html_text.parse(decode_text(self._bundle.read(path, MAX_PAGE_MB)))
        title = page.findtext(".//title", "").strip()
        if page.xpath("//meta[@name='workflow_state'][@content='unpublished']"):
            raise Invalid("It wasn't published in the old course.")
        self._pages.append(resource)
        if any("assignment_settings" in each.get("href", "") for each in resource.iterfind("{*}file")):
            self.leave_out(title or name, _only_text())
        return title, self._page(page, path, name)

    def _topic(self, topic: Any, path: str, name: str, *, is_assignment: bool) -> tuple[str, list[BlockPart]]:
        text = topic.find("{*}text")
        markup = "" if text is None else text.text or ""
        if text is not None and text.get("texttype") == "text/plain":
            markup = html.escape(markup).replace("\n", "<br>")
        if is_assignment:
            self.leave_out(name, _only_text())
        found = {
            href: self.find(href, path) for href in (e.get("href", "") for e in topic.iterfind(".//{*}attachment"))
        }
        for href in (href for href, member in found.items() if member is None):
            self.leave_out(f"{name}: {href}", missing_file())
        return _title(topic), [
            *self._page(html_text.parse(markup), path, name),
            *map(self._file_block, filter(None, found.values())),
        ]

    def _page(self, page: Any, path: str, name: str) -> list[BlockPart]:
        links = _PageLinks(self, path, name)
        blocks = _text_blocks(html_text.nodes_of(page, links))
        return [*blocks, *map(self._file_block, list(links.files)[:100])]

    def _file_block(self, path: str) -> BlockPart:
        if not self._bundle.has(path):
            raise missing_file()
        is_new, attachment = path.casefold() not in self._attached, self.attach(path)
        if is_new and suffix_of(path) in _READABLE:
            title = attachment.name.rpartition(".")[0]
            self.document.materials.append(MaterialPart(title=title, name=attachment.name, path=path))
        kind = BlockKind.VIDEO if suffix_of(path) in _PLAYABLE else BlockKind.FILE
        return BlockPart(kind=kind, document={"attachmentId": str(attachment.id), "title": attachment.name})

    def _path(self, resource: Any) -> str:
        href = resource.get("href") or next((each.get("href", "") for each in resource.iterfind("{*}file")), "")
        path = posixpath.join(resource.getparent().get(_BASE, ""), resource.get(_BASE, ""), href)
        return str(path if self._bundle.has(path) else unquote(path))


class _PageLinks:
    def __init__(self, cartridge: Cartridge, path: str, name: str) -> None:
        self._cartridge, self._path, self._name = cartridge, path, name
        self.files: dict[str, None] = {}

    def picture(self, address: str) -> str | None:
        if path := self._cartridge.embedded(address) or self._cartridge.find(address, self._path):
            return str(self._cartridge.attach(path).id)
        self._note(address, Invalid("This picture isn't in the cartridge."))
        return None

    def follow(self, address: str) -> None:
        path = self._cartridge.find(address, self._path)
        if path and suffix_of(path) not in _PAGES:
            self.files[path] = None
        elif not address.startswith("#"):
            self._note(address, Invalid("This link leads inside the old course. Its words were kept."))

    def embed(self, address: str) -> None:
        if (path := self._cartridge.find(address, self._path)) and suffix_of(path) not in _PAGES:
            self.files[path] = None
        else:
            self._note(
                address, Invalid("Embedded frames aren't imported. A link stands in where there was an address.")
            )

    def drop(self, tag: str) -> None:
        self._note(f"<{tag}>", Invalid("Drawings and formulas in this form aren't imported."))

    def _note(self, address: str, reason: Invalid) -> None:
        self._cartridge.leave_out(f"{self._name}: {address[:120]}", reason)


def _text_blocks(nodes: list[Node]) -> list[BlockPart]:
    """A table gets a block of its own, so that one which is too long takes no text with it."""
    kinds = (list(run) for _, run in groupby(nodes, lambda node: node["type"] == "table" and id(node)))
    runs = (kind[at : at + NODES_IN_A_BLOCK] for kind in kinds for at in range(0, len(kind), NODES_IN_A_BLOCK))
    return [BlockPart(kind=BlockKind.TEXT, document=rich_text.document(*run)) for run in runs]


def _title(element: Any) -> str:
    return " ".join(element.findtext("{*}title", "").split())


def _too_large() -> Invalid:
    limits = {"modules": draft.MAX_MODULES, "lessons": draft.MAX_LESSONS}
    return Invalid("A course can have up to {modules} modules and {lessons} lessons.", field="fileId", **limits)


def _only_text() -> Invalid:
    return Invalid("Its instructions became a lesson. Its submissions and marks aren't imported.")


def _xml(bundle: Bundle, path: str) -> Any:
    content = bundle.read(path, MAX_XML_MB)
    try:
        return etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise Invalid("{name} is damaged at line {line}.", field="fileId", name=path[:120], line=error.lineno) from None
