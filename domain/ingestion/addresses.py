"""Which links may be fetched. The server can reach places that its users must not."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from domain.core.errors import Invalid
from domain.core.settings import Settings, parse_networks
from domain.core.text import required_text

MAX_URL = 2000

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
_SPECIAL = ip_network("192.0.0.0/24")  # older Pythons count most of it as public


def is_allowed(settings: Settings, address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        # Each of these forms carries an IPv4 address, which is where the packets end up.
        translated = IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if any(address in network for network in parse_networks(settings.link_networks)):
        return True
    is_routed = address in _GLOBAL_UNICAST if address.version == 6 else address not in _SPECIAL
    return is_routed and address.is_global and not address.is_multicast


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
