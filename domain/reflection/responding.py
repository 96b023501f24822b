"""One turn: judge the answer, let the engine move, word the reply, and store all three together."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from sqlmodel import col, select

from domain.ai import routing
from domain.ai.metering import Meter
from domain.ai.provider import ProviderError
from domain.attempts import lockdown
from domain.conversations.entities import Message, Speaker
from domain.conversations.replying import Reply
from domain.core.errors import Unavailable
from domain.core.i18n import LANGUAGES, translate
from domain.core.languages import language_of
from domain.core.settings import NO_MODEL
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.profiles import own
from domain.profiles.entities import Profile
from domain.reflection import by_model, engine, reading, sessions, summaries, versions
from domain.reflection.engine import Transition
from domain.reflection.entities import Reflection, Step
from domain.reflection.protocol import Protocol, Stage, said
from domain.reflection.script import Script
from domain.runs.entities import Run, RunStatus

TELLS_LANGUAGE = 5  # words
SHOWN_TO_MODEL = 8  # messages


@dataclass
class _Turn:
    reflection: Reflection
    protocol: Protocol
    profile: Profile
    messages: Sequence[Message]  # up to the answer
    steps: Sequence[Step]
    meter: Meter
    route: routing.Route
    origin: dict[str, Any] = field(default_factory=lambda: {"model": NO_MODEL, "prompt_version": sessions.BY_RULE})

    def unnamed(self, text: str) -> str:
        return re.sub(rf"(?<!\w){re.escape(self.reflection.called)}(?!\w)", by_model.NAME, text)

    def do_without_model(self, error: ProviderError | Unavailable) -> None:
        self.route, self.origin["notice"] = [], error.stored()


async def respond(reply: Reply) -> None:
    async with reply.lease.runtime.work(reply.lease.principal) as work:
        messages = await _messages_once_earlier_are_answered(work, reply)
        reflection = await sessions.get(work, reply.conversation.id)
        work.session.expunge(reflection)
        steps, answer = (await sessions.steps_of(work, [reflection.id]))[reflection.id], messages[-1]
        earlier = [each for each in steps if each.position < answer.position]
        protocol = await versions.protocol_of(work, reflection.protocol_id)
        state = engine.state_after(protocol, (each.met for each in earlier))
        if state.is_over or (steps and steps[-1].position > answer.position):
            return await reply.set(text=_too_late(reflection, reply), model=NO_MODEL)

        # In an exam, a model would be someone to ask.
        is_alone = reply.is_flagged or await lockdown.exams_under_way(work)
        route = [] if is_alone else await routing.route_for(work, reflection.organization_id)
        meter = Meter(work, reflection.organization_id, "reflection")
        turn = _Turn(reflection, protocol, await own.get(work), messages, earlier, meter, route)
        await _follow_language(turn)
        if len(steps) > len(earlier):  # an attempt that was cut off after it had stored this
            met, judge = steps[-1].met, steps[-1].judged_by
        else:
            met, judge = ([], NO_MODEL) if reply.is_flagged else await _judge(turn, protocol.stage(state.stage))
        transitions = engine.replay(protocol, [*(each.met for each in earlier), met])
        text = await _word(turn, transitions, is_flagged=reply.is_flagged)

    step = Step(
        reflection_id=reflection.id,
        position=answer.position,
        organization_id=reflection.organization_id,
        stage=state.stage,
        met=met,
        judged_by=judge,
        next_stage=transitions[-1].after.stage,
        reason=transitions[-1].reason,
    )
    async with reply.lease.work() as work:
        stage = await _store(work, turn, step, transitions)
        await work.execute(sa.update(Message).filter_by(id=answer.id).values(stage=step.stage))
        await work.execute(
            sa.update(Message).filter_by(id=reply.message_id).values(text=text, stage=stage, **turn.origin)
        )
    return None


async def _messages_once_earlier_are_answered(work: UnitOfWork, reply: Reply) -> Sequence[Message]:
    """Answers that were sent in quick succession are taken in order."""
    position = select(Message.position).filter_by(id=reply.question_id).correlate(None).scalar_subquery()
    so_far = select(Message).filter_by(conversation_id=reply.conversation.id).where(Message.position <= position)
    if await work.first(so_far.join(Run).where(col(Run.status).in_([RunStatus.QUEUED, RunStatus.RUNNING]))):
        await reply.lease.wait_for_others()
    return await work.all(so_far.order_by(col(Message.position)))


def _too_late(reflection: Reflection, reply: Reply) -> str:
    if reply.is_flagged:
        return ""
    if reflection.completed_at:
        return translate(
            "This reflection is finished. You can correct its summary, or start another.", reflection.language
        )
    return translate("We've moved on since this message. Let's go on from my last question.", reflection.language)


async def _follow_language(turn: _Turn) -> None:
    reflection, answer = turn.reflection, turn.messages[-1].text
    if reading.substance(answer) >= TELLS_LANGUAGE:
        written_in = await asyncio.to_thread(language_of, answer, [reflection.language])
        if turn.route or written_in in (*LANGUAGES, *turn.protocol.opening):
            reflection.language = written_in


async def _judge(turn: _Turn, stage: Stage) -> tuple[list[str], str]:
    """An answer with no substance meets nothing, however obliging the model."""
    answer = turn.messages[-1].text
    if turn.route and stage.criteria and reading.substance(answer):
        asked = next(each.text for each in reversed(turn.messages) if each.speaker is Speaker.ASSISTANT and each.text)
        try:
            return await by_model.judge(turn.meter, turn.route, stage, turn.unnamed(asked), turn.unnamed(answer))
        except ProviderError as error:
            turn.do_without_model(error)
    return reading.met_by(stage, answer), NO_MODEL


async def _word(turn: _Turn, transitions: Sequence[Transition], *, is_flagged: bool) -> str:
    script, state = Script(turn.protocol, turn.reflection, turn.profile.tone), transitions[-1].after
    question, reflection = script.question(transitions), turn.reflection
    if turn.route and not state.is_over:
        flagged = _flagged_positions(turn.messages)
        shown = [each for each in turn.messages if each.text and each.position not in flagged][-SHOWN_TO_MODEL:]
        aim = turn.protocol.stage(state.stage).prompt or ""
        given = {
            "conversation": [
                {"student" if each.speaker is Speaker.USER else "you": turn.unnamed(each.text)} for each in shown
            ],
            "aim": said(
                {"en": aim}, "en", name=by_model.NAME, goal=reflection.last_goal or "", occasion=reflection.occasion
            ),
            "question": turn.unnamed(question),
            "language": reflection.language,
            **own.for_a_model(turn.profile),
        }
        try:
            earlier = [turn.unnamed(each.text) for each in turn.messages]
            if worded := await by_model.word(turn.meter, turn.route, given, earlier):
                turn.origin = {"model": worded[1], "prompt_version": by_model.PROMPT_VERSION}
                return worded[0].replace(by_model.NAME, reflection.called)
        except (ProviderError, Unavailable) as error:
            turn.do_without_model(error)
    return f"{script.reaction(transitions, is_flagged=is_flagged)} {question}".strip()


async def _store(work: UnitOfWork, turn: _Turn, step: Step, transitions: Sequence[Transition]) -> str:
    """Returns the stage that the reply belongs to."""
    reflection = await sessions.get(work, step.reflection_id, lock=True)
    await work.session.merge(step)
    reflection.language = turn.reflection.language
    for model in {step.judged_by, turn.origin["model"]} - {NO_MODEL}:
        models = [each for each in reflection.model_name.split(", ") if each not in (NO_MODEL, model)]
        reflection.model_name, reflection.prompt_version = ", ".join(sorted([*models, model])), by_model.PROMPT_VERSION
    if not transitions[-1].after.is_over:
        reflection.stage = step.next_stage
    elif not reflection.completed_at:
        texts, flagged = {each.position: each.text for each in turn.messages}, _flagged_positions(turn.messages)
        steps = zip(transitions, [*turn.steps, step], strict=True)
        answers = [(moved, each, texts[each.position]) for moved, each in steps if each.position not in flagged]
        reflection.drawn, reflection.completed_at = summaries.draw(turn.protocol, answers, reflection.language), now()
        await summaries.set_task(work, reflection)
    work.changed(reflection.id)
    return reflection.stage


def _flagged_positions(messages: Sequence[Message]) -> set[int]:
    return {each.position - 1 for each in messages if each.care}
