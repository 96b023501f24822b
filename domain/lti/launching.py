import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

from authlib.common.urls import add_params_to_uri
from sqlmodel import select

from domain.core import tickets
from domain.core.errors import Forbidden, Invalid, NotFound, Unauthenticated
from domain.core.work import UnitOfWork
from domain.corpora.access import editable_among
from domain.identity import accounts, externals, sign_ins
from domain.learning import enrolments
from domain.lti import deep_linking, platforms, scores
from domain.lti.claims import CLAIM, VERSION, is_instructor, part_of
from domain.lti.entities import LtiLink, LtiPlatform
from domain.sso import id_tokens
from domain.sso.signing_in import SECONDS, Departure


class Launch(NamedTuple):
    tokens: sign_ins.Tokens | None  # choosing content signs nobody in
    path: str
    platform_urls: list[str]  # whose pages may frame ours


async def begin(work: UnitOfWork, platform_id: UUID, asked: Mapping[str, str]) -> Departure:
    platform = await platforms.find(work, platform_id)
    is_known = platform.issuer and asked.get("iss") == platform.issuer and "login_hint" in asked
    if not is_known or asked.get("client_id", platform.client_id) != platform.client_id:
        raise _unregistered()
    nonce = secrets.token_urlsafe(24)
    state = await tickets.issue(work.runtime, f"lti:{platform.id}", {"nonce": nonce}, SECONDS)
    query = {name: asked[name] for name in ("login_hint", "lti_message_hint") if name in asked}
    query |= {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
    query |= {"client_id": platform.client_id, "state": state, "nonce": nonce}
    query["redirect_uri"] = platforms.our_url(work.runtime.settings, platform.id, "launch")
    return Departure(add_params_to_uri(platform.login_url, list(query.items())), state)


async def finish(
    work: UnitOfWork, platform_id: UUID, reply: Mapping[str, str], is_same_browser: bool, language: str
) -> Launch:
    platform = await platforms.find(work, platform_id)
    await work.commit()
    if not (kept := await tickets.read(work.runtime, f"lti:{platform.id}", reply.get("state", ""))):
        raise id_tokens.stale()
    if not is_same_browser:
        raise Unauthenticated("This browser blocks cookies inside frames. Open the activity in a new window.")
    expected = {"issuer": platform.issuer, "client_id": platform.client_id, "nonce": kept["nonce"]}
    claims = await id_tokens.verified(
        work.runtime.settings, reply.get("id_token", ""), keys_url=platform.keys_url, **expected
    )
    if claims.get(CLAIM + "deployment_id") not in platform.deployment_ids or claims.get(CLAIM + "version") != VERSION:
        raise _unregistered()
    # Canvas signs in from one host and shows courses on another, which only its return address tells.
    homes = [platform.issuer, platform.login_url, str(part_of(claims, CLAIM + "launch_presentation").get("return_url"))]
    match claims.get(CLAIM + "message_type"):
        case "LtiDeepLinkingRequest":
            ticket, return_url = await deep_linking.begin(work, platform, claims)
            return Launch(None, f"/choose/{ticket}", [*homes, return_url])
        case "LtiResourceLinkRequest":
            path = await _enter(work, platform, claims, language)
            return Launch(await sign_ins.begin(work, "lti"), path, homes)
    raise Invalid("This kind of LTI message isn't supported.")


async def _enter(work: UnitOfWork, platform: LtiPlatform, claims: dict[str, Any], language: str) -> str:
    who = externals.Outsider(platform.organization_id, f"lti:{platform.issuer}", claims["sub"])
    async with work.reaching(platform.organization_id):
        link_id = work.runtime.keys.id_in(
            "lti-link", str(part_of(claims, CLAIM + "custom").get(deep_linking.PARAMETER))
        )
        if (link := await work.first(select(LtiLink).filter_by(id=link_id, platform_id=platform.id))) is None:
            raise NotFound("This activity leads to no lesson. Its instructor needs to select the content again.")
        if identity := await externals.find(work, who):
            person = await externals.sign_in_as(work, identity)
        else:
            email = None
            with suppress(Invalid):
                email = accounts.valid_email(str(claims.get("email")))
            person = await externals.create(work, who, str(claims.get("name") or ""), email, language)
    await work.act_as(person)
    if not await editable_among(work, [link.course_id]):
        if await enrolments.was_removed(work, link.course_id):
            raise Forbidden("You were removed from this course. Ask your educator for a personal invitation.")
        enrolment = await enrolments.enrol(work, link.course_id, link.organization_id)
        if not is_instructor(claims):
            await scores.seat(work, link, enrolment, claims)
    return link.path


def _unregistered() -> Unauthenticated:
    return Unauthenticated(
        "This launch's issuer, client id, deployment id or LTI version isn't the one registered here."
    )
