"""Sending what waits. Taking a mail puts off its next try, so a worker that dies loses none."""

from datetime import timedelta
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

import aiosmtplib
import sqlalchemy as sa
from email_validator import validate_email

from domain.core.principal import GUEST
from domain.core.runtime import Runtime
from domain.core.settings import Settings, is_loopback
from domain.mail.entities import MailStatus
from domain.mail.outbox import unsealed

AT_A_TIME = 20
MAX_TRIES = 8  # the pause doubles from two minutes, so over about four hours
MAX_URGENT_TRIES = 864  # from five seconds to five minutes, so over three days
KEPT = timedelta(days=30)


async def deliver_due(runtime: Runtime) -> None:
    while runtime.settings.smtp_url:
        async with runtime.work(GUEST) as work:
            due = (await work.execute(sa.text("SELECT * FROM take_due_mail(:most)"), {"most": AT_A_TIME})).all()
        if not due:
            return
        client, unreachable = _client(runtime.settings), None
        for mail in due:
            try:
                if not (client.is_connected or unreachable):
                    await client.connect()
            except (aiosmtplib.SMTPException, OSError) as error:
                unreachable = error
            fault = unreachable or await _send(runtime, client, mail)
            is_final = mail.tries >= (MAX_URGENT_TRIES if mail.is_urgent else MAX_TRIES) or (
                not unreachable and _is_permanent(fault)
            )
            status = MailStatus.SENT if fault is None else MailStatus.FAILED if is_final else MailStatus.WAITING
            async with runtime.work(GUEST) as work:
                await work.execute(sa.select(sa.func.settle_mail(mail.id, status.value, fault and str(fault)[:500])))
        client.close()


async def forget_old(runtime: Runtime) -> None:
    async with runtime.work(GUEST) as work:
        await work.execute(sa.select(sa.func.forget_mail(KEPT)))


def _client(settings: Settings) -> aiosmtplib.SMTP:
    """STARTTLS is used when it is offered, and required before a password leaves this machine."""
    assert settings.smtp_url
    url = urlsplit(settings.smtp_url.get_secret_value())
    is_tls = url.scheme == "smtps"
    needs_start_tls = url.password and not is_tls and not is_loopback(url.hostname or "")
    return aiosmtplib.SMTP(
        hostname=url.hostname,
        port=url.port or (465 if is_tls else 587),
        username=unquote(url.username) if url.username else None,
        password=unquote(url.password) if url.password else None,
        use_tls=is_tls,
        start_tls=True if needs_start_tls else None,
        timeout=20,
    )


async def _send(runtime: Runtime, client: aiosmtplib.SMTP, mail: Any) -> Exception | None:
    sender = runtime.settings.mail_from or f"Coursewright <no-reply@{urlsplit(runtime.settings.own_url).hostname}>"
    try:
        if (body := unsealed(runtime.keys, mail.sealed_body)) is None:
            return ValueError("The secret key has changed since this was written.")
        message = EmailMessage(SMTP.clone(cte_type="7bit"))
        message["From"], message["Subject"] = sender, mail.subject
        message["To"] = validate_email(mail.recipient, check_deliverability=False).ascii_email or mail.recipient
        message["Date"], message["Auto-Submitted"] = format_datetime(mail.created_at), "auto-generated"
        message["Message-ID"] = f"<{mail.id}@{parseaddr(sender)[1].rpartition('@')[2]}>"  # the same at every try
        message.set_content(body)
        await client.send_message(message)
    except (aiosmtplib.SMTPException, OSError, ValueError) as error:
        return error
    return None


def _is_permanent(fault: Exception | None) -> bool:
    if isinstance(fault, aiosmtplib.SMTPRecipientsRefused):
        fault = fault.recipients[0]
    return isinstance(fault, ValueError | aiosmtplib.SMTPNotSupported) or getattr(fault, "code", 0) >= 500
