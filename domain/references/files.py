"""Reading and writing a whole file.

What a format has no field for is written as the entry's remainder: whatever reading the entry back would not give.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from pydantic import ValidationError

from domain.core.errors import Invalid
from domain.references import bibtex, csl, ris
from domain.references.markup import folded
from domain.references.record import Entry, Fault, Reference

MOST_ENTRIES = 50_000


class FileFormat(StrEnum):
    BIBTEX = "bib"
    RIS = "ris"
    CSL = "json"


_MODULES = {FileFormat.BIBTEX: bibtex, FileFormat.RIS: ris, FileFormat.CSL: csl}
_OPENINGS = {
    FileFormat.RIS: re.compile(r"(?m)^[ \t]*TY[ \t]+[-\u2013]"),
    FileFormat.BIBTEX: re.compile(r"(?m)(?:^|\})[ \t]*@\w+[ \t]*[{(]"),
}


class Contents(NamedTuple):
    entries: list[Entry]
    faults: list[Fault]


def read(text: str) -> Contents:
    """The format is told by the content, since exports are often saved as .txt."""
    counts = {kind: len(pattern.findall(text)) for kind, pattern in _OPENINGS.items()}
    kind = FileFormat.CSL if re.match(r'\s*(?:\[\s*[{\]]|\{\s*")', text) else max(counts, key=counts.__getitem__)
    if counts.get(kind) == 0:
        raise unknown_format()
    _check_count(counts.get(kind, 0))
    contents = Contents([], [])
    for count, found in enumerate(_read(kind, text), start=1):
        _check_count(count)
        if isinstance(found, Fault):
            contents.faults.append(found)
        else:
            contents.entries.append(found)
    contents.faults.sort(key=lambda each: each.line)
    return contents


def unknown_format() -> Invalid:
    return Invalid("This isn't BibTeX, RIS, CSL JSON or a PDF. Export it again as one of those.")


def write(kind: FileFormat, entries: Iterable[Entry]) -> str:
    used, written = Counter[str](), []
    for entry in entries:
        keyed = entry.model_copy(update={"reference": entry.reference.but(key=_unique_key(entry.reference, used))})
        plain = _MODULES[kind].write(keyed, "")
        lacking = _lacking(keyed, next((each for each in _read(kind, plain) if isinstance(each, Entry)), None))
        remainder = quote(json.dumps(lacking, ensure_ascii=False, separators=(",", ":")), safe=":,[]/")
        written.append(_MODULES[kind].write(keyed, remainder) if lacking else plain)
    if kind is FileFormat.CSL:
        return "[\n" + ",\n".join(written) + "\n]\n"
    return ("\r\n" if kind is FileFormat.RIS else "\n").join(written)


def _read(kind: FileFormat, text: str) -> Iterator[Entry | Fault]:
    for found in _MODULES[kind].read(text):
        yield found if isinstance(found, Fault) else _entry(*found)


def _entry(line: int, values: dict[str, Any]) -> Entry | Fault:
    with suppress(ValueError, TypeError, AttributeError, RecursionError):  # a damaged remainder costs only itself
        remainder = json.loads(unquote(values["remainder"]))
        return _titled(line, values | remainder | {"reference": values["reference"] | remainder.get("reference", {})})
    try:
        return _titled(line, values)
    except ValidationError as error:
        field = [each for each in error.errors()[0]["loc"] if isinstance(each, str)][-1]
        return Fault(line, Invalid("This entry's “{name}” is too long.", name=field[:40]))


def _titled(line: int, values: dict[str, Any]) -> Entry | Fault:
    entry = Entry.model_validate(values)
    own = entry.reference
    if title := own.title or own.container or own.doi or own.url or own.note[:300]:
        return entry if own.title else entry.model_copy(update={"reference": own.but(title=title)})
    return Fault(line, Invalid("This entry has no title."))


def _lacking(entry: Entry, read_back: Entry | None) -> dict[str, Any]:
    def differences(meant: dict[str, Any], got: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in meant.items() if got.get(name) != value}

    meant, got = entry.model_dump(mode="json"), read_back.model_dump(mode="json") if read_back else {}
    reference = differences(meant.pop("reference"), got.get("reference", {}))
    return differences(meant, got) | ({"reference": reference} if reference else {})


def _unique_key(reference: Reference, used: Counter[str]) -> str:
    word = next((each for each in folded(reference.title).split() if len(each) > 3), "")
    made = "".join([*(each.surname for each in reference.people[:1]), str(reference.year or ""), word])
    key = stem = reference.key or made.encode("ascii", "ignore").decode()[:60] or "item"
    while used[key.lower()]:
        used[stem.lower()] += 1
        key = f"{stem[:100]}-{used[stem.lower()]}"
    used[key.lower()] += 1
    return key


def _check_count(count: int) -> None:
    if count > MOST_ENTRIES:
        raise Invalid("A file may hold {limit} references. Split this one.", limit=MOST_ENTRIES)
