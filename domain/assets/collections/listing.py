"""What every connector is given, and gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from domain.assets.entities import AssetSource
from domain.assets.words import words_in
from domain.core.errors import NotFound
from domain.core.runtime import Runtime
from domain.core.settings import Settings

T = TypeVar("T")

WANTED = 12  # from each collection
MOST_PAGES = 3


class Listing(NamedTuple):
    key: str
    name: str
    description: str
    licence: str
    author: str
    page_url: str
    thumbnail_url: str


class Web(Protocol):
    settings: Settings

    async def json(self, url: str, query: Mapping[str, Any] = ..., headers: Mapping[str, str] = ...) -> Any: ...

    async def catalogue(self, url: str) -> Any:
        """JSON that is kept for a day, since it is long and seldom changes."""

    async def content(self, url: str) -> bytes: ...

    async def save(self, url: str, path: Path) -> Path: ...


OpenWeb = Callable[[Runtime, AssetSource], AbstractAsyncContextManager[Web]]


class Connector(Protocol):
    NAME: str

    async def search(self, web: Web, query: str) -> Sequence[Listing]: ...

    async def download(self, web: Web, key: str, folder: Path) -> Path:
        """A model or a zip, directly in the folder."""


def at(reply: Any, *path: str | int) -> Any:
    """None wherever a reply has something else than was promised."""
    try:
        for step in path:
            reply = reply[step]
    except (LookupError, TypeError):
        return None
    return reply


def text_at(reply: Any, *path: str | int) -> str:
    found = at(reply, *path)
    return found if isinstance(found, str) else ""


def list_at(reply: Any, *path: str | int) -> list[Any]:
    found = at(reply, *path)
    return found if isinstance(found, list) else []


def dict_at(reply: Any, *path: str | int) -> dict[str, Any]:
    found = at(reply, *path)
    return found if isinstance(found, dict) else {}


def joined(*texts: Any) -> str:
    return ", ".join(each for each in texts if each and isinstance(each, str))


def matching(query: str, listings: Iterable[Listing], most: int = WANTED) -> list[Listing]:
    """For a collection that has no search of its own."""
    wanted = words_in(query)
    counted = [(2 * len(wanted & words_in(e.name)) + len(wanted & words_in(e.description)), e) for e in listings]
    return [each for count, each in sorted(counted, key=lambda each: -each[0])[:most] if count]


def withdrawn(collection: str) -> NotFound:
    return NotFound("{collection} no longer offers this model.", collection=collection)
