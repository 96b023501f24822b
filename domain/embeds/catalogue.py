"""Simulations to choose from. Only their addresses are kept here."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from domain.embeds.document import framed_address


class Listing(NamedTuple):
    provider: str
    title: str
    url: str
    keywords: str


def search(query: str, language: str) -> list[Listing]:
    """A word is sought by its beginning, so that its ending doesn't matter."""
    stems = [word[: max(4, len(word) - 2)] for word in query.casefold().replace("ё", "е").split()[:10]]
    return [
        Listing(row["provider"], row.get(language) or row["en"], framed_address(row["address"]), row["keywords"])
        for row in _rows()
        if all(stem in " ".join(row.values()).casefold().replace("ё", "е") for stem in stems)
    ]


@cache
def _rows() -> list[dict[str, str]]:
    with (Path(__file__).parent / "catalogue.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
