from typing import Self

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import about, as_id
from api.kinds import QuestionKind
from domain.gradebook import analysis


@strawberry.type(description="An option, or a typed answer, and how often it was given.")
class AnswerCount:
    text: str = about("The answer.")
    count: int = about("How many students gave it.")
    is_right: bool = about("Whether it earns credit.")


@strawberry.type(description="How one question has worked.")
class QuestionFigures:
    question_id: strawberry.ID = about("The question.")
    kind: QuestionKind = about("Its kind.")
    prompt: str = about("Its latest wording that was asked.")
    answer_count: int = about("How many graded answers the figures rest on.")
    facility: float = about("The mean share of its points that was earned, from 0 to 1.")
    discrimination: float | None = about(
        f"Its correlation with the rest of the quiz. Null below {analysis.MIN_ATTEMPTS} answers, or if all are alike."
    )
    answers: list[AnswerCount] = about("For choices, numbers and short answers.")

    @classmethod
    def of(cls, figures: analysis.QuestionFigures) -> Self:
        return cls(
            question_id=as_id(figures.question_id),
            kind=QuestionKind(figures.question.kind),
            prompt=figures.question.prompt,
            answers=[AnswerCount(**each._asdict()) for each in figures.answers],
            **{name: getattr(figures, name) for name in ("answer_count", "facility", "discrimination")},
        )


@strawberry.type(description="How a quiz has worked, by first attempts, since later ones may have seen the answers.")
class QuizAnalysis:
    attempt_count: int = about("How many first attempts there are.")
    mean: float | None = about("In percent.")
    median: float | None = about("In percent.")
    reliability: float | None = about("Cronbach's alpha, over the questions that everyone had.")
    bands: list[int] = about("How many scored in each tenth of the scale, from the lowest.")
    questions: list[QuestionFigures] = about("Each that was asked.")


@strawberry.type
class Query:
    @strawberry.field(description="Item analysis of a quiz. For the course's authors.")
    async def quiz_analysis(self, info: Info, course_id: strawberry.ID, block_id: strawberry.ID) -> QuizAnalysis:
        async with info.context.work() as work:
            found = await analysis.of_quiz(work, parse_id(course_id), parse_id(block_id))
        figures = {name: value for name, value in vars(found).items() if name != "questions"}
        return QuizAnalysis(questions=list(map(QuestionFigures.of, found.questions)), **figures)
