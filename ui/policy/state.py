from typing import Any

import reflex as rx

from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.fragments import Policy, ProviderRow
from ui.components.forms import errors_of
from ui.shell.state import id_in_path

FIELDS = ("name", "smallName", "strongName", "url", "apiKey")


class PolicyState(rx.State):
    is_self_hosted_only: rx.Field[bool] = rx.field(False)
    uses_installation_model: rx.Field[bool] = rx.field(True)
    installation_model: rx.Field[str] = rx.field("")
    is_installation_model_used: rx.Field[bool] = rx.field(False)
    providers: rx.Field[list[ProviderRow]] = rx.field(default_factory=list)

    doing: rx.Field[str] = rx.field("")  # which dialog is open: "edit" or "remove"
    provider_id: rx.Field[str] = rx.field("")
    typed: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    errors: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    checking: rx.Field[str] = rx.field("")
    verdicts: rx.Field[dict[str, str]] = rx.field(default_factory=dict)  # by provider: its error, or nothing

    @rx.var
    def has_usable_provider(self) -> bool:
        return any(each.is_used for each in self.providers)

    @rx.event
    async def set_self_hosted_only(self, is_on: bool) -> None:
        self._show(await api(self).update_model_policy(id_in_path(self), is_self_hosted_only=is_on))

    @rx.event
    async def set_uses_installation_model(self, is_on: bool) -> None:
        self._show(await api(self).update_model_policy(id_in_path(self), uses_installation_model=is_on))

    @rx.event
    def begin(self, doing: str, provider_id: str) -> None:
        stored = next((each.model_dump(by_alias=True) for each in self.providers if each.id == provider_id), {})
        self.doing, self.provider_id, self.errors = doing, provider_id, {}
        self.typed = {name: stored.get(name) or "" for name in FIELDS}

    @rx.event
    def close(self) -> None:
        self.doing = ""

    @rx.event
    async def save(self, form: dict[str, Any]) -> Any:
        if not self.doing:  # a second click on the button
            return None
        client, details = api(self), [form[name] or None for name in FIELDS[1:]]
        try:
            if self.provider_id:
                self._show(await client.update_model_provider(self.provider_id, form["name"], *details))
            else:
                self._show(await client.add_model_provider(id_in_path(self), form["name"], *details))
        except ApiError as error:
            self.errors = errors_of(error, *FIELDS)
            return None
        self.doing = ""
        return PolicyState.check(self.provider_id or self.providers[-1].id)  # type: ignore[misc]

    @rx.event
    async def prefer(self, provider_id: str) -> None:
        self._show(await api(self).prefer_model_provider(provider_id))

    @rx.event
    async def remove(self) -> None:
        if self.doing:
            self.doing = ""
            self._show(await api(self).remove_model_provider(self.provider_id))

    @rx.event(background=True)
    async def check(self, provider_id: str) -> None:
        client = api(self)
        async with self:
            self.checking = provider_id
        try:
            run = [run async for run in client.run_updated((await client.check_model_provider(provider_id)).id)][-1]
        finally:
            async with self:
                self.checking = ""
        async with self:
            self.verdicts = {**self.verdicts, provider_id: run.error or ""}

    async def _load(self) -> None:
        self.doing = ""
        self._show(await api(self).model_policy(id_in_path(self)))

    def _show(self, policy: Policy) -> None:
        self.is_self_hosted_only, self.providers, self.verdicts = policy.is_self_hosted_only, list(policy.providers), {}
        self.uses_installation_model = policy.uses_installation_model
        self.installation_model = policy.installation_model or ""
        self.is_installation_model_used = policy.is_installation_model_used
