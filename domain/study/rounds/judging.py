"""Whether an answer is right: by its key, by nearly its spelling, or by its meaning."""

import re
from difflib import SequenceMatcher

from domain.ai import encoders
from domain.core.languages import language_of
from domain.generation.author import Author
from domain.generation.questions import grammar
from domain.generation.questions.candidates import GAP
from domain.grading import grader
from domain.items import kinds, scoring
from domain.items.typed import plain
from domain.verifying import details

SLIP = 0.85  # how alike a misspelling is
COVERED = 0.6  # of a rubric
SAME_MEANING = 0.9


def options_of(question: kinds.Question) -> list[kinds.Option]:
    if isinstance(question, kinds.FillBlank):
        return question.blanks[0].options if question.blanks[0].is_menu else []
    return question.options if isinstance(question, kinds.SingleChoice) else []


def answer_of(question: kinds.Question) -> str:
    """`true` or `false`, or else in words."""
    key = scoring.key_of(question)
    if isinstance(question, kinds.TrueFalse):
        return str(key.is_true).lower()
    given = key.text or next(iter((*key.option_ids, *key.pairs.values())))
    words = next((each.text for each in options_of(question) if each.id == given), given)
    return f"{words} {question.unit}".strip() if isinstance(question, kinds.Numeric) else words


async def is_right(author: Author, question: kinds.Question, answer: str) -> bool:
    """`answer` is an option's id, `true` or `false`, or words."""
    if isinstance(question, kinds.TrueFalse):
        return answer == answer_of(question)
    if options := options_of(question):
        return any(each.id == answer and each.credit >= 1 for each in options)
    pairs = {question.blanks[0].id: answer[:300]} if isinstance(question, kinds.FillBlank) else {}
    if scoring.mark(question, scoring.Response(text=answer, pairs=pairs)).share == 1:
        return True
    if rubric := kinds.rubric_of(question):
        return (await grader.grade(author.meter, author.route, question.prompt, rubric, answer)).share >= COVERED
    return not isinstance(question, kinds.Numeric) and await _means_the_key(author, question, answer)


async def _means_the_key(author: Author, question: kinds.Question, answer: str) -> bool:
    key = answer_of(question)
    if details.is_negated(answer) != details.is_negated(key) or any(map(str.isdigit, key)):
        return False
    if not {each.lower() for each in re.findall(r"(?<=\s)[A-ZА-ЯЁ]{1,3}\b", key)} <= set(
        re.findall(r"\w+", answer.lower())
    ):
        return False  # "Class B" is nothing like "Class A"
    said, wanted = grammar.roots(answer), grammar.roots(key)
    is_padded = bool(wanted) and wanted <= said and len(said - wanted - grammar.roots(question.prompt)) == 0
    typed, spelt = (plain(re.sub(r"(?i)^(?:an?|the) ", "", each)) for each in (answer, key))
    is_misspelt = typed[:2] == spelt[:2] and SequenceMatcher(None, typed, spelt).ratio() >= SLIP
    if is_padded or (is_misspelt and len(said) == len(wanted)):
        return True
    sentence = kinds.BLANK.sub(GAP, question.prompt).splitlines()[-1]
    right, given = (sentence.replace(GAP, each) if GAP in sentence else f"{each}: {sentence}" for each in (key, answer))
    if not said - grammar.roots(question.prompt) or not encoders.can_entail(
        author.meter.work.runtime, language_of(right)
    ):
        return False
    return min(await encoders.entail(author.meter, [(right, given), (given, right)])) >= SAME_MEANING
