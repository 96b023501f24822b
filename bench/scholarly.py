"""A stand-in for arXiv, Crossref and GitHub, to be used as COURSEWRIGHT_RESEARCH_MIRROR."""

import asyncio
import re
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

EMPTY, HANG = "an empty page", "no answer"

_FEED = (
    '<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom" '
    'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" xmlns:arxiv="http://arxiv.org/schemas/atom">'
    "<opensearch:totalResults>{total}</opensearch:totalResults>{entries}</feed>"
)


class Preprint(NamedTuple):
    id: str
    title: str
    abstract: str
    authors: Sequence[str] = ()
    doi: str = ""


class Visit(NamedTuple):
    at: float
    path: str
    query: Mapping[str, str]
    headers: Mapping[str, str]


class Services:
    """Each of `faults` answers the next request. `pages` are by host and path."""

    def __init__(self, preprints: Sequence[Preprint] = ()) -> None:
        self.preprints = [*preprints]
        self.pages: dict[str, Response] = {}
        self.faults: list[Response | str] = []
        self.visits: list[Visit] = []

    def json(self, address: str, body: Any, **headers: str) -> None:
        self.pages[address] = JSONResponse(
            body, headers={name.replace("_", "-"): each for name, each in headers.items()}
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        self.visits.append(
            Visit(time.monotonic(), scope["path"][1:], dict(request.query_params), dict(request.headers))
        )
        fault = self.faults.pop(0) if self.faults else None
        if fault == HANG:
            while not await request.is_disconnected():  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            return
        response = (
            fault if isinstance(fault, Response) else self.pages.get(scope["path"][1:], Response(status_code=404))
        )
        if scope["path"] == "/export.arxiv.org/api/query" and not isinstance(fault, Response):
            response = _feed([], 0) if fault == EMPTY else self._query(request.query_params)
        await response(scope, receive, send)

    def _query(self, asked: Mapping[str, str]) -> Response:
        words = re.findall(r'all:"([^"]+)"', asked.get("search_query", ""))
        found = [each for each in self.preprints if each.id == asked.get("id_list")]
        if words:
            found = [e for e in self.preprints if all(word in f"{e.title} {e.abstract}".lower() for word in words)]
            found.sort(key=lambda each: -sum(word in each.title.lower() for word in words))
        start = int(asked.get("start", 0))
        return _feed(found[start : start + int(asked.get("max_results", 10))], len(found))


def arxiv_error(reason: str) -> Response:
    entry = f"<entry><id>https://arxiv.org/api/errors#bad</id><title>Error</title><summary>{reason}</summary></entry>"
    return Response(_FEED.format(total=1, entries=entry), 400)


def _feed(preprints: Sequence[Preprint], total: int) -> Response:
    entries = (
        f"<entry><id>http://arxiv.org/abs/{each.id}v2</id><title>{escape(each.title)}</title>"
        f"<summary>{escape(each.abstract)}</summary><published>2021-03-04T10:00:00Z</published>"
        f"<arxiv:doi>{each.doi}</arxiv:doi>"
        + "".join(f"<author><name>{escape(name)}</name></author>" for name in each.authors)
        + "</entry>"
        for each in preprints
    )
    return Response(_FEED.format(total=total, entries="".join(entries)), media_type="application/atom+xml")
