"""RIS. rispy reads each record; they are cut apart here, since it neither counts lines nor notices a missing end."""

import re
from collections.abc import Iterator
from string import ascii_uppercase, digits
from typing import Any

import rispy

from domain.core.errors import Invalid
from domain.references.markup import from_html
from domain.references.record import Entry, Fault, Name, date_in, distinct_tags

REMAINDER = "U5"  # one of the fields that the format leaves to its users

# fmt: off
_TYPES = {
    "JOUR": "article-journal", "BOOK": "book", "CHAP": "chapter", "CPAPER": "paper-conference", "THES": "thesis",
    "RPRT": "report", "UNPB": "manuscript", "ELEC": "webpage", "COMP": "software", "DATA": "dataset",
    "PAT": "patent", "NEWS": "article-newspaper", "MGZN": "article-magazine", "BLOG": "post-weblog",
    "GEN": "document", "CONF": "paper-conference", "EJOUR": "article-journal", "JFULL": "article-journal",
    "INPR": "article-journal", "EBOOK": "book", "EDBOOK": "book", "ECHAP": "chapter", "WEB": "webpage",
}
# The first of each is the one that is written.
_FIELDS = {
    "title": ("TI", "T1", "CT", "BT"), "container": ("T2", "JF", "JO", "BT", "JA"), "series": ("T3",),
    "publisher": ("PB",), "place": ("CY",), "edition": ("ET",), "volume": ("VL",), "issue": ("IS",),
    "language": ("LA",), "abstract": ("AB", "N2"), "note": ("N1",), "key": ("ID",),
}
# fmt: on
_WRITTEN_TYPES = {kind: name for name, kind in reversed(_TYPES.items())}
_TAGS = [first + second for first in ascii_uppercase for second in ascii_uppercase + digits]
_PARSER = rispy.RisParser(mapping={each: each for each in _TAGS}, list_tags=_TAGS, delimiter_tags_mapping={})
_TAGGED = re.compile(r"[ \t]*([A-Z][A-Z0-9])[ \t]{1,3}[-\u2013](?:[ \t]+|$)")
_BOOKS = ("book", "chapter")


def read(text: str) -> Iterator[tuple[int, dict[str, Any]] | Fault]:
    lines: list[str] = []
    began, is_astray = 0, False
    for number, line in enumerate(text.split("\n"), start=1):
        tagged = _TAGGED.match(line)
        tag = tagged[1] if tagged else None
        if lines and tag in ("TY", "ER"):
            yield began, _values(_PARSER.parse("\n".join([*lines, "ER  - "]))[0])
            lines = []
        elif tag and not lines and tag != "TY":
            if not is_astray and tag != "ER":
                yield Fault(number, Invalid("These fields belong to no entry."))
            is_astray = tag != "ER"
        if tag == "TY":
            began, is_astray = number, False
        if tag == "TY" or (lines and line.strip()):
            lines.append(f"{tag}  - {line[tagged.end() :]}" if tagged else f"    {line}")
    if lines:
        yield Fault(began, Invalid("The file ends in the middle of this entry."))


def write(entry: Entry, remainder: str) -> str:
    own = entry.reference
    first_page, _, last_page = own.pages.partition("-")
    date = f"{own.year:04}/{own.month:02}/{f'{own.day:02}' if own.day else ''}/" if own.year and own.month else ""
    lines = [
        ("TY", own.extra.get("ris:TY") or _WRITTEN_TYPES.get(own.type, "GEN")),
        *(("AU", each.inverted) for each in own.authors),
        *(("A2", each.inverted) for each in own.editors),
        *((tags[0], getattr(own, field)) for field, tags in _FIELDS.items()),
        *zip(("PY", "DA", "SP", "EP"), (own.year, date, first_page, last_page), strict=True),
        *zip(("SN", "SN", "DO", "UR"), (own.isbn, own.issn, own.doi, own.url), strict=True),
        ("AN", own.arxiv_id and f"arXiv:{own.arxiv_id}"),
        *(("KW", each) for each in entry.tags),
        (REMAINDER, remainder),
        *((name[4:], value) for name, value in own.extra.items() if re.fullmatch(r"ris:(?!TY|ER)[A-Z][A-Z\d]", name)),
    ]
    return "".join(f"{tag}  - {value}\r\n" for tag, value in lines if value) + "ER  - \r\n"


def _values(record: dict[str, Any]) -> dict[str, Any]:
    kind = record.pop("TY").upper()
    tags: dict[str, list[str]] = {tag: [*filter(None, values)] for tag, values in record.items() if any(values)}

    def take(*names: str) -> list[str]:
        return next((tags.pop(each) for each in names if each in tags), [])

    def take_first(name: str) -> str:
        return tags[name].pop(0) if tags.get(name) else ""

    own: dict[str, Any] = {field: from_html(" ".join(take(*names))) for field, names in _FIELDS.items()}
    own |= {"type": _TYPES.get(kind, "document"), "doi": take_first("DO"), "url": take_first("UR")}
    own["authors"] = [Name.read(from_html(each)[:500]) for each in take("AU") + take("A1")]
    own["editors"] = [Name.read(from_html(each)[:500]) for each in take("A2") + take("ED")]
    own["pages"] = "-".join(take("SP")[:1] + take("EP")[:1])
    own["isbn" if own["type"] in _BOOKS else "issn"] = " ".join(take("SN"))
    own["corrects"] = any(each.lower() in ("erratum", "correction") for each in tags.get("M3", []))
    for name in ("PY", "Y1", "DA"):
        date = date_in(" ".join(tags.get(name, [])))
        if date and own.get("year", date["year"]) == date["year"]:
            own |= date
            del tags[name]
    if tags.get("AN", [""])[0].lower().startswith("arxiv:"):
        own["arxiv_id"] = take_first("AN")
    keywords = distinct_tags(word for each in take("KW") for word in from_html(each).split("; "))
    remainder = take_first(REMAINDER) if tags.get(REMAINDER, [""])[0].startswith("%7B") else ""
    if kind != _WRITTEN_TYPES[own["type"]]:
        tags["TY"] = [kind]
    own["extra"] = {f"ris:{tag}": "; ".join(values) for tag, values in tags.items() if any(values)}
    return {"reference": own, "tags": keywords, "remainder": remainder}
