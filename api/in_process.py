from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from typing import Any

from strawberry.http import process_result

from api.core.caller import Caller
from api.core.context import Context
from api.schema import schema
from domain.core.runtime import Runtime


class InProcessApi:
    """The API as one browser would meet it over the network, without the trip. The UI's server side uses it."""

    def __init__(self, runtime: Runtime, headers: Mapping[str, str], address: str) -> None:
        self._runtime = runtime
        self._caller = Caller.from_headers(headers, address=address, origin=headers.get("origin", ""))

    async def execute(self, query: str, variables: dict[str, Any]) -> Mapping[str, Any]:
        return process_result(await schema.execute(query, variables, context_value=self._context()))

    async def subscribe(self, query: str, variables: dict[str, Any]) -> AsyncGenerator[Mapping[str, Any]]:
        async with aclosing(await schema.subscribe(query, variables, context_value=self._context())) as results:
            async for result in results:
                yield process_result(result)

    def _context(self) -> Context:
        return Context(self._runtime, self._caller)
