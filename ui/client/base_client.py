"""The generated client's base class. It hands operations to a transport instead of the network."""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import aclosing
from typing import Any, Protocol

from pydantic_core import to_jsonable_python


class Transport(Protocol):
    async def execute(self, query: str, variables: dict[str, Any]) -> Mapping[str, Any]: ...

    def subscribe(self, query: str, variables: dict[str, Any]) -> AsyncGenerator[Mapping[str, Any]]: ...


class ApiError(Exception):
    """A refusal. Its message is in the person's language and fit to show them."""

    def __init__(self, error: Mapping[str, Any]) -> None:
        super().__init__(error["message"])
        self.message: str = error["message"]
        self.code: str = error["extensions"]["code"]
        self.field: str | None = error["extensions"].get("field")


class BaseClient:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    async def execute(self, query: str, variables: dict[str, Any], **_: Any) -> Mapping[str, Any]:
        return await self._transport.execute(query, _as_json(variables))

    async def execute_ws(self, query: str, variables: dict[str, Any], **_: Any) -> AsyncIterator[dict[str, Any]]:
        async with aclosing(self._transport.subscribe(query, _as_json(variables))) as responses:
            async for response in responses:
                yield self.get_data(response)

    def get_data(self, response: Mapping[str, Any]) -> dict[str, Any]:
        if errors := response.get("errors"):
            raise ApiError(errors[0])
        return dict(response["data"])


def _as_json(variables: dict[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in variables.items() if type(value).__name__ != "UnsetType"}
    return dict(to_jsonable_python(given, by_alias=True, exclude_none=True))
