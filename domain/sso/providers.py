from collections.abc import Sequence
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core import outbound
from domain.core.errors import Invalid, NotFound
from domain.core.principal import Role
from domain.core.settings import Settings, is_web_address
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.identity import organizations
from domain.sso import id_tokens
from domain.sso.entities import IdentityProvider

SECRET_PURPOSE = "identity-provider"
_ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")


def callback_url(settings: Settings, organization_id: UUID) -> str:
    """One for each organisation, so that one's provider can't pass off another's reply as its own (RFC 9700)."""
    return f"{settings.own_url}/sso/{organization_id}/callback"


async def listed(work: UnitOfWork, organization_id: UUID) -> Sequence[IdentityProvider]:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    return [each for each in await of_my_organizations(work) if each.organization_id == organization_id]


async def of_my_organizations(work: UnitOfWork) -> Sequence[IdentityProvider]:
    own = select(IdentityProvider).where(col(IdentityProvider.organization_id).in_(work.principal.roles))
    return await work.all(own.order_by(col(IdentityProvider.created_at)))


async def for_guests(work: UnitOfWork) -> Sequence[Any]:
    """Ids and names for the sign-in page. Where anyone can found an organisation, anyone could put a lure there."""
    if work.runtime.settings.open_signup:
        return []
    return (await work.execute(sa.text("SELECT * FROM identity_provider_names()"))).all()


async def find(work: UnitOfWork, provider_id: UUID) -> IdentityProvider:
    """For someone who is not signed in yet."""
    if organization_id := (await work.execute(sa.select(sa.func.organization_of_provider(provider_id)))).scalar():
        async with work.reaching(organization_id):
            return await work.session.get_one(IdentityProvider, provider_id)
    raise NotFound("This way of signing in has been removed. Ask your organisation's admin.")


async def discover(settings: Settings, issuer: str) -> dict[str, Any]:
    found = await id_tokens.fetch_json(settings, f"{issuer.rstrip('/')}/.well-known/openid-configuration")
    is_same = str(found.get("issuer")).rstrip("/") == issuer.rstrip("/")
    if not (is_same and all(is_web_address(str(found.get(each))) for each in _ENDPOINTS)):
        raise Invalid("The provider describes itself under another issuer, or leaves out an endpoint.", field="issuer")
    return found


async def add(
    work: UnitOfWork, organization_id: UUID, name: str, issuer: str, client_id: str, secret: str, creates_accounts: bool
) -> IdentityProvider:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    settings = work.runtime.settings
    issuer = (await discover(settings, outbound.checked_address(settings, issuer, field="issuer")))["issuer"]
    row = IdentityProvider(organization_id=organization_id, issuer=issuer, name="", client_id="", sealed_secret=b"")
    return await _save(work, row, name, client_id, secret or " ", creates_accounts)


async def update(
    work: UnitOfWork, provider_id: UUID, name: str, client_id: str, secret: str | None, creates_accounts: bool
) -> IdentityProvider:
    """Never its issuer, which is what people have linked their accounts to."""
    row = await organizations.administered(work, IdentityProvider, provider_id)
    return await _save(work, row, name, client_id, secret, creates_accounts)


async def remove(work: UnitOfWork, provider_id: UUID) -> IdentityProvider:
    await work.session.delete(row := await organizations.administered(work, IdentityProvider, provider_id))
    return row


async def _save(
    work: UnitOfWork, row: IdentityProvider, name: str, client_id: str, secret: str | None, creates_accounts: bool
) -> IdentityProvider:
    row.name, row.client_id = required_line(name, field="name", limit=60), required_line(client_id, field="clientId")
    if secret:
        secret = required_line(secret, field="clientSecret", limit=2000)
        row.sealed_secret = work.runtime.keys.cipher(SECRET_PURPOSE).encrypt(secret.encode())
    row.creates_accounts = creates_accounts
    return await work.add(row)
