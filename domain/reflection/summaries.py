"""The summary, which consists of the student's own sentences, and the task that their goal becomes."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from uuid import UUID

from domain.core.errors import Conflict
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.profiles import own
from domain.reflection import reading, sessions
from domain.reflection.engine import Transition
from domain.reflection.entities import Reflection, Step
from domain.reflection.protocol import Part, Protocol, Stage
from domain.search.sentences import split_sentences
from domain.study.entities import Task
from domain.study.plans import tasks

LONGEST_PART, LONGEST_TASK = 4000, 300
GOAL_DUE_IN = timedelta(days=7)

_DAYS = re.compile(
    r"\b(?:(mondays?|понедельник\w*)|(tuesdays?|вторник\w*)|(wednesdays?|(?:в|до|к) сред[уые])|(thursdays?|четверг\w*)"
    r"|(fridays?|пятниц\w+)|(saturdays?|суббот\w+)|(sundays?|воскресень\w+)|(tomorrow|завтра))\b",
    re.IGNORECASE,
)


def draw(protocol: Protocol, answers: Sequence[tuple[Transition, Step, str]], language: str) -> dict[str, str]:
    """A part stays empty if the student said nothing for it."""
    found: dict[str, list[str]] = {part.value: [] for part in Part}
    for transition, step, answer in answers:
        stage = protocol.stage(step.stage)
        for start, end in split_sentences(answer, language):
            if reading.substance(sentence := answer[start:end]):
                for part in _parts_for(stage, transition, step, sentence):
                    found[part].append(sentence if not sentence[-1].isalnum() else f"{sentence}.")
    for _, step, answer in answers:  # one sentence may be all that there is for two parts
        for each in protocol.stage(step.stage).criteria:
            if each.fills and each.key in step.met and not found[each.fills]:
                found[each.fills].append(answer)
    return {part: " ".join(dict.fromkeys(sentences))[:LONGEST_PART] for part, sentences in found.items()}


async def correct(work: UnitOfWork, reflection_id: UUID, changes: Mapping[Part, str]) -> Reflection:
    reflection = await sessions.get(work, reflection_id, lock=True)
    if (before := reflection.summary) is None or reflection.drawn is None:
        raise Conflict("The summary is written when the reflection ends.")
    written = {part.value: optional_text(text, field=part, limit=LONGEST_PART) or "" for part, text in changes.items()}
    reflection.corrections = {part: text for part, text in (before | written).items() if text != reflection.drawn[part]}
    if written.get(Part.GOAL, before[Part.GOAL]) != before[Part.GOAL]:
        await set_task(work, reflection)
    work.changed(reflection.id)
    return reflection


async def set_task(work: UnitOfWork, reflection: Reflection) -> None:
    """A task that is already ticked stays as it was done."""
    goal = " ".join((reflection.summary or {})[Part.GOAL].split())
    title = goal if len(goal) <= LONGEST_TASK else f"{textwrap.wrap(goal, LONGEST_TASK - 1)[0]}…"
    task = await work.session.get(Task, reflection.task_id) if reflection.task_id else None
    if task is None and goal:
        reflection.task_id = (await tasks.add(work, title, due_day(goal, own.today_of(await own.get(work))))).id
    elif task and not task.done_at and goal:
        task.title = title
    elif task and not task.done_at:
        reflection.task_id = None
        await work.session.flush()
        await work.session.delete(task)


def due_day(goal: str, today: date) -> date:
    """The furthest of the days that it names, or else a week from now."""
    named = [found.lastindex or 0 for found in _DAYS.finditer(goal)]
    waits = [1 if number > 7 else (number - today.isoweekday() - 1) % 7 + 1 for number in named]
    return today + (timedelta(max(waits)) if waits else GOAL_DUE_IN)


def _parts_for(stage: Stage, transition: Transition, step: Step, sentence: str) -> set[Part]:
    """By its cue words, or else the first thing that the answer settled. A thin answer settles nothing."""
    filling = [each for each in stage.criteria if each.fills and each.key in step.met]
    cued = [each for each in filling if reading.has_cue(each, sentence)]
    fresh = [each for each in filling if each.key not in transition.before.met]
    return {each.fills for each in cued or (fresh or filling)[:1] if each.fills}
