"""Socratic mode: first where to look, then the sentence with its answer blanked, and only then the answer."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from domain.ai import gateway
from domain.ai.provider import ProviderError
from domain.citations.citing import Quote
from domain.conversations.entities import Check
from domain.conversations.replying import Statement
from domain.core.i18n import translate
from domain.core.settings import NO_MODEL
from domain.core.text import storable
from domain.tutor import details, wording
from domain.tutor.evidence import Sentence
from domain.tutor.gathering import Findings
from domain.tutor.inquiry import Inquiry
from domain.tutor.quantities import keeps_quantities, quantities

POINTER, BLANKED, ANSWER = 1, 2, 3
BLANK = "_____"
MAX_GUIDING_QUESTION = 240

HINT = gateway.Task(
    Path(__file__).parent / "prompts" / "hint.v1.md",
    gateway.object_with(guiding_question={"type": "string"}),
    max_tokens=200,
)


@dataclass(frozen=True)
class Exercise:
    """A question whose answer is being held back."""

    question: str
    step: int


def under_way(inquiry: Inquiry) -> Exercise | None:
    """The last reply was a hint, and this message is an attempt or a plea rather than a new question."""
    history, text = inquiry.reply.history, inquiry.reply.question
    last = history[-1].reply.message if history else None
    if not (last and last.hint_step and last.understood_as):
        return None
    is_attempt = not wording.is_open_question(text) and (not wording.is_question(text) or len(text.split()) <= 5)
    is_plea = wording.is_stuck(text) or wording.gives_up(text)
    return Exercise(last.understood_as, last.hint_step) if is_attempt or is_plea else None


async def hint(inquiry: Inquiry, findings: Findings, exercise: Exercise | None) -> bool:
    """Gives the next hint. False if it is time for the answer, in which case `findings` gets a remark to open it."""
    best, text, language = max(findings.quoted, key=lambda each: each.score), inquiry.reply.question, inquiry.spoken
    key, step, remark = _key_words(best, findings.question), exercise.step + 1 if exercise else POINTER, None
    if exercise and wording.gives_up(text):
        step = ANSWER
    elif exercise and not wording.is_stuck(text):
        if _has_answer(text, key, best.quote.text, findings.question):
            findings.remark = translate("Yes, that matches the materials.", language)
            return False
        remark = translate("That isn't how the materials put it.", language)
    if step >= ANSWER or (step == BLANKED and not key):
        findings.remark = translate("Here is the answer. Compare it with your own.", language)
        return False
    model = NO_MODEL
    if step == POINTER:
        passage = Quote(best.chunk.edition_id, best.chunk.start_offset, best.chunk.text)
        guide, model = await _guiding_question(inquiry, findings.question, best, key)
        statement = Statement(guide, passage, Check.HINT)
    else:
        remark = " ".join(filter(None, (remark, translate("Can you fill in the gap?", language))))
        statement = Statement(best.quote.text.replace(key, BLANK), best.quote, Check.HINT)
    await inquiry.reply.add([statement], remark=remark, hint_step=step, model=model)
    return True


async def _guiding_question(inquiry: Inquiry, question: str, best: Sentence, key: str) -> tuple[str, str]:
    """And who worded it. A model's is used only if it is one question, and brings no number, name or answer."""
    pointer = translate("Read this passage. Which part of it answers your question?", inquiry.spoken)
    asked = {"source": best.quote.text, "language": inquiry.language, "question": question}
    with suppress(ProviderError):
        draft = await gateway.complete(inquiry.meter, inquiry.route, HINT, gateway.Question(asked))
        guide, given = " ".join(storable(draft.document["guiding_question"]).split()), details.stems(question)
        if (
            re.fullmatch(rf"[^.!?？。]{{10,{MAX_GUIDING_QUESTION}}}[?？]", guide)
            and quantities(guide) <= quantities(question)
            and details.names(guide) <= details.names(question) | given
            and not (details.stems(guide) - given) & details.stems(key)
            and details.stems(guide) != given
        ):
            return guide, draft.model
    return pointer, NO_MODEL


def _key_words(best: Sentence, question: str) -> str:
    """What the reader took for the answer; else a number; else the longest run of words that the question lacks."""
    text = best.quote.text
    if best.answer and best.answer in text and len(best.answer) < 0.8 * len(text):
        return best.answer.strip()
    numbers = [each for each in re.findall(r"(?<![\w(.])\d+(?:[.,]\d+)?(?![\w)(]|\.\d)", text) if each not in question]
    if numbers and re.search(r"how (?:much|many|long|far|often|old)|when|сколько|когда", question, re.IGNORECASE):
        return str(numbers[0])
    asked = details.stems(question)
    masked = re.sub(r"\w+", lambda word: "|" if details.stem(word[0]) in asked else word[0], text)
    runs = [" ".join(run.split(" ")[-7:]).strip() for run in re.split(r"[|.,;:()\n]", masked)]
    return max(runs, key=lambda run: len(details.stems(run)))


def _has_answer(attempt: str, key: str, sentence: str, question: str) -> bool:
    if details.is_negated(attempt) and not details.is_negated(sentence):
        return False
    if numbers := {each.number for each in quantities(key)}:
        tried = {each.number for each in quantities(attempt)}
        return bool(tried & numbers) and keeps_quantities(attempt, f"{sentence} {question}")
    wanted, tried = ({details.stem(word) for word in wording.topic_words(text)} for text in (key, attempt))
    wanted -= details.stems(question)
    return len(wanted & tried) > len(wanted) / 2
