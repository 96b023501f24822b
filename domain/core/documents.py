"""The base of documents that are defined as pydantic models, and stored and sent as camel-case JSON."""

import secrets
from collections.abc import Iterable
from typing import Annotated, Any, TypeVar
from uuid import UUID

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from domain.core.errors import Invalid
from domain.core.text import storable

T = TypeVar("T")


def _tidied(value: Any) -> Any:
    return storable(value).strip() if isinstance(value, str) else value


Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
Line = Annotated[str, Field(max_length=300), BeforeValidator(_tidied)]
Text = Annotated[str, Field(max_length=2000), BeforeValidator(_tidied)]
LongText = Annotated[str, Field(max_length=20_000), BeforeValidator(_tidied)]
Share = Annotated[float, Field(ge=0, le=1)]


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid", allow_inf_nan=False)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)


class Identified(Shape):
    id: Id = Field(default_factory=lambda: f"p{secrets.token_hex(4)}")


class Cited(Shape):
    citation_id: UUID


class Picture(Shape):
    attachment_id: UUID
    alt: Text = ""


def parsed(adapter: TypeAdapter[T], value: Any, *, field: str) -> T:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        fault = error.errors()[0]
        path, reason = "/" + "/".join(map(str, fault["loc"])), fault["msg"]
        raise Invalid(
            "This doesn't fit its schema at {path}: {reason}",
            field=field,
            path=storable(path)[:120],
            reason=storable(reason)[:200],
        ) from None


def has_repeats(values: Iterable[object]) -> bool:
    listed = list(values)
    return len(set(listed)) < len(listed)
