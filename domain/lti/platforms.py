import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from joserfc.jwk import RSAKey
from sqlmodel import col, select

from domain.core import outbound
from domain.core.errors import Invalid, NotFound
from domain.core.keys import Keys
from domain.core.principal import Role
from domain.core.settings import Settings
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.identity import organizations
from domain.lti.entities import LtiPlatform

MOST_DEPLOYMENTS = 200
_PURPOSE = "lti-key"


@dataclass(frozen=True)
class Registration:
    name: str
    issuer: str
    client_id: str
    deployment_ids: list[str]
    login_url: str
    token_url: str
    keys_url: str


def our_url(settings: Settings, platform_id: UUID, part: str) -> str:
    return f"{settings.own_url}/lti/{platform_id}/{part}"


def key_of(keys: Keys, platform: LtiPlatform) -> RSAKey:
    pem = keys.cipher(_PURPOSE).decrypt(platform.sealed_key)
    return RSAKey.import_key(pem, {"kid": platform.id.hex, "alg": "RS256", "use": "sig"})


async def listed(work: UnitOfWork, organization_id: UUID) -> Sequence[LtiPlatform]:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    return await work.all(
        select(LtiPlatform).filter_by(organization_id=organization_id).order_by(col(LtiPlatform.created_at))
    )


async def find(work: UnitOfWork, platform_id: UUID) -> LtiPlatform:
    """For someone who is not signed in yet."""
    if organization_id := (await work.execute(sa.select(sa.func.organization_of_platform(platform_id)))).scalar():
        async with work.reaching(organization_id):
            return await work.session.get_one(LtiPlatform, platform_id)
    raise NotFound("This learning platform isn't registered here. Ask your organisation's admin.")


async def add(work: UnitOfWork, organization_id: UUID, name: str) -> LtiPlatform:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    name, key = required_line(name, field="name"), await asyncio.to_thread(RSAKey.generate_key, 2048)
    sealed = work.runtime.keys.cipher(_PURPOSE).encrypt(key.as_pem(private=True))
    return await work.add(LtiPlatform(organization_id=organization_id, name=name, sealed_key=sealed))


async def register(work: UnitOfWork, platform_id: UUID, given: Registration) -> LtiPlatform:
    platform, settings = await organizations.administered(work, LtiPlatform, platform_id), work.runtime.settings
    if not 1 <= len(given.deployment_ids) <= MOST_DEPLOYMENTS:
        raise Invalid("Give between 1 and {limit} deployment ids.", field="deploymentIds", limit=MOST_DEPLOYMENTS)
    platform.name, platform.issuer = (
        required_line(given.name, field="name"),
        required_line(given.issuer, field="issuer"),
    )
    platform.client_id = required_line(given.client_id, field="clientId")
    platform.deployment_ids = [required_line(each, field="deploymentIds", limit=255) for each in given.deployment_ids]
    platform.login_url = outbound.checked_address(settings, given.login_url, field="loginUrl")
    platform.token_url = outbound.checked_address(settings, given.token_url, field="tokenUrl")
    platform.keys_url = outbound.checked_address(settings, given.keys_url, field="keysUrl")
    return platform


async def remove(work: UnitOfWork, platform_id: UUID) -> LtiPlatform:
    await work.session.delete(platform := await organizations.administered(work, LtiPlatform, platform_id))
    return platform
