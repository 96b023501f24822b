"""The run that writes more questions than a round will ask, so that it has a choice."""

import random
from collections.abc import Sequence
from uuid import UUID, uuid4

from sqlmodel import col, select

from domain.citations import succession
from domain.core.errors import Invalid
from domain.core.work import UnitOfWork
from domain.generation.questions.writing import write_questions
from domain.generation.typesetting import Typesetter
from domain.items.kinds import Question, QuestionKind
from domain.profiles import own, styles
from domain.profiles.styles import TopicOrder
from domain.runs import requests
from domain.runs.leases import Lease
from domain.study import aids, harvesting, mastery
from domain.study.entities import Round, Turn
from domain.study.mastery import MASTERED, Known
from domain.study.topics import Locator

PREPARE_ROUND = requests.RunKind("prepare-round", aids.QUEUE)
KINDS = tuple(map(QuestionKind, ("SINGLE_CHOICE", "TRUE_FALSE", "SHORT_ANSWER", "FILL_BLANK", "NUMERIC", "ESSAY")))
LONGEST_ROUND = 30
WORDS_PER_QUESTION = 70
REMEMBERED = 200  # questions, which aren't asked again while there are others


async def request(
    work: UnitOfWork,
    corpus_id: UUID,
    material_id: UUID | None,
    topic_key: str | None,
    length: int | None,
    *,
    round_id: UUID | None = None,
) -> Round:
    await aids.title_of(work, corpus_id, material_id)
    length = styles.defaults_of(await own.get(work)).round_length if length is None else length
    if not 1 <= length <= LONGEST_ROUND:
        raise Invalid("Ask for 1 to {limit} questions.", field="length", limit=LONGEST_ROUND)
    if topic_key and topic_key not in {each.topic.key for each in await mastery.of_corpus(work, corpus_id)}:
        raise Invalid("The materials no longer have this topic.", field="topicKey")
    place = {"organization_id": work.principal.workspace_id, "corpus_id": corpus_id, "material_id": material_id}
    terms = {"id": round_id or uuid4(), "topic_key": topic_key, "length": length}
    return await aids.begin(work, Round.model_validate(place | terms), PREPARE_ROUND)


def in_order(known: Sequence[Known], order: TopicOrder, seed: UUID) -> list[Known]:
    """In any order, what has been mastered comes last."""
    listed = random.Random(seed.int).sample(known, len(known)) if order is TopicOrder.MIXED else known
    return sorted(
        listed, key=lambda each: -each.need if order is TopicOrder.WEAKEST_FIRST else each.knowledge >= MASTERED
    )


async def prepare(lease: Lease) -> None:
    setter = Typesetter()
    async with lease.runtime.work(lease.principal) as work:
        round_ = await aids.get(work, Round, UUID(lease.run.arguments["id"]))
        if await work.first(select(Turn.id).filter_by(round_id=round_.id).limit(1)):
            return
        sources = await aids.sources_for(lease, work, round_.corpus_id, round_.material_id)
        await harvesting.catch_up(work)
        known = await mastery.of_corpus(work, round_.corpus_id)
        editions, locator = {str(each.edition.id) for each in sources}, Locator([each.topic for each in known])
        known = [e for e in known if e.topic.edition_id in editions and round_.topic_key in (None, e.topic.key)]
        known = in_order(known, styles.defaults_of(await own.get(work)).topic_order, round_.id)
        author, asked = await aids.author_for(work, round_.corpus_id), await _asked_lately(work, round_.corpus_id)
        await work.commit()
        await lease.report(0.3, "WRITING")
        wanted, questions = 2 * round_.length + 2, list[Question]()
        for words, avoid in ((wanted * WORDS_PER_QUESTION, asked), (10**9, asked), (10**9, [])):
            chosen = {each.topic for each in _first(known, words, round_.length)}
            sections = [
                (s, e) for s in sources for e in s.sections if locator.at(s.edition.id, e.first.start) in chosen
            ]
            others = {*avoid, *(each.prompt for each in questions)}
            if sections and len(questions) < round_.length:
                questions += await write_questions(
                    author, setter, sections, count=wanted - len(questions), kinds=KINDS, avoid=others
                )
    ranks = {each.topic: (at, each.knowledge) for at, each in enumerate(known)}
    quotes = [setter.quotes[str(each.citations[-1].citation_id)] for each in questions]
    placed = [
        (e, q, t)
        for e, q in zip(questions, quotes, strict=True)
        if (t := locator.at(q.edition_id, q.start)) in ranks and t
    ]
    if not placed:
        raise Invalid("No fair question could be made from this. Try another topic, or use flashcards.")
    async with lease.work() as work:
        cited = await succession.cite_for_keeps(work, quotes)
        turns = [
            Turn(
                organization_id=round_.organization_id,
                round_id=round_.id,
                question=question.as_json() | {"citations": []},
                citation_id=cited[quote].id,
                topic=topic.title,
                rank=ranks[topic][0],
                knowledge=ranks[topic][1],
            )
            for question, quote, topic in placed
        ]
        await work.insert(turns)
        (await aids.get(work, Round, round_.id)).length = min(round_.length, len(turns))


def _first(known: Sequence[Known], words: int, length: int) -> list[Known]:
    """Enough topics for that many words, and never fewer than one for every three questions."""
    found: list[Known] = []
    for each in known:
        if words > 0 or 3 * len(found) < length:
            found.append(each)
            words -= each.topic.words
    return found


async def _asked_lately(work: UnitOfWork, corpus_id: UUID) -> list[str]:
    own_turns = (
        select(Turn)
        .join(Round)
        .where(Round.corpus_id == corpus_id, Turn.organization_id == work.principal.workspace_id)
    )
    asked = own_turns.where(col(Turn.is_right).is_(True)).order_by(col(Turn.asked_at).desc()).limit(REMEMBERED)
    return [each.question["prompt"] for each in await work.all(asked)]
