"""A place in a material, in the shape that a page draws."""

from dataclasses import dataclass
from typing import Any, Protocol, Self

from ui.client.generated.enums import MaterialFormat


class Whereabouts(Protocol):
    """Whatever has the fragment of that name."""

    page: int | None
    start_seconds: float | None
    edition_id: str
    start_offset: int
    end_offset: int
    material: Any


@dataclass
class Place:
    text: str
    title: str
    unit: str  # what `at` counts: "page", "slide", "second", or nothing
    at: int
    edition_id: str
    start: int
    end: int
    number: int = 0

    @classmethod
    def of(cls, found: Whereabouts, text: str) -> Self:
        unit, at = ("slide" if found.material.format is MaterialFormat.PPTX else "page", found.page or 0)
        if found.start_seconds is not None:
            unit, at = "second", int(found.start_seconds)
        elif not found.page:
            unit = ""
        return cls(text, found.material.title, unit, at, found.edition_id, found.start_offset, found.end_offset)
