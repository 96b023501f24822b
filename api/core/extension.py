import time
from collections.abc import AsyncIterator, Iterator
from typing import Any

import graphql as gql
import structlog
from strawberry.extensions import SchemaExtension

from api.core import metrics
from api.core.context import Context
from api.core.errors import present_errors
from api.core.limits import check_limits
from domain.audit import log as audit

log = structlog.get_logger()

MOST_REFUSALS = 5  # that one operation adds to the audit log


def _field_of(error: Any) -> str:
    """Its name in the schema, since an alias is the caller's own text."""
    return str(error.nodes[0].name.value)


class Operations(SchemaExtension):
    """What surrounds every operation: fresh authentication, limits, a log line, and a record of what was refused."""

    _timed_field = ""

    @property
    def _context(self) -> Context:
        context: Context = self.execution_context.context
        return context

    async def on_operation(self) -> AsyncIterator[None]:
        self._context.begin_afresh()
        began = time.monotonic()
        yield
        errors = getattr(self.execution_context.result, "errors", None) or self.execution_context.pre_execution_errors
        name = self.execution_context.operation_name
        seconds = time.monotonic() - began
        log.info("operation", name=name and name[:100], ms=round(seconds * 1000), failed=bool(errors))
        if self._timed_field:
            metrics.OPERATIONS.labels(self._timed_field).observe(seconds)
        for error in (errors or ())[:MOST_REFUSALS]:
            if error.path and audit.is_recorded(error.original_error):
                await self._context.note_refusal(_field_of(error), error.original_error)

    async def on_execute(self) -> AsyncIterator[None]:
        execution = self.execution_context
        assert execution.graphql_document
        schema = execution.schema._schema
        operation = gql.get_operation_ast(execution.graphql_document, execution.operation_name)
        if operation and operation.operation is not gql.OperationType.SUBSCRIPTION:
            fields = (each.name.value for each in operation.selection_set.selections if isinstance(each, gql.FieldNode))
            self._timed_field = next(fields, "other")  # a valid document names only the schema's fields
        check_limits(schema, execution.graphql_document, execution.operation_name, execution.variables or {})
        await self._context.ration("graphql")
        yield

    def on_stream_result(self, result: Any) -> Iterator[None]:
        present_errors(result, self._context.caller.language)
        yield
