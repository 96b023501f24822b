"""Which links may be fetched. The server can reach places that its users must not."""

import re
from contextlib import suppress
from ipaddress import ip_address

import httpx

from domain.core.errors import Invalid
from domain.core.networks import Address, is_among, is_public
from domain.core.settings import Settings
from domain.core.text import required_text

MAX_URL = 2000


def is_allowed(settings: Settings, address: Address) -> bool:
    return is_public(address) or is_among(address, settings.link_networks)


def checked_link(settings: Settings, typed: str) -> str:
    """What can be told without asking anyone. Names are judged when they are resolved, at each connection."""
    text = required_text(typed, field="url", limit=MAX_URL)
    has_scheme = re.match(r"[a-z][a-z0-9+.-]*:(?!\d+(?:/|$))", text, re.IGNORECASE)
    malformed = Invalid("This isn't a web address. It should look like https://example.org/page.", field="url")
    try:
        url = httpx.URL(text if has_scheme else f"https://{text}")
        host = url.host
    except (httpx.InvalidURL, ValueError):
        raise malformed from None
    if url.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:-]+", host) or not 0 < (url.port or 80) < 2**16:
        raise malformed
    if url.userinfo:
        raise Invalid("This link has a user name or password in it, which students would see. Remove it.", field="url")
    with suppress(ValueError):
        if not is_allowed(settings, ip_address("127.0.0.1" if host == "localhost" else host)):
            raise private_address()
    return str(url)


def private_address() -> Invalid:
    return Invalid("This link leads to a private address, which the server won't fetch.", field="url")
