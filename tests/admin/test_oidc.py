import time
from uuid import uuid4

import pytest

from bench.client import PASSWORD
from tests.support.admin import in_organization, paged
from tests.support.counterparts import OTHER_KEY, Provider, redirect_from
from tests.support.courses import code_in, mail_to
from tests.support.product import refusal


@pytest.fixture
async def provider(admin):
    async with Provider.running() as own:
        own.id, own.product = await own.added_by(admin), admin.product
        own.person["email"] = f"{uuid4().hex}@example.org"
        yield own


async def callback_for(provider, browser, method="GET", headers=None):
    leaving = await browser.request(method, f"/sso/{provider.id}/start?next=/today", headers=headers)
    return await redirect_from(leaving.headers["location"])


async def come_in(provider):
    """The last response, and a client with whatever cookie it set."""
    browser = provider.product.browser()
    return await browser.get(await callback_for(provider, browser)), provider.product.guest(browser)


async def link(provider, person):
    browser = provider.product.browser(**person.headers)
    return await browser.get(await callback_for(provider, browser, "POST"))


async def who(client):
    return await client.query("{ viewer { id email isManaged } }")


async def test_a_newcomer_becomes_a_student_and_is_the_same_person_next_time(admin, provider):
    response, first = await come_in(provider)
    assert (response.headers["location"], (await who(first))["email"]) == ("/today", provider.person["email"])
    provider.person["email"] = "changed@example.org"
    assert await who((await come_in(provider))[1]) == await who(first)
    assert await first.get("organization", admin.organization, "viewerRole") == {"viewerRole": "STUDENT"}
    assert await paged(admin, "auditLog", "action", "event: SIGNED_IN") == [{"action": "oidc"}] * 2
    await in_organization(admin, "removeMember", userId=(await who(first))["id"])
    assert (await come_in(provider))[0].status_code == 403


async def test_an_address_never_opens_an_account_but_its_owner_can_link_it(admin, provider):
    for victim in (await provider.product.person(), admin):
        provider.person |= {"email": victim.email.upper(), "email_verified": True}
        response, client = await come_in(provider)
        assert (response.status_code, await who(client)) == (409, None)
    stranger = await provider.product.person()
    assert (await stranger.http.post(f"/sso/{provider.id}/start", headers=stranger.headers)).status_code == 404
    await link(provider, admin)
    assert await who((await come_in(provider))[1]) == await who(admin)
    [identity] = await admin.query("{ connectedIdentities { id } }")
    await admin.mutate("allowConnectedIdentity", identityId=identity["id"], isAllowed=False)
    assert (await come_in(provider))[0].status_code == 403


async def test_another_organisation_gains_nothing_by_naming_the_same_issuer_or_subject(admin, provider):
    await link(provider, admin)
    rival = await provider.product.author()
    provider.id = await provider.added_by(rival)
    assert (await who((await come_in(provider))[1]))["id"] != (await who(admin))["id"]
    browser = provider.product.browser()
    mixed_up = (await callback_for(provider, browser)).replace(rival.organization, admin.organization)
    assert (await browser.get(mixed_up)).status_code == 401


async def test_an_account_that_a_provider_made_stays_in_until_its_mailboxs_owner_takes_it(provider):
    product, (_, made) = provider.product, await come_in(provider)
    elsewhere = await product.author()
    code = (await elsewhere.mutate("createInviteLink", "code", courseId=elsewhere.course))["code"]
    assert (await refusal(made.mutate("acceptInvite", "__typename", code=code))).code == "FORBIDDEN"
    await product.guest().query(
        "mutation($e: String!) { requestPasswordReset(input: { email: $e }) }", e=provider.person["email"]
    )
    token = code_in((await mail_to(product, provider.person["email"]))[0]["body"])
    owner = product.guest()
    owner.token = (await owner.mutate("resetPassword", "accessToken", token=token, password=PASSWORD))["accessToken"]
    await owner.mutate("acceptInvite", "__typename", code=code)
    assert (await who(made), (await come_in(provider))[0].status_code) == (None, 403)


@pytest.mark.parametrize(
    "fault",
    [
        {"tampering": {"exp": int(time.time()) - 120}},
        {"tampering": {"aud": "another-client"}},
        {"tampering": {"iss": "https://example.org"}},
        {"tampering": {"nonce": "from-an-earlier-sign-in"}},
        {"tampering": {"sub": 7}},
        {"key": OTHER_KEY},
        {"key": None},
        {"secret": "changed"},
    ],
)
async def test_a_bad_token_signs_nobody_in(provider, fault):
    vars(provider).update(fault)
    response, client = await come_in(provider)
    assert (response.status_code, await who(client)) == (401, None)


async def test_a_reply_works_once_and_only_in_the_browser_that_asked(provider):
    browser = provider.product.browser()
    assert (await provider.product.browser().get(await callback_for(provider, browser))).status_code == 401
    callback = await callback_for(provider, browser)
    assert [(await browser.get(callback)).status_code for _ in range(2)] == [303, 401]


async def test_a_closed_provider_makes_no_accounts_and_an_unconfirmed_address_is_not_kept(admin, provider):
    provider.person["email_verified"] = False
    assert (await who((await come_in(provider))[1]))["email"] == ""
    await admin.mutate(
        "updateIdentityProvider",
        providerId=provider.id,
        name="School",
        clientId=provider.client_id,
        createsAccounts=False,
    )
    provider.person["sub"] = "someone else"
    assert (await come_in(provider))[0].status_code == 403


async def test_a_private_issuer_is_refused_by_address_and_by_name(admin, author, provider):
    assert (await refusal(provider.added_by(author))).field == "issuer"
    by_name = provider.url.replace("127.0.0.2", "localhost")
    assert "LINK_NETWORKS" in (await refusal(provider.added_by(admin, issuer=by_name))).message
