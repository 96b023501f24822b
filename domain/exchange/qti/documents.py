"""QTI documents of either version, and the quizzes in them. A quiz may name questions that another file holds."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any
from urllib.parse import unquote

from domain.core.errors import Invalid, TooLarge
from domain.exchange import answers, markup, reasons, trees
from domain.exchange.bundle import QuizOutline, label
from domain.exchange.collecting import Collector, Find
from domain.exchange.qti import v1_items, v2_items

ROOTS = ("questestinterop", "assessmentItem", "assessmentTest")
CANVAS_FOLDER = "non_cc_assessments"

_FILE_BASE = re.compile(r"\$IMS[-_]CC[-_]FILEBASE\$/?")


class Documents:
    def __init__(self, collector: Collector, find: Find, decode: trees.Decode, tags: Mapping[str, list[str]]) -> None:
        self._collector, self._find, self._decode, self._tags = collector, find, decode, tags
        self._by_path: dict[str, list[int]] = {}
        self._by_name: dict[str, list[int]] = {}  # QTI 1.2 items and banks
        self._copies: dict[tuple[str, str], list[int]] = {}

    def load(self, path: str) -> list[int]:
        """The questions of a file, which is read once however often it is named."""
        if (key := path.casefold()) not in self._by_path:
            self._by_path[key] = []
            try:
                if not (content := self._find(path)):
                    raise reasons.missing_file()
                self._by_path[key] = self.read(path, trees.parse(path, trees.text_of(content, self._decode)))
            except TooLarge:
                raise
            except Invalid as error:
                self._collector.report(path, error)
            except RecursionError:  # files that name one another in a long chain
                self._collector.report(path, markup.too_intricate())
        return self._by_path[key]

    def read(self, path: str, root: Any) -> list[int]:
        if root.tag == "assessmentItem":
            build, tags = partial(v2_items.question, root), self._tags.get(path, ())
            index = self._collector.add(build, root.get("title", ""), None, tags, partial(self._file, path))
            return [] if index is None else [index]
        if root.tag == "assessmentTest":
            self._test(path, root)
            return []
        if root.tag != "questestinterop":
            raise reasons.no_question_file()
        self._collector.expect(sum(1 for _ in root.iter("item")))
        places = {item: self._item(path, item) for item in root.iter("item")}
        for bank in root.iter("objectbank"):
            self._by_name[bank.get("ident")] = [index for item in bank.iter("item") for index in places[item]]
        for assessment in root.iter("assessment"):
            self._assessment(path, assessment, places)
        return [index for indexes in places.values() for index in indexes]

    def _file(self, path: str, address: str) -> bytes | None:
        """Cartridges keep their pictures beside the document, or in web_resources."""
        bare, folder = _FILE_BASE.sub("", address), posixpath.dirname(path)
        places = (posixpath.join(each, bare) for each in (folder, "", "web_resources", f"{folder}/../web_resources"))
        return next(
            filter(None, map(self._find, dict.fromkeys(posixpath.normpath(p).lstrip("/") for p in places))), None
        )

    def _item(self, path: str, item: Any) -> list[int]:
        """Canvas files a copy of each quiz question in a bank, under the name that the question gives."""
        name, origin = item.get("ident", ""), v1_items.metadata(item).get("assessment_question_identifierref")
        wording = " ".join("".join(each.text or "" for each in item.iter("mattext")).split())
        bank = next(item.iterancestors("objectbank"), None)
        if bank is None or (indexes := self._copies.get((name, wording))) is None:
            tags = [] if bank is None else [v1_items.metadata(bank).get("bank_title") or bank.get("title", "")]
            build, find = partial(v1_items.question, item), partial(self._file, path)
            index = self._collector.add(build, item.get("title", ""), item.sourceline, tags, find)
            indexes = [] if index is None else [index]
        if origin:
            self._copies[origin, wording] = indexes
        self._by_name[name] = indexes
        return indexes

    def _assessment(self, path: str, assessment: Any, places: Mapping[Any, list[int]]) -> None:
        title, indexes = assessment.get("title", ""), []
        for each in assessment.iter("item", "itemref", "bankentry_item", "sourcebank_ref"):
            if each.tag == "item":
                indexes += places[each]
                continue
            bank = (each.text or "").strip() if each.tag == "sourcebank_ref" else each.get("sourcebank_ref")
            if bank and bank not in self._by_name and self._find(bank_path := f"{CANVAS_FOLDER}/{bank}.xml.qti"):
                self.load(bank_path)
            if (name := each.get("linkrefid") or each.get("item_ref") or bank) not in self._by_name:
                self._collector.report(title or path, _missing_bank())
            indexes += self._by_name.get(name, [])
        facts = v1_items.metadata(assessment)
        draws = assessment.find(".//selection_number") is not None
        self._outline(title, indexes, facts.get("cc_maxattempts"), _positive(facts.get("qmd_timelimit")), draws=draws)

    def _test(self, path: str, test: Any) -> None:
        names = (unquote(each.get("href", "")) for each in test.iter("assessmentItemRef"))
        paths = [posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) for name in names]
        self._collector.expect(len({each.casefold() for each in paths} - set(self._by_path)))
        if test.find(".//assessmentSectionRef") is not None:
            self._collector.report(test.get("title") or path, _missing_bank())
        limits = [*test.iterfind("timeLimits"), *test.iterfind("testPart/timeLimits")]
        seconds = _positive(limits[0].get("maxTime")) if limits else None
        indexes, draws = [index for each in paths for index in self.load(each)], test.find(".//selection") is not None
        self._outline(test.get("title", ""), indexes, None, seconds and seconds / 60, draws=draws)

    def _outline(
        self, title: str, indexes: Sequence[int], attempts: str | None, minutes: float | None, *, draws: bool
    ) -> None:
        if draws and indexes:
            reason = Invalid("This quiz drew its questions at random. All that it could draw were imported.")
            self._collector.report(label(title, "QTI"), reason, is_imported=True)
        most = int(_positive(attempts) or 0) or None
        self._collector.batch.quizzes.append(QuizOutline(title.strip(), list(dict.fromkeys(indexes)), most, minutes))


def _positive(text: str | None) -> float | None:
    """None for “unlimited” and its like."""
    return answers.number(text) or None if re.fullmatch(r"[0-9]{1,7}(?:\.[0-9]{1,9})?", text or "") else None


def _missing_bank() -> Invalid:
    return Invalid("It uses questions from a bank that isn't in this file.")
