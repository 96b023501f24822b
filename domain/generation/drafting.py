"""Making a JSON document that must work: plan it, compile the plan, validate the result, and patch what is wrong."""

import copy
import json
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from domain.ai import gateway
from domain.core.errors import Invalid

Plan = TypeVar("Plan")
Product = TypeVar("Product")
Json = dict[str, Any]
Fault = tuple[str, Invalid]  # a JSON Pointer, and what is wrong there

MAX_REPAIRS = 3
MAX_OPERATIONS = 40

# A value travels as JSON text, because providers' strict schemas have no "any value".
PATCH_SCHEMA = gateway.object_with(
    operations={
        "type": "array",
        "items": gateway.object_with(
            op={"type": "string", "enum": ["add", "replace", "remove"]},
            path={"type": "string"},
            value={"type": "string"},
        ),
    }
)


class Stage(StrEnum):
    PLANNING = "PLANNING"
    COMPILING = "COMPILING"
    CHECKING = "CHECKING"
    REPAIRING = "REPAIRING"


class Operation(NamedTuple):
    """Of a JSON Patch."""

    op: str
    path: str
    value: Any = None


@dataclass(frozen=True)
class Recipe(Generic[Plan, Product]):
    plan: Callable[[], Awaitable[Plan]]
    compile: Callable[[Plan], Json]
    schema: TypeAdapter[Product]
    faults_of: Callable[[Product], Sequence[Fault]]  # those that the schema can't see
    repair: Callable[[Json, Sequence[Fault]], Awaitable[Sequence[Operation]]]


async def draft(
    recipe: Recipe[Plan, Product], report: Callable[[str], Awaitable[None]], *, repairs: int = MAX_REPAIRS
) -> Product:
    """Raises the first fault that is left when the repairs run out, or when none is offered."""
    await report(Stage.PLANNING)
    plan = await recipe.plan()
    await report(Stage.COMPILING)
    document = recipe.compile(plan)
    refusal: list[Fault] = []
    while True:
        await report(Stage.CHECKING)
        try:
            product = recipe.schema.validate_python(document)
        except ValidationError as error:
            faults = list(_schema_faults(document, error))
        else:
            if not (faults := list(recipe.faults_of(product))):
                return product
        if repairs <= 0:
            raise faults[0][1]
        await report(Stage.REPAIRING)
        if not (operations := await recipe.repair(document, [*faults, *refusal])):
            raise faults[0][1]
        repairs -= 1
        try:
            document, refusal = patched(document, operations), []
        except Invalid as reason:
            refusal = [("", reason)]


def patched(document: Json, operations: Sequence[Operation]) -> Json:
    """A copy, with all the operations applied. If one can't be, it raises `Invalid`."""
    result = copy.deepcopy(document)
    for operation in operations:
        try:
            _apply(result, operation)
        except (LookupError, TypeError, ValueError):
            raise Invalid("The correction doesn't fit the draft at {path}.", path=operation.path[:120]) from None
    return result


def described(faults: Sequence[Fault]) -> list[dict[str, str]]:
    """For a model to read."""
    return [{"path": pointer, "fault": str(reason)} for pointer, reason in faults[:MAX_OPERATIONS]]


def operations_in(reply: Mapping[str, Any]) -> list[Operation]:
    """From a reply that fits PATCH_SCHEMA."""
    return [
        Operation(each["op"], each["path"], _decoded(each["value"])) for each in reply["operations"][:MAX_OPERATIONS]
    ]


def _decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text  # models often leave the quotation marks off a string


def _apply(document: Json, operation: Operation) -> None:
    root, *steps, last = (each.replace("~1", "/").replace("~0", "~") for each in operation.path.split("/"))
    parent: Any = document
    for step in steps:
        parent = parent[_key(parent, step)]
    if root or not isinstance(parent, dict | list):
        raise KeyError(operation.path)
    key = _key(parent, last)
    if operation.op == "remove":
        del parent[key]
    elif operation.op == "add" and isinstance(parent, list) and key <= len(parent):
        parent.insert(key, operation.value)
    elif operation.op == "add" or (operation.op == "replace" and (isinstance(parent, list) or key in parent)):
        parent[key] = operation.value
    else:
        raise KeyError(operation.path)


def _key(parent: Any, step: str) -> Any:
    if not isinstance(parent, list):
        return step
    if step != "-" and not step.isdecimal():
        raise KeyError(step)
    return len(parent) if step == "-" else int(step)


def _schema_faults(document: Json, error: ValidationError) -> Iterator[Fault]:
    for fault in error.errors():
        pointer = _pointer(document, fault["loc"], is_missing=fault["type"] == "missing")
        reason = fault["msg"][:200]
        yield pointer, Invalid("This doesn't fit its schema at {path}: {reason}", path=pointer[:120], reason=reason)


def _pointer(value: Any, location: Sequence[str | int], *, is_missing: bool) -> str:
    """A location also names the member of a union that was tried, which is no place in the document."""
    steps = []
    for step in location[: -1 if is_missing else None]:
        if step in value if isinstance(value, dict) else isinstance(value, list) and isinstance(step, int):
            steps.append(step)
            value = value[step]
    steps += location[-1:] if is_missing else ()
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in steps)
