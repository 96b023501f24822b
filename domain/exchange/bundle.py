"""What comes out of a file of questions, and what goes into one."""

from dataclasses import dataclass, field
from uuid import UUID

from domain.core.errors import Invalid
from domain.items.kinds import Question


@dataclass
class Problem:
    where: str  # the question's name, else its opening words
    reason: Invalid
    line: int | None = None
    is_imported: bool = False  # the question came along (or went out), with this loss


@dataclass
class PictureFile:
    name: str
    content: bytes


@dataclass
class QuizOutline:
    title: str
    question_indexes: list[int]
    max_attempts: int | None = None
    time_limit_minutes: float | None = None


@dataclass
class Batch:
    questions: list[Question] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    pictures: dict[UUID, PictureFile] = field(default_factory=dict)  # by the attachment ids in the questions
    quizzes: list[QuizOutline] = field(default_factory=list)


def label(name: str, prompt: str) -> str:
    words = " ".join((name if name.strip() else prompt[:400]).split())
    return words if len(words) <= 80 else f"{words[:79]}…"
