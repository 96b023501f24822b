from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import about, as_id
from api.organizations import OrganizationId
from domain.core.work import UnitOfWork
from domain.identity import externals, organizations
from domain.sso import entities, providers


@strawberry.type(description="A provider that people can sign in through.")
class SignInChoice:
    id: strawberry.ID = about("The provider's id.")
    name: str = about("What its button says.")

    @strawberry.field(description="Open it to sign in. Post to it, while signed in, to link the account instead.")
    def url(self, info: Info) -> str:
        return info.context.link(f"/sso/{self.id}/start")


@strawberry.type(description="An organisation's OpenID Connect provider.")
class IdentityProvider(SignInChoice):
    issuer: str = about("As its discovery document gives it.")
    client_id: str = about("Ours, at the provider.")
    creates_accounts: bool = about("Whether someone new to us becomes a student by signing in.")

    @classmethod
    def of(cls, row: entities.IdentityProvider) -> Self:
        return cls(id=as_id(row.id), **row.model_dump(include={"name", "issuer", "client_id", "creates_accounts"}))


@strawberry.type(description="An organisation's providers.")
class SingleSignOn:
    callback_url: str = about("The redirect URI to register at each.")
    providers: list[IdentityProvider] = about("Oldest first.")


@strawberry.type(description="An outside system that knows the caller.")
class ConnectedIdentity:
    id: strawberry.ID = about("The connection's id.")
    issuer: str = about("A provider's address, `lti:` and a platform's, or `partner`.")
    may_sign_in: bool = about("Whether it can sign in as the caller.")
    organization_id: strawberry.Private[UUID]

    @strawberry.field(description="Whose system it is. Null if the caller has left.")
    async def organization_name(self, info: Info) -> str | None:
        row = await info.context.load(organizations.by_id, self.organization_id)
        return row.name if row else None


@strawberry.input(description="What a new provider and a changed one share.")
class _ProviderInput:
    name: str = about("Up to 60 characters.")
    client_id: str = about("Ours, at the provider.")
    creates_accounts: bool = about("Whether someone new to us becomes a student by signing in.", default=True)


@strawberry.input(description="A new provider.")
class AddIdentityProviderInput(_ProviderInput):
    organization_id: strawberry.ID = about("An organisation that the caller administers.")
    issuer: str = about("A public https address. It can't be changed afterwards.")
    client_secret: str = about("It is stored encrypted, and never shown.")


@strawberry.input(description="A provider's new details.")
class UpdateIdentityProviderInput(_ProviderInput):
    provider_id: strawberry.ID = about("The provider.")
    client_secret: str | None = about("Left out, it stays.", default=None)


@strawberry.input(description="Whether an outside system may sign in as the caller.")
class AllowConnectedIdentityInput:
    identity_id: strawberry.ID = about("One of `connectedIdentities`.")
    is_allowed: bool = about("It holds from the next sign-in.")


async def _mine(work: UnitOfWork) -> list[ConnectedIdentity]:
    return [
        ConnectedIdentity(id=as_id(row.id), issuer=row.issuer, may_sign_in=may, organization_id=row.organization_id)
        for row, may in await externals.mine(work)
    ]


@strawberry.type
class Query:
    @strawberry.field(
        description="The providers of the caller's organisations. A guest gets everyone's, unless sign-up is open."
    )
    async def sign_in_choices(self, info: Info) -> list[SignInChoice]:
        async with info.context.public_work() as work:
            found = await (providers.for_guests if work.principal.is_guest else providers.of_my_organizations)(work)
        return [SignInChoice(id=as_id(each.id), name=each.name) for each in found]

    @strawberry.field(description="An organisation's OpenID Connect set-up. For its admins.")
    async def single_sign_on(self, info: Info, organization_id: OrganizationId) -> SingleSignOn:
        async with info.context.work() as work:
            own = [*map(IdentityProvider.of, await providers.listed(work, parse_id(organization_id)))]
            return SingleSignOn(
                callback_url=providers.callback_url(work.runtime.settings, parse_id(organization_id)), providers=own
            )

    @strawberry.field(description="The outside systems that know the caller, oldest first.")
    async def connected_identities(self, info: Info) -> list[ConnectedIdentity]:
        async with info.context.work() as work:
            return await _mine(work)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add a provider, once its discovery document has been read.")
    async def add_identity_provider(self, info: Info, input: AddIdentityProviderInput) -> IdentityProvider:
        details = input.name, input.issuer, input.client_id, input.client_secret, input.creates_accounts
        async with info.context.work() as work:
            return IdentityProvider.of(await providers.add(work, parse_id(input.organization_id), *details))

    @strawberry.mutation(description="Change a provider.")
    async def update_identity_provider(self, info: Info, input: UpdateIdentityProviderInput) -> IdentityProvider:
        details = input.name, input.client_id, input.client_secret, input.creates_accounts
        async with info.context.work() as work:
            return IdentityProvider.of(await providers.update(work, parse_id(input.provider_id), *details))

    @strawberry.mutation(
        description="Remove a provider. Its accounts stay, and work again if its issuer is added back."
    )
    async def remove_identity_provider(self, info: Info, id: strawberry.ID) -> IdentityProvider:
        async with info.context.work() as work:
            return IdentityProvider.of(await providers.remove(work, parse_id(id)))

    @strawberry.mutation(description="Let an outside system sign in as the caller, or stop it.")
    async def allow_connected_identity(self, info: Info, input: AllowConnectedIdentityInput) -> ConnectedIdentity:
        async with info.context.work() as work:
            await externals.allow(work, identity_id := parse_id(input.identity_id), is_allowed=input.is_allowed)
            return next(each for each in await _mine(work) if each.id == str(identity_id))
