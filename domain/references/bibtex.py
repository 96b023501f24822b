"""BibTeX and BibLaTeX. bibtexparser splits the file and the names."""

import logging
import re
from collections.abc import Iterator, Mapping
from typing import Any

from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names

from domain.core.errors import Invalid
from domain.references.markup import from_tex, one_line, to_tex
from domain.references.record import MONTHS, Entry, Fault, Name, date_in, month_in, split_tags

REMAINDER = "coursewright"
LONGEST_VALUE = 200_000  # or each @string could double the one before

logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # its warnings quote people's files

# fmt: off
_TYPES = {
    "article": "article-journal", "book": "book", "inproceedings": "paper-conference", "incollection": "chapter",
    "phdthesis": "thesis", "techreport": "report", "unpublished": "manuscript", "online": "webpage",
    "software": "software", "dataset": "dataset", "patent": "patent", "misc": "document",
    "conference": "paper-conference", "inbook": "chapter", "collection": "book", "proceedings": "book",
    "mastersthesis": "thesis", "thesis": "thesis", "report": "report", "manual": "report", "www": "webpage",
    "electronic": "webpage",
}
# The first of each is the one that is written.
_FIELDS = {
    "title": ("title",), "container": ("journal", "journaltitle", "booktitle"),
    "publisher": ("publisher", "school", "institution", "organization"), "place": ("address", "location"),
    "series": ("series",), "edition": ("edition",), "volume": ("volume",), "issue": ("number", "issue"),
    "pages": ("pages",), "isbn": ("isbn",), "issn": ("issn",), "language": ("language",),
    "abstract": ("abstract",), "note": ("note",),
}
# fmt: on
_WRITTEN_TYPES = {kind: name for name, kind in reversed(_TYPES.items())}
_INHERITED = {"booktitle", "editor", "publisher", "address", "location", "series", "volume", "year", "date", "isbn"}

Fields = dict[str, str]


def read(text: str) -> Iterator[tuple[int, dict[str, Any]] | Fault]:
    strings: Fields = {}
    found: list[tuple[model.Entry, Fields]] = []
    text = re.sub(r"(?m)^[ \t]*%.*$", lambda line: "" if re.search(r"[@=]|^\W*$", line[0]) else line[0], text)
    for block in parse_string(text, parse_stack=[]).blocks:
        # A key that is used twice is no reason to lose an entry.
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if isinstance(block, model.String):
            strings[block.key.lower()] = _joined(block.value, strings)
        elif isinstance(block, model.Entry) and not any(map(_lacks_a_comma, block.fields)):
            fields = {each.key.split()[-1].lower(): _joined(each.value, strings) for each in block.fields if each.key}
            found.append((block, {name: value for name, value in fields.items() if value.strip()}))
        elif isinstance(block, model.ParsingFailedBlock | model.Entry):
            yield Fault(_line(block), Invalid("This entry lacks a brace, a quotation mark or a comma."))
        elif isinstance(block, model.ImplicitComment) and re.search(
            r"(?mi)^\W*(?:title|author|year)\s*=", block.comment
        ):
            yield Fault(_line(block), Invalid("These fields belong to no entry."))
    by_key = {block.key.lower(): fields for block, fields in found}
    for block, fields in found:
        parent = by_key.get(fields.get("crossref", "").lower(), {})
        inherited = {"booktitle": parent["title"]} if "title" in parent else {}
        inherited |= {name: value for name, value in parent.items() if name in _INHERITED}
        yield _line(block), _values(block, inherited | fields)


def write(entry: Entry, remainder: str) -> str:
    own = entry.reference
    kind = own.extra.get("bibtex:@") or _WRITTEN_TYPES.get(own.type, "misc")
    fields = {
        "author": " and ".join(map(_written, own.authors)),
        "editor": " and ".join(map(_written, own.editors)),
        **{names[0]: to_tex(getattr(own, field)) for field, names in _FIELDS.items()},
        "title": re.sub(r"(?<![\w\\])\w+[A-Z]\w*", r"{\g<0>}", to_tex(own.title)),  # or styles lower-case an acronym
        "pages": to_tex(own.pages).replace("-", "--"),
        "year": str(own.year or ""),
        "date": f"{own.year:04}-{own.month:02}-{own.day:02}" if own.year and own.month and own.day else "",
        "doi": own.doi,
        "url": own.url,
        "eprint": own.arxiv_id,
        "archiveprefix": own.arxiv_id and "arXiv",
        "keywords": ("; " if any("," in each for each in entry.tags) else ", ").join(map(to_tex, entry.tags)),
    }
    if kind.startswith("in") or kind == "conference":
        fields["booktitle"] = fields.pop("journal")
    if issuer := {"thesis": "school", "report": "institution"}.get(own.type):
        fields[issuer] = fields.pop("publisher")
    extra = {name[7:]: value for name, value in own.extra.items() if re.fullmatch(r"bibtex:[\w:.-]+", name)}
    fields |= {name: value for name, value in extra.items() if not fields.get(name)} | {REMAINDER: remainder}
    lines = [f"  {name} = {{{value}}}," for name, value in fields.items() if value and _is_balanced(value)]
    lines += [f"  month = {MONTHS[own.month - 1]},"] if own.month else []
    head = f"@{kind if kind.isalpha() and kind not in ('string', 'comment', 'preamble') else 'misc'}"
    return "\n".join([head + "{" + re.sub(r'[\s,{}"=@\\%#]', "", own.key) + ",", *lines, "}\n"])


def _values(block: model.Entry, fields: Fields) -> dict[str, Any]:
    kind = block.entry_type.lower()
    own: dict[str, Any] = {"type": _TYPES.get(kind, "document"), "key": block.key}
    for field, names in _FIELDS.items():
        own[field] = from_tex(next((fields.pop(name) for name in names if name in fields), ""))
    if subtitle := fields.pop("subtitle", None):
        own["title"] += f": {from_tex(subtitle)}"
    own |= {"authors": _names(fields.pop("author", "")), "editors": _names(fields.pop("editor", ""))}
    for name in ("date", "year"):
        if date := date_in(fields.get(name, "")):
            own |= date
            del fields[name]
    if month := month_in(fields.get("month", "").strip("{} ")):
        own["month"] = month
        del fields["month"]
    if linked := re.fullmatch(r"\\url\{(.*)\}", fields.get("howpublished", "")):
        fields.setdefault("url", linked[1])
    own |= {name: re.sub(r"\\url|\\(?=[_%&#])|[{}]", "", fields.pop(name, "")) for name in ("doi", "url")}
    if fields.get("archiveprefix", fields.get("eprinttype", "")).lower() == "arxiv" and "eprint" in fields:
        own["arxiv_id"] = fields.pop("eprint")
        fields.pop("archiveprefix", None)
    tags, remainder = split_tags(from_tex(fields.pop("keywords", ""))), fields.pop(REMAINDER, "")
    if kind != _WRITTEN_TYPES[own["type"]]:
        fields["@"] = kind
    own["extra"] = {f"bibtex:{name}": value for name, value in fields.items()}
    return {"reference": own, "tags": tags, "remainder": remainder}


def _names(written: str) -> list[dict[str, str]]:
    parsed = (
        parse_single_name_into_parts(each, strict=False) for each in split_multiple_persons_names(one_line(written))
    )
    names = ({"family": each.von + each.last, "given": each.first, "suffix": each.jr} for each in parsed)
    return [
        {part: from_tex(" ".join(words)) for part, words in each.items()}
        for each in names
        if each["family"] not in ([], ["others"])
    ]


def _written(name: Name) -> str:
    if not name.given:
        return f"{{{to_tex(name.family)}}}"
    parts = map(to_tex, filter(None, (name.family, name.suffix, name.given)))
    return ", ".join(f"{{{each}}}" if re.search(r",|(?i:\band\b)", each) else each for each in parts)


def _pieces(value: str) -> Iterator[tuple[str, str]]:
    """What is joined by #, each with whatever stood bare after its closing mark."""
    depth, is_quoted, start, end = 0, False, 0, None
    for mark in re.finditer(r'\\.|[{}"#]|\Z', value, re.DOTALL):
        if mark[0] == "" or (mark[0] == "#" and not depth and not is_quoted):
            yield value[start : end or mark.start()].strip(), value[end or mark.start() : mark.start()].strip()
            start, end = mark.end(), None
        elif mark[0] in ("{", "}") or (mark[0] == '"' and not depth):
            depth, is_quoted = depth + (mark[0] == "{") - (mark[0] == "}"), is_quoted != (mark[0] == '"')
            end = end or (mark.end() if not depth and not is_quoted else None)


def _joined(value: str, strings: Mapping[str, str]) -> str:
    joined = ""
    for piece, _ in _pieces(value):
        joined += piece[1:-1] if piece[:1] in ("{", '"') else strings.get(piece.lower(), piece)
        if len(joined) > LONGEST_VALUE:
            break
    return joined


def _lacks_a_comma(field: model.Field) -> bool:
    """The parser would take the next field for part of this one's value."""
    return "=" in field.value and any(
        "=" in rest or re.match(r"\w+\s+\w+\s*=", piece) for piece, rest in _pieces(field.value)
    )


def _is_balanced(value: str) -> bool:
    depth = 0
    for brace in re.findall(r"(?<!\\)[{}]", value):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0 and not value.endswith("\\")


def _line(block: model.Block) -> int:
    return (block.start_line or 0) + 1
