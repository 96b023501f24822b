"""YAML as plain data that remembers its lines. Every value is text, so a cue such as “no” stays a word."""

import unicodedata
from collections.abc import Iterator
from typing import Any

import yaml

from domain.core.errors import Invalid
from domain.core.text import storable

DEEPEST = 10

Path = tuple[str | int, ...]


class Located:
    def __init__(self, text: str) -> None:
        self._lines: dict[Path, int] = {}
        self.texts: dict[Path, str] = {}
        events = _events(text)
        try:
            documents = [self._read(next(events), events, ()) for e in events if isinstance(e, yaml.DocumentStartEvent)]
        except yaml.YAMLError as error:
            mark, at = getattr(error, "problem_mark", None), getattr(error, "position", 0)
            raise Invalid(
                "Line {line}: this isn't valid YAML. Check the indentation, and put quotes around text that has a "
                "colon or begins with a sign.",
                field="source",
                line=(mark.line if mark else text.count("\n", 0, at)) + 1,
            ) from None
        if len(documents := [each for each in documents if each != ""]) != 1:
            raise Invalid("Line {line}: a protocol is one YAML document.", field="source", line=self.line())
        self.data = documents[0]

    def line(self, *path: str | int) -> int:
        """Of the value there, or of the nearest thing around it."""
        return next((self._lines[path[:size]] for size in range(len(path), -1, -1) if path[:size] in self._lines), 1)

    def _read(self, event: yaml.Event, events: Iterator[yaml.Event], path: Path) -> Any:
        line = self._lines.setdefault(path, _line_of(event))
        if isinstance(event, yaml.AliasEvent) or len(path) > DEEPEST:
            raise Invalid(
                "Line {line}: write this out plainly, with no alias or deep nesting.", field="source", line=line
            )
        if isinstance(event, yaml.ScalarEvent):
            self.texts[path] = event.value
            return event.value
        found: dict[str | int, Any] = {}
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            if isinstance(event, yaml.SequenceStartEvent):
                found[len(found)] = self._read(inner, events, (*path, len(found)))
                continue
            if not isinstance(inner, yaml.ScalarEvent) or inner.value == "":
                raise Invalid(
                    "Line {line}: put quotes around text that begins with a sign.", field="source", line=_line_of(inner)
                )
            check_showable(_line_of(inner), inner.value)
            if inner.value in found:
                raise repeated(_line_of(inner), inner.value)
            self._lines[*path, inner.value] = _line_of(inner)
            found[inner.value] = self._read(next(events), events, (*path, inner.value))
        return list(found.values()) if isinstance(event, yaml.SequenceStartEvent) else found


def repeated(line: int, name: str) -> Invalid:
    return Invalid("Line {line}: “{name}” is already in use.", field="source", line=line, name=name[:60])


def check_showable(line: int, text: str) -> None:
    if storable(text) != unicodedata.normalize("NFC", text):
        raise Invalid("Line {line}: this has a character that can't be shown.", field="source", line=line)


def _events(text: str) -> Iterator[yaml.Event]:
    loader: Any = yaml.BaseLoader(text)
    try:
        while loader.check_event():
            yield loader.get_event()
    except (ValueError, OverflowError):  # PyYAML's, at an escape beyond Unicode or a version of endless digits
        raise yaml.MarkedYAMLError(problem_mark=loader.get_mark()) from None


def _line_of(event: yaml.Event) -> int:
    return int(event.start_mark.line) + 1 if event.start_mark else 1
