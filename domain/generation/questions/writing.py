from collections.abc import Collection, Sequence

from domain.generation.author import Author
from domain.generation.sections import Section, Source
from domain.generation.typesetting import Typesetter
from domain.items.kinds import Difficulty, Question, QuestionKind


async def write_questions(
    author: Author,
    setter: Typesetter,
    sections: Sequence[tuple[Source, Section]],
    *,
    count: int,
    kinds: Collection[QuestionKind] = (),
    difficulty: Difficulty | None = None,
    avoid: Collection[str] = (),
) -> list[Question]:
    return []
