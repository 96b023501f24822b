"""Which models may read an organisation's text, and in what order. Every model call starts from such a route."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit
from uuid import UUID

from sqlmodel import col, select

from domain.ai import model_choice
from domain.ai.entities import ModelPolicy, ModelProvider
from domain.ai.models import Model, Source, decrypt
from domain.core.networks import Address, is_among, is_public
from domain.core.settings import Settings
from domain.core.work import UnitOfWork

Route = Sequence[Model]

RESOLVE_SECONDS = 3


async def route_for(work: UnitOfWork, organization_id: UUID) -> Route:
    """Its own providers, then the installation's model. Empty if nothing may write for it."""
    settings, policy = work.runtime.settings, await policy_of(work, organization_id)
    rows = await providers_of(work, organization_id)
    models = [model_of(work, row) for row in rows if row.is_vetted or await is_open_to_tenants(settings, row.url)]
    if policy.uses_installation_model and (shared := await model_choice.in_force(work)).can_write:
        models.append(shared)
    return await _within(settings, policy, models)


async def by_organization(work: UnitOfWork, organization_ids: Sequence[UUID]) -> dict[UUID, Route]:
    return {each: await route_for(work, each) for each in organization_ids}


async def vision_route(work: UnitOfWork, organization_id: UUID) -> Route:
    return await _if_allowed(work, organization_id, model_choice.vision_model(work.runtime.settings))


async def voice_route(work: UnitOfWork, organization_id: UUID) -> Route:
    return await _if_allowed(work, organization_id, model_choice.voice_model(work.runtime.settings))


async def _if_allowed(work: UnitOfWork, organization_id: UUID, model: Model | None) -> Route:
    policy = await policy_of(work, organization_id)
    return await _within(work.runtime.settings, policy, [model] if model and policy.uses_installation_model else [])


async def policy_of(work: UnitOfWork, organization_id: UUID) -> ModelPolicy:
    stored = await work.first(select(ModelPolicy).where(ModelPolicy.organization_id == organization_id))
    return stored or ModelPolicy(organization_id=organization_id)


async def providers_of(work: UnitOfWork, organization_id: UUID) -> Sequence[ModelProvider]:
    own = select(ModelProvider).where(ModelProvider.organization_id == organization_id)
    return await work.all(own.order_by(col(ModelProvider.position), col(ModelProvider.created_at)))


def model_of(work: UnitOfWork, row: ModelProvider) -> Model:
    # A lost key must not become no key, or litellm would spend the server's own.
    key = decrypt(work.runtime.keys, row.encrypted_key) or ("unreadable" if row.encrypted_key else None)
    return Model(row.name, Source.ORGANIZATION, row.url, key, row.small_name, row.strong_name)


async def is_self_hosted(settings: Settings, model: Model) -> bool:
    """Judged by where the address leads now, not by what anyone has called it."""
    addresses = await _addresses(model.url)
    is_own = (not is_public(each) or is_among(each, settings.model_networks) for each in addresses)
    return bool(addresses) and all(is_own)


async def is_open_to_tenants(settings: Settings, url: str | None) -> bool:
    """The server reaches places that an organisation's admin must not.

    A public address needs TLS, which fails if its name is later pointed at something private.
    """
    if url is None:
        return True
    addresses = await _addresses(url)
    if addresses and all(is_among(each, settings.model_networks) for each in addresses):
        return True
    return urlsplit(url).scheme == "https" and all(map(is_public, addresses))


async def _within(settings: Settings, policy: ModelPolicy, models: Sequence[Model]) -> Route:
    return [model for model in models if not policy.is_self_hosted_only or await is_self_hosted(settings, model)]


async def _addresses(url: str | None) -> list[Address]:
    if host := url and urlsplit(url).hostname:
        with suppress(ValueError):
            return [ip_address(host)]
        with suppress(OSError, UnicodeError):
            async with asyncio.timeout(RESOLVE_SECONDS):
                return [ip_address(found[4][0]) for found in await asyncio.get_running_loop().getaddrinfo(host, None)]
    return []
