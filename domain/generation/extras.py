"""The runs that write more questions for the bank, or a widget for a lesson, when an author asks."""

import math
from collections.abc import Sequence
from uuid import UUID

from domain.ai import routing
from domain.ai.metering import Meter
from domain.bank import shelves
from domain.bank.entities import BankQuestion
from domain.blocks.kinds import BlockKind
from domain.citations import succession
from domain.core.documents import Picture
from domain.core.errors import Invalid
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.curriculum import contents, draft, editing, questions
from domain.curriculum.entities import Lesson
from domain.generation import sections
from domain.generation.author import Author
from domain.generation.pipeline import QUEUE, nothing_to_teach
from domain.generation.questions.writing import write_questions
from domain.generation.sections import Section, Source
from domain.generation.typesetting import Typesetter
from domain.generation.widgets.writing import write_widget
from domain.items.kinds import Difficulty, Question, QuestionKind
from domain.runs import requests
from domain.runs.entities import Run
from domain.runs.leases import Lease

WRITE_QUESTIONS, WRITE_WIDGET = requests.RunKind("write-questions", QUEUE), requests.RunKind("write-widget", QUEUE)
MAX_COUNT, MAX_WISH = 50, 1000
SECTIONS_AT_ONCE = 4

Passages = Sequence[tuple[Source, Section]]


async def request_questions(
    work: UnitOfWork,
    course_id: UUID,
    lesson_id: UUID | None,
    count: int,
    kinds: Sequence[QuestionKind],
    difficulty: Difficulty | None,
) -> Run:
    corpus = await corpus_to_edit(work, course_id)
    if lesson_id and (await draft.find(work, Lesson, lesson_id)).course_id != course_id:
        raise draft.missing()
    if not 1 <= count <= MAX_COUNT:
        raise Invalid("Ask for 1 to {limit} questions.", field="count", limit=MAX_COUNT)
    if {QuestionKind.HOTSPOT, QuestionKind.DRAG_LABEL} & set(kinds):
        raise Invalid("Questions on a picture can't be generated. Make them in the editor.", field="kinds")
    asked = {"lesson_id": lesson_id and str(lesson_id), "count": count, "kinds": list(kinds), "difficulty": difficulty}
    return await requests.start(work, WRITE_QUESTIONS, corpus.organization_id, corpus_id=course_id, **asked)


async def request_widget(
    work: UnitOfWork, lesson_id: UUID, type: str | None, wish: str | None, picture_id: UUID | None, position: int | None
) -> Run:
    lesson = await draft.find(work, Lesson, lesson_id)
    asked = {"lesson_id": str(lesson_id), "type": type, "picture_id": picture_id and str(picture_id)}
    words = optional_text(wish, field="wish", limit=MAX_WISH) or ""
    return await requests.start(
        work, WRITE_WIDGET, lesson.organization_id, corpus_id=lesson.course_id, wish=words, position=position, **asked
    )


async def add_questions(lease: Lease) -> None:
    asked, setter, written = lease.run.arguments, Typesetter(), list[Question]()
    async with lease.runtime.work(lease.principal) as work:
        author, lesson, passages = await _prepare(lease, work)
        prompts = shelves.of_course(_course_id(lease)).with_only_columns(BankQuestion.content["prompt"].as_string())
        avoid, count = set((await work.execute(prompts)).scalars()), asked["count"]
        batches = [passages] if lesson else _spread(passages, count)
        for at, batch in enumerate(batches):
            await lease.report(len(written) / count, "WRITING")
            share = math.ceil((count - len(written)) / max(1, min(len(batches), count) - at))
            wanted = {"kinds": list(map(QuestionKind, asked["kinds"])), "avoid": avoid}
            difficulty = asked["difficulty"] and Difficulty(asked["difficulty"])
            for question in await write_questions(author, setter, batch, count=share, difficulty=difficulty, **wanted):
                question.tags = [lesson.title if lesson else batch[0][0].title[:300]]
                written.append(question)
                avoid.add(question.prompt)
            if len(written) >= count:
                break
    if not written:
        raise Invalid("The materials gave no new question that passed the checks. Try other kinds, or another lesson.")
    async with lease.work() as work:
        citations = await succession.cite_for_keeps(work, setter.quotes.values())
        course = await draft.begin_change(work, _course_id(lease))
        await questions.add_all(work, course, [setter.cited(each.as_json(), citations) for each in written])


async def add_widget(lease: Lease) -> None:
    asked, setter = lease.run.arguments, Typesetter()
    picture = Picture(attachment_id=asked["picture_id"]) if asked["picture_id"] else None

    async def report(stage: str) -> None:
        await lease.report(0.2 if stage == "PLANNING" else 0.7, stage)

    async with lease.runtime.work(lease.principal) as work:
        author, _, passages = await _prepare(lease, work)
        widget = await write_widget(
            author, setter, passages, type=asked["type"], wish=asked["wish"], picture=picture, report=report
        )
    async with lease.work() as work:
        document = setter.cited(widget.as_json(), await succession.cite_for_keeps(work, setter.quotes.values()))
        await editing.add(work, UUID(asked["lesson_id"]), BlockKind.WIDGET, document, asked["position"])


async def _prepare(lease: Lease, work: UnitOfWork) -> tuple[Author, Lesson | None, Passages]:
    """A lesson's passages are those that it was written from or cites. One that has none draws on the whole course."""
    course_id, organization_id = _course_id(lease), lease.run.organization_id
    await corpus_to_edit(work, course_id)
    await lease.report(0, "PLANNING")
    known = sections.by_key(await sections.sources_of(work, course_id))
    if not known:
        raise nothing_to_teach()
    lesson, own = None, []
    if lesson_id := lease.run.arguments["lesson_id"]:
        lesson = await draft.find(work, Lesson, UUID(lesson_id))
        blocks = (await contents.blocks(work, contents.Version(course_id), lesson.id))[lesson.id]
        cited = [source.successor or source.citation for each in blocks for source in each.sources]
        own = [
            (source, section)
            for key, (source, section) in known.items()
            if key in lesson.section_keys
            or any(
                c.edition_id == source.edition.id and section.first.start <= c.start_offset < section.pieces[-1].end
                for c in cited
            )
        ]
    author = Author(Meter(work, organization_id, "generate"), await routing.route_for(work, organization_id))
    return author, lesson, own or [each for each in known.values() if not each[1].is_apparatus]


def _spread(passages: Passages, count: int) -> list[Passages]:
    """In batches, the first `count` of which are spaced evenly through the course."""
    batches: list[list[tuple[Source, Section]]] = []
    for each in passages:
        if not batches or len(batches[-1]) == SECTIONS_AT_ONCE or batches[-1][0][0] is not each[0]:
            batches.append([])
        batches[-1].append(each)
    step = max(1, len(batches) // count)
    return [batch for start in range(step) for batch in batches[start::step]]


def _course_id(lease: Lease) -> UUID:
    assert lease.run.corpus_id
    return lease.run.corpus_id
