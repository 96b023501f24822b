from datetime import datetime

import strawberry

from api.core.context import Info
from api.core.fields import about
from api.users import User
from domain.core.work import UnitOfWork
from domain.identity import accounts, organizations, recovery, sign_ins
from domain.invites import links


@strawberry.type(description="What a client needs to know before anyone has signed in.")
class Installation:
    needs_setup: bool = about("Whether there is no account yet. The first becomes the platform admin.")
    needs_setup_token: bool = about("Whether creating that first account takes the token printed at start.")
    open_signup: bool = about("Whether anyone may sign up without an invitation.")
    may_create_organization: bool = about("Whether the caller may create an organisation.")
    max_upload_megabytes: int = about("The largest file that may be uploaded, unless it is a recording.")
    max_recording_megabytes: int = about("The largest audio or video file that may be uploaded.")
    sends_mail: bool = about("Whether there is a mail server. Without one, mail waits in the platform admin's outbox.")


@strawberry.type(description="A sign-in's tokens.")
class SignedIn:
    access_token: str = about("A short-lived JWT. Send it as `Authorization: Bearer <token>`.")
    access_token_expires_at: datetime = about("When the access token stops working.")
    refresh_token: str = about("Works once, in `refreshSignIn`. Using it twice ends the sign-in.")
    user: User = about("Who has signed in.")


@strawberry.input(description="A new account.")
class SignUpInput:
    email: str = about("Letter case and surrounding spaces are ignored.")
    password: str = about("At least 10 characters, and not easy to guess.")
    name: str = about("The name that others will see.")
    invite_code: str | None = about("Admits the person when sign-up is closed, and is accepted at once.", default=None)
    setup_token: str | None = about("For the first account, when `installation.needsSetupToken`.", default=None)


@strawberry.input(description="An account's address and password.")
class SignInInput:
    email: str = about("Or its username. Letter case and surrounding spaces are ignored.")
    password: str = about("The account's password.")


@strawberry.input(description="The caller's password, and the one to replace it.")
class ChangePasswordInput:
    current_password: str = about("Repeated failures are refused with RATE_LIMITED.")
    password: str = about("At least 10 characters, and not easy to guess.")


@strawberry.input(description="A sign-in to continue.")
class RefreshSignInInput:
    refresh_token: str = about("The newest refresh token.")


@strawberry.input(description="The address of an account whose password is forgotten.")
class RequestPasswordResetInput:
    email: str = about("Letter case and surrounding spaces are ignored.")


@strawberry.input(description="A new password.")
class ResetPasswordInput:
    token: str = about("The end of the link in the mail. It works once, for an hour.")
    password: str = about("At least 10 characters, and not easy to guess.")


@strawberry.input(description="Proof of an address.")
class VerifyEmailInput:
    token: str = about("The end of the link in the mail. It works for a week.")


@strawberry.type
class Query:
    @strawberry.field(description="The caller, or null when nobody is signed in.")
    async def viewer(self, info: Info) -> User | None:
        async with info.context.public_work() as work:
            return None if work.principal.is_guest else await _me(work)

    @strawberry.field(description="This installation's state and rules. Open to guests.")
    async def installation(self, info: Info) -> Installation:
        async with info.context.public_work() as work:
            settings, needs_setup = work.runtime.settings, not await accounts.is_claimed(work)
            return Installation(
                needs_setup=needs_setup,
                needs_setup_token=needs_setup and settings.is_exposed,
                open_signup=settings.open_signup,
                may_create_organization=not work.principal.is_guest and organizations.may_create(work),
                max_upload_megabytes=settings.max_upload_mb,
                max_recording_megabytes=settings.max_recording_mb,
                sends_mail=settings.smtp_url is not None,
            )


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Create an account and sign in to it.")
    async def sign_up(self, info: Info, input: SignUpInput) -> SignedIn:
        language = info.context.caller.language
        applicant = accounts.Applicant(input.email, input.password, input.name, input.setup_token, language)
        async with info.context.public_work() as work:
            return await signed_in(work, await links.sign_up(work, applicant, input.invite_code))

    @strawberry.mutation(description="Sign in. Repeated failures are refused with RATE_LIMITED.")
    async def sign_in(self, info: Info, input: SignInInput) -> SignedIn:
        async with info.context.public_work() as work:
            tokens = await accounts.sign_in(work, input.email, input.password, address=info.context.caller.address)
            return await signed_in(work, tokens)

    @strawberry.mutation(description="Trade a refresh token for a new pair of tokens.")
    async def refresh_sign_in(self, info: Info, input: RefreshSignInInput) -> SignedIn:
        async with info.context.public_work() as work:
            return await signed_in(work, await sign_ins.refresh(work, input.refresh_token))

    @strawberry.mutation(description="Revoke this sign-in's tokens at once, or with `everywhere`, all the caller's.")
    async def sign_out(self, info: Info, everywhere: bool = False) -> User:
        async with info.context.work() as work:
            await sign_ins.sign_out(work, everywhere=everywhere)
            return await _me(work)

    @strawberry.mutation(description="Mail a link for `resetPassword`. True whether or not the account exists.")
    async def request_password_reset(self, info: Info, input: RequestPasswordResetInput) -> bool:
        async with info.context.public_work() as work:
            await recovery.send_reset(work, input.email, address=info.context.caller.address)
        return True

    @strawberry.mutation(description="Set a new password, end every sign-in, and sign in afresh.")
    async def reset_password(self, info: Info, input: ResetPasswordInput) -> SignedIn:
        async with info.context.public_work() as work:
            return await signed_in(work, await recovery.reset(work, input.token, input.password))

    @strawberry.mutation(description="Change the caller's password, and end their other sign-ins.")
    async def change_password(self, info: Info, input: ChangePasswordInput) -> User:
        async with info.context.work() as work:
            return User.of(await accounts.change_password(work, input.current_password, input.password))

    @strawberry.mutation(description="Mail the caller a link for `verifyEmail`, unless they are verified.")
    async def send_verification(self, info: Info) -> User:
        async with info.context.work() as work:
            return User.of(await recovery.send_verification(work))

    @strawberry.mutation(description="Mark an address as verified, and return it. Open to guests.")
    async def verify_email(self, info: Info, input: VerifyEmailInput) -> str:
        async with info.context.public_work() as work:
            return await recovery.verify(work, input.token)


async def _me(work: UnitOfWork) -> User:
    return User.of(await accounts.me(work))


async def signed_in(work: UnitOfWork, tokens: sign_ins.Tokens) -> SignedIn:
    return SignedIn(
        access_token=tokens.access,
        access_token_expires_at=tokens.access_expires_at,
        refresh_token=tokens.refresh,
        user=await _me(work),
    )
