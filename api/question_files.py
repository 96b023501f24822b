from typing import Self

import strawberry

from api.bank import Filter, Question, filter_of
from api.core.context import Context, Info, parse_id
from api.core.fields import about
from domain.core.i18n import translate
from domain.exchange import reading
from domain.exchange.bundle import Problem
from domain.exchange.writing import ExportFormat
from domain.transfer import banks

strawberry.enum(ExportFormat, description="A format of question files. QTI is a zipped package of version 2.1.")


@strawberry.type(description="A question that didn't come along, or lost something on the way.")
class QuestionProblem:
    message: str = about("Which question, on which line if that is known, and what is wrong.")
    line: int | None = about("Where it starts in the file.")
    is_kept: bool = about("Whether the question came along all the same.")

    @classmethod
    def of(cls, context: Context, problem: Problem) -> Self:
        line = translate("line {number}", context.caller.language, number=problem.line) if problem.line else ""
        place = f"{problem.where} ({line})" if problem.where and line else problem.where or line
        message = ": ".join(filter(None, (place, context.sentence(problem.reason.stored()))))
        return cls(message=message, line=problem.line, is_kept=problem.is_imported)


@strawberry.type(description="What a file gave.")
class QuestionImport:
    questions: list[Question] = about("Those now in the bank, in the file's order.")
    problems: list[QuestionProblem] = about("No question is dropped without one.")


@strawberry.input(description="A file of questions.")
class ImportQuestionsInput:
    course_id: strawberry.ID = about("The course.")
    file_id: strawberry.ID = about(
        f"An upload of up to {reading.MAX_MEGABYTES} MB: GIFT, Aiken, Moodle XML, QTI 1.2 or 2.1, or a cartridge."
    )


@strawberry.type
class Query:
    @strawberry.field(description="What `/banks/COURSE_ID/export?format=FORMAT` would have to leave out. For authors.")
    async def export_problems(
        self, info: Info, course_id: strawberry.ID, format: ExportFormat, filter: Filter = None
    ) -> list[QuestionProblem]:
        async with info.context.work() as work:
            made = await banks.export(work, parse_id(course_id), format, filter_of(filter))
        return [QuestionProblem.of(info.context, each) for each in made.problems]


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add a file's questions to a course's bank. A broken one doesn't stop the rest.")
    async def import_questions(self, info: Info, input: ImportQuestionsInput) -> QuestionImport:
        async with info.context.work() as work:
            rows, problems = await banks.import_file(work, parse_id(input.course_id), parse_id(input.file_id))
        return QuestionImport(
            questions=list(map(Question.of, rows)), problems=[QuestionProblem.of(info.context, p) for p in problems]
        )
