"""Every sentence that a person can meet exists in English and Russian."""

import ast
import json
import re
from pathlib import Path

from domain.ai.provider import ProviderError
from domain.core.errors import DomainError
from domain.core.i18n import catalogue
from scene_dsl import wording

ROOT = Path(__file__).parents[1]
PLURAL = re.compile(r"_(one|few|many|other)$")


def family(kind):
    return {kind.__name__}.union(*map(family, kind.__subclasses__()))


def sources(*patterns):
    return [path.read_text() for pattern in patterns for path in ROOT.glob(pattern) if "generated" not in path.parts]


def ui_catalogue(language):
    return json.loads((ROOT / "ui" / "locales" / f"{language}.json").read_text())


def placeholders(text):
    return set(re.findall(r"\{(\w+)", text))


def sentences_given_to(callers):
    return {
        node.args[0].value
        for source in sources("api/**/*.py", "domain/**/*.py", "jobs/**/*.py", "scene_dsl/**/*.py")
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in callers
        if node.args and isinstance(node.args[0], ast.Constant)
    }


def test_the_servers_sentences_are_all_translated():
    errors = family(DomainError) | family(ProviderError) | {"translate"}
    for callers, russian in ((errors, catalogue("ru")), ({"Sentence"}, wording.catalogue("ru"))):
        assert sentences_given_to(callers) == russian.keys()
        assert [english for english in russian if placeholders(english) != placeholders(russian[english])] == []


def test_the_uis_catalogues_match_each_other():
    english, russian = ui_catalogue("en"), ui_catalogue("ru")
    expected = {key: placeholders(text) for key, text in english.items()}
    for key in [key for key in english if key.endswith("_other")]:
        expected |= {PLURAL.sub(f"_{form}", key): expected[key] for form in ("few", "many")}
    assert {key: placeholders(text) for key, text in russian.items()} == expected


def test_the_ui_uses_every_key_and_no_unknown_one():
    keys = {PLURAL.sub("", key) for key in ui_catalogue("en")}
    code = "\n".join(sources("ui/**/*.py", "ui/**/*.ts", "ui/**/*.tsx"))
    groups = "|".join({key.partition(".")[0] for key in keys})
    named = set(re.findall(rf"""["']((?:{groups})\.[\w.]+)["']""", code))
    named |= set(re.findall(r"""\b(?:t|translate)\(["']([^"']+)["']""", code))
    prefixes = tuple(re.findall(r"""\b(?:t\(f["']|translate\(`)([\w.]+)\$?\{""", code))
    assert named - keys == set()
    assert {key for key in keys - named if not key.startswith(prefixes)} == set()
