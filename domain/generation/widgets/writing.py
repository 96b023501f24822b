from collections.abc import Awaitable, Callable, Sequence

from domain.core.documents import Picture
from domain.generation.author import Author
from domain.generation.sections import Section, Source
from domain.generation.typesetting import Typesetter
from domain.widgets.dsl import Widget


async def write_widget(
    author: Author,
    setter: Typesetter,
    sections: Sequence[tuple[Source, Section]],
    *,
    type: str | None,
    wish: str,
    picture: Picture | None,
    report: Callable[[str], Awaitable[None]],
) -> Widget:
    raise NotImplementedError
