"""Reading a protocol, and refusing one that could strand a student or hold them for ever."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from domain.core.errors import Invalid
from domain.reflection.located import Located, check_showable, repeated
from domain.reflection.protocol import END, PLACEHOLDER, PLACEHOLDERS, Part, Protocol, Stage

LONGEST = 50_000
DEFAULT_SOURCE = (Path(__file__).parent / "default.yaml").read_text("utf-8")


@lru_cache(maxsize=64)
def parse(source: str) -> Protocol:
    if len(source) > LONGEST:
        raise Invalid("This is too long: the limit is {limit} characters.", field="source", limit=LONGEST)
    document = Located(source)
    try:
        protocol = Protocol.model_validate(document.data)
    except ValidationError as error:
        # A misspelt setting is also a missing one, and the misspelling is the better thing to point at.
        first = min(error.errors(), key=lambda each: (each["type"] == "missing", document.line(*each["loc"])))
        raise _explained(document, first) from None
    _check_texts(document)
    _check_unique(document, ("stages",), [each.key for each in protocol.stages], END)
    for index, stage in enumerate(protocol.stages):
        _check_stage(document, protocol, stage, ("stages", index))
    _check_paths(document, protocol)
    return protocol


def _explained(document: Located, error: Any) -> Invalid:
    path, kind, bounds = error["loc"], error["type"], error.get("ctx", {})
    name = next((each for each in reversed(path) if isinstance(each, str) and each != "[key]"), "protocol")
    where: dict[str, Any] = {"field": "source", "line": document.line(*path), "name": name[:60]}
    if kind == "missing":
        return Invalid("Line {line}: “{name}” is missing.", **where)
    if kind == "extra_forbidden":
        return Invalid("Line {line}: there is no setting called “{name}” here.", **where)
    if "[key]" in path:
        return Invalid(
            "Line {line}: “{name}” isn't a language code, such as en. "
            "Put quotes around text that has a colon or begins with a sign.",
            **where,
        )
    if kind == "string_pattern_mismatch":
        return Invalid("Line {line}: “{name}” takes up to 40 Latin letters, digits and underscores.", **where)
    if kind == "enum":
        return Invalid("Line {line}: “{name}” must be one of: {choices}.", choices=", ".join(Part), **where)
    if limit := bounds.get("le") or bounds.get("max_length"):
        return Invalid("Line {line}: “{name}” is over its limit of {limit}.", limit=limit, **where)
    if kind.startswith("int") or "ge" in bounds:
        return Invalid("Line {line}: “{name}” must be a whole number, 1 or more.", **where)
    return Invalid("Line {line}: “{name}” is empty, or isn't laid out as in the default protocol.", **where)


def _check_texts(document: Located) -> None:
    for path, text in document.texts.items():
        where: dict[str, Any] = {"field": "source", "line": document.line(*path)}
        check_showable(where["line"], text)
        if unknown := [each for each in PLACEHOLDER.findall(text) if each not in PLACEHOLDERS]:
            choices = ", ".join(f"{{{each}}}" for each in PLACEHOLDERS)
            raise Invalid(
                "Line {line}: “{name}” isn't a placeholder. Use {choices}.",
                name=unknown[0][:60],
                choices=choices,
                **where,
            )


def _check_unique(document: Located, path: tuple[str | int, ...], keys: Sequence[str], *taken: str) -> None:
    for index, key in enumerate(keys):
        if key in (*taken, *keys[:index]):
            raise repeated(document.line(*path, index, "key"), key)


def _check_stage(document: Located, protocol: Protocol, stage: Stage, path: tuple[str | int, ...]) -> None:
    if stage.max_turns is None:
        raise Invalid(
            "Line {line}: the stage {name} could go on for ever. Give it max_turns.",
            field="source",
            line=document.line(*path),
            name=stage.key,
        )
    if stage.min_turns > stage.max_turns:
        raise Invalid(
            "Line {line}: min_turns is more than max_turns.", field="source", line=document.line(*path, "min_turns")
        )
    own = [each.key for each in stage.criteria]
    _check_unique(document, (*path, "criteria"), own)
    taken = {next((n for n, each in enumerate(stage.next) if each.applies(met)), None) for met in _outcomes(stage)}
    for index, branch in enumerate(stage.next):
        where: dict[str, Any] = {"field": "source", "line": document.line(*path, "next", index)}
        if branch.to not in (END, *(each.key for each in protocol.stages)):
            raise Invalid("Line {line}: there is no stage called {name}.", name=branch.to, **where)
        if strangers := [each for each in (*branch.if_met, *branch.if_unmet) if each not in own]:
            raise Invalid("Line {line}: this stage has no criterion called {name}.", name=strangers[0], **where)
        if index not in taken:
            raise Invalid("Line {line}: this way on can never be taken.", **where)


def _check_paths(document: Located, protocol: Protocol) -> None:
    index_of, seen = {each.key: index for index, each in enumerate(protocol.stages)}, set()

    def visit(trail: tuple[str, ...]) -> None:
        stage = protocol.stage(trail[-1])
        for target in sorted({protocol.after(stage, met) for met in _outcomes(stage)} - {END}):
            if target in trail:
                loop = trail[trail.index(target) :]
                # The line to mend is the one that leads back up the list.
                backwards = (
                    (key, to)
                    for key, to in zip(loop, (*loop[1:], target), strict=True)
                    if index_of[to] <= index_of[key]
                )
                key, to = next(backwards)
                branch = [each.to for each in protocol.stage(key).next].index(to)
                raise Invalid(
                    "Line {line}: this could go on for ever: {loop}.",
                    field="source",
                    line=document.line("stages", index_of[key], "next", branch),
                    loop=" → ".join((*loop, target)),
                )
            if target not in seen:
                visit((*trail, target))
        seen.add(stage.key)

    visit((protocol.stages[0].key,))
    for key, index in index_of.items():
        if key not in seen:
            raise Invalid(
                "Line {line}: nothing leads to the stage {name}.",
                field="source",
                line=document.line("stages", index),
                name=key,
            )


def _outcomes(stage: Stage) -> Iterator[frozenset[str]]:
    """A student may run out of turns with any of the criteria met."""
    keys = [each.key for each in stage.criteria]
    return (frozenset(some) for size in range(len(keys) + 1) for some in combinations(keys, size))
