"""Conversations with the counsellor. They lie in the student's own workspace, in a corpus with no material."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy.dialects.postgresql import insert

from domain.ai import gateway, routing
from domain.ai.metering import Meter
from domain.ai.provider import ProviderError
from domain.attempts import lockdown
from domain.conversations import access, talking
from domain.conversations.entities import Conversation, ConversationKind
from domain.conversations.replying import Reply
from domain.core.errors import Unavailable
from domain.core.i18n import LANGUAGES, translate
from domain.core.languages import language_of
from domain.core.paging import Page, Slice, paginate
from domain.core.settings import NO_MODEL
from domain.core.text import storable
from domain.core.work import UnitOfWork
from domain.corpora.entities import Corpus
from domain.counsellor import agenda, guidance, memory
from domain.profiles import own

WORTH_KEEPING = 4  # words
SHOWN_TO_MODEL = 8  # memories

_COUNSEL = gateway.Task(
    Path(__file__).parent / "prompts" / "counsel.v1.md", gateway.object_with(reply={"type": "string"}), max_tokens=320
)


async def conversations(work: UnitOfWork, wanted: Slice) -> Page[Conversation]:
    own_ones = access.visible(work.principal).filter_by(kind=ConversationKind.COUNSEL)
    return await paginate(work, own_ones.where(Conversation.message_count > 1), wanted, descending=True)


async def start(work: UnitOfWork, *, language: str) -> Conversation:
    workspace = work.principal.workspace_id
    await work.execute(
        insert(Corpus).values(Corpus(id=workspace, organization_id=workspace).model_dump()).on_conflict_do_nothing()
    )
    hello = translate(
        "Hi {name}! I can help you plan, get started and keep going. I'm a program and no therapist, "
        "so for anything about your health, please talk to a person.",
        language,
        name=await own.name_to_use(work),
    )
    if remembered := await memory.listed(work):
        question = translate("Last time you told me: “{words}” How is that going?", language, words=remembered[0].text)
    else:
        question = translate("What's on your mind?", language)
    conversation = await talking.start(work, workspace, ConversationKind.COUNSEL)
    await talking.open_with(work, conversation, f"{hello}\n\n{question}", model=NO_MODEL)
    return conversation


async def respond(reply: Reply) -> None:
    conversation, usual = reply.conversation, reply.lease.run.arguments["language"]
    written_in = await asyncio.to_thread(language_of, reply.question, [usual])
    language = written_in if written_in in LANGUAGES else usual
    async with reply.lease.runtime.work(reply.lease.principal) as work:
        meter, key = Meter(work, conversation.policy_id, "counsellor"), None
        with suppress(Unavailable):
            key = await guidance.topic_of(meter, reply.question)
        topic, remembered = guidance.topics()[key or "other"], await memory.from_elsewhere(work, conversation.id)
        alike = [each.text for each in remembered if key and each.topic == key]
        advice = guidance.advice(topic, language, [each.reply.text for each in reply.history], len(alike))
        ahead, written = await agenda.lines(work, language), {}
        # In an exam, a model would be someone to ask.
        if (
            not topic.is_ours
            and not await lockdown.exams_under_way(work)
            and (route := await routing.route_for(work, conversation.policy_id))
        ):
            given = {
                "message": reply.question,
                "conversation": [
                    {"student": each.question, "you": each.reply.text}
                    for each in reply.history
                    if not each.reply.message.care
                ],
                "said_in_earlier_conversations": [*dict.fromkeys([*alike, *(each.text for each in remembered)])][
                    :SHOWN_TO_MODEL
                ],
                "agenda": ahead,
                "advice": advice,
                "language": written_in,
                **own.for_a_model(await own.get(work)),
            }
            written = await _by_model(meter, route, given)
    if "text" not in written:
        written |= {
            "text": _by_rule(reply, alike, advice, ahead if topic.shows_agenda else [], language),
            "model": NO_MODEL,
        }
    await reply.set(**written)
    if topic.is_remembered and len(reply.question.split()) >= WORTH_KEEPING and not reply.question.endswith("?"):
        async with reply.lease.work() as work:
            await memory.keep(work, reply.message_id, reply.question, key)


async def _by_model(meter: Meter, route: routing.Route, given: Mapping[str, Any]) -> dict[str, Any]:
    """The reply's columns. There is no text if the model failed, or only said back what it was given."""
    try:
        draft = await gateway.complete(meter, route, _COUNSEL, gateway.Question(given))
    except ProviderError as error:
        return {"notice": error.stored()}
    text = storable(draft.document["reply"]).strip()
    if text in given["message"] or any(text == each["you"] for each in given["conversation"]):
        return {}
    return {"text": text, "model": draft.model, "prompt_version": _COUNSEL.prompt.stem}


def _by_rule(reply: Reply, alike: list[str], advice: str, ahead: list[str], language: str) -> str:
    """What is recalled, and the agenda, are left out if they have just been said."""
    recalled = translate("This has come up before. You said: “{words}”", language, words=alike[0]) if alike else ""
    listed = (
        "\n".join([translate("Here's what's ahead of you:", language), *(f"• {each}" for each in ahead)])
        if ahead
        else ""
    )
    is_asked_for = reply.question.endswith("?")
    fresh = (
        each
        for each in (recalled, listed)
        if is_asked_for or not any(each in turn.reply.text for turn in reply.history)
    )
    return "\n\n".join(filter(None, (*fresh, advice)))
