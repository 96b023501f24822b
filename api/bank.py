from collections.abc import Sequence
from typing import Annotated, Self
from uuid import UUID

import strawberry
from strawberry.scalars import JSON

from api.citations import Citation
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.kinds import Difficulty, QuestionKind
from api.runs import Run
from domain.attempts import reviewing
from domain.bank import entities, shelves
from domain.citations.succession import Source
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.curriculum import questions
from domain.generation import extras
from domain.items.kinds import QUESTION


@strawberry.type(
    name="BankQuestion", description="A question in a course's bank, with its key. Only authors can get one."
)
class Question:
    id: strawberry.ID = about("The question's id.")
    revision: int = about("Name it when changing the question.")
    kind: QuestionKind = about("How it is answered.")
    name: str = about("What its authors call it. May be empty.")
    prompt: str = about("Plain text, with LaTeX between `\\(` and `\\)`. In FILL_BLANK, `[[1]]` is the first blank.")
    points: float = about("What a right answer earns.")
    tags: list[str] = about("For finding it, and for random draws.")
    difficulty: Difficulty = about("For finding it, and for random draws.")
    content: JSON = about("All of it, under `questionSchema`.")
    is_deleted: bool = about("Whether it has left the bank. `restoreQuestion` brings it back.")

    @classmethod
    def of(cls, row: entities.BankQuestion) -> Self:
        content = row.content
        return cls(
            id=as_id(row.id),
            kind=QuestionKind(content["kind"]),
            difficulty=Difficulty(content["difficulty"]),
            content=JSON(content),
            **{name: content[name] for name in ("name", "prompt", "points", "tags")},
            **row.model_dump(include={"revision", "is_deleted"}),
        )

    @strawberry.field(description="The passages that it rests on.")
    async def citations(self, info: Info) -> list[Citation]:
        return [Citation.of(each.latest) for each in await _sources(info, self.id)]

    @strawberry.field(description="Whether words that it cites have changed or gone, so that its key may be wrong.")
    async def is_stale(self, info: Info) -> bool:
        cited: dict[str, list[dict[str, str]]] = self.content  # type: ignore[assignment]
        count = len({each["citationId"] for each in cited["citations"]})
        return sum(each.is_sound for each in await _sources(info, self.id)) < count


@strawberry.type(description="A tag in a bank.")
class TagCount:
    tag: str = about("The tag.")
    count: int = about("How many questions have it.")


@strawberry.type(description="What a bank holds.")
class Bank:
    question_count: int = about("How many questions.")
    tags: list[TagCount] = about("In alphabetical order.")


@strawberry.type(description="A regrading that has begun.")
class Regrade:
    run: Run = about("The run that marks the attempts again.")
    attempt_count: int = about("How many finished attempts it covers.")
    skipped_count: int = about("Attempts that had other options or an earlier wording, and keep their marks.")
    needs_publishing: bool = about("Whether the published question differs too much to be corrected in place.")


@strawberry.input(description="Which of a bank's questions. Whatever is left out doesn't narrow them.")
class BankFilter:
    search: str | None = about("Part of the prompt or name.", default=None)
    kind: QuestionKind | None = about("Only this kind.", default=None)
    difficulty: Difficulty | None = about("Only this difficulty.", default=None)
    tag: str | None = about("Only those with this tag.", default=None)


Filter = Annotated[BankFilter | None, strawberry.argument(description="Left out, all of them.")]


def filter_of(given: BankFilter | None) -> shelves.Filter:
    return shelves.Filter(**vars(given)) if given else shelves.Filter()


@strawberry.input(description="A new question.")
class CreateQuestionInput:
    course_id: strawberry.ID = about("The course.")
    content: JSON = about("Under `questionSchema`.")


@strawberry.input(description="A change to a question. Students get it with the next publication.")
class UpdateQuestionInput:
    question_id: strawberry.ID = about("The question.")
    revision: int = about("The one that was changed. A CONFLICT if there is a newer one.")
    content: JSON = about("All of it. Keep the ids of its options, since answers name those.")


@strawberry.input(description="Questions to write from the materials.")
class GenerateQuestionsInput:
    course_id: strawberry.ID = about("The course.")
    lesson_id: strawberry.ID | None = about("Only from what this lesson of the draft teaches.", default=None)
    count: int = about(f"At most this many, up to {extras.MAX_COUNT}. Those that fail a check are dropped.", default=5)
    kinds: list[QuestionKind] | None = about("Left out, whichever suit the text.", default=None)
    difficulty: Difficulty | None = about("Left out, a mix.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="A course's questions, newest first. For its authors.")
    async def bank_questions(
        self,
        info: Info,
        course_id: strawberry.ID,
        filter: Filter = None,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[Question]:
        async with info.context.work() as work:
            page = await shelves.listed(work, parse_id(course_id), filter_of(filter), Slice(first, after))
        return connection(page, Question.of)

    @strawberry.field(description="One question. For its course's authors.")
    async def bank_question(self, info: Info, id: strawberry.ID) -> Question:
        async with info.context.work() as work:
            return Question.of(await shelves.find(work, parse_id(id)))

    @strawberry.field(description="The size and tags of a course's bank. For its authors.")
    async def bank(self, info: Info, course_id: strawberry.ID) -> Bank:
        async with info.context.work() as work:
            total, tags = await shelves.tag_counts(work, parse_id(course_id))
        return Bank(question_count=total, tags=[TagCount(tag=tag, count=count) for tag, count in tags])

    @strawberry.field(description="The JSON Schema of a question's content. Open to guests.")
    def question_schema(self) -> JSON:
        return JSON(QUESTION.json_schema())


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add a question to a course's bank.")
    async def create_question(self, info: Info, input: CreateQuestionInput) -> Question:
        async with info.context.work() as work:
            return Question.of(await questions.create(work, parse_id(input.course_id), input.content))

    @strawberry.mutation(description="Change a question in the draft.")
    async def update_question(self, info: Info, input: UpdateQuestionInput) -> Question:
        async with info.context.work() as work:
            return Question.of(await questions.update(work, parse_id(input.question_id), input.revision, input.content))

    @strawberry.mutation(description="Take a question out of the bank and the draft's quizzes. Attempts keep it.")
    async def delete_question(self, info: Info, id: strawberry.ID) -> Question:
        async with info.context.work() as work:
            return Question.of(await questions.set_deleted(work, parse_id(id), True))

    @strawberry.mutation(description="Put a deleted question back in the bank.")
    async def restore_question(self, info: Info, id: strawberry.ID) -> Question:
        async with info.context.work() as work:
            return Question.of(await questions.set_deleted(work, parse_id(id), False))

    @strawberry.mutation(
        description="Use a question as it is now in every publication and attempt, and mark those attempts again."
    )
    async def regrade_question(self, info: Info, id: strawberry.ID) -> Regrade:
        async with info.context.work() as work:
            done = await reviewing.correct(work, parse_id(id))
        return Regrade(
            run=Run.of(done.run),
            attempt_count=done.attempt_count,
            skipped_count=done.skipped_count,
            needs_publishing=done.needs_publishing,
        )

    @strawberry.mutation(description="Write cited questions into the bank.")
    async def generate_questions(self, info: Info, input: GenerateQuestionsInput) -> Run:
        place = parse_id(input.course_id), parse_optional_id(input.lesson_id)
        async with info.context.work() as work:
            return Run.of(
                await extras.request_questions(work, *place, input.count, input.kinds or (), input.difficulty)
            )


async def _sources(info: Info, question_id: str) -> Sequence[Source]:
    return await info.context.load(shelves.sources_by_question, UUID(question_id)) or ()
