from typing import Any

import reflex as rx
from reflex.event import EventSpec

from ui.client.connection import api
from ui.client.generated.base_client import ApiError
from ui.client.generated.enums import ModelSource, RunStatus
from ui.components.forms import WHOLE_FORM, errors_of
from ui.shell.state import open_page

NONE, HOSTED, OWN = "none", "hosted", "own"


class ModelState(rx.State):
    choice: rx.Field[str] = rx.field(NONE)
    model_name: rx.Field[str] = rx.field("")
    url: rx.Field[str] = rx.field("")
    has_key: rx.Field[bool] = rx.field(False)
    is_fixed: rx.Field[bool] = rx.field(False)
    errors: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    is_checking: rx.Field[bool] = rx.field(False)
    is_saved: rx.Field[bool] = rx.field(False)

    @rx.event
    async def load(self) -> None:
        self.errors, self.is_saved = {}, False
        await open_page(self, self._load)

    @rx.event
    def choose(self, choice: str) -> None:
        self.choice, self.errors, self.is_saved = choice, {}, False

    @rx.event
    async def save(self, form: dict[str, Any]) -> Any:
        self.errors, self.is_saved = {}, False
        try:
            await api(self).set_language_model(form.get("name", NONE), form.get("url"), form.get("apiKey") or None)
        except ApiError as error:
            self.errors = errors_of(error, "name", "url", "apiKey")
            return None
        await self._load()
        if self.choice == NONE:
            return self._finish()
        self.is_checking = True
        return ModelState.check

    @rx.event(background=True)
    async def check(self) -> EventSpec | None:
        client = api(self)
        try:
            run = [run async for run in client.run_updated((await client.check_language_model()).id)][-1]
        finally:
            async with self:
                self.is_checking = False
        async with self:
            if run.status is RunStatus.SUCCEEDED:
                return self._finish()
            self.errors = {WHOLE_FORM: run.error} if run.error else {}
        return None

    async def _load(self) -> None:
        model = await api(self).language_model()
        self.choice = NONE if model.name == NONE else OWN if model.url else HOSTED
        self.model_name, self.url = "" if model.name == NONE else model.name, model.url or ""
        self.has_key, self.is_fixed = model.has_api_key, model.source is ModelSource.ENVIRONMENT

    def _finish(self) -> EventSpec | None:
        self.is_saved = True
        return rx.redirect("/") if self.router.url.path.startswith("/setup") else None
