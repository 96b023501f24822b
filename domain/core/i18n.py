"""Server-side sentences. The English text is the key, and locales/ holds the other languages."""

import json
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "ru")
DEFAULT_LANGUAGE = "en"


@cache
def catalogue(language: str) -> dict[str, str]:
    if language == DEFAULT_LANGUAGE:
        return {}
    sentences: dict[str, str] = json.loads((Path(__file__).parent / "locales" / f"{language}.json").read_bytes())
    return sentences


def translate(template: str, language: str, /, **values: Any) -> str:
    return catalogue(language).get(template, template).format(**values)


def preferred_language(accept_language: str | None) -> str:
    """The first language we speak in an Accept-Language header, which browsers write best first."""
    tags = (part.split(";")[0].split("-")[0].strip().lower() for part in (accept_language or "").split(","))
    return next((tag for tag in tags if tag in LANGUAGES), DEFAULT_LANGUAGE)
