"""What a service's client is given, and gives back."""

import json
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from domain.core.errors import Unavailable
from domain.core.runtime import Runtime
from domain.core.settings import Settings
from domain.references.record import Reference


class Service(StrEnum):
    ARXIV = "arXiv"
    CROSSREF = "Crossref"
    GITHUB = "GitHub"


class Answer(NamedTuple):
    status: int
    content: bytes


class Saved(NamedTuple):
    path: Path
    name: str
    is_page: bool
    url: str  # after any redirects


class Found(NamedTuple):
    reference: Reference
    tags: tuple[str, ...] = ()
    open_links: tuple[str, ...] = ()  # to its PDF, or to a page that names that


class Web(Protocol):
    settings: Settings
    scratch: Path

    async def ask(
        self, service: Service, url: str, query: Mapping[str, Any] = ..., headers: Mapping[str, str] = ...
    ) -> Answer:
        """In its turn, and again after a passing fault. Raises if the service is off, silent or limiting us."""

    async def save(self, url: str) -> Saved: ...


OpenWeb = Callable[[Runtime], AbstractAsyncContextManager[Web]]


def senseless(service: Service) -> Unavailable:
    return Unavailable("{collection} couldn't be reached, or its answer made no sense.", collection=service.value)


def object_in(answer: Answer, service: Service) -> dict[str, Any]:
    try:
        found = json.loads(answer.content)
    except (ValueError, RecursionError):
        found = None
    if answer.status != 200 or not isinstance(found, dict):
        raise senseless(service)
    return found
