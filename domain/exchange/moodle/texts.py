"""The text fields of Moodle XML: a <text>, its format, and the files that it shows."""

import html
from typing import Any

from lxml import etree

from domain.exchange import markup, pictures


def source_of(field: Any) -> str:
    text = None if field is None else field.find("text")
    if text is None:
        return "" if field is None else str(field.text or "").strip()
    if not len(text):
        return str(text.text or "").strip()
    # HTML that was typed in without CDATA
    return html.escape(text.text or "") + "".join(etree.tostring(each, encoding="unicode") for each in text)


def format_of(field: Any, default: str = "auto") -> str:
    return default if field is None else str(field.get("format", default))


def parsed(field: Any, default: str = "auto") -> Any:
    return markup.parsed(source_of(field), format_of(field, default))


def file_in(question: Any, address: str) -> bytes | None:
    """The prompt's files go first, since a file of the same name may sit in the feedback."""
    path = address.removeprefix("@@PLUGINFILE@@").lstrip("/")
    for holder in question.iterfind("image_base64") if path == (question.findtext("image") or "").strip() else ():
        return pictures.from_base64(holder.text or "")
    for file in [*question.iterfind("questiontext/file" if "@@" in address else "file"), *question.iter("file")]:
        if path in (file.get("name"), f"{file.get('path', '/')}{file.get('name')}".lstrip("/")):
            return pictures.from_base64(file.text or "")
    return None


def is_on(question: Any, setting: str, *, default: bool) -> bool:
    value = (question.findtext(setting) or "").strip().lower()
    return value in ("1", "true") if value else default
