"""An OpenID provider, a learning platform, a webhook's receiver and Stripe, each as its specification describes it."""

import base64
import hashlib
import hmac
import json
import time
from contextlib import asynccontextmanager
from html import escape
from urllib.parse import parse_qsl, urlencode
from uuid import uuid4

import httpx
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from bench.servers import serving
from tests.support.admin import in_organization

HOST = "127.0.0.2"
KEY, OTHER_KEY = (RSAKey.generate_key(2048, {"kid": "one"}) for _ in range(2))
LTI, DEEP = "https://purl.imsglobal.org/spec/lti/claim/", "https://purl.imsglobal.org/spec/lti-dl/claim/"
SCORE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"


class Counterpart:
    url = ""
    paths = ()

    @classmethod
    @asynccontextmanager
    async def running(cls):
        own = cls()
        routes = [Route(path, getattr(own, name), methods=["GET", "POST"]) for path, name in cls.paths]
        async with serving(Starlette(routes=routes), HOST) as port:
            own.url = f"http://{HOST}:{port}"
            yield own


async def fields(request):
    return {**request.query_params, **dict(parse_qsl((await request.body()).decode()))}


class Issuer(Counterpart):
    """Whoever is `person` is signed in there. `tampering` changes the next tokens' claims, and `key` signs them."""

    client_id = "coursewright"

    def __init__(self):
        self.person, self.tampering, self.key = {"sub": uuid4().hex, "name": "Outside student"}, {}, KEY

    async def keys(self, _request):
        return JSONResponse({"keys": [KEY.as_dict(private=False)]})

    def id_token(self, nonce, **more):
        moment = int(time.time())
        claims = {"iss": self.url, "aud": self.client_id, "iat": moment, "exp": moment + 300, "nonce": nonce}
        claims |= self.person | more | self.tampering
        if self.key is None:
            parts = (json.dumps(each).encode() for each in ({"alg": "none"}, claims))
            return ".".join(base64.urlsafe_b64encode(each).decode().rstrip("=") for each in parts) + "."
        return jwt.encode({"alg": "RS256", "kid": "one"}, claims, self.key)


class Provider(Issuer):
    secret = "provider-secret"
    paths = (
        ("/.well-known/openid-configuration", "discovery"),
        ("/keys", "keys"),
        ("/authorize", "authorize"),
        ("/token", "token"),
    )

    def __init__(self):
        super().__init__()
        self.codes = {}

    async def discovery(self, _request):
        ends = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "keys"}
        return JSONResponse({"issuer": self.url} | {name: f"{self.url}/{path}" for name, path in ends.items()})

    async def authorize(self, request):
        asked = self.codes[code := uuid4().hex] = dict(request.query_params)
        return RedirectResponse(f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}")

    async def token(self, request):
        given = await fields(request)
        asked = self.codes.pop(given["code"], {})
        challenge = (
            base64.urlsafe_b64encode(hashlib.sha256(given["code_verifier"].encode()).digest()).decode().rstrip("=")
        )
        basic = "Basic " + base64.b64encode(f"{self.client_id}:{self.secret}".encode()).decode()
        if (asked.get("code_challenge"), asked.get("redirect_uri"), basic) != (
            challenge,
            given["redirect_uri"],
            request.headers["authorization"],
        ):
            return JSONResponse({"error": "invalid_grant"}, 400)
        return JSONResponse({"access_token": "a", "token_type": "Bearer", "id_token": self.id_token(asked["nonce"])})

    async def added_by(self, admin, **options):
        details = {"name": "School login", "issuer": self.url, "clientId": self.client_id, "clientSecret": self.secret}
        return (await in_organization(admin, "addIdentityProvider", **details | options))["id"]


class Platform(Issuer):
    """It launches the item that deep linking last gave it."""

    paths = (
        ("/keys", "keys"),
        ("/course", "course"),
        ("/auth", "auth"),
        ("/return", "take_item"),
        ("/token", "token"),
        ("/items/7/lineitem/scores", "score"),
    )

    def __init__(self):
        super().__init__()
        self.tool, self.tool_http, self.item, self.scores, self.failures = {}, None, None, [], []

    async def added_by(self, admin):
        added = await in_organization(admin, "addLtiPlatform", "id toolUrls { login launch keys }", name="Moodle")
        self.tool, self.tool_http = added["toolUrls"], admin.http
        urls = {"loginUrl": f"{self.url}/auth", "tokenUrl": f"{self.url}/token", "keysUrl": f"{self.url}/keys"}
        await admin.mutate(
            "registerLtiPlatform",
            platformId=added["id"],
            name="Moodle",
            issuer=self.url,
            clientId=self.client_id,
            deploymentIds=["1"],
            **urls,
        )

    def initiation(self, hint):
        return {
            "iss": self.url,
            "login_hint": "2",
            "lti_message_hint": hint,
            "client_id": self.client_id,
            "target_link_uri": self.tool["launch"],
        }

    def reply_to(self, asked):
        wanted = {
            "scope": "openid",
            "response_type": "id_token",
            "response_mode": "form_post",
            "prompt": "none",
            "login_hint": "2",
        }
        assert asked.items() >= (wanted | {"client_id": self.client_id, "redirect_uri": self.tool["launch"]}).items()
        is_choosing = asked["lti_message_hint"] == "choose"
        role = "Instructor" if is_choosing else "Learner"
        claims = {
            LTI + "version": "1.3.0",
            LTI + "deployment_id": "1",
            LTI + "roles": [f"http://purl.imsglobal.org/vocab/lis/v2/membership#{role}"],
        }
        if is_choosing:
            wishes = {
                "deep_link_return_url": f"{self.url}/return",
                "accept_types": ["ltiResourceLink"],
                "data": "opaque",
            }
            claims |= {LTI + "message_type": "LtiDeepLinkingRequest", DEEP + "deep_linking_settings": wishes}
        else:
            service = {"scope": [SCORE], "lineitem": f"{self.url}/items/7/lineitem?type_id=1"}
            claims |= {
                LTI + "message_type": "LtiResourceLinkRequest",
                LTI + "custom": self.item["custom"],
                LTI + "resource_link": {"id": "7"},
            }
            claims["https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"] = service
        return {"id_token": self.id_token(asked["nonce"], **claims), "state": asked["state"]}

    async def course(self, request):
        frame = '<iframe name="tool" title="Tool" style="width: 98vw; height: 95vh"></iframe>'
        return _posting(self.tool["login"], self.initiation(request.query_params["hint"]), frame, "tool")

    async def auth(self, request):
        return _posting(self.tool["launch"], self.reply_to(await fields(request)))

    async def _from_the_tool(self, token, **expected):
        claims = jwt.decode(
            token, KeySet.import_key_set((await self.tool_http.get(self.tool["keys"])).json()), ["RS256"]
        ).claims
        wanted = {
            name: {"essential": True, "value": each} for name, each in {"iss": self.client_id, **expected}.items()
        }
        jwt.JWTClaimsRegistry(exp={"essential": True}, **wanted).validate(claims)
        return claims

    async def accept(self, message):
        claims = await self._from_the_tool(
            message,
            aud=self.url,
            **{LTI + "message_type": "LtiDeepLinkingResponse", LTI + "deployment_id": "1", DEEP + "data": "opaque"},
        )
        [self.item] = claims[DEEP + "content_items"]

    async def take_item(self, request):
        await self.accept((await fields(request))["JWT"])
        return HTMLResponse(f"Added {escape(self.item['title'])}")

    async def token(self, request):
        given = await fields(request)
        assert (given["grant_type"], given["scope"]) == ("client_credentials", SCORE)
        await self._from_the_tool(given["client_assertion"], sub=self.client_id, aud=f"{self.url}/token")
        return JSONResponse({"access_token": "for-scores", "token_type": "Bearer", "expires_in": 3600})

    async def score(self, request):
        assert (request.headers["authorization"], request.headers["content-type"], request.url.query) == (
            "Bearer for-scores",
            "application/vnd.ims.lis.v1.score+json",
            "type_id=1",
        )
        if self.failures:
            return Response(None, self.failures.pop())
        self.scores.append(await request.json())
        return Response(None, 204)


def _posting(url, values, before="", target="_self"):
    inputs = "".join(f'<input type="hidden" name="{name}" value="{escape(each)}">' for name, each in values.items())
    return HTMLResponse(
        f'{before}<form method="post" action="{url}" target="{target}">{inputs}</form><script>document.forms[0].submit()</script>'
    )


class Receiver(Counterpart):
    """It checks signatures by hand, from the Standard Webhooks specification."""

    paths = (("/hook", "hook"),)

    def __init__(self):
        self.secret, self.replies, self.sent, self.accepted = "", [], [], {}

    async def hook(self, request):
        headers, body = request.headers, await request.body()
        self.sent.append((dict(headers), body))
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        expected = base64.b64encode(hmac.digest(base64.b64decode(self.secret.removeprefix("whsec_")), signed, "sha256"))
        if (
            headers["webhook-signature"] != f"v1,{expected.decode()}"
            or abs(time.time() - int(headers["webhook-timestamp"])) > 300
        ):
            return Response(None, 401)
        if self.replies:
            return self.replies.pop(0)
        self.accepted.setdefault(headers["webhook-id"], json.loads(body))
        return Response(None, 204)


class Stripe(Counterpart):
    secret = "whsec_example"
    paths = (
        ("/v1/checkout/sessions", "checkout"),
        ("/v1/billing_portal/sessions", "portal"),
        ("/v1/subscriptions/{id}", "subscription"),
    )

    def __init__(self):
        self.asked, self.headers, self.subscriptions = [], [], {}

    async def _session(self, request, kind):
        self.asked.append(await fields(request))
        self.headers.append(dict(request.headers))
        return JSONResponse({"id": "s_1", "object": kind, "url": f"{self.url}/{kind}"})

    async def checkout(self, request):
        return await self._session(request, "checkout.session")

    async def portal(self, request):
        return await self._session(request, "billing_portal.session")

    async def subscription(self, request):
        if found := self.subscriptions.get(request.path_params["id"]):
            return JSONResponse(found)
        return JSONResponse({"error": {"type": "invalid_request_error", "code": "resource_missing"}}, 404)

    def pay(self):
        """For the last checkout. Returns the subscription."""
        asked, moment = self.asked[-1], int(time.time())
        price = {"id": asked["line_items[0][price]"], "object": "price", "unit_amount": 4900, "currency": "eur"}
        item = {
            "object": "subscription_item",
            "price": price,
            "current_period_start": moment,
            "current_period_end": moment + 30 * 86400,
        }
        own = {
            "id": f"sub_{uuid4().hex}",
            "object": "subscription",
            "status": "active",
            "customer": "cus_1",
            "items": {"object": "list", "data": [item]},
        }
        own["metadata"] = {"coursewright": asked["subscription_data[metadata][coursewright]"]}
        return self.subscriptions.setdefault(own["id"], own)

    def event(self, change, subscription, *, age=0, secret=None):
        """The arguments of a POST."""
        body = json.dumps(
            {
                "id": f"evt_{uuid4().hex}",
                "object": "event",
                "type": f"customer.subscription.{change}",
                "data": {"object": subscription},
            }
        )
        moment = int(time.time()) - age
        signature = hmac.new((secret or self.secret).encode(), f"{moment}.{body}".encode(), "sha256").hexdigest()
        return {"url": "/stripe/events", "content": body, "headers": {"stripe-signature": f"t={moment},v1={signature}"}}


async def redirect_from(url):
    async with httpx.AsyncClient(trust_env=False) as http:
        return (await http.get(url)).headers["location"]
