"""CSL JSON, as Zotero and Pandoc write it. Crossref's records are nearly the same."""

import json
import re
from collections.abc import Iterator
from typing import Any

from domain.core.errors import Invalid
from domain.references.markup import from_html
from domain.references.record import Entry, Fault, Name, date_in, split_tags

REMAINDER = "coursewright"

# fmt: off
_FIELDS = {
    "title": "title", "container": "container-title", "publisher": "publisher", "place": "publisher-place",
    "series": "collection-title", "edition": "edition", "volume": "volume", "issue": "issue", "pages": "page",
    "doi": "DOI", "url": "URL", "isbn": "ISBN", "issn": "ISSN", "language": "language", "abstract": "abstract",
    "note": "note",
}
# fmt: on
_READ = {*_FIELDS.values(), "id", "citation-key", "type", "author", "editor", "issued", "keyword", "custom"}
_BETWEEN = re.compile(r"[\s,]*")


def read(text: str) -> Iterator[tuple[int, dict[str, Any]] | Fault]:
    """Item by item, so that each has its line, and a broken one costs only itself."""
    opening = re.match(r'\s*\[|\s*\{(?:\s*"[\w-]+"\s*:\s*"[^"]*"\s*,)*\s*"(?:items|references)"\s*:\s*\[', text)
    at, line, counted, decoder = opening.end() if opening else 0, 1, 0, json.JSONDecoder(strict=False)
    while (between := _BETWEEN.match(text, at)) and text[(at := between.end()) : at + 1] not in ("", "]"):
        line, counted = line + text.count("\n", counted, at), at
        try:
            item, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError):
            yield Fault(line, Invalid("This entry lacks a brace, a quotation mark or a comma."))
            indent = text[text.rfind("\n", 0, at) + 1 : at].lstrip("[")
            following = re.compile(r'\{\s*"id"' if indent.strip() else rf"(?<=\n{indent})\{{").search(text, at + 1)
            at = following.start() if following else len(text)
        else:
            yield line, values_of(item if isinstance(item, dict) else {})


def write(entry: Entry, remainder: str) -> str:
    own = entry.reference
    date = [own.year, own.month, own.day if own.month else None]
    item = {
        "id": own.key,
        "type": own.type,
        **{name: getattr(own, field) for field, name in _FIELDS.items()},
        "author": [*map(_written, own.authors)],
        "editor": [*map(_written, own.editors)],
        "issued": own.year and {"date-parts": [[*filter(None, date)]]},
        "keyword": ("; " if any("," in each for each in entry.tags) else ", ").join(entry.tags),
        "number": own.arxiv_id and f"arXiv:{own.arxiv_id}",
        **{
            name[4:]: _restored(value)
            for name, value in own.extra.items()
            if name[:4] == "csl:" and name[4:] not in _READ
        },
        "custom": remainder and {REMAINDER: remainder},
    }
    return json.dumps({name: value for name, value in item.items() if value}, ensure_ascii=False, indent=2)


def values_of(item: dict[str, Any]) -> dict[str, Any]:
    own: dict[str, Any] = {field: _text(item.get(name)) for field, name in _FIELDS.items()}
    own |= {"type": _text(item.get("type")) or "document", "key": _text(item.get("citation-key") or item.get("id"))}
    own |= {"authors": _names(item.get("author")), "editors": _names(item.get("editor")), **_date(item.get("issued"))}
    rest = {name: value for name, value in item.items() if name not in _READ and value}
    if _text(rest.get("number")).lower().startswith("arxiv:"):
        own["arxiv_id"] = _text(rest.pop("number"))
    own["extra"] = {
        f"csl:{name}": each if isinstance(each, str) else json.dumps(each, ensure_ascii=False)
        for name, each in rest.items()
    }
    keywords, custom = item.get("keyword"), item.get("custom")
    return {
        "reference": own,
        "tags": split_tags(";".join([*map(_text, keywords), ""]) if isinstance(keywords, list) else _text(keywords)),
        "remainder": _text(custom.get(REMAINDER)) if isinstance(custom, dict) else "",
    }


def _text(value: Any) -> str:
    value = value[0] if isinstance(value, list) and value else value
    if isinstance(value, float) and value.is_integer():  # as pandas and R write a year
        value = int(value)
    return from_html(str(value)) if isinstance(value, str | int) else ""


def _names(people: Any) -> list[Name]:
    return [name for each in (people if isinstance(people, list) else [people]) if (name := _name(each)).family]


def _name(person: Any) -> Name:
    if not isinstance(person, dict):
        return Name.read(_text(person)[:500])
    particles = (_text(person.get(each)) for each in ("dropping-particle", "non-dropping-particle", "family"))
    family = " ".join(particles).strip() or _text(person.get("literal") or person.get("name"))
    given, suffix = (_text(person.get(each))[:500] for each in ("given", "suffix"))
    return Name(family=family[:500], given=given, suffix=suffix) if family else Name(family=given)


def _written(name: Name) -> dict[str, Any]:
    return name.as_json() if name.given else {"literal": name.family}


def _date(issued: Any) -> dict[str, int]:
    if not isinstance(issued, dict):
        return date_in(_text(issued))
    parts = issued.get("date-parts")
    if isinstance(parts, list) and parts and isinstance(parts[0], list):
        return date_in("-".join(map(_text, parts[0])))
    return date_in(_text(issued.get("raw") or issued.get("literal")))


def _restored(value: str) -> Any:
    try:
        return json.loads(value) if value[:1] in ("[", "{") else value
    except (ValueError, RecursionError):
        return value
