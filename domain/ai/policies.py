"""An organisation's admins set its providers and its rules."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import select

from domain.ai import model_choice, rests, routing
from domain.ai.entities import ModelPolicy, ModelProvider
from domain.ai.models import checked_url, company_of, encrypt, key_to_keep
from domain.core.errors import Invalid, NotFound
from domain.core.principal import Role
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.identity import organizations

MAX_PROVIDERS = 5

# litellm's other providers can sign in as the server itself, or default to an address on it.
HOSTED = ("openai", "anthropic", "gemini", "mistral", "groq", "deepseek", "openrouter", "together_ai", "xai")
NEED_AN_ADDRESS = ("azure", "hosted_vllm", "ollama_chat")


@dataclass(frozen=True)
class ProviderDetails:
    name: str
    small_name: str | None
    strong_name: str | None
    url: str | None
    api_key: str | None


@dataclass(frozen=True)
class ProviderState:
    row: ModelProvider
    is_self_hosted: bool
    is_used: bool
    problem: dict[str, Any] | None


@dataclass(frozen=True)
class PolicyState:
    policy: ModelPolicy
    providers: list[ProviderState]
    installation_model: str | None
    is_installation_model_used: bool


async def show(work: UnitOfWork, organization_id: UUID) -> PolicyState:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    route, shared = await routing.route_for(work, organization_id), await model_choice.in_force(work)
    providers = []
    for row in await routing.providers_of(work, organization_id):
        model = routing.model_of(work, row)
        is_self_hosted = await routing.is_self_hosted(work.runtime.settings, model)
        providers.append(ProviderState(row, is_self_hosted, model in route, await rests.cause(work.runtime, model)))
    policy = await routing.policy_of(work, organization_id)
    return PolicyState(policy, providers, shared.name if shared.can_write else None, shared in route)


async def set_rules(work: UnitOfWork, organization_id: UUID, **rules: bool | None) -> PolicyState:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    if changes := {name: value for name, value in rules.items() if value is not None}:
        row = ModelPolicy.model_validate({"organization_id": organization_id, **changes}).model_dump()
        await work.execute(
            insert(ModelPolicy).values(row).on_conflict_do_update(index_elements=["organization_id"], set_=changes)
        )
    return await show(work, organization_id)


async def add_provider(work: UnitOfWork, organization_id: UUID, details: ProviderDetails) -> PolicyState:
    await organizations.get(work, organization_id, needs=Role.ADMIN)
    others = await routing.providers_of(work, organization_id)
    if len(others) >= MAX_PROVIDERS:
        raise Invalid("An organisation can have up to {limit} providers.", field="name", limit=MAX_PROVIDERS)
    row = ModelProvider(organization_id=organization_id, position=others[-1].position + 1 if others else 0, name="")
    return await _save(work, row, details)


async def update_provider(work: UnitOfWork, provider_id: UUID, details: ProviderDetails) -> PolicyState:
    return await _save(work, await provider_to_edit(work, provider_id), details)


async def put_first(work: UnitOfWork, provider_id: UUID) -> PolicyState:
    row = await provider_to_edit(work, provider_id)
    row.position = (await routing.providers_of(work, row.organization_id))[0].position - 1
    return await show(work, row.organization_id)


async def remove_provider(work: UnitOfWork, provider_id: UUID) -> PolicyState:
    row = await provider_to_edit(work, provider_id)
    await work.session.delete(row)
    return await show(work, row.organization_id)


async def provider_to_edit(work: UnitOfWork, provider_id: UUID) -> ModelProvider:
    row = await work.first(select(ModelProvider).where(ModelProvider.id == provider_id))
    if row is None or row.organization_id not in work.principal.administers:
        raise NotFound("This provider doesn't exist, or you don't have access to it.")
    await organizations.get(work, row.organization_id, needs=Role.ADMIN)
    return row


async def _save(work: UnitOfWork, row: ModelProvider, details: ProviderDetails) -> PolicyState:
    name, url = required_line(details.name, field="name"), checked_url(details.url)
    company = company_of(name)
    if company not in (*HOSTED, *NEED_AN_ADDRESS) or not name.partition("/")[2]:
        known = ", ".join(sorted((*HOSTED, *NEED_AN_ADDRESS)))
        raise Invalid("Write the name as provider/model. The providers are: {known}.", field="name", known=known)
    if company in NEED_AN_ADDRESS and not url:
        raise Invalid("This provider needs its server's address.", field="url")
    is_vetted = work.principal.is_platform_admin or (row.is_vetted and url == row.url)
    if not (is_vetted or await routing.is_open_to_tenants(work.runtime.settings, url)):
        raise Invalid(
            "Use a public https address, or ask the platform administrator to allow this one in "
            "COURSEWRIGHT_MODEL_NETWORKS.",
            field="url",
        )
    key = key_to_keep(details.api_key, name, url, routing.model_of(work, row))
    if not (key or url):
        raise Invalid("A hosted provider needs an API key.", field="apiKey")
    row.small_name = _sibling(details.small_name, company, "smallName")
    row.strong_name = _sibling(details.strong_name, company, "strongName")
    row.name, row.url, row.is_vetted, row.encrypted_key = name, url, is_vetted, encrypt(work.runtime.keys, key)
    await work.add(row)
    return await show(work, row.organization_id)


def _sibling(name: str | None, company: str, field: str) -> str | None:
    """It shares the provider's key, which must not reach another company."""
    name = required_line(name, field=field) if name and name.strip() else None
    if name and not name.startswith(f"{company}/"):
        raise Invalid(
            "This must be a model of the same provider, starting with {company}/.", field=field, company=company
        )
    return name
