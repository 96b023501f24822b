"""Each parser as the product calls it, and what its answer must be like."""

import io
import json
import math
import re
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import Any

import openpyxl
import yaml

import scene_dsl
from bench import fuzz_mutations as mutations
from bench import fuzz_seeds as seeds
from domain.core.errors import Invalid
from domain.core.i18n import LANGUAGES
from domain.exchange import reading
from domain.ingestion.decoding import decode_text
from domain.invites import rosters
from domain.reflection import parsing
from domain.widgets import formulas
from scene_dsl import catalogue

LONGEST_REFUSAL = 500

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Unsound(Exception):
    """The parser answered, with something that can't be stored or shown."""


@dataclass(frozen=True)
class Target:
    make: Callable[[Random, int], Any]  # given the most that a repeat may add
    read: Callable[[Any], bool]

    def accepts(self, given: Any) -> bool:
        """False if any of it is refused in a clear sentence. Whatever this raises is a fault of the parser."""
        try:
            return self.read(given)
        except Invalid as refusal:
            _check_refusal(refusal.sentence)
            return False


def _check_refusal(sentence: Callable[[str], str]) -> None:
    for said in map(sentence, LANGUAGES):
        _check_storable(said)
        if len(said) > LONGEST_REFUSAL:
            raise Unsound(f"A refusal is too long: {said[:40]}")


def _check_storable(value: Any) -> None:
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise Unsound("A NUL or a lone surrogate came through.")
    for each in [*value, *value.values()] if isinstance(value, dict) else value if isinstance(value, list) else ():
        _check_storable(each)


def _text(sources: Sequence[str], words: Sequence[str], rng: Random, longest: int) -> str:
    return mutations.text(rng, rng.choice(sources), words, longest)


def _file(sources: Sequence[str], words: Sequence[str], rng: Random, longest: int) -> bytes:
    return mutations.saved(rng, _text(sources, words, rng, longest))


def _read_questions(content: bytes) -> bool:
    batch = reading.read("questions.txt", content, decode_text)
    _check_storable([*(each.as_json() for each in batch.questions), *(each.where for each in batch.problems)])
    for each in batch.problems:
        _check_refusal(each.reason.sentence)
    return all(each.is_imported for each in batch.problems)


@cache
def _workbook_parts() -> dict[str, str]:
    book = openpyxl.Workbook()
    for row in (("Name", "Email", "Group"), ("Ann Lee", "ann@example.org", 7), ("Bo Li", "bo@example.org", True)):
        book.worksheets[0].append(row)
    book.save(packed := io.BytesIO())
    with zipfile.ZipFile(packed) as package:
        parts = {name: package.read(name).decode() for name in package.namelist()}
    # The time of saving would make each run's inputs differ.
    return {name: re.sub(r"\d{4}-[\d-]+T[\d:]+", "2020-01-01T00:00:00", part) for name, part in parts.items()}


def _roster_file(rng: Random, longest: int) -> bytes:
    if rng.random() < 0.9:
        return _file(seeds.ROSTERS, seeds.ROSTER_WORDS, rng, longest)
    parts = _workbook_parts()
    damaged = rng.choice([name for name in parts if re.search("sheet1|workbook.xml$|Strings", name)])
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as package:
        for name, part in parts.items():
            part = mutations.text(rng, part, seeds.ROSTER_WORDS, longest) if name == damaged else part
            package.writestr(zipfile.ZipInfo(name), part.encode(errors="surrogatepass"))
    return mutations.octets(rng, packed.getvalue()) if rng.random() < 0.2 else packed.getvalue()


def _read_roster(given: bytes | str) -> bool:
    roster = rosters.read_file(given) if isinstance(given, bytes) else rosters.read_pasted(given)
    for each in roster.found.values():
        _check_storable([each.email, each.name, each.group])
        if len(each.name) > rosters.MAX_NAME or rosters.checked_address(each.email) != each.email:
            raise Unsound("Someone in the preview couldn't be invited.")
    for problem in roster.problems:
        _check_refusal(problem.fault.sentence)
    return not roster.problems


def _formula(rng: Random, _longest: int) -> str:
    return _text(seeds.FORMULAS, seeds.FORMULA_WORDS, rng, formulas.MAX_LENGTH - 30)


def _read_formula(formula: str) -> bool:
    tree = formulas.parse(formula, seeds.FORMULA_NAMES)
    json.dumps(tree, allow_nan=False)
    if math.isinf(formulas.value_of(tree, seeds.FORMULA_NAMES)):
        raise Unsound("A value is infinite.")
    return True


@cache
def _protocol_data() -> Any:
    return yaml.safe_load(seeds.PROTOCOL)


def _protocol(rng: Random, longest: int) -> str:
    if rng.random() < 0.3:
        data = mutations.tree(rng, _protocol_data())
        try:
            return yaml.safe_dump(data, default_flow_style=rng.choice((None, True, False)))
        except RecursionError:  # the text's own mutations nest as deeply
            pass
    source = parsing.DEFAULT_SOURCE if rng.random() < 0.05 else seeds.PROTOCOL
    return mutations.text(rng, source, seeds.PROTOCOL_WORDS, min(longest, parsing.LONGEST - len(source)))


def _read_protocol(source: str) -> bool:
    _check_storable([source, parsing.parse(source).model_dump()])
    return True


def _scene(rng: Random, _longest: int) -> Any:
    is_example = rng.random() < 0.05
    document = catalogue.example(rng.choice(catalogue.example_names())) if is_example else seeds.SCENE
    return mutations.tree(rng, document, seeds.SCENE_EXTRAS)


def _read_scene(document: Any) -> bool:
    found = scene_dsl.check(document)
    for each in found.problems:
        _check_storable(each.path)
        _check_refusal(each.sentence.in_language)
    if found.world:
        _check_storable(document)
        way = found.proof and found.proof.walkthrough
        if way and not scene_dsl.outcome(found.world, scene_dsl.replay(found.world, way)).passed:
            raise Unsound("The solver's walkthrough doesn't pass.")
    return not found.problems


TARGETS = {
    "GIFT": Target(partial(_file, seeds.GIFT, seeds.GIFT_WORDS), _read_questions),
    "Aiken": Target(partial(_file, seeds.AIKEN, seeds.AIKEN_WORDS), _read_questions),
    "Roster files": Target(_roster_file, _read_roster),
    "Pasted rosters": Target(partial(_text, seeds.ROSTERS, seeds.ROSTER_WORDS), _read_roster),
    "Formulas": Target(_formula, _read_formula),
    "Scenes": Target(_scene, _read_scene),
    "Protocols": Target(_protocol, _read_protocol),
}
