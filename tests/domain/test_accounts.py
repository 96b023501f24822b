import asyncio
from datetime import timedelta
from uuid import UUID

import pytest

from bench.client import PASSWORD, Refused
from domain.core.tables import now
from domain.identity import accounts, throttle, tokens
from domain.identity.entities import SignIn
from tests.support.product import refusal

VIEWER = "{ viewer { email isPlatformAdmin } }"


def sign_in(client, email, password=PASSWORD):
    return client.mutate("signIn", "accessToken refreshToken", email=email, password=password)


def refresh(client, token):
    return client.mutate("refreshSignIn", "accessToken refreshToken", refreshToken=token)


async def test_an_address_is_one_account_whatever_its_case_and_spacing(product):
    person = await product.person()
    assert (await refusal(product.person(email=f" {person.email.upper()}"))).code == "CONFLICT"
    guest = product.guest()
    assert await guest.query(VIEWER) is None
    guest.token = (await sign_in(guest, f" {person.email.upper()} "))["accessToken"]
    assert await guest.query(VIEWER) == {"email": person.email, "isPlatformAdmin": False}


@pytest.mark.parametrize(
    ("details", "field"),
    [
        ({"password": "x7!kq"}, "password"),
        ({"password": "password123"}, "password"),
        ({"password": "q7" * 200}, "password"),
        ({"email": "vxqzt.wlkrp@example.org", "password": "vxqzt.wlkrp"}, "password"),
        ({"email": "not an address"}, "email"),
        ({"name": " \x00 "}, "name"),
    ],
)
async def test_bad_details_are_refused_by_field(product, details, field):
    refused = await refusal(product.person(**details))
    assert (refused.code, refused.field) == ("INVALID", field)


async def test_passwords_are_stored_with_argon2_and_match_however_accents_are_typed(product):
    person = await product.person(password="caf\u00e9-on-the-quay-71")
    [(stored,)] = product.sql("SELECT password_hash FROM credential_of(%s)", person.email)
    assert stored.startswith("$argon2id$")
    assert await sign_in(product.guest(), person.email, "cafe\u0301-on-the-quay-71")


async def test_a_wrong_password_and_an_unknown_address_fail_alike(product):
    person, guest = await product.person(), product.guest()
    failures = [await refusal(sign_in(guest, email, "wrong")) for email in (person.email, "nobody@example.org", "\x00")]
    assert {(each.code, each.message) for each in failures} == {
        ("UNAUTHENTICATED", "The address or the password is wrong.")
    }


async def test_of_two_first_sign_ups_at_once_one_becomes_admin_and_the_other_is_refused(variant):
    closed = variant(fresh=True, open_signup=False)
    outcomes = await asyncio.gather(closed.person(), closed.person(), return_exceptions=True)
    [refused] = [each for each in outcomes if isinstance(each, Refused)]
    [admin] = [each for each in outcomes if each is not refused]
    assert refused.code == "FORBIDDEN"
    assert (await admin.query(VIEWER))["isPlatformAdmin"]


@pytest.mark.parametrize("exposure", [{"host": "0.0.0.0"}, {"public_url": "https://school.example.org"}])
async def test_beyond_loopback_the_first_account_takes_the_printed_token(variant, exposure):
    exposed = variant(fresh=True, **exposure)
    assert (await refusal(exposed.person())).field == "setupToken"
    assert (await refusal(exposed.person(setupToken="угадал"))).field == "setupToken"
    admin = await exposed.person(setupToken=accounts.setup_token(exposed.runtime.keys))
    assert (await admin.query(VIEWER))["isPlatformAdmin"]


async def test_a_failed_first_sign_up_leaves_the_installation_unclaimed(variant):
    fresh = variant(fresh=True)
    await refusal(fresh.person(password="short"))
    assert (await fresh.guest().query("{ installation { needsSetup } }"))["needsSetup"]


async def test_a_refresh_token_works_once_and_its_reuse_ends_the_sign_in(product):
    person, guest = await product.person(), product.guest()
    second = await refresh(guest, person.refresh_token)
    third = await refresh(guest, second["refreshToken"])
    person.token = third["accessToken"]
    assert await person.query(VIEWER)
    assert (await refusal(refresh(guest, second["refreshToken"]))).code == "UNAUTHENTICATED"
    assert await person.query(VIEWER) is None
    assert (await refusal(refresh(guest, third["refreshToken"]))).code == "UNAUTHENTICATED"


async def test_expired_altered_and_misused_tokens_sign_nobody_in(product):
    person = await product.person()
    keys, good = product.runtime.keys, person.token
    sign_in_id = tokens.read(keys, tokens.Use.ACCESS, good).sign_in_id
    row = SignIn(id=sign_in_id, user_id=UUID(int=1), expires_at=now())
    person.token = tokens.issue(keys, tokens.Use.ACCESS, row, now() + timedelta(minutes=1))
    assert await person.query(VIEWER)
    expired = tokens.issue(keys, tokens.Use.ACCESS, row, now() - timedelta(minutes=1))
    unsigned = "eyJhbGciOiJub25lIn0." + good.split(".")[1] + "."
    for bad in (expired, unsigned, good[:-6] + "AAAAAA", person.refresh_token, "nonsense", "WyJhbGciXQ.e30.AAAA"):
        person.token = bad
        assert await person.query(VIEWER) is None


async def test_signing_out_revokes_one_device_or_all(product):
    phone = await product.person()
    laptop, tablet = product.guest(), product.guest()
    for device in (laptop, tablet):
        device.token = (await sign_in(device, phone.email))["accessToken"]
    await phone.query("mutation { signOut { id } }")
    assert await phone.query(VIEWER) is None
    assert (await refusal(refresh(product.guest(), phone.refresh_token))).code == "UNAUTHENTICATED"
    assert await laptop.query(VIEWER)
    await laptop.query("mutation { signOut(everywhere: true) { id } }")
    assert await tablet.query(VIEWER) is None


async def test_guessing_is_throttled_without_locking_the_owner_out_elsewhere(variant):
    limited = variant(rate_limits=True)
    person, guesser = await limited.person(), limited.guest(limited.browser("127.0.0.2"))
    guesses = await asyncio.gather(*(refusal(sign_in(guesser, person.email, "guess")) for _ in range(30)))
    assert [each.code for each in guesses].count("UNAUTHENTICATED") == limited.settings.sign_in_tries
    refused = await refusal(sign_in(guesser, person.email))
    assert refused.code == "RATE_LIMITED"
    assert 0 < refused.extensions["retryAfterSeconds"] <= throttle.WINDOW_SECONDS
    for _ in range(limited.settings.sign_in_tries + 1):
        assert await sign_in(limited.guest(limited.browser("127.0.0.3")), person.email)
