import strawberry
from strawberry.scalars import JSON

from api.core.context import Info, parse_id
from api.core.fields import about
from api.items import Item
from domain.attempts import trials


@strawberry.input(description="A quiz to try.")
class TryQuizInput:
    course_id: strawberry.ID = about("A course that the caller authors.")
    block_id: strawberry.ID = about("The quiz.")
    number: int | None = about("A publication. Left out, the draft.", default=None)
    seed: int = about("The same seed gives the same draw and order.")
    responses: JSON | None = about("By question id. With these, the items come back marked.", default=None)


@strawberry.input(description="A question to try, which need not have been saved.")
class TryQuestionInput:
    course_id: strawberry.ID = about("A course that the caller authors.")
    content: JSON = about("Under `questionSchema`.")
    seed: int = about("The same seed gives the same order.")
    response: JSON | None = about("With it, the item comes back marked.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="A quiz as a student would meet it. Nothing is stored. For authors.")
    async def try_quiz(self, info: Info, input: TryQuizInput) -> list[Item]:
        asked = parse_id(input.course_id), parse_id(input.block_id), input.number, input.seed, input.responses
        async with info.context.work() as work:
            return list(map(Item.of, await trials.of_quiz(work, *asked)))

    @strawberry.field(description="A question as a student would meet it. Nothing is stored. For authors.")
    async def try_question(self, info: Info, input: TryQuestionInput) -> Item:
        asked = parse_id(input.course_id), input.content, input.seed, input.response
        async with info.context.work() as work:
            return Item.of(await trials.of_question(work, *asked))
