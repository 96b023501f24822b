"""The questions, quizzes and weights of a course that is being unpacked."""

import asyncio
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import TYPE_CHECKING
from uuid import UUID

from domain.attempts.entities import Weighting
from domain.blocks import references
from domain.blocks.kinds import BlockKind, Document
from domain.core.errors import Invalid
from domain.curriculum import questions
from domain.curriculum.entities import Block
from domain.items import checks
from domain.items.quiz import QUIZ
from domain.transfer.document import omission

if TYPE_CHECKING:
    from domain.transfer.unpacking import Unpacker


async def unpack_bank(unpacker: "Unpacker", moves: Mapping[str, str], attached: set[UUID]) -> None:
    contents, origins = await asyncio.to_thread(_checked_questions, unpacker, moves, attached)
    await questions.add_all(unpacker.work, unpacker.course, contents, origins)
    place = {"course_id": unpacker.course.id, "organization_id": unpacker.course.organization_id}
    weightings = {unpacker.own(each.id): each for each in unpacker.document.weightings}
    await unpacker.work.insert(
        [Weighting(**place, block_id=key, weight=w.weight, counting=w.counting) for key, w in weightings.items()]
    )


async def settle_quizzes(unpacker: "Unpacker", blocks: Iterable[Block], shift_days: int) -> None:
    """They come to list the new course's questions, and open and close as much later as its due dates."""
    shift = timedelta(shift_days)
    for block in (each for each in blocks if each.kind is BlockKind.QUIZ):
        quiz = QUIZ.validate_python(block.document)
        for entry in quiz.entries:
            entry.question_id = unpacker.own(entry.question_id)
        quiz.opens_at, quiz.closes_at = (each and each + shift for each in (quiz.opens_at, quiz.closes_at))
        block.holding(await questions.filled(unpacker.work, unpacker.course.id, quiz.as_json(), is_strict=False))


def _checked_questions(
    unpacker: "Unpacker", moves: Mapping[str, str], attached: set[UUID]
) -> tuple[list[Document], list[questions.Origin]]:
    contents, origins = [], []
    for part in {each.id: each for each in unpacker.document.questions}.values():
        try:
            content = references.repointed(checks.checked(part.content).as_json(), moves)
            if set(references.ids_in(content, references.ATTACHMENT)) - attached:
                raise Invalid("A picture, recording or file in it couldn't come along.")
        except Invalid as fault:
            unpacker.left_out.append(omission(str(part.content.get("name") or part.content.get("prompt")), fault))
            continue
        contents.append(content)
        lesson_id = part.lesson_id and unpacker.own(part.lesson_id)
        origins.append(questions.Origin(unpacker.own(part.id), lesson_id, part.is_edited))
    return contents, origins
