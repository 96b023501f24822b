"""The citations and attachments that a document of any kind points to."""

from collections.abc import Iterator, Mapping
from typing import Any
from uuid import UUID

CITATION, ATTACHMENT = "citationId", "attachmentId"


def ids_in(document: Any, name: str) -> list[UUID]:
    """In order, each once."""
    return list(dict.fromkeys(map(UUID, _values(document, name))))


def repointed(value: Any, moves: Mapping[str, str]) -> Any:
    """A copy in which each id that `moves` has is replaced."""
    if isinstance(value, dict):
        return {
            name: moves.get(each, each) if name in (CITATION, ATTACHMENT) else repointed(each, moves)
            for name, each in value.items()
        }
    return [repointed(each, moves) for each in value] if isinstance(value, list) else value


def _values(value: Any, name: str) -> Iterator[str]:
    if isinstance(value, dict):
        if name in value:
            yield value[name]
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from _values(each, name)
