from typing import Self

import strawberry

from api.core.context import Info
from api.core.fields import about
from api.runs import Run
from domain.ai import model_check, model_choice
from domain.ai.models import Model, Source

strawberry.enum(Source, name="ModelSource", description="Who chose the model. The ENVIRONMENT overrides an ADMIN.")


@strawberry.type(description="The language model that words the tutor's answers.")
class LanguageModel:
    name: str = about("A litellm model name, or `none` to answer in the sources' own sentences.")
    url: str | None = about("The address of a self-hosted endpoint.")
    has_api_key: bool = about("Whether a key is stored. The key itself is never returned.")
    source: Source = about("Where this choice comes from.")

    @classmethod
    def of(cls, model: Model) -> Self:
        return cls(name=model.name, url=model.url, has_api_key=model.key is not None, source=model.source)


@strawberry.input(description="A choice of language model.")
class SetLanguageModelInput:
    name: str = about("A litellm model name, or `none`.")
    url: str | None = about("The address of a self-hosted endpoint.", default=None)
    api_key: str | None = about("Stored encrypted. Null keeps the last key if provider and address stay.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="The language model in force. For the platform admin.")
    async def language_model(self, info: Info) -> LanguageModel:
        async with info.context.work() as work:
            return LanguageModel.of(await model_choice.for_admin(work))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Choose the language model, from the next answer on. For the platform admin.")
    async def set_language_model(self, info: Info, input: SetLanguageModelInput) -> LanguageModel:
        async with info.context.work() as work:
            return LanguageModel.of(await model_choice.choose(work, input.name, input.url, input.api_key))

    @strawberry.mutation(description="Send the model a tiny request; the run fails with the cause if it can't be used.")
    async def check_language_model(self, info: Info) -> Run:
        async with info.context.work() as work:
            return Run.of(await model_check.request(work))
