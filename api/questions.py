from datetime import datetime
from typing import Self

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from domain.conversations.entities import Grounding, Rating
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.questions import entities, faq, log
from domain.questions.log import QuestionFilter

EXAMPLES = 10

strawberry.enum(QuestionFilter, description="Which logged questions to list.")


@strawberry.type(description="A question that the tutor was asked, without who asked it.")
class LoggedQuestion:
    id: strawberry.ID = about("The entry's id.")
    question: str = about("The question, with what it took from earlier turns.")
    answer: str = about("The tutor's reply.")
    grounding: Grounding | None = about("What the reply rested on.")
    grounding_score: float | None = about("As `Message.groundingScore`.")
    rating: Rating | None = about("The student's rating.")
    rating_comment: str | None = about("What they wrote with it.")
    is_rating_outdated: bool = about("Whether the reply was written again after it was rated.")
    created_at: datetime = about("When it was asked.")

    @classmethod
    def of(cls, asked: log.Asked) -> Self:
        shown = asked.reply.model_dump(
            include={"grounding", "grounding_score", "rating", "rating_comment", "is_rating_outdated", "created_at"}
        )
        return cls(id=as_id(asked.row.id), question=asked.row.question, answer=asked.reply.text, **shown)


@strawberry.type(description="Questions that are close in meaning.")
class QuestionTopic:
    label: str = about("The most typical of them.")
    count: int = about("How many there are.")
    not_covered_count: int = about("How many the materials did not answer.")
    helpful_count: int = about("How many replies were rated HELPFUL.")
    unhelpful_count: int = about("How many were rated UNHELPFUL.")
    examples: list[LoggedQuestion] = about(f"Up to {EXAMPLES} different ones, the unanswered first.")

    @classmethod
    def of(cls, topic: log.Topic) -> Self:
        distinct = {(each.row.question.casefold(), each.is_uncovered): each for each in topic.questions}.values()
        return cls(
            label=topic.questions[0].row.question,
            count=len(topic.questions),
            not_covered_count=topic.uncovered_count,
            helpful_count=topic.rated(Rating.HELPFUL),
            unhelpful_count=topic.rated(Rating.UNHELPFUL),
            examples=[
                LoggedQuestion.of(each) for each in sorted(distinct, key=lambda q: not q.is_uncovered)[:EXAMPLES]
            ],
        )


@strawberry.type(description="An answer that an author has pinned. The tutor gives it for paraphrases of its question.")
class FaqEntry:
    id: strawberry.ID = about("The entry's id.")
    question: str = about("The question.")
    answer: str = about("The answer, as plain text.")
    created_at: datetime = about("When it was pinned.")

    @classmethod
    def of(cls, row: entities.FaqEntry) -> Self:
        return cls(id=as_id(row.id), question=row.question, answer=row.answer, created_at=row.created_at)


@strawberry.input(description="An answer for the FAQ.")
class PinAnswerInput:
    corpus_id: strawberry.ID = about("A corpus that the caller authors.")
    question: str = about("If the FAQ has this very question, its answer is replaced.")
    answer: str = about(f"Up to {faq.MAX_ANSWER} characters. Every student can read it.")


@strawberry.input(description="A change to a pinned answer.")
class UpdateFaqEntryInput:
    faq_entry_id: strawberry.ID = about("The entry.")
    question: str | None = about("Left out, it stays.", default=None)
    answer: str | None = about("Left out, it stays.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="What a corpus's tutor was asked, newest first. For its authors.")
    async def question_log(
        self,
        info: Info,
        corpus_id: strawberry.ID,
        only: QuestionFilter = QuestionFilter.ALL,
        first: First = DEFAULT_PAGE,
        after: After = None,
    ) -> Connection[LoggedQuestion]:
        async with info.context.work() as work:
            return connection(
                await log.page_of(work, parse_id(corpus_id), Slice(first, after), only), LoggedQuestion.of
            )

    @strawberry.field(description=f"The newest {log.GROUPED} questions by topic, worst covered first. For authors.")
    async def question_topics(
        self, info: Info, corpus_id: strawberry.ID, first: First = DEFAULT_PAGE
    ) -> list[QuestionTopic]:
        async with info.context.work() as work:
            return list(map(QuestionTopic.of, await log.topics(work, parse_id(corpus_id), first)))

    @strawberry.field(description="A corpus's pinned answers, newest first.")
    async def faq(
        self, info: Info, corpus_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[FaqEntry]:
        async with info.context.work() as work:
            return connection(await faq.page_of(work, parse_id(corpus_id), Slice(first, after)), FaqEntry.of)


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Add an answer to the FAQ.")
    async def pin_answer(self, info: Info, input: PinAnswerInput) -> FaqEntry:
        async with info.context.work() as work:
            return FaqEntry.of(await faq.pin(work, parse_id(input.corpus_id), input.question, input.answer))

    @strawberry.mutation(description="Change a pinned answer. For the course's authors.")
    async def update_faq_entry(self, info: Info, input: UpdateFaqEntryInput) -> FaqEntry:
        async with info.context.work() as work:
            row = await faq.update(work, parse_id(input.faq_entry_id), question=input.question, answer=input.answer)
        return FaqEntry.of(row)

    @strawberry.mutation(description="Unpin an answer. For the course's authors.")
    async def delete_faq_entry(self, info: Info, id: strawberry.ID) -> FaqEntry:
        async with info.context.work() as work:
            return FaqEntry.of(await faq.delete(work, parse_id(id)))
