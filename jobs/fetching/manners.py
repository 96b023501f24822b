"""What the clients of outside services have in common."""

import time
from collections.abc import Callable, Mapping
from importlib.metadata import version

import httpx

from jobs.fetching.download import MAX_REDIRECTS

USUAL_REST_SECONDS, LONGEST_REST_SECONDS = 60, 3600
HEADERS = {"User-Agent": f"Coursewright/{version('coursewright')}", "Accept-Encoding": "gzip"}


def through(mirror: str | None, url: str) -> str:
    return f"{mirror}/{url.partition('://')[2]}" if mirror else url


async def follow(
    http: httpx.AsyncClient, url: str, headers: Mapping[str, str], route: Callable[[str], str]
) -> httpx.Response:
    """A key goes only to the host that it was meant for."""
    for _ in range(MAX_REDIRECTS):
        response = await http.send(http.build_request("GET", route(url), headers=headers), stream=True)
        if not response.has_redirect_location:
            return response
        await response.aclose()
        here = httpx.URL(url)
        there = here.join(response.headers["location"])
        url, headers = str(there), headers if (there.scheme, there.netloc) == (here.scheme, here.netloc) else {}
    raise httpx.TooManyRedirects("too many redirects")


def pause_asked(response: httpx.Response) -> int | None:
    """GitHub says that its limit is used up with a 403, and when it will be renewed."""
    stated, reset = (response.headers.get(each, "")[:12] for each in ("retry-after", "x-ratelimit-reset"))
    is_used_up = response.headers.get("x-ratelimit-remaining") == "0" and response.status_code in (403, 429)
    if not (response.status_code == 429 or is_used_up or (stated and response.status_code in (403, 503))):
        return None
    if stated.isdecimal():
        return min(int(stated), LONGEST_REST_SECONDS)
    if is_used_up and reset.isdecimal():
        return min(max(int(reset) - int(time.time()), 0) + 1, LONGEST_REST_SECONDS)
    return USUAL_REST_SECONDS
