from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from cryptography.fernet import InvalidToken
from sqlmodel import select

from domain.core.errors import Forbidden
from domain.core.keys import Keys
from domain.core.paging import Page, Slice, paginate
from domain.core.work import UnitOfWork
from domain.mail.entities import Mail, MailStatus

MAX_SUBJECT = 250


class Letter(NamedTuple):
    recipient: str | None  # None for an account without email, which is passed over
    subject: str
    body: str


async def post(work: UnitOfWork, letters: Iterable[Letter], *, is_urgent: bool = False) -> list[Mail]:
    cipher = work.runtime.keys.cipher("mail")
    status = MailStatus.WAITING if work.runtime.settings.smtp_url else MailStatus.HELD
    mails = [
        Mail(
            recipient=recipient,
            subject=" ".join(subject.split())[:MAX_SUBJECT],
            sealed_body=cipher.encrypt(body.encode()),
            status=status,
            is_urgent=is_urgent,
        )
        for recipient, subject, body in letters
        if recipient
    ]
    await work.insert(mails)
    return mails


async def recent(work: UnitOfWork, wanted: Slice) -> Page[Mail]:
    if not work.principal.is_platform_admin:
        raise Forbidden("Only the platform administrator can read the outbox.")
    return await paginate(work, select(Mail), wanted, descending=True)


def body_for_admin(keys: Keys, mail: Mail) -> str | None:
    """Only of mail that will reach nobody unless the admin passes it on."""
    return unsealed(keys, mail.sealed_body) if mail.status in (MailStatus.HELD, MailStatus.FAILED) else None


def unsealed(keys: Keys, sealed_body: bytes) -> str | None:
    with suppress(InvalidToken):
        return keys.cipher("mail").decrypt(sealed_body).decode()
    return None
