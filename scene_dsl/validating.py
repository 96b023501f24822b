"""Documents and actions against their schemas, with faults in plain sentences."""

import json
import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from scene_dsl.problems import Problem, pointer
from scene_dsl.schema import PLAYER_ACTIONS, SCHEMA
from scene_dsl.wording import Sentence

MAX_CHARACTERS = 300_000
MAX_DEPTH = 12
MAX_PROBLEMS = 50

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # JSON can spell these, but Postgres takes neither
_SCENE = Draft202012Validator(SCHEMA)
_ACTIONS = {kind: Draft202012Validator(schema) for kind, schema in PLAYER_ACTIONS.items()}
_TYPES = {
    "array": Sentence("a list"),
    "boolean": Sentence("true or false"),
    "integer": Sentence("a whole number"),
    "number": Sentence("a number"),
    "object": Sentence("an object"),
    "string": Sentence("text"),
}


def schema_problems(document: Any) -> list[Problem]:
    return size_problems(document) or _explained(_SCENE.iter_errors(document))


def size_problems(document: Any) -> list[Problem]:
    if found := list(islice(_unreadable(document, ()), 1)):
        return found
    if len(json.dumps(document, ensure_ascii=False)) > MAX_CHARACTERS:
        return [Problem("", Sentence("A scene can be at most {limit} characters long.", limit=MAX_CHARACTERS))]
    return []


def action_problem(action: Any) -> Problem | None:
    kind = action.get("type") if isinstance(action, dict) else None
    if not isinstance(kind, str) or kind not in _ACTIONS:
        return Problem("/type", Sentence("This must be one of: {choices}.", choices=", ".join(_ACTIONS)))
    rest = {name: each for name, each in action.items() if name != "type"}
    return next(_unreadable(rest, ()), None) or next(iter(_explained(_ACTIONS[kind].iter_errors(rest))), None)


def _unreadable(value: Any, path: tuple[object, ...]) -> Iterator[Problem]:
    """What a validator would let through, or choke on."""
    if len(path) > MAX_DEPTH:
        yield Problem(pointer(*path), Sentence("This is nested too deeply."))
    elif isinstance(value, str | dict) and _UNSTORABLE.search(value if isinstance(value, str) else "".join(value)):
        yield Problem(pointer(*path), Sentence("This has a character that can't be shown."))
    elif isinstance(value, dict | list):
        for name, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _unreadable(each, (*path, name))
    elif isinstance(value, float) and not math.isfinite(value):
        yield Problem(pointer(*path), Sentence("This must be {kind}.", kind=_TYPES["number"]))


def _explained(errors: Iterator[ValidationError]) -> list[Problem]:
    found = (Problem(pointer(*e.absolute_path, *more), said) for e in errors for more, said in _sentences(e))
    return list({repr(each): each for each in islice(found, MAX_PROBLEMS)}.values())


def _sentences(error: ValidationError) -> Iterator[tuple[list[str], Sentence]]:
    wanted: Any = error.validator_value
    given: Any = error.instance
    schema: Any = error.schema
    if error.validator == "required":
        yield from (([], Sentence("“{name}” is missing.", name=name)) for name in wanted if name not in given)
    elif error.validator == "additionalProperties":
        choices = ", ".join(schema["properties"])
        for name in (each[:60] for each in given if each not in schema["properties"]):
            yield (
                [name],
                Sentence("There is no field “{name}” here. The fields are: {choices}.", name=name, choices=choices),
            )
    else:
        yield [], _mismatch(str(error.validator), wanted, schema)


def _mismatch(keyword: str, wanted: Any, schema: dict[str, Any]) -> Sentence:
    match keyword:
        case "type":
            return Sentence("This must be {kind}.", kind=_TYPES[wanted])
        case "const":
            return Sentence("This must be {kind}.", kind=wanted)
        case "enum":
            return Sentence("This must be one of: {choices}.", choices=", ".join(wanted))
        case "minimum" | "maximum":
            return Sentence("Give a number from {least} to {most}.", least=schema["minimum"], most=schema["maximum"])
        case "minItems" | "maxItems" if schema["minItems"] == schema["maxItems"]:
            return Sentence("Give exactly {count} numbers.", count=wanted)
        case "maxItems":
            return Sentence("There is room for at most {limit} of these.", limit=wanted)
        case "maxLength":
            return Sentence("This can be at most {limit} characters long.", limit=wanted)
        case "minItems" | "minLength":
            return Sentence("This can't be empty.")
        case "minProperties" | "maxProperties":
            return Sentence("Give one of: {choices}.", choices=", ".join(schema["properties"]))
        case "anyOf" if "properties" in schema:
            return Sentence("Give one of: {choices}.", choices=", ".join(each["required"][0] for each in wanted))
        case "anyOf":
            least, most = wanted[1]["minimum"], wanted[1]["maximum"]
            return Sentence("Give the id of a state, or a whole number from {least} to {most}.", least=least, most=most)
        case "pattern" if wanted.startswith("^#"):
            return Sentence("Write a colour as #rrggbb.")
        case "pattern" if wanted.startswith("^http"):
            return Sentence("Give an address that begins with http:// or https://, and has no spaces.")
        case "pattern" if wanted.startswith("^[0-9a-f]"):
            return Sentence("Give a UUID, in lower case.")
        case "pattern" if wanted.startswith("^[a-z]"):
            return Sentence("Give a language code, such as en.")
    return Sentence("This isn't a valid id. Use Latin letters, digits, hyphens and underscores.")
