"""The built-in props. Stored scenes rest on their sizes and surfaces, so those never change."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scene_dsl.schema import Json

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Prop:
    id: str
    field: str
    names: dict[str, list[str]]  # by language: its name, then others that it goes by
    size: tuple[float, float, float]
    colour: str
    mounts: list[str]
    mount_height: float
    is_portable: bool
    surfaces: list[Json]
    parts: list[Json]

    def name_in(self, language: str) -> str:
        return self.names.get(language, self.names["en"])[0]


@cache
def props() -> dict[str, Prop]:
    return {
        each["id"]: Prop(
            **{name: each[name] for name in ("id", "names", "colour", "mounts", "parts")},
            field=path.stem,
            size=tuple(each["size"]),
            mount_height=each.get("mountHeight", 0),
            is_portable=each.get("isPortable", False),
            surfaces=each.get("surfaces", []),
        )
        for path in sorted((FOLDER / "props").glob("*.json"))
        for each in json.loads(path.read_text(encoding="utf-8"))
    }


def example_names() -> list[str]:
    return sorted(path.stem for path in (FOLDER / "examples").glob("*.json"))


def example(name: str) -> Json:
    return dict(json.loads((FOLDER / "examples" / f"{name}.json").read_text(encoding="utf-8")))
