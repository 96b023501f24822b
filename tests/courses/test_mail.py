import asyncio
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from pydantic import SecretStr

from bench.client import PASSWORD
from cli.processes.ports import free_port
from domain.mail import delivery
from tests.support.courses import (
    code_in,
    mail_to,
)
from tests.support.mailbox import Mailbox
from tests.support.product import nodes, refusal

RESET = "mutation($email: String!) { requestPasswordReset(input: {email: $email}) }"
VERIFY = "mutation($token: String!) { verifyEmail(input: {token: $token}) }"
NEW_PASSWORD = "seven-gulls-over-the-mole"


@pytest.fixture
def mailbox():
    box = Mailbox()
    server = Controller(box, "127.0.0.1", free_port(), authenticator=box.authenticate, auth_require_tls=False)
    server.start()
    box.url = SecretStr(f"smtp://post%40school:p%2Fss@127.0.0.1:{server.port}")
    yield box
    server.stop()


async def test_mail_goes_out_over_smtp_once_with_its_words_intact(variant, mailbox):
    product = variant(fresh=True, smtp_url=mailbox.url, mail_from="School <post@example.org>")
    author = await product.author()
    await author.mutate("updateCourse", courseId=author.course, title="Узлы Bcc: spy@example.org")
    await author.mutate("invitePeople", "invited", courseId=author.course, people=[{"email": "new@example.org"}])
    mailbox.received.clear()
    await asyncio.gather(*(delivery.deliver_due(product.runtime) for _ in range(2)))
    [(_, message)] = [each for each in mailbox.received if each[0] == ["new@example.org"]]
    assert (message["From"], message["Bcc"]) == ("School <post@example.org>", None)
    assert message["Subject"] == "Test account invites you to Узлы Bcc: spy@example.org"
    assert mailbox.logins[0] == (b"post@school", b"p/ss")
    assert await product.person(email="new@example.org", inviteCode=code_in(message.get_content()))


async def test_a_passing_fault_is_tried_again_and_a_lasting_one_is_shown_to_the_admin(variant, mailbox):
    product = variant(fresh=True, smtp_url=mailbox.url)
    admin = await product.person()
    product.sql("DELETE FROM mails")

    async def outcome():
        product.sql("UPDATE mails SET next_try_at = now()")
        await delivery.deliver_due(product.runtime)
        [mail] = nodes(await admin.query("{ outbox(first: 1) { edges { node { status error body } } } }"))
        return mail["status"], (mail["error"] or "")[1:4], bool(mail["body"])

    await admin.query(RESET, email=admin.email)
    mailbox.refusals = ["451 Busy"]
    assert [await outcome(), await outcome()] == [("WAITING", "451", False), ("SENT", "", False)]
    await admin.query(RESET, email=admin.email)
    mailbox.refusals = ["550 No such user"]
    assert await outcome() == ("FAILED", "550", True)


async def test_only_the_platform_admin_reads_the_outbox(author):
    assert (await refusal(author.query("{ outbox { edges { cursor } } }"))).code == "FORBIDDEN"


async def test_a_reset_link_works_once_and_ends_other_sign_ins(product, author):
    guest = product.guest()
    assert [await guest.query(RESET, email=each) for each in (author.email.upper(), "nobody@example.org")] == [
        True,
        True,
    ]
    assert await mail_to(product, "nobody@example.org") == []
    token = code_in((await mail_to(product, author.email))[0]["body"])
    assert (
        await refusal(guest.mutate("resetPassword", "accessToken", token=token, password="short"))
    ).field == "password"
    await guest.mutate("resetPassword", "accessToken", token=token, password=NEW_PASSWORD)
    assert (await refusal(author.get("course", author.course))).code == "UNAUTHENTICATED"
    assert (
        await refusal(guest.mutate("resetPassword", "accessToken", token=token, password=PASSWORD))
    ).field == "token"
    assert await guest.mutate("signIn", "accessToken", email=author.email, password=NEW_PASSWORD)


async def test_a_reset_link_expires(product, author, monkeypatch):
    monkeypatch.setattr("domain.identity.recovery.RESET_FOR", timedelta(seconds=-1))
    await product.guest().query(RESET, email=author.email)
    token = code_in((await mail_to(product, author.email))[0]["body"])
    assert (
        await refusal(product.guest().mutate("resetPassword", "accessToken", token=token, password=NEW_PASSWORD))
    ).field == "token"


async def test_a_verification_link_proves_the_address_and_cannot_set_a_password(product, author):
    assert await author.query("mutation { sendVerification { isVerified } }") == {"isVerified": False}
    token, guest = code_in((await mail_to(product, author.email))[0]["body"]), product.guest()
    assert (
        await refusal(guest.mutate("resetPassword", "accessToken", token=token, password=NEW_PASSWORD))
    ).field == "token"
    assert (await refusal(guest.query(VERIFY, token=token[:-1]))).field == "token"
    assert await guest.query(VERIFY, token=token) == author.email
    assert await author.query("{ viewer { isVerified } }") == {"isVerified": True}
