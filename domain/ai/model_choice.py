"""The installation's own models, which serve every organisation whose policy admits them."""

from pydantic import SecretStr
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import select

from domain.ai.entities import ModelChoice
from domain.ai.models import Model, Source, checked_url, decrypt, encrypt, key_to_keep
from domain.core.errors import Conflict, Invalid
from domain.core.settings import LOCAL_MODEL, NO_MODEL, Settings
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.identity import platform


async def in_force(work: UnitOfWork) -> Model:
    settings = work.runtime.settings
    if settings.model:
        key = settings.model_key.get_secret_value() if settings.model_key else None
        tiers = () if settings.model == LOCAL_MODEL else (settings.model_small, settings.model_strong)
        return Model(settings.model, Source.ENVIRONMENT, settings.model_url, key, *tiers)
    choice = await work.first(select(ModelChoice))
    if choice is None:
        return Model(NO_MODEL, Source.DEFAULT)
    return Model(choice.name, Source.ADMIN, choice.url, decrypt(work.runtime.keys, choice.encrypted_key))


def vision_model(settings: Settings) -> Model | None:
    return _named(settings.vision_model, settings.vision_model_url, settings.vision_model_key)


def voice_model(settings: Settings) -> Model | None:
    return _named(settings.voice_model, settings.voice_model_url, settings.voice_model_key)


def _named(name: str | None, url: str | None, key: SecretStr | None) -> Model | None:
    is_set = name is not None and name != NO_MODEL
    return Model(name or "", Source.ENVIRONMENT, url, key.get_secret_value() if key else None) if is_set else None


async def for_admin(work: UnitOfWork) -> Model:
    await platform.require_admin(work)
    return await in_force(work)


async def choose(work: UnitOfWork, name: str, url: str | None, key: str | None) -> Model:
    before = await for_admin(work)
    if before.source is Source.ENVIRONMENT:
        raise Conflict("The model is set by COURSEWRIGHT_MODEL on the server. Change it there.")
    name, url = required_line(name, field="name"), checked_url(url)
    if name == LOCAL_MODEL:
        raise Invalid("The local model is installed at start-up. Restart with COURSEWRIGHT_MODEL=local.", field="name")
    key = key_to_keep(key, name, url, before)
    if name == NO_MODEL:
        url = key = None
    values = {"name": name, "url": url, "encrypted_key": encrypt(work.runtime.keys, key)}
    await work.execute(
        insert(ModelChoice).values(id=1, **values).on_conflict_do_update(index_elements=["id"], set_=values)
    )
    return Model(name, Source.ADMIN, url, key)
