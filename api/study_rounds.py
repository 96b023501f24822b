"""Study mode."""

from enum import StrEnum
from typing import Self
from uuid import UUID

import strawberry

from api.citations import Citation, load_citations
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about, as_id
from api.runs import Run, load_run
from domain.generation.questions.candidates import GAP
from domain.items import kinds
from domain.profiles.entities import Tone
from domain.study import entities
from domain.study.rounds import answering, judging, preparing


@strawberry.enum(description="How a question in a round is answered.")
class StudyTurnKind(StrEnum):
    CHOICE = "CHOICE"
    TRUE_FALSE = "TRUE_FALSE"
    SHORT_ANSWER = "SHORT_ANSWER"


@strawberry.type(description="One of a question's choices.")
class StudyOption:
    id: str = about("To answer with.")
    text: str = about("Its words.")


@strawberry.type(description="A question that a round has asked.")
class StudyTurn:
    id: strawberry.ID = about("For `answerStudyTurn`.")
    kind: StudyTurnKind = about("How it is answered.")
    topic: str = about("The title of its topic.")
    prompt: str = about("Plain text.")
    options: list[StudyOption] = about("Of a CHOICE.")
    difficulty: kinds.Difficulty = about("How hard it is.")
    tries: int = about("How many answers have been given.")
    is_right: bool | None = about("Null while it is open. False if the tries ran out, or the answer was asked for.")
    seconds: float = about("How long it took, once it is closed.")
    feedback: str | None = about("On the last try, in the caller's tone.")
    answer: str | None = about("Once it is closed: its words, or `true` or `false`.")
    citation_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, info: Info, row: entities.Turn, tone: Tone) -> Self:
        question, is_closed = answering.question_of(row), row.is_right is not None
        options = [StudyOption(id=each.id, text=each.text) for each in judging.options_of(question)]
        typed = StudyTurnKind.TRUE_FALSE if isinstance(question, kinds.TrueFalse) else StudyTurnKind.SHORT_ANSWER
        return cls(
            id=as_id(row.id),
            kind=StudyTurnKind.CHOICE if options else typed,
            prompt=kinds.BLANK.sub(GAP, question.prompt),
            options=options,
            difficulty=question.difficulty,
            feedback=answering.feedback(row, tone, info.context.caller.language),
            answer=judging.answer_of(question) if is_closed else None,
            citation_id=row.citation_id if is_closed or row.tries else None,
            **row.model_dump(include={"topic", "tries", "is_right", "seconds"}),
        )

    @strawberry.field(description="The passage behind it, from the first try on.")
    async def citation(self, info: Info) -> Citation | None:
        return next(iter(await load_citations(info, [self.citation_id] if self.citation_id else [])), None)


@strawberry.type(description="A few questions, each chosen by how the earlier ones went.")
class StudyRound:
    id: strawberry.ID = about("The round's id.")
    length: int = about("How many questions it asks.")
    is_finished: bool = about("Whether it has ended.")
    turns: list[StudyTurn] = about("Those asked so far. The last is the present one.")
    run_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, info: Info, sitting: answering.Sitting) -> Self:
        row, turns = sitting.round, [StudyTurn.of(info, each, sitting.tone) for each in sitting.asked]
        return cls(
            id=as_id(row.id), length=row.length, is_finished=bool(row.finished_at), turns=turns, run_id=row.run_id
        )

    @strawberry.field(description="The run that writes its questions. Once it has succeeded, call `advanceStudyRound`.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.run_id)


@strawberry.input(description="A round to begin.")
class StartStudyRoundInput:
    corpus_id: strawberry.ID = about("A course or a notebook.")
    material_id: strawberry.ID | None = about("Only on this one of its materials.", default=None)
    topic_key: str | None = about("Only on this topic of `mastery`.", default=None)
    length: int | None = about(f"Up to {preparing.LONGEST_ROUND} questions.", default=None)


@strawberry.input(description="One try.")
class AnswerStudyTurnInput:
    turn_id: strawberry.ID = about("The round's present question.")
    answer: str | None = about("An option's id, `true` or `false`, or words. Null asks to be shown.")


@strawberry.type
class Query:
    @strawberry.field(description="One of the caller's rounds.")
    async def study_round(self, info: Info, id: strawberry.ID) -> StudyRound:
        async with info.context.work() as work:
            return StudyRound.of(info, await answering.get(work, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Have a round's questions written.")
    async def start_study_round(self, info: Info, input: StartStudyRoundInput) -> StudyRound:
        place = parse_id(input.corpus_id), parse_optional_id(input.material_id)
        async with info.context.work() as work:
            begun = await preparing.request(work, *place, input.topic_key, input.length)
            return StudyRound.of(info, await answering.get(work, begun.id))

    @strawberry.mutation(description="Ask the next question, or end the round. While one is open, it changes nothing.")
    async def advance_study_round(self, info: Info, id: strawberry.ID) -> StudyRound:
        async with info.context.work() as work:
            return StudyRound.of(info, await answering.advance(work, parse_id(id)))

    @strawberry.mutation(description="Try a question. Words are judged by their meaning. There are up to three tries.")
    async def answer_study_turn(self, info: Info, input: AnswerStudyTurnInput) -> StudyRound:
        async with info.context.work() as work:
            return StudyRound.of(info, await answering.answer(work, parse_id(input.turn_id), input.answer))
