"""Proving an address, and setting a new password, by a link in the mail.

A link is signed over what it must not outlive: the address, or the password that it replaces. Nothing is stored.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import Invalid
from domain.core.i18n import translate
from domain.core.keys import same_secret
from domain.core.principal import GUEST
from domain.core.rations import ration_mail
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity import accounts, passwords, sign_ins
from domain.identity.entities import Credential, ExternalIdentity, User
from domain.mail import outbox

VERIFY_FOR, RESET_FOR = timedelta(days=7), timedelta(hours=1)
RESETS_PER_ADDRESS = 20  # times those of one account


async def send_verification(work: UnitOfWork) -> User:
    user = await accounts.me(work)
    if user.email and user.verified_at is None:
        await ration_mail(work.runtime, f"verify {user.email}")
        link = f"{work.runtime.settings.own_url}/verify/{_token(work, user.id, VERIFY_FOR, user.email)}"
        subject = translate("Confirm your address for Coursewright", user.language)
        body = translate("Open this link within a week to confirm your address:\n\n{link}", user.language, link=link)
        await outbox.post(work, [outbox.Letter(user.email, subject, body)])
    return user


async def verify(work: UnitOfWork, token: str) -> str:
    """Returns the address. It signs nobody in."""
    async with work.runtime.work(GUEST) as own:
        user, _ = await _redeem(own, token, lambda user, _hash: user.sign_in_name)
        user.verified_at = user.verified_at or now()
    return user.sign_in_name


async def send_reset(work: UnitOfWork, email: str, *, address: str) -> None:
    """Answers alike whether or not the account exists."""
    email = accounts.valid_email(email)
    await ration_mail(work.runtime, f"reset {email}")
    await ration_mail(work.runtime, f"reset {address}", times=RESETS_PER_ADDRESS)
    async with work.runtime.work(GUEST) as own:
        if link := await reset_link(own, email):
            language = (await accounts.me(own)).language
            subject = translate("Reset your Coursewright password", language)
            body = translate(
                "Open this link within an hour to choose a new password:\n\n{link}\n\n"
                "If you didn't ask for it, ignore this message. Your password stays as it is.",
                language,
                link=link,
            )
            await outbox.post(own, [outbox.Letter(email, subject, body)])


async def reset_link(work: UnitOfWork, email: str) -> str | None:
    """Leaves `work` acting as the account's owner."""
    account = (await work.execute(sa.text("SELECT * FROM credential_of(:email)"), {"email": email})).first()
    if account is None:
        return None
    await work.act_as(await sign_ins.principal_of(work, account.user_id))
    return f"{work.runtime.settings.own_url}/reset/{_token(work, account.user_id, RESET_FOR, account.password_hash)}"


async def reset(work: UnitOfWork, token: str, password: str) -> sign_ins.Tokens:
    """Ends every other sign-in."""
    user, old_hash = await _redeem(work, token, lambda _user, password_hash: password_hash)
    await work.commit()
    words = accounts.personal_words(user.sign_in_name, user.name)
    new_hash = await passwords.hash_new_password(password, personal_words=words)
    unchanged = sa.update(Credential).where(col(Credential.user_id) == user.id).filter_by(password_hash=old_hash)
    if not (await work.execute(unchanged.values(password_hash=new_hash))).rowcount:
        raise _unusable()
    user.verified_at, user.has_issued_password = user.verified_at or now(), False
    # Whoever reads that mailbox now owns the account, and may not be whom its maker took them for.
    user.managed_by_id = None
    await work.execute(sa.update(ExternalIdentity).filter_by(user_id=user.id).values(is_linked=False))
    await sign_ins.sign_out(work, everywhere=True)
    return await sign_ins.begin(work, "resetPassword")


def _token(work: UnitOfWork, user_id: UUID, lifetime: timedelta, bound_to: str) -> str:
    return _signed(work, f"{user_id.hex}{int((now() + lifetime).timestamp()):010x}", bound_to)


def _signed(work: UnitOfWork, claim: str, bound_to: str) -> str:
    return claim + work.runtime.keys.password(f"recovery:{claim}:{bound_to}")


async def _redeem(work: UnitOfWork, token: str, bound_to: Callable[[User, str], str]) -> tuple[User, str]:
    token = token.strip().lower()
    with suppress(ValueError):
        user_id, expiry = UUID(token[:32]), int(token[32:42], 16)
        await work.act_as(await sign_ins.principal_of(work, user_id))
        password_hash = await work.first(select(Credential.password_hash).where(Credential.user_id == user_id))
        if password_hash and expiry > now().timestamp():
            user = await accounts.me(work)
            if same_secret(token, _signed(work, token[:42], bound_to(user, password_hash))):
                return user, password_hash
    raise _unusable()


def _unusable() -> Invalid:
    return Invalid("This link is wrong, expired or already used. Ask for a new one.", field="token")
