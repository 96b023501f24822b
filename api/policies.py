from typing import Any, Self

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import about, as_id
from api.runs import Run
from domain.ai import model_check, policies
from domain.core.errors import stored_sentence


@strawberry.type(description="One of an organisation's own language models.")
class ModelProvider:
    id: strawberry.ID = about("The provider's id.")
    name: str = about("The litellm name of its standard model, which writes answers.")
    small_name: str | None = about("A cheaper model, for planning searches and context lines.")
    strong_name: str | None = about("A better model, for judging and repairing claims.")
    url: str | None = about("Its address, unless it is the provider's own.")
    has_api_key: bool = about("Whether a key is stored. The key itself is never returned.")
    is_self_hosted: bool = about("Whether its address leads to a private network, or to one that the server lists.")
    is_used: bool = about("False if the rules leave it out.")
    stored_problem: strawberry.Private[dict[str, Any] | None]

    @classmethod
    def of(cls, state: policies.ProviderState) -> Self:
        return cls(
            id=as_id(state.row.id),
            has_api_key=state.row.encrypted_key is not None,
            is_self_hosted=state.is_self_hosted,
            is_used=state.is_used,
            stored_problem=state.problem,
            **state.row.model_dump(include={"name", "small_name", "strong_name", "url"}),
        )

    @strawberry.field(description="Why it is being passed over for the moment.")
    def problem(self, info: Info) -> str | None:
        return stored_sentence(self.stored_problem, info.context.caller.language) if self.stored_problem else None


@strawberry.type(description="Which language models may read an organisation's text.")
class ModelPolicy:
    is_self_hosted_only: bool = about("If so, no hosted model is used, not even as a fallback.")
    uses_installation_model: bool = about("Whether the installation's model comes after the organisation's own.")
    providers: list[ModelProvider] = about(f"Up to {policies.MAX_PROVIDERS}, in the order in which they are tried.")
    installation_model: str | None = about("The installation's model, if it has one.")
    is_installation_model_used: bool = about("Whether these rules admit it.")

    @classmethod
    def of(cls, state: policies.PolicyState) -> Self:
        return cls(
            providers=list(map(ModelProvider.of, state.providers)),
            installation_model=state.installation_model,
            is_installation_model_used=state.is_installation_model_used,
            **state.policy.model_dump(exclude={"organization_id"}),
        )


@strawberry.input(description="A change to an organisation's rules.")
class UpdateModelPolicyInput:
    organization_id: strawberry.ID = about("An organisation that the caller administers.")
    is_self_hosted_only: bool | None = about("Left out, it stays.", default=None)
    uses_installation_model: bool | None = about("Left out, it stays.", default=None)


@strawberry.input(description="A provider's models and address.")
class _ProviderInput:
    name: str = about("As provider/model.")
    small_name: str | None = about("Another model of the same provider.", default=None)
    strong_name: str | None = about("Another model of the same provider.", default=None)
    url: str | None = about("Public https, or in a network that the server lists.", default=None)
    api_key: str | None = about("Stored encrypted. Null keeps the last key if provider and address stay.", default=None)

    def details(self) -> policies.ProviderDetails:
        return policies.ProviderDetails(self.name, self.small_name, self.strong_name, self.url, self.api_key)


@strawberry.input(description="A provider to try after the organisation's others.")
class AddModelProviderInput(_ProviderInput):
    organization_id: strawberry.ID = about("An organisation that the caller administers.")


@strawberry.input(description="All of a provider's details, anew.")
class UpdateModelProviderInput(_ProviderInput):
    model_provider_id: strawberry.ID = about("The provider.")


@strawberry.type
class Query:
    @strawberry.field(description="An organisation's models and rules. For its admins.")
    async def model_policy(self, info: Info, organization_id: strawberry.ID) -> ModelPolicy:
        async with info.context.work() as work:
            return ModelPolicy.of(await policies.show(work, parse_id(organization_id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Change an organisation's rules.")
    async def update_model_policy(self, info: Info, input: UpdateModelPolicyInput) -> ModelPolicy:
        rules = {name: value for name, value in vars(input).items() if name != "organization_id"}
        async with info.context.work() as work:
            return ModelPolicy.of(await policies.set_rules(work, parse_id(input.organization_id), **rules))

    @strawberry.mutation(description="Add a provider.")
    async def add_model_provider(self, info: Info, input: AddModelProviderInput) -> ModelPolicy:
        async with info.context.work() as work:
            return ModelPolicy.of(await policies.add_provider(work, parse_id(input.organization_id), input.details()))

    @strawberry.mutation(description="Change a provider.")
    async def update_model_provider(self, info: Info, input: UpdateModelProviderInput) -> ModelPolicy:
        async with info.context.work() as work:
            state = await policies.update_provider(work, parse_id(input.model_provider_id), input.details())
        return ModelPolicy.of(state)

    @strawberry.mutation(description="Have a provider tried first.")
    async def prefer_model_provider(self, info: Info, id: strawberry.ID) -> ModelPolicy:
        async with info.context.work() as work:
            return ModelPolicy.of(await policies.put_first(work, parse_id(id)))

    @strawberry.mutation(description="Remove a provider and its key.")
    async def remove_model_provider(self, info: Info, id: strawberry.ID) -> ModelPolicy:
        async with info.context.work() as work:
            return ModelPolicy.of(await policies.remove_provider(work, parse_id(id)))

    @strawberry.mutation(description="Send each of a provider's models a tiny request; the run fails with the cause.")
    async def check_model_provider(self, info: Info, id: strawberry.ID) -> Run:
        async with info.context.work() as work:
            return Run.of(await model_check.request_for_provider(work, parse_id(id)))
