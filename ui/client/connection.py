from collections.abc import Callable, Mapping

import reflex as rx

from ui.client.generated.base_client import Transport
from ui.client.generated.client import Client

TransportFactory = Callable[[Mapping[str, str], str], Transport]

_factories: list[TransportFactory] = []


def use(factory: TransportFactory) -> None:
    """Say how the API is reached, given a browser's headers and address. The web process does this once."""
    _factories[:] = [factory]


def api(state: rx.State, *, access_token: str | None = None) -> Client:
    """A client that acts as this tab's browser would: with its cookie, language and address."""
    sent = state.router.headers
    headers = {"cookie": sent.cookie, "accept-language": sent.accept_language, "origin": sent.origin}
    if access_token:
        headers["authorization"] = f"Bearer {access_token}"
    return Client(_factories[0](headers, state.router.session.client_ip))
