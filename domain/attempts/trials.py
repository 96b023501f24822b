"""An author tries a quiz, question or widget as a student would meet it. Nothing is stored."""

import random
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from domain.attempts.entities import Event
from domain.attempts.log import Trail
from domain.attempts.showing import Item, item_of
from domain.bank import revisions
from domain.bank.revisions import Asked
from domain.blocks import kinds
from domain.blocks.kinds import BlockKind, Document
from domain.citations import succession
from domain.core.documents import parsed
from domain.core.errors import Invalid
from domain.core.principal import NOBODY
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.curriculum import contents, draft, publishing
from domain.curriculum.entities import DRAFT, Block
from domain.items import checks, scoring
from domain.items.presenting import Sheet
from domain.items.quiz import QUIZ
from domain.widgets import playing
from domain.widgets.checks import Fault, faults_of
from domain.widgets.dsl import WIDGET


async def of_quiz(
    work: UnitOfWork, course_id: UUID, block_id: UUID, number: int | None, seed: int, responses: Any
) -> list[Item]:
    version = await publishing.version_to_review(work, course_id, number)
    block = await work.first(contents.parts(Block, version).filter_by(id=block_id, kind=BlockKind.QUIZ))
    if block is None:
        raise draft.missing()
    is_draft, quiz = version.number == DRAFT, QUIZ.validate_python(block.document)
    holder = await catalogue.course_to_edit(work, course_id) if is_draft else await publishing.numbered(work, version)
    labels = await revisions.labels_at(work, course_id, holder.draft_revision, [quiz])
    ids = [each.revision_id for each in revisions.deal(quiz, labels, random.Random(seed))]
    found = await revisions.in_force(work, ids)
    return await _items(work, course_id, [found[each] for each in ids], seed, responses, quiz.shuffles_options)


async def of_question(work: UnitOfWork, course_id: UUID, content: Any, seed: int, response: Any) -> Item:
    await catalogue.course_to_edit(work, course_id)
    responses = None if response is None else {str(NOBODY): response}
    return (await _items(work, course_id, [Asked(NOBODY, checks.checked(content))], seed, responses, True))[0]


async def check_widget(work: UnitOfWork, course_id: UUID, document: Any) -> tuple[list[Fault], Document | None]:
    """Its faults, or else what students would get."""
    await catalogue.course_to_edit(work, course_id)
    widget = parsed(WIDGET, document, field="document")
    faults = faults_of(widget)
    return faults, None if faults else kinds.view_of(BlockKind.WIDGET, widget.as_json(), work.runtime.keys)


async def of_widget(work: UnitOfWork, course_id: UUID, document: Any, response: Any) -> playing.Outcome:
    await catalogue.course_to_edit(work, course_id)
    checked, given = kinds.checked(BlockKind.WIDGET, document), parsed(playing.MOVES, response, field="response")
    return playing.play(WIDGET.validate_python(checked), kinds.seed_for(work.runtime.keys, checked), given)


async def _items(
    work: UnitOfWork, course_id: UUID, paper: list[Asked], seed: int, responses: Any, shuffles: bool
) -> list[Item]:
    """With responses, they come back marked and with their solutions."""
    if not isinstance(responses, Mapping | None):
        raise Invalid("That isn't a possible answer to this question.", field="responses")
    cited = {c.citation_id for each in paper for c in each.question.citations}
    sources = None if responses is None else await succession.sources(work, course_id, cited)
    items = []
    for question_id, question in paper:
        sheet, trail = Sheet(question, f"{seed} {question_id}", shuffles=shuffles), Trail()
        if responses is not None:
            given = sheet.inward(parsed(scoring.RESPONSE, responses.get(str(question_id), {}), field="response"))
            trail.words[Event.ANSWERED] = {"response": given.as_json()}
            trail.mark = {"share": scoring.mark(question, given).share, "points": question.points}
        items.append(item_of(sheet, question_id, trail, sources, is_for_author=True))
    return items
