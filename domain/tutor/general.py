"""An answer from the model's own knowledge, if the course allows it and the student asks. Nothing checks it."""

from contextlib import aclosing
from pathlib import Path
from uuid import UUID

from domain.ai import gateway, routing
from domain.conversations import access, talking
from domain.conversations.access import MessageState
from domain.conversations.entities import Grounding
from domain.core.errors import Conflict, Forbidden
from domain.core.i18n import translate
from domain.core.work import UnitOfWork
from domain.courses.entities import Course
from domain.tutor.inquiry import Inquiry
from domain.tutor.writing import SENTENCES, sentences_in

WISH = "from_general_knowledge"
GENERAL = gateway.Task(Path(__file__).parent / "prompts" / "general.v1.md", SENTENCES, max_tokens=600)


async def is_offered(work: UnitOfWork, corpus_id: UUID) -> bool:
    course = await work.session.get(Course, corpus_id)
    return bool(course and course.allows_general_knowledge and await routing.route_for(work, course.organization_id))


async def request(work: UnitOfWork, message_id: UUID, *, language: str) -> MessageState:
    message = (await talking.reply_to_change(work, message_id)).message
    if not await is_offered(work, (await access.get(work, message.conversation_id)).corpus_id):
        raise Forbidden("This course doesn't allow answers from general knowledge, or has no language model.")
    if message.grounding is not Grounding.NOT_COVERED:
        raise Conflict("General knowledge is offered only where the materials don't cover the question.")
    return await talking.rewrite(work, message_id, language=language, **{WISH: True})


async def write(inquiry: Inquiry) -> bool:
    """Returns whether the model said anything. The label is part of the text, so that no client can leave it off."""
    label = translate("This is general knowledge, not from the materials, and it hasn't been checked.", inquiry.spoken)
    question, text = gateway.Question(inquiry.for_a_model), ""
    async with aclosing(gateway.stream(inquiry.meter, inquiry.route, GENERAL, question)) as drafts:
        async for draft in drafts:
            if (longer := " ".join(sentences_in(draft, inquiry.language))) and longer != text:
                text, origin = longer, {"model": draft.model, "prompt_version": GENERAL.prompt.stem}
                await inquiry.reply.set(grounding=Grounding.GENERAL_KNOWLEDGE, remark=label, text=text, **origin)
    return bool(text)
