"""The tutor while its student is sitting an exam: off, or only explaining wording, as the educator chose."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from domain.ai import gateway
from domain.ai.provider import ProviderError
from domain.attempts import marking
from domain.attempts.log import Record
from domain.core.i18n import translate
from domain.core.text import storable
from domain.items import kinds, scoring
from domain.items.quiz import Lockdown
from domain.tutor import wording
from domain.tutor.inquiry import Inquiry
from domain.verifying import details

MAX_TERM_WORDS, MAX_MEANING = 2, 240

DEFINE = gateway.Task(
    Path(__file__).parent / "prompts" / "define.v1.md", gateway.object_with(meaning={"type": "string"}), max_tokens=120
)

_ASKS_MEANING = re.compile(r"^(?:mean\w*|word|term|знач\w+|означа\w+|слов\w+|термин\w*)$", re.IGNORECASE)


async def reply_during(inquiry: Inquiry, exams: Sequence[Record]) -> None:
    language = inquiry.spoken
    if silent := next((each for each in exams if each.attempt.lockdown is Lockdown.OFF), None):
        title = silent.attempt.rules["title"]
        return await inquiry.reply.set(text=translate("I'm off until you submit “{title}”.", language, title=title))
    remark = translate(
        "Until you submit “{title}”, I only explain wording.", language, title=exams[0].attempt.rules["title"]
    )
    words = [each for each in wording.topic_words(inquiry.reply.question) if not _ASKS_MEANING.match(each)]
    meaning = _command_word(inquiry.reply.question, language) or await _defined(inquiry, exams, words)
    fallback = translate("I can't help with that now. You may ask what a word such as “compare” asks of you.", language)
    return await inquiry.reply.set(remark=remark, text=meaning or fallback)


def _command_word(message: str, language: str) -> str | None:
    """The last one that it names, since "explain what justify means" is about the second."""
    meanings = {
        "analy[sz]|анализ": translate("To analyse is to take a thing apart and show how the parts relate.", language),
        "compar|contrast|сравн": translate("To compare is to say how things are alike and how they differ.", language),
        "defin|определ": translate("To define is to state exactly what a term means.", language),
        "describ|опи[сш]": translate("To describe is to give the main features or steps, without reasons.", language),
        "discuss|обсу[дж]": translate("To discuss is to set out several views and reach a conclusion.", language),
        "estimat|прикин": translate("To estimate is to give a rough value, and say how you got it.", language),
        "evaluat|assess|оцен": translate("To evaluate is to weigh strengths and weaknesses, then judge.", language),
        "explain|объясн": translate("To explain is to say how or why, with causes or reasons.", language),
        "justif|обосн": translate("To justify is to back a choice or claim with reasons or evidence.", language),
        "outlin|summari|кратко": translate("To outline is to give only the main points, briefly.", language),
    }
    hits = [(m.start(), each) for stem, each in meanings.items() for m in re.finditer(stem, message, re.IGNORECASE)]
    is_about_a_word = len(wording.topic_words(message)) <= MAX_TERM_WORDS or any(
        map(_ASKS_MEANING.match, re.findall(r"\w+", message))
    )
    opens_a_request = len(hits) == 1 and hits[0][0] == 0 and len(message.split()) > 1
    return max(hits)[1] if hits and is_about_a_word and not opens_a_request else None


async def _defined(inquiry: Inquiry, exams: Sequence[Record], words: Sequence[str]) -> str | None:
    """The model sees only the word. It must be one of a question's own, and be no part of what is being tested."""
    term = {details.stem(each) for each in words}
    if not (inquiry.route and 0 < len(words) <= MAX_TERM_WORDS):
        return None
    paper = [each.question for exam in exams for each in await marking.paper_of(inquiry.meter.work, exam.attempt)]
    using = [each for each in paper if term <= details.stems(each.prompt)]
    if not using or any(_may_test(question, term) for question in using):
        return None
    with suppress(ProviderError):
        asked = gateway.Question({"word": " ".join(words), "language": inquiry.language})
        written = (await gateway.complete(inquiry.meter, inquiry.route, DEFINE, asked)).document["meaning"]
        meaning, answers = " ".join(storable(written).split()), " ".join(map(scoring.answer_words, paper))
        is_telling = details.stems(meaning) & details.stems(answers) or any(map(str.isdigit, meaning))
        if len(meaning) <= MAX_MEANING and not is_telling:
            return meaning
    return None


def _may_test(question: kinds.Question, term: set[str]) -> bool:
    has_key_words = bool(scoring.answer_words(question).strip())
    return not has_key_words or len({details.stem(w) for w in wording.topic_words(question.prompt)}) <= 2 * len(term)
