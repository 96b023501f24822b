"""Decks, cards and their review. All are the caller's own."""

from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.citations import Citation, load_citations
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.runs import Run, load_run
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.study import aids, entities, harvesting
from domain.study.cards import decks, faces, reviewing, writing
from domain.study.cards.reviewing import Recall

strawberry.enum(Recall, name="FlashcardRating", description="How well a card was recalled.")

InCorpus = Annotated[strawberry.ID | None, strawberry.argument(description="Only those of this course or notebook.")]
InDeck = Annotated[strawberry.ID | None, strawberry.argument(description="Only this deck's, with all its new cards.")]


@strawberry.type(description="A question and its answer.")
class Flashcard:
    id: strawberry.ID = about("The card's id.")
    deck_id: strawberry.ID = about("Its deck.")
    front: str = about("Plain text, with LaTeX between \\( and \\).")
    back: str = about("Likewise.")
    due_at: datetime | None = about("When FSRS brings it back. Null while it is new.")
    citation_ids: strawberry.Private[list[UUID]]

    @classmethod
    def of(cls, row: entities.Flashcard) -> Self:
        shown = row.model_dump(include={"front", "back", "due_at", "citation_ids"})
        return cls(id=as_id(row.id), deck_id=as_id(row.deck_id), **shown)

    @strawberry.field(description="The passages behind it. None for a card that was typed, or whose material is gone.")
    async def citations(self, info: Info) -> list[Citation]:
        return await load_citations(info, self.citation_ids)


@strawberry.type(description="Cards on one course or notebook.")
class Deck:
    id: strawberry.ID = about("The deck's id.")
    corpus_id: strawberry.ID = about("Its course or notebook.")
    title: str = about("Its name.")
    is_for_mistakes: bool = about("Whether it collects the caller's mistakes in quizzes and practicals.")
    run_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, row: entities.Deck) -> Self:
        shown = row.model_dump(include={"title", "is_for_mistakes", "run_id"})
        return cls(id=as_id(row.id), corpus_id=as_id(row.corpus_id), **shown)

    @strawberry.field(description="The run that writes its cards, if it was generated.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.run_id)

    @strawberry.field(description="How many cards it has.")
    async def card_count(self, info: Info) -> int:
        return await info.context.load(decks.counts, UUID(self.id)) or 0

    @strawberry.field(description="In the order in which they were made.")
    async def cards(self, info: Info, first: First = DEFAULT_PAGE, after: After = None) -> Connection[Flashcard]:
        async with info.context.work() as work:
            return connection(await decks.cards_of(work, UUID(self.id), Slice(first, after)), Flashcard.of)

    @strawberry.field(description="Of an Anki package, with the sources and without the schedule.")
    def anki_url(self, info: Info) -> str:
        return info.context.link(f"/decks/{self.id}.apkg")


@strawberry.input(description="A deck to write.")
class GenerateFlashcardsInput:
    corpus_id: strawberry.ID = about("A course or a notebook.")
    material_id: strawberry.ID | None = about("Only from this one of its materials.", default=None)
    count: int | None = about(f"Up to {writing.MOST_CARDS}. There are fewer if the text allows no more.", default=None)


@strawberry.input(description="An empty deck.")
class CreateDeckInput:
    corpus_id: strawberry.ID = about("A course or a notebook.")
    title: str = about("Up to 200 characters.")


@strawberry.input(description="A new name for a deck.")
class RenameDeckInput:
    deck_id: strawberry.ID = about("The deck.")
    title: str = about("Up to 200 characters.")


@strawberry.input(description="A card of one's own.")
class AddFlashcardInput:
    deck_id: strawberry.ID = about("The deck.")
    front: str = about(f"Up to {faces.LONGEST} characters.")
    back: str = about("Likewise.")


@strawberry.input(description="New words for a card.")
class UpdateFlashcardInput:
    flashcard_id: strawberry.ID = about("The card. It keeps its schedule and its sources.")
    front: str = about(f"Up to {faces.LONGEST} characters.")
    back: str = about("Likewise.")


@strawberry.input(description="How a card went.")
class ReviewFlashcardInput:
    flashcard_id: strawberry.ID = about("The card.")
    rating: Recall = about("How well it was recalled.")
    seconds: float | None = about("How long it was looked at.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="One of the caller's decks.")
    async def deck(self, info: Info, id: strawberry.ID) -> Deck:
        async with info.context.work() as work:
            return Deck.of(await aids.get(work, entities.Deck, parse_id(id)))

    @strawberry.field(description="The caller's decks on a course or a notebook, newest first.")
    async def decks(
        self, info: Info, corpus_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Deck]:
        async with info.context.work() as work:
            await harvesting.catch_up(work)
            return connection(
                await aids.in_corpus(work, entities.Deck, parse_id(corpus_id), Slice(first, after)), Deck.of
            )

    @strawberry.field(description="What to review now: cards that are due, then the day's new ones.")
    async def due_flashcards(
        self, info: Info, corpus_id: InCorpus = None, deck_id: InDeck = None, first: First = DEFAULT_PAGE
    ) -> list[Flashcard]:
        async with info.context.work() as work:
            await harvesting.catch_up(work)
            queue = reviewing.Queue(work, parse_optional_id(corpus_id), parse_optional_id(deck_id))
            return [*map(Flashcard.of, await queue.next(first))]


@strawberry.type
class Mutation:
    @strawberry.mutation(
        description="Write a deck of cited cards, more of them on weak topics, and none that the caller has."
    )
    async def generate_flashcards(self, info: Info, input: GenerateFlashcardsInput) -> Deck:
        async with info.context.work() as work:
            return Deck.of(
                await writing.request(
                    work, parse_id(input.corpus_id), parse_optional_id(input.material_id), input.count
                )
            )

    @strawberry.mutation(description="Make an empty deck.")
    async def create_deck(self, info: Info, input: CreateDeckInput) -> Deck:
        async with info.context.work() as work:
            return Deck.of(await decks.create(work, parse_id(input.corpus_id), input.title))

    @strawberry.mutation(description="Rename a deck.")
    async def rename_deck(self, info: Info, input: RenameDeckInput) -> Deck:
        async with info.context.work() as work:
            return Deck.of(await decks.rename(work, parse_id(input.deck_id), input.title))

    @strawberry.mutation(description="Delete a deck and its cards. What they showed of mastery stays.")
    async def delete_deck(self, info: Info, id: strawberry.ID) -> Deck:
        async with info.context.work() as work:
            return Deck.of(await aids.delete(work, entities.Deck, parse_id(id)))

    @strawberry.mutation(description="Add a card to a deck.")
    async def add_flashcard(self, info: Info, input: AddFlashcardInput) -> Flashcard:
        async with info.context.work() as work:
            return Flashcard.of(await decks.add_card(work, parse_id(input.deck_id), input.front, input.back))

    @strawberry.mutation(description="Reword a card.")
    async def update_flashcard(self, info: Info, input: UpdateFlashcardInput) -> Flashcard:
        async with info.context.work() as work:
            return Flashcard.of(await decks.update_card(work, parse_id(input.flashcard_id), input.front, input.back))

    @strawberry.mutation(description="Delete a card.")
    async def delete_flashcard(self, info: Info, id: strawberry.ID) -> Flashcard:
        async with info.context.work() as work:
            return Flashcard.of(await decks.delete_card(work, parse_id(id)))

    @strawberry.mutation(description="Schedule a card by how it went, and count that towards its topic's mastery.")
    async def review_flashcard(self, info: Info, input: ReviewFlashcardInput) -> Flashcard:
        async with info.context.work() as work:
            return Flashcard.of(await reviewing.review(work, parse_id(input.flashcard_id), input.rating, input.seconds))
