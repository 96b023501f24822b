"""The authorisation code flow, with PKCE."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import AsyncOAuth2Client
from cryptography.fernet import InvalidToken

from domain.core import outbound, tickets
from domain.core.errors import Conflict, Forbidden, Invalid, Unauthenticated
from domain.core.runtime import Runtime
from domain.core.work import UnitOfWork
from domain.identity import accounts, externals, organizations, sign_ins
from domain.sso import id_tokens, providers
from domain.sso.entities import IdentityProvider

SECONDS = 600


class Departure(NamedTuple):
    url: str
    state: str  # to be kept by the browser too, so that nobody can finish their sign-in in another's


class Arrival(NamedTuple):
    tokens: sign_ins.Tokens | None  # None if the caller was linking their account
    next_path: str


async def begin(work: UnitOfWork, provider_id: UUID, next_path: str, *, links: bool) -> Departure:
    provider = await providers.find(work, provider_id)
    if links:
        organizations.require_person(work)
        await organizations.get(work, provider.organization_id)
    await work.commit()
    about = await providers.discover(work.runtime.settings, provider.issuer)
    own = {"nonce": secrets.token_urlsafe(24), "code_verifier": secrets.token_urlsafe(48)}
    kept = {"provider": str(provider.id), "next": next_path, "links": str(work.principal.user_id) if links else None}
    state = await tickets.issue(work.runtime, "sso", kept | own, SECONDS)
    async with _client(work.runtime, provider, about) as client:
        return Departure(client.create_authorization_url(about["authorization_endpoint"], state=state, **own)[0], state)


async def finish(
    work: UnitOfWork, organization_id: UUID, reply: Mapping[str, str], browsers_state: str | None, language: str
) -> Arrival:
    kept = await tickets.read(work.runtime, "sso", reply.get("state", ""))
    if not kept or browsers_state != reply["state"] or kept["links"] not in (None, str(work.principal.user_id)):
        raise id_tokens.stale()
    provider = await providers.find(work, UUID(kept["provider"]))
    if provider.organization_id != organization_id:
        raise id_tokens.stale()
    await work.commit()
    claims = await _claims(work.runtime, provider, reply, kept)
    who = externals.Outsider(provider.organization_id, provider.issuer, claims["sub"])
    if kept["links"]:
        await externals.link(work, who)
        return Arrival(None, kept["next"])
    async with work.reaching(provider.organization_id):
        if identity := await externals.find(work, who):
            person = await externals.sign_in_as(work, identity)
        else:
            email = await _address_for_newcomer(work, provider, claims)
            person = await externals.create(work, who, str(claims.get("name") or ""), email, language)
    await work.act_as(person)
    return Arrival(await sign_ins.begin(work, "oidc"), kept["next"])


async def _address_for_newcomer(work: UnitOfWork, provider: IdentityProvider, claims: dict[str, Any]) -> str | None:
    email = None
    with suppress(Invalid):
        email = accounts.valid_email(str(claims.get("email")))
    if email and await externals.is_taken(work, email):
        raise Conflict(
            "An account with this address already exists. "
            "Sign in with its password, then connect {name} under Account.",
            name=provider.name,
        )
    if not provider.creates_accounts:
        raise Forbidden("No account is connected to this sign-in. Ask your admin for an invitation.")
    return None if claims.get("email_verified") in (False, "false") else email


async def _claims(
    runtime: Runtime, provider: IdentityProvider, reply: Mapping[str, str], kept: dict[str, Any]
) -> dict[str, Any]:
    refusal = Unauthenticated("{name} didn't confirm the sign-in.", name=provider.name)
    if "code" not in reply or reply.get("iss", provider.issuer) != provider.issuer:
        raise refusal
    about = await providers.discover(runtime.settings, provider.issuer)
    try:
        async with _client(runtime, provider, about) as client:
            granted = await client.fetch_token(
                about["token_endpoint"], code=reply["code"], code_verifier=kept["code_verifier"]
            )
        token = granted["id_token"]
    except (AuthlibBaseError, httpx2.HTTPError, ValueError, KeyError, TypeError):
        raise refusal from None
    expected = {"issuer": provider.issuer, "client_id": provider.client_id, "nonce": kept["nonce"]}
    return await id_tokens.verified(runtime.settings, str(token), keys_url=about["jwks_uri"], **expected)


def _client(runtime: Runtime, provider: IdentityProvider, about: dict[str, Any]) -> AsyncOAuth2Client:
    secret = ""
    with suppress(InvalidToken):
        secret = runtime.keys.cipher(providers.SECRET_PURPOSE).decrypt(provider.sealed_secret).decode()
    takes_basic = "client_secret_basic" in (
        about.get("token_endpoint_auth_methods_supported") or ["client_secret_basic"]
    )
    return AsyncOAuth2Client(
        provider.client_id,
        secret,
        token_endpoint_auth_method="client_secret_basic" if takes_basic else "client_secret_post",
        scope="openid email profile",
        redirect_uri=providers.callback_url(runtime.settings, provider.organization_id),
        code_challenge_method="S256",
        **outbound.options(runtime.settings),
    )
