"""The document of a quiz block. It names questions of the bank, and never holds a key."""

from datetime import datetime
from enum import StrEnum
from typing import Any, Literal
from uuid import UUID

from pydantic import Field, NaiveDatetime, TypeAdapter

from domain.core.documents import Cited, Line, LongText, Shape, Text, has_repeats
from domain.core.errors import Invalid
from domain.items.kinds import Difficulty, QuestionKind

MAX_QUESTIONS = 200
YEARS = range(2000, 2200)


class Reveal(StrEnum):
    AFTER_SUBMITTING = "AFTER_SUBMITTING"
    AFTER_LAST_ATTEMPT = "AFTER_LAST_ATTEMPT"
    AFTER_CLOSING = "AFTER_CLOSING"
    NEVER = "NEVER"


class Gate(StrEnum):
    NONE = "NONE"
    LESSON = "LESSON"  # and so the certificate
    LATER_LESSONS = "LATER_LESSONS"


class Lockdown(StrEnum):
    OFF = "OFF"
    CLARIFY = "CLARIFY"


class Entry(Shape):
    """All but its id is copied from the bank, so that the block's text, sources and diffs follow its questions."""

    question_id: UUID
    revision: int = 0
    kind: QuestionKind | None = None
    prompt: LongText = ""
    citations: list[Cited] = Field(default=[])


class Draw(Shape):
    """From the questions that have all its tags."""

    count: int = Field(ge=1, le=MAX_QUESTIONS)
    tags: list[Line] = Field(default=[], max_length=20)
    difficulty: Difficulty | None = None


class Quiz(Shape):
    version: Literal[1] = 1
    title: Line
    instructions: Text = ""
    entries: list[Entry] = Field(default=[], max_length=MAX_QUESTIONS)
    draws: list[Draw] = Field(default=[], max_length=50)
    shuffles_questions: bool = False
    shuffles_options: bool = True
    is_graded: bool = False
    max_attempts: int | None = Field(default=None, ge=1, le=100)
    time_limit_minutes: float | None = Field(default=None, gt=0, le=7 * 24 * 60)
    opens_at: NaiveDatetime | None = None  # on the course's clock
    closes_at: NaiveDatetime | None = None
    pass_mark: float | None = Field(default=None, ge=0, le=100)
    gate: Gate = Gate.NONE
    reveal: Reveal = Reveal.AFTER_SUBMITTING
    lockdown: Lockdown = Lockdown.OFF
    reviews_every_answer: bool = False  # no suggested grade stands without a person

    @property
    def question_count(self) -> int:
        return len(self.entries) + sum(each.count for each in self.draws)

    @property
    def is_exam(self) -> bool:
        return self.is_graded or self.time_limit_minutes is not None or self.gate is not Gate.NONE

    def rules(self) -> dict[str, Any]:
        return self.model_copy(update={"entries": [], "draws": []}).as_json()


QUIZ = TypeAdapter(Quiz)


def check(quiz: Quiz) -> None:
    if not quiz.title:
        raise Invalid("Give it a title.", field="document")
    if quiz.question_count > MAX_QUESTIONS:
        raise Invalid("There is room for at most {limit} of these here.", field="document", limit=MAX_QUESTIONS)
    if has_repeats(each.question_id for each in quiz.entries):
        raise Invalid("A question is in this quiz twice.", field="document")
    for moment in (quiz.opens_at, quiz.closes_at):
        check_year(moment, field="document")
    if quiz.opens_at and quiz.closes_at and quiz.closes_at <= quiz.opens_at:
        raise Invalid("A quiz has to close after it opens.", field="document")
    if quiz.gate is not Gate.NONE and quiz.pass_mark is None:
        raise Invalid("Set a pass mark, since students must pass this quiz.", field="document")
    has_an_end = quiz.closes_at or (quiz.max_attempts and quiz.reveal is Reveal.AFTER_LAST_ATTEMPT)
    if quiz.reveal in (Reveal.AFTER_CLOSING, Reveal.AFTER_LAST_ATTEMPT) and not has_an_end:
        raise Invalid("The answers would never be shown. Set a closing time or limit the attempts.", field="document")


def check_year(moment: datetime | None, *, field: str) -> None:
    if moment and moment.year not in YEARS:
        raise Invalid("Choose a year between {first} and {last}.", field=field, first=YEARS[0], last=YEARS[-1])


def text_of(quiz: Quiz) -> str:
    draws = (" ".join((f"{each.count} ×", *each.tags, each.difficulty or "")).strip() for each in quiz.draws)
    return "\n".join(filter(None, (quiz.title, quiz.instructions, *(each.prompt for each in quiz.entries), *draws)))
