"""Sentences that are kept as a template and its values until someone's language is known."""

import json
from functools import cache
from pathlib import Path


class Sentence:
    def __init__(self, template: str, **values: object) -> None:
        self.template, self.values = template, values

    def in_language(self, language: str) -> str:
        values = {
            name: each.in_language(language) if isinstance(each, Sentence) else each
            for name, each in self.values.items()
        }
        return catalogue(language).get(self.template, self.template).format(**values)

    def __str__(self) -> str:
        return self.in_language("en")


@cache
def catalogue(language: str) -> dict[str, str]:
    known = {path.stem: path for path in (Path(__file__).parent / "locales").glob("*.json")}
    return json.loads(known[language].read_text(encoding="utf-8")) if language in known else {}
