"""Reads a file of questions, whatever its name says that it is."""

import re

import charset_normalizer

from domain.core.errors import Invalid, TooLarge
from domain.core.text import storable
from domain.exchange import aiken, reasons, trees
from domain.exchange.bundle import Batch
from domain.exchange.collecting import Collector, Find
from domain.exchange.gift import blocks as gift_blocks
from domain.exchange.gift import reading as gift
from domain.exchange.moodle import reading as moodle
from domain.exchange.packages import Package
from domain.exchange.qti import documents
from domain.exchange.qti.documents import Documents
from domain.exchange.trees import Decode

MAX_MEGABYTES, MAX_QUESTIONS = 50, 5000
MAX_LINES = 500_000

_OTHER_FORMATS = (b"%PDF", b"{\\rtf")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\ufffd]")


def read(name: str, content: bytes, decode: Decode) -> Batch:
    """`decode` is for text whose encoding nothing states. Raises `Invalid` if the file as a whole can't be read."""
    _check_size(content)
    collector = Collector(MAX_QUESTIONS)
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        _read_package(collector, Package(content, MAX_MEGABYTES), decode)
    else:
        _read_file(collector, name, content, decode)
    if not collector.batch.questions and not collector.batch.problems:
        raise Invalid("There are no questions in this file.")
    return collector.batch


def read_qti(content: bytes, find: Find) -> Batch:
    """One QTI document. `find` is asked for a path as the document gives it, and then under web_resources/."""
    _check_size(content)
    collector = Collector(MAX_QUESTIONS)
    Documents(collector, find, _guessed, {}).read("", trees.parse("QTI", trees.text_of(content, _guessed)))
    return collector.batch


def _check_size(content: bytes) -> None:
    if len(content) > MAX_MEGABYTES * 2**20:
        raise TooLarge("This file is larger than the limit of {limit} MB.", limit=MAX_MEGABYTES)
    if not content.strip():
        raise Invalid("This file is empty.")


def _guessed(content: bytes) -> str:
    return str(charset_normalizer.from_bytes(content).best() or "")


def _is_text(content: bytes) -> bool:
    heads = (
        content[:4096].decode(codec, errors="replace") for codec in ("latin-1", "utf-16-le", "utf-16-be", "utf-32")
    )
    return not content.startswith(_OTHER_FORMATS) and any(len(_NOT_TEXT.findall(h)) <= 1 + len(h) / 100 for h in heads)


def _read_file(collector: Collector, name: str, content: bytes, decode: Decode) -> None:
    if not _is_text(content):
        raise reasons.no_question_file()
    text = trees.text_of(content, decode)
    root = trees.root_name(text)
    if root in ("quiz", "question"):
        moodle.read(collector, trees.parse(name, text))
    elif root in documents.ROOTS:
        Documents(collector, lambda _: None, decode, {}).read("", trees.parse(name, text))
    elif root in ("html", "manifest") or text.lstrip().startswith("<?xml") or _JSON.match(text):
        raise reasons.no_question_file()
    else:
        _read_text(collector, re.sub("\r\n?", "\n", storable(decode(content))).replace("\xa0", " "))


def _read_text(collector: Collector, text: str) -> None:
    if not text.strip():
        raise Invalid("This file is empty.")
    if text.count("\n") > MAX_LINES:
        raise TooLarge("This file has more than {limit} rows.", limit=MAX_LINES)
    # Either may hold a line that looks like the other, so the more frequent sign decides.
    as_aiken, as_gift = aiken.signs_in(text), gift_blocks.signs_in(text)
    if not as_aiken and not as_gift:
        raise reasons.no_question_file()
    (aiken.read if as_aiken >= as_gift else gift.read)(collector, text, MAX_QUESTIONS)


def _read_package(collector: Collector, package: Package, decode: Decode) -> None:
    roots = {p: package.root_name(p, decode) for p in package.paths if p.lower().endswith((".xml", ".qti", ".dat"))}
    listed = package.listed(decode)
    known = {path.casefold() for path in listed}
    unlisted = [path for path, root in roots.items() if root in documents.ROOTS and path.casefold() not in known]
    paths = package.without_copies([*listed, *unlisted])
    collector.expect(package.count_items(paths))
    reader = Documents(collector, package.find, decode, listed)
    for path in paths:
        reader.load(path)
    if not package.has_manifest:  # someone's own zip of files
        for path in package.paths:
            if roots.get(path) == "quiz" or path.lower().endswith((".txt", ".gift", ".aiken", ".zip", ".imscc")):
                _read_member(collector, package, path, decode)


def _read_member(collector: Collector, package: Package, path: str, decode: Decode) -> None:
    try:
        if not (content := package.find(path)):
            raise reasons.missing_file()
        if content.startswith(b"PK\x03\x04"):
            raise Invalid("This is a zip inside a zip. Import it on its own.")
        _read_file(collector, path, content, decode)
    except TooLarge:
        raise
    except Invalid as error:
        collector.report(path, error)
