from typing import Any

from graphql import GraphQLError
from strawberry.types import ExecutionResult

from api.core import metrics
from domain.core.errors import DomainError, RateLimited
from domain.core.failures import explain


def describe(error: DomainError, language: str) -> dict[str, Any]:
    """The contract's shape for an error, over GraphQL and plain HTTP alike."""
    extensions: dict[str, Any] = {"code": error.code}
    if error.field:
        extensions["field"] = error.field
    if isinstance(error, RateLimited):
        extensions["retryAfterSeconds"] = error.values["seconds"]
    return {"message": error.sentence(language), "extensions": extensions}


def present_errors(result: ExecutionResult, language: str) -> None:
    """Give every error a code, and hide the text of unexpected ones."""
    if result.errors:
        result.errors = [_present(error, language) for error in result.errors]
        for error in result.errors:
            metrics.ERRORS.labels((error.extensions or {})["code"]).inc()


def _present(error: GraphQLError, language: str) -> GraphQLError:
    cause = error.original_error
    if error.extensions and "code" in error.extensions:
        return error
    if (
        isinstance(cause, DomainError)
        or error.path
        or not (cause is None or error.nodes or isinstance(cause, GraphQLError))
    ):
        shown = describe(explain(cause or error), language)
    else:
        shown = {"message": error.message, "extensions": {"code": "INVALID"}}  # the document or its variables
    return GraphQLError(**shown, nodes=error.nodes, source=error.source, positions=error.positions, path=error.path)
