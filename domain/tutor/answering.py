from collections.abc import Sequence
from contextlib import aclosing
from pathlib import Path

import structlog

from domain.ai import gateway, model_choice
from domain.ai.metering import Meter
from domain.ai.model_choice import NO_MODEL, Model
from domain.ai.provider import ProviderError
from domain.conversations.entities import Grounding
from domain.conversations.replying import Reply
from domain.core.i18n import translate
from domain.core.text import storable
from domain.tutor.evidence import Sentence, best_quotes, find_evidence
from domain.tutor.support import Verifier

MAX_CLAIMS = 6

log = structlog.get_logger()

ANSWER = gateway.Task(
    Path(__file__).parent / "prompts" / "answer.v1.md",
    gateway.object_with(sentences={"type": "array", "items": {"type": "string"}}),
)


async def answer(reply: Reply) -> None:
    """A model words the answer if one is set and its words check out. Otherwise the sources speak for themselves."""
    async with reply.lease.runtime.work(reply.lease.principal) as work:
        meter = Meter(work, reply.conversation.organization_id, "tutor")
        model = await model_choice.in_force(work)
        evidence = await find_evidence(meter, reply.conversation.corpus_id, reply.question)
        if not evidence:
            return await _decline(reply)
        notice = None
        if model.can_write:
            try:
                return await _write(reply, meter, model, evidence)
            except ProviderError as error:
                if reply.claims:
                    return await reply.set(notice=error.stored())
                notice = error.stored()
    await reply.set(model=NO_MODEL, prompt_version=None, notice=notice)
    for quote in best_quotes(evidence):
        await reply.add_claim(quote.text, quote)
    return None


async def _write(reply: Reply, meter: Meter, model: Model, evidence: Sequence[Sentence]) -> None:
    await reply.set(model=model.name, prompt_version=ANSWER.prompt.stem)
    chunks = {sentence.chunk.id: sentence.chunk for sentence in evidence}
    passages = [{"section": chunk.context, "text": chunk.text} for chunk in chunks.values()]
    question = gateway.Question({"passages": passages, "question": reply.question})
    verifier = Verifier(meter, evidence, reply.question)
    judged: set[str] = set()
    async with aclosing(gateway.stream(meter, model, ANSWER, question)) as drafts:
        async for draft in drafts:
            for sentence in _sentences(draft):
                if sentence not in judged and len(reply.claims) < MAX_CLAIMS:
                    judged.add(sentence)
                    if quote := await verifier.quote_for(sentence):
                        await reply.add_claim(sentence, quote)
                    else:
                        log.debug("sentence_not_backed", sentence=sentence)
    if not judged:
        await _decline(reply)
    elif not reply.claims:
        raise ProviderError("What the language model wrote wasn't backed by the materials.")


def _sentences(draft: gateway.Draft) -> list[str]:
    written = draft.document.get("sentences")
    texts = [" ".join(storable(s).split()) for s in written if isinstance(s, str)] if isinstance(written, list) else []
    return [text for text in texts if text]


async def _decline(reply: Reply) -> None:
    text = translate("The materials don't cover this, as far as I can find.", reply.language)
    await reply.set(grounding=Grounding.NOT_COVERED, text=text)
