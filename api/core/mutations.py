"""What surrounds every mutation, so that a new one needs no thought of it: API keys' limits and the audit log."""

from collections.abc import Callable, Iterator, Mapping
from inspect import isawaitable
from typing import Any

import graphql as gql

from api.core.context import Context, parse_id
from domain.audit import log
from domain.core.errors import Forbidden
from domain.core.principal import KeyAccess

FOR_ENROLLING = frozenset({"enrolByExternalId", "unenrolByExternalId", "createSignInLink"})


def surround(mutations: gql.GraphQLObjectType) -> None:
    for name, field in mutations.fields.items():
        field.resolve = _surrounded(name, field)


def _surrounded(name: str, field: gql.GraphQLField) -> Callable[..., Any]:
    resolve = field.resolve
    assert resolve

    async def surrounded(root: Any, info: gql.GraphQLResolveInfo[Context], **arguments: Any) -> Any:
        context: Context = info.context
        access = (await context.principal()).key_access
        if access is KeyAccess.READ or (access is KeyAccess.ENROL and name not in FOR_ENROLLING):
            raise Forbidden("This API key's access doesn't allow that.")
        with log.changing(name, dict(_facts(field.args, arguments))):
            result = resolve(root, info, **arguments)
            result = await result if isawaitable(result) else result
        context.has_mutated = True
        return result

    return surrounded


def _facts(kinds: Mapping[str, Any], given: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Ids, choices and numbers. Typed text may be a secret or somebody's name, and is never logged."""
    for name, value in given.items():
        kind = gql.get_nullable_type(kinds[name].type) if name in kinds and value is not None else None
        if isinstance(kind, gql.GraphQLInputObjectType):
            yield from _facts(kind.fields, value)
        elif isinstance(kind, gql.GraphQLEnumType) or (kind and isinstance(value, int | float)):
            yield name, str(value).removesuffix(".0")
        elif getattr(kind, "name", None) == "ID":
            yield name, str(parse_id(value))
