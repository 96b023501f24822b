"""Socratic mode: first where to look, then the sentence with its answer blanked, and only then the answer."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

from domain.ai import gateway
from domain.ai.provider import ProviderError
from domain.citations import citing
from domain.citations.citing import Quote
from domain.core.i18n import translate
from domain.core.settings import NO_MODEL
from domain.core.text import storable
from domain.tutor import wording
from domain.tutor.evidence import Sentence
from domain.tutor.gathering import Findings
from domain.tutor.inquiry import Inquiry
from domain.verifying import details
from domain.verifying.quantities import keeps_quantities, quantities
from domain.verifying.statements import Check, Statement

POINTER, BLANKED = 1, 2
BLANK = "_____"
MAX_GUIDING_QUESTION = 240

HINT = gateway.Task(
    Path(__file__).parent / "prompts" / "hint.v1.md",
    gateway.object_with(guiding_question={"type": "string"}),
    max_tokens=200,
)


@dataclass(frozen=True)
class Secret:
    """A quote that answers a part of the question, and the span of it that is the answer."""

    quote: Quote
    start: int
    end: int

    @property
    def key(self) -> str:
        return self.quote.text[self.start : self.end]

    def placed_in(self, cited: Quote) -> tuple[int, int, int, int]:
        return self.quote.start - cited.start, self.quote.end - cited.start, self.start, self.end


@dataclass(frozen=True)
class Exercise:
    """A question whose answer is being held back."""

    question: str
    step: int
    secrets: list[Secret]


async def begin(inquiry: Inquiry, findings: Findings) -> None:
    statements, spans, model = [], [], NO_MODEL
    for best in {each.quote: each for each in findings.leads}.values():
        key = _key_words(best, findings.question)
        secret = Secret(best.quote, at := best.quote.text.find(key), at + len(key))
        passage = Quote(best.chunk.edition_id, best.chunk.start_offset, best.chunk.text)
        guide, model = await _guiding_question(inquiry, findings.question, best, key)
        statements.append(Statement(guide, passage, Check.HINT))
        spans.append(secret.placed_in(passage))
    await inquiry.reply.add(statements, hint_step=POINTER, held_back=spans, model=model)


async def under_way(inquiry: Inquiry) -> Exercise | None:
    """The last real reply was a hint, and this message is an attempt or a plea rather than a new question."""
    text = inquiry.reply.question
    last = next((turn.reply for turn in reversed(inquiry.reply.history) if turn.reply.message.grounding), None)
    if not (last and (hint := last.message).hint_step and hint.held_back and hint.understood_as):
        return None
    is_new = wording.is_request(text) or (wording.is_question(text) and not wording.is_guess(text))
    if is_new and not (wording.is_stuck(text) or wording.gives_up(text) or wording.wants_more(text)):
        return None
    ids = [UUID(each) for claim in last.claims for each in claim["citation_ids"]]
    cited = await citing.by_id(inquiry.meter.work, ids)
    if len(ids) < len(hint.held_back):  # a material has been hidden or deleted since
        return None
    secrets = [
        Secret(Quote(row.edition_id, row.start_offset + start, row.quote[start:end]), *key)
        for row, (start, end, *key) in zip((cited[each] for each in ids), hint.held_back, strict=True)
    ]
    return Exercise(hint.understood_as, hint.hint_step, secrets)


async def carry_on(inquiry: Inquiry, exercise: Exercise) -> None:
    reply, language, secrets = inquiry.reply, inquiry.spoken, exercise.secrets
    text, common = reply.question, {"understood_as": exercise.question, "model": NO_MODEL}
    is_attempt = not (wording.is_stuck(text) or wording.gives_up(text) or wording.wants_more(text))
    sources = " ".join([exercise.question, *(each.quote.text for each in secrets)])
    is_right = is_attempt and all(_has_answer(text, each.key, exercise.question, sources) for each in secrets)
    if is_right or wording.gives_up(text) or exercise.step == BLANKED or not all(each.key for each in secrets):
        if is_right:
            remark = translate("Yes, that matches the materials.", language)
        else:
            remark = translate("Here is the answer. Compare it with your own.", language)
        return await reply.add([Statement(each.quote.text, each.quote) for each in secrets], remark=remark, **common)
    remarks = [translate("That isn't how the materials put it.", language)] * is_attempt
    return await reply.add(
        [Statement(each.quote.text.replace(each.key, BLANK), each.quote, Check.HINT) for each in secrets],
        remark=" ".join([*remarks, translate("Can you fill in the gap?", language)]),
        hint_step=BLANKED,
        held_back=[each.placed_in(each.quote) for each in secrets],
        **common,
    )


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


def _has_answer(attempt: str, key: str, question: str, sources: str) -> bool:
    """It has the key's number or half its words, and no number, name or negation of its own."""
    attempt = re.sub(r"^\W*(?:no|нет),", "", attempt, flags=re.IGNORECASE)
    is_strange = not (details.names(attempt) <= details.spellings(sources))
    if (
        is_strange
        or not keeps_quantities(attempt, sources)
        or details.is_negated(attempt) > details.is_negated(sources)
    ):
        return False
    if numbers := {each.number for each in quantities(key)}:
        return bool(numbers & {each.number for each in quantities(attempt)})
    wanted, tried = ({details.stem(word) for word in wording.topic_words(text)} for text in (key, attempt))
    wanted -= details.stems(question)
    return bool(wanted) and len(wanted & tried) >= len(wanted) / 2
