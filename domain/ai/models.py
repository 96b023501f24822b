"""A language model, where it is served, and the key that opens it."""

import hashlib
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from cryptography.fernet import InvalidToken

from domain.core.errors import Invalid
from domain.core.keys import Keys
from domain.core.settings import LOCAL_MODEL, NO_MODEL, Settings, is_web_address
from domain.core.text import required_line

_KEY_PURPOSE = "model-key"


class Source(StrEnum):
    DEFAULT = "DEFAULT"
    ADMIN = "ADMIN"
    ENVIRONMENT = "ENVIRONMENT"
    ORGANIZATION = "ORGANIZATION"


class Tier(StrEnum):
    SMALL = "SMALL"
    STANDARD = "STANDARD"
    STRONG = "STRONG"


@dataclass(frozen=True)
class Model:
    name: str
    source: Source
    url: str | None = None
    key: str | None = field(default=None, repr=False)
    small_name: str | None = None
    strong_name: str | None = None

    @property
    def can_write(self) -> bool:
        return self.name != NO_MODEL

    @property
    def is_local(self) -> bool:
        return self.name == LOCAL_MODEL

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr((self.name, self.url, self.key)).encode()).hexdigest()

    def at(self, tier: Tier) -> Self:
        return replace(self, name={Tier.SMALL: self.small_name, Tier.STRONG: self.strong_name}.get(tier) or self.name)


def ollama_name(settings: Settings) -> str:
    """What the provisioned Ollama calls the local model. A name with a tag is its library's own."""
    if ":" in settings.local_model:
        return settings.local_model
    return f"coursewright-{hashlib.sha256(settings.local_model.encode()).hexdigest()[:12]}"


def checked_url(url: str | None) -> str | None:
    url = required_line(url, field="url", limit=2000).rstrip("/") if url and url.strip() else None
    if url and not is_web_address(url):
        raise Invalid("The address must start with http:// or https://.", field="url")
    return url


def key_to_keep(typed: str | None, name: str, url: str | None, before: Model | None) -> str | None:
    """With none typed, the stored key is kept, but never for another provider or address."""
    if typed is None and before and (company_of(name), url) == (company_of(before.name), before.url):
        return before.key
    key = (typed or "").strip()
    # litellm would look these two forms up among the server's own secrets.
    if not (key.isascii() and key.isprintable() and len(key) <= 8000) or key.startswith(("os.environ/", "oidc/")):
        raise Invalid("This API key has characters that no key contains. Copy it again.", field="apiKey")
    return key or None


def company_of(name: str) -> str:
    return name.partition("/")[0]


def encrypt(keys: Keys, key: str | None) -> bytes | None:
    return keys.cipher(_KEY_PURPOSE).encrypt(key.encode()) if key else None


def decrypt(keys: Keys, encrypted: bytes | None) -> str | None:
    try:
        return keys.cipher(_KEY_PURPOSE).decrypt(encrypted).decode() if encrypted else None
    except InvalidToken:
        return None  # the secret key was replaced; the provider's refusal then prompts a new API key
