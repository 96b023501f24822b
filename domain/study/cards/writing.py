"""The run that fills a deck: a model's cards where their quotes back them, and then those that rules find."""

import asyncio
import math
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import timedelta
from pathlib import Path
from uuid import UUID, uuid4

from sqlmodel import select

from domain.ai import gateway
from domain.citations import succession
from domain.citations.citing import Quote
from domain.core.errors import Invalid
from domain.core.tables import now
from domain.core.text import storable
from domain.core.work import UnitOfWork
from domain.generation.author import Author
from domain.generation.questions import grammar, passages
from domain.generation.questions.studies import Study, studies_of
from domain.items.typed import plain
from domain.profiles import own, styles
from domain.runs import requests
from domain.runs.leases import Lease
from domain.study import aids, harvesting, mastery
from domain.study.cards import faces
from domain.study.cards.faces import Face
from domain.study.entities import Deck, Flashcard
from domain.study.topics import Locator, Topic
from domain.verifying import details

WRITE_CARDS = requests.RunKind("write-cards", aids.QUEUE)
MOST_CARDS = 100
SECTIONS_PER_CARD = 3
ROOM = 6000  # characters shown to a model at once
IN_THE_QUOTE = 0.7  # of the words of a model's answer
SAME_SECTION, SAME_ANSWER, BY_NEED, BY_MODEL = 0.12, 0.3, 0.3, 2.0  # merits

_TEXT = {"type": "string"}
WRITE = gateway.Task(
    Path(__file__).parents[1] / "prompts/cards.v1.md",
    gateway.object_with(cards={"type": "array", "items": gateway.object_with(quote=_TEXT, front=_TEXT, back=_TEXT)}),
    max_tokens=1500,
)


async def request(
    work: UnitOfWork,
    corpus_id: UUID,
    material_id: UUID | None,
    count: int | None,
    *,
    deck_id: UUID | None = None,
    topic: Topic | None = None,
) -> Deck:
    whole = await aids.title_of(work, corpus_id, material_id)
    title = topic.title if topic else whole
    count = styles.defaults_of(await own.get(work)).card_count if count is None else count
    if not 1 <= count <= MOST_CARDS:
        raise Invalid("Ask for 1 to {limit} cards.", field="count", limit=MOST_CARDS)
    workspace = work.principal.workspace_id
    deck = Deck(
        id=deck_id or uuid4(), organization_id=workspace, corpus_id=corpus_id, material_id=material_id, title=title
    )
    return await aids.begin(work, deck, WRITE_CARDS, count=count, topic_key=topic.key if topic else None)


async def write(lease: Lease) -> None:
    count = lease.run.arguments["count"]
    async with lease.runtime.work(lease.principal) as work:
        deck = await aids.get(work, Deck, UUID(lease.run.arguments["id"]))
        if await work.first(select(Flashcard.id).filter_by(deck_id=deck.id).limit(1)):
            return
        sources = await aids.sources_for(lease, work, deck.corpus_id, deck.material_id)
        await harvesting.catch_up(work)
        needs = {each.topic: each.need for each in await mastery.of_corpus(work, deck.corpus_id)}
        older = await work.all(
            select(Flashcard.front).filter_by(organization_id=deck.organization_id, corpus_id=deck.corpus_id)
        )
        locator = Locator(list(needs))
        every = [(source, each) for source in sources for each in source.sections if not each.is_apparatus]
        if wanted := lease.run.arguments.get("topic_key"):
            every = [(s, e) for s, e in every if (at := locator.at(s.edition.id, e.first.start)) and at.key == wanted]
        step = math.ceil(len(every) / max(SECTIONS_PER_CARD * count, 40)) or 1
        studies = studies_of(every[len(older) % step :: step])
        author = await aids.author_for(work, deck.corpus_id)
        await work.commit()
        await lease.report(0.3, "WRITING")
        offered = await _by_model(author, studies, count)
    offered += await asyncio.to_thread(lambda: [(study, each) for study in studies for each in faces.faces_in(study)])
    places = {study: locator.at(study.source.edition.id, study.section.first.start) for study in studies}
    chosen = choose(offered, count, older, {study: needs[topic] for study, topic in places.items() if topic})
    if not chosen:
        raise Invalid("There is nothing here that isn't on a card already. Add a material, or write your own cards.")
    async with lease.work() as work:
        cited = await succession.cite_for_keeps(work, (quote for each in chosen for quote in each.quotes))
        cards = [
            Flashcard(
                organization_id=deck.organization_id,
                corpus_id=deck.corpus_id,
                deck_id=deck.id,
                front=each.front[: faces.LONGEST],
                back=each.back[: faces.LONGEST],
                citation_ids=[cited[quote].id for quote in each.quotes],
                created_at=now() + timedelta(microseconds=at),
            )
            for at, each in enumerate(chosen)
        ]
        await work.insert(cards)


def choose(
    offered: Sequence[tuple[Study, Face]], count: int, older: Collection[str], needs: dict[Study, float]
) -> list[Face]:
    """In the order of the text. No two are on one sentence, and weak topics get more."""
    known, order = set(map(plain, older)), {study: at for at, (study, _) in enumerate(offered)}
    worn = [quote for _, each in offered if plain(each.front) in known for quote in each.quotes[-1:]]
    left = [(s, e) for s, e in offered if not (faces.gives_away(e.front, e.back) or _meets(e.quotes[-1:], worn))]
    chosen, taken = list[tuple[Study, Face]](), Counter[Study]()
    answers = Counter[frozenset[str]]()
    roots = {each.back: frozenset(grammar.roots(each.back)) for _, each in left}

    def merit(study: Study, face: Face) -> float:
        sameness = SAME_SECTION * min(taken[study], 3) + SAME_ANSWER * min(answers[roots[face.back]], 2)
        return face.merit + BY_NEED * needs.get(study, 0) - sameness

    while left and len(chosen) < count:
        chosen.append(max(left, key=lambda each: merit(*each)))
        study, face = chosen[-1]
        taken[study] += 1
        answers[roots[face.back]] += bool(roots[face.back])
        left = [
            e for e in left if plain(e[1].front) != plain(face.front) and not _meets(e[1].quotes[-1:], face.quotes[-1:])
        ]
    return [face for _, face in sorted(chosen, key=lambda each: (order[each[0]], each[1].quotes[-1].start))]


def _meets(quotes: Sequence[Quote], others: Sequence[Quote]) -> bool:
    return any(
        a.text == b.text or (a.edition_id == b.edition_id and a.start < b.end and b.start < a.end)
        for a in quotes
        for b in others
    )


async def _by_model(author: Author, studies: Sequence[Study], count: int) -> list[tuple[Study, Face]]:
    batches = list(passages.batches(studies, author.room(ROOM))) if author.can_write else []
    batches, found = batches[:: math.ceil(len(batches) / math.ceil(count / 4)) or 1], []
    for batch in batches:
        reply = await author.ask(WRITE, {"count": math.ceil(count / len(batches)), "sections": passages.shown(batch)})
        for each in reply["cards"][:MOST_CARDS] if reply else ():
            front, back = (" ".join(storable(each[side]).split()) for side in ("front", "back"))
            if front and (place := passages.located(each["quote"], batch)) and _is_backed(back, place[1].text):
                found.append((place[0], Face(front, back, [place[1]], BY_MODEL)))
    return found


def _is_backed(answer: str, quote: str) -> bool:
    said = details.stems(answer)
    is_there = len(said & details.stems(quote)) >= IN_THE_QUOTE * len(said) if said else faces.gives_away(quote, answer)
    return is_there and details.agrees(answer, quote, None) and details.is_negated(answer) <= details.is_negated(quote)
