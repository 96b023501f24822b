"""Files as wholes: what is refused, and that no damage is more than a sentence."""

import io
import random
import re
import zipfile
from contextlib import suppress

import pytest

from domain.core.errors import Invalid
from domain.exchange import reading, writing
from domain.exchange.writing import ExportFormat
from domain.items import checks
from domain.items.kinds import QuestionKind
from tests.exchange import random_questions
from tests.exchange.files import PNG, read, refused, zipped

TOO_MANY = reading.MAX_QUESTIONS + 1
REFUSALS = {
    "nothing": (b"", "is empty"),
    "a byte order mark": (b"\xef\xbb\xbf\r\n", "is empty"),
    "prose": ("Tides rise twice a day.", "isn't a file of questions"),
    "json": ('{"questions": {}}', "isn't a file of questions"),
    "a page": ("<!DOCTYPE html><html><style>p {}</style></html>", "isn't a file of questions"),
    "a pdf": (b"%PDF-1.7 {=", "isn't a file of questions"),
    "a picture": (PNG + b"{=a}", "isn't a file of questions"),
    "an empty quiz": ("<quiz/>", "no questions"),
    "a cartridge of pages": (zipped({"imsmanifest.xml": "<manifest/>", "a.txt": "A {}"}), "no questions"),
    "half a zip": (zipped({"a.txt": "A {}"})[:40], "couldn't be opened"),
    "entities": ('<!DOCTYPE quiz [<!ENTITY a "aaaa">]><quiz>&a;</quiz>', "declares entities"),
    "too much gift": ("A {T}\n\n" * TOO_MANY, "more than 5000 questions"),
    "too much markdown in gift": (f"[markdown]{'![' * 500} {{T}}\n\n" * 2001, "characters of Markdown"),
    "too much markdown in moodle": (
        f"<quiz><question><questiontext format='markdown'>{'![' * 1_000_001}</questiontext></question></quiz>",
        "characters of Markdown",
    ),
    "too much aiken": ("Q\nA) x\nB) y\nANSWER: A\n" * TOO_MANY, "more than 5000 questions"),
    "too much moodle": (f"<quiz>{'<question/>' * TOO_MANY}</quiz>", "more than 5000 questions"),
    "too much qti": (zipped({"q.xml": f"<questestinterop>{'<item></item>' * TOO_MANY}"}), "more than 5000 questions"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_refusal_names_its_cause(case):
    content, cause = REFUSALS[case]
    with pytest.raises(Invalid, match=cause):
        read(content)


def test_sizes_are_limited_before_and_after_unpacking(monkeypatch):
    monkeypatch.setattr(reading, "MAX_MEGABYTES", 1)
    with pytest.raises(Invalid, match="larger than the limit of 1 MB"):
        read(b"A {T}".ljust(2**20 + 1))
    with pytest.raises(Invalid, match="unpacks to more than the limit of 4 MB"):
        read(zipped({f"{n}.txt": "A {T}".ljust(2**20) for n in range(5)}))


def test_the_content_decides_and_not_the_name():
    assert [each.kind for each in read("Flat? {F}", "export.xml").questions] == ["TRUE_FALSE"]


def test_a_zip_of_ones_own_files_is_read_file_by_file():
    members = {
        "a.gift": "Flat? {F}",
        "b/c.txt": "Q\nA) x\nB) y\nANSWER: A",
        "notes.txt": "Hello",
        "__MACOSX/._a.gift": "\0",
    }
    batch = read(zipped(members))
    assert [each.kind for each in batch.questions] == ["TRUE_FALSE", "SINGLE_CHOICE"]
    assert [where for where, _, _ in refused(batch)] == ["notes.txt"]


def test_deep_markup_costs_only_its_question():
    batch = read(f"::Deep::[html]{'<div>' * 1500}x {{T}}\n\nFine {{T}}")
    assert ([where for where, _, _ in refused(batch)], len(batch.questions)) == (["Deep"], 1)


def damaged(rng, content):
    """A value, a tag or a stretch of text is dropped or replaced."""
    for _ in range(rng.randint(1, 4)):
        pattern = rng.choice([rb'(?<==")[^"]*', rb"(?<=>)[^<]+", rb"<(\w+)[^<>]*>[^<]*</\1>", rb"(?s).{1,9}"])
        if found := list(re.finditer(pattern, content)):
            start, end = rng.choice(found).span()
            content = (
                content[:start] + rng.choice([b"", b"0", b"-1", b"1e999", b"x", b"{", b"1 2", b"&#1;"]) + content[end:]
            )
    return content


@pytest.mark.parametrize("format", ExportFormat)
def test_damage_gives_valid_questions_or_sentences(format):
    imported = 0
    for seed in range(330):
        rng = random.Random(seed)
        question = random_questions.question(rng, list(QuestionKind)[seed % len(QuestionKind)])
        content = writing.write(format, [question], random_questions.pictures(), "T").content
        if format == ExportFormat.QTI:
            package = zipfile.ZipFile(io.BytesIO(content))
            members = {name: package.read(name) for name in package.namelist()}
            content = zipped(members | {name: damaged(rng, members[name]) for name in members if name.startswith("q")})
        else:
            content = damaged(rng, content)
        questions = []
        with suppress(Invalid):
            questions = read(content).questions
        assert [checks.checked(each.as_json()) for each in questions] == questions, seed
        imported += len(questions)
    assert imported > 50
