import time
from collections.abc import Iterator
from typing import Any

import structlog
from strawberry.extensions import SchemaExtension

from api.core.context import Context
from api.core.errors import present_errors
from api.core.limits import check_limits

log = structlog.get_logger()


class Operations(SchemaExtension):
    """What surrounds every operation: fresh authentication, limits and a log line."""

    @property
    def _context(self) -> Context:
        context: Context = self.execution_context.context
        return context

    def on_operation(self) -> Iterator[None]:
        self._context.begin_afresh()
        began = time.monotonic()
        yield
        errors = getattr(self.execution_context.result, "errors", None) or self.execution_context.pre_execution_errors
        name = self.execution_context.operation_name
        log.info(
            "operation", name=name and name[:100], ms=round((time.monotonic() - began) * 1000), failed=bool(errors)
        )

    def on_execute(self) -> Iterator[None]:
        execution = self.execution_context
        assert execution.graphql_document
        schema = execution.schema._schema
        check_limits(schema, execution.graphql_document, execution.operation_name, execution.variables or {})
        yield

    def on_stream_result(self, result: Any) -> Iterator[None]:
        present_errors(result, self._context.caller.language)
        yield
