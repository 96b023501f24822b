from dataclasses import dataclass, field
from enum import StrEnum

from cryptography.fernet import InvalidToken
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import select

from domain.ai.entities import ModelChoice
from domain.core.errors import Conflict, Forbidden, Invalid
from domain.core.settings import Settings, is_web_address
from domain.core.text import required_line
from domain.core.work import UnitOfWork

NO_MODEL = "none"
_KEY_PURPOSE = "model-key"


class Source(StrEnum):
    DEFAULT = "DEFAULT"
    ADMIN = "ADMIN"
    ENVIRONMENT = "ENVIRONMENT"


@dataclass(frozen=True)
class Model:
    name: str
    source: Source
    url: str | None = None
    key: str | None = field(default=None, repr=False)

    @property
    def can_write(self) -> bool:
        return self.name != NO_MODEL


async def in_force(work: UnitOfWork) -> Model:
    settings = work.runtime.settings
    if settings.model:
        key = settings.model_key.get_secret_value() if settings.model_key else None
        return Model(settings.model, Source.ENVIRONMENT, settings.model_url, key)
    choice = await work.first(select(ModelChoice))
    if choice is None:
        return Model(NO_MODEL, Source.DEFAULT)
    return Model(choice.name, Source.ADMIN, choice.url, _decrypt(work, choice.encrypted_key))


def vision_model(settings: Settings) -> Model | None:
    if settings.vision_model in (None, NO_MODEL):
        return None
    key = settings.vision_model_key.get_secret_value() if settings.vision_model_key else None
    return Model(settings.vision_model or "", Source.ENVIRONMENT, settings.vision_model_url, key)


async def for_admin(work: UnitOfWork) -> Model:
    if not work.principal.is_platform_admin:
        raise Forbidden("Only the platform administrator can do that.")
    return await in_force(work)


async def choose(work: UnitOfWork, name: str, url: str | None, key: str | None) -> Model:
    """With no `key`, the stored one is kept, but never for another provider or address."""
    before = await for_admin(work)
    if before.source is Source.ENVIRONMENT:
        raise Conflict("The model is set by COURSEWRIGHT_MODEL on the server. Change it there.")
    name = required_line(name, field="name")
    url = required_line(url, field="url", limit=2000).rstrip("/") if url and url.strip() else None
    if url and not is_web_address(url):
        raise Invalid("The address must start with http:// or https://.", field="url")
    if key is None and (name.partition("/")[0], url) == (before.name.partition("/")[0], before.url):
        key = before.key
    key = (key or "").strip()
    if not (key.isascii() and key.isprintable() and len(key) <= 8000):
        raise Invalid("This API key has characters that no key contains. Copy it again.", field="apiKey")
    if name == NO_MODEL:
        url, key = None, ""
    encrypted_key = work.runtime.keys.cipher(_KEY_PURPOSE).encrypt(key.encode()) if key else None
    values = {"name": name, "url": url, "encrypted_key": encrypted_key}
    await work.execute(
        insert(ModelChoice).values(id=1, **values).on_conflict_do_update(index_elements=["id"], set_=values)
    )
    return Model(name, Source.ADMIN, url, key or None)


def _decrypt(work: UnitOfWork, encrypted: bytes | None) -> str | None:
    try:
        return work.runtime.keys.cipher(_KEY_PURPOSE).decrypt(encrypted).decode() if encrypted else None
    except InvalidToken:
        return None  # the secret key was replaced; the provider's refusal then prompts a new API key
