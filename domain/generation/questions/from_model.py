"""A model's questions. Each comes with a statement to put its answers into, so that every answer can be checked."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from domain.ai import gateway
from domain.citations.citing import Quote
from domain.core.i18n import translate
from domain.core.text import storable
from domain.generation.author import Author
from domain.generation.questions import candidates, grammar, passages, standalone, vetting
from domain.generation.questions.candidates import GAP, Candidate, lot
from domain.generation.questions.passages import Passage
from domain.generation.questions.studies import Study
from domain.items import kinds, typed
from domain.items.kinds import Difficulty, Question
from domain.items.kinds import QuestionKind as Kind
from domain.verifying import details
from domain.verifying.quantities import keeps_quantities
from domain.verifying.support import Verifier

ROOM = 6000  # characters of the material that a model is given at once
MAX_AT_ONCE, MAX_ANSWERS, MAX_AVOIDED = 8, 4, 20
MAX_TYPED_WORDS = 4
MIN_SHARED = 0.6  # of a prompt's words that its statement must have, if checking one is to vouch for the other
# Orders and pairs can't be checked by entailment, so they are left to the rules.
KINDS = (
    Kind.SINGLE_CHOICE,
    Kind.MULTIPLE_CHOICE,
    Kind.TRUE_FALSE,
    Kind.FILL_BLANK,
    Kind.NUMERIC,
    Kind.SHORT_ANSWER,
    Kind.ESSAY,
)

_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_QUESTION = gateway.object_with(
    kind=_TEXT | {"enum": list(KINDS)},
    quote=_TEXT,
    statement=_TEXT,
    prompt=_TEXT,
    right=_TEXTS,
    wrong=_TEXTS,
    difficulty=_TEXT | {"enum": list(Difficulty)},
)
ASK = gateway.Task(
    Path(__file__).parent / "prompts" / "ask.v1.md",
    gateway.object_with(questions={"type": "array", "items": _QUESTION}),
    max_tokens=2500,
    patience_seconds=60,
)
_NEEDS_THE_PAGE = re.compile(
    r"\b(?:the|this) (?:text|passage|material|section|document|author|figure|table|slide)\b|\b(?:above|below)[?.,]"
    r"|\b(?:текст|отрывк|материал|рисунк)[еау]\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Draft:
    kind: Kind
    prompt: str
    statement: str
    right: Sequence[str]
    wrong: Sequence[str]

    def claim(self, answer: str) -> str:
        return answer if self.kind is Kind.ESSAY else grammar.capitalised(self.statement.replace(GAP, answer))


async def questions_in(
    author: Author,
    studies: Sequence[Study],
    count: int,
    wanted: Collection[Kind],
    difficulty: Difficulty | None,
    avoid: Collection[str],
) -> list[Candidate]:
    asked = [each for each in KINDS if each in wanted]
    if not (author.can_write and asked and count > 0):
        return []
    batches = list(passages.batches(studies, author.room(ROOM)))
    batches = batches[:: math.ceil(len(batches) / count) or 1]
    found: list[Candidate] = []
    for batch in batches:
        share = min(MAX_AT_ONCE, math.ceil(count / len(batches)) + 1)  # one to spare, as some will fail
        said = grammar.roots(" ".join(each.piece.text for each in batch))
        near = sorted(avoid, key=lambda prompt: (-len(grammar.roots(prompt) & said), prompt))[:MAX_AVOIDED]
        request = {"language": batch[0].study.language, "count": share, "kinds": asked, "difficulty": difficulty}
        reply = await author.ask(ASK, request | {"avoid": [p[:300] for p in near], "sections": passages.shown(batch)})
        if reply and (verifier := await _verifier(author, batch)):
            written = [each for each in reply["questions"] if each["kind"] in asked][: 2 * share]
            found += [made for each in written if (made := await _verified(each, batch, verifier))]
    return [each for each in found if difficulty in (None, each.question.difficulty)]


async def _verifier(author: Author, batch: Sequence[Passage]) -> Verifier | None:
    study, edition = batch[0].study, batch[0].study.source.edition
    spans = {each.study: (each.study.pieces[0].start, each.piece.end) for each in batch}
    chunks = {c.id: c for span in spans.values() for c in await author.chunks_between(edition.id, *span)}
    languages = {edition.id: edition.language}
    return Verifier(author.meter, author.route, list(chunks.values()), languages, study.language) if chunks else None


async def _verified(written: dict[str, Any], batch: Sequence[Passage], verifier: Verifier) -> Candidate | None:
    draft, place = _read(written), passages.located(written["quote"], batch)
    if place is None or not _is_checkable(draft):
        return None
    study, quote = place
    try:
        question = _built(draft, study)
    except ValidationError:
        return None
    if question is None or not vetting.is_sound(question):
        return None
    backing: list[Quote] = []
    for answer in draft.right:
        if (statement := (await verifier.check(draft.claim(answer))).statement) is None:
            return None
        backing.append(statement.quote)
    if not any(each.start < quote.end and quote.start < each.end for each in backing):
        return None
    for answer in draft.wrong:
        verdict = await verifier.check(draft.claim(answer))
        if verdict.statement or not verdict.could_check:
            return None
    question.difficulty = Difficulty(written["difficulty"])
    return Candidate(question, study, backing, 1, "" if draft.kind is Kind.TRUE_FALSE else draft.right[0])


def _read(written: dict[str, Any]) -> _Draft:
    def line(text: str) -> str:
        return re.sub(r"_{3,}", GAP, " ".join(storable(text).split()))

    kind = Kind(written["kind"])
    right, wrong = ([line(each) for each in written[name][:MAX_ANSWERS]] for name in ("right", "wrong"))
    most_wrong = {Kind.SINGLE_CHOICE: MAX_ANSWERS, Kind.MULTIPLE_CHOICE: MAX_ANSWERS, Kind.TRUE_FALSE: 1}.get(kind, 0)
    draft = _Draft(kind, line(written["prompt"]), line(written["statement"]), right, wrong[:most_wrong])
    return replace(draft, prompt=draft.statement) if kind in (Kind.FILL_BLANK, Kind.TRUE_FALSE) else draft


def _is_checkable(draft: _Draft) -> bool:
    if not draft.right or not all((*draft.right, *draft.wrong)) or _NEEDS_THE_PAGE.search(draft.prompt):
        return False
    if draft.kind is Kind.ESSAY:
        asked, said = grammar.roots(draft.prompt), grammar.roots(" ".join(draft.right))
        return bool(asked & said)
    asked, said = grammar.roots(draft.prompt), grammar.roots(draft.statement)
    is_same = len(asked & said) >= MIN_SHARED * len(asked) > 0 and keeps_quantities(draft.prompt, draft.statement)
    is_same = is_same and details.is_negated(draft.prompt) == details.is_negated(draft.statement)
    is_same = is_same and not details.turns_around(draft.prompt, draft.statement)
    has_keys = len(draft.right) == 1 or draft.kind is Kind.MULTIPLE_CHOICE
    return is_same and has_keys and draft.statement.count(GAP) == 1 and not standalone.opens_loosely(draft.prompt)


def _built(draft: _Draft, study: Study) -> Question | None:
    answer, is_typable = draft.right[0], len(draft.right[0].split()) <= MAX_TYPED_WORDS
    text = candidates.prompt(study, draft.prompt, hiding=" ".join(draft.right))
    match draft.kind:
        case Kind.SINGLE_CHOICE if len(draft.wrong) > 1:
            return kinds.SingleChoice(prompt=text, options=candidates.options(draft.right, draft.wrong))
        case Kind.MULTIPLE_CHOICE if draft.wrong and len(draft.right) > 1:
            return kinds.MultipleChoice(prompt=text, options=candidates.options(draft.right, draft.wrong))
        case Kind.TRUE_FALSE if draft.wrong:
            is_true = lot(draft.statement) < 0.5  # left to itself, a model makes most of them true
            claim = draft.claim(answer if is_true else draft.wrong[0])
            text = candidates.prompt(study, translate("True or false?", study.wording), claim, hiding=answer)
            return kinds.TrueFalse(prompt=text, is_true=is_true)
        case Kind.FILL_BLANK if is_typable:
            return candidates.fill_blank(text, candidates.accepted(answer))
        case Kind.SHORT_ANSWER if is_typable:
            return kinds.ShortAnswer(prompt=text, options=candidates.accepted(answer))
        case Kind.NUMERIC if numbers := typed.readings(answer):
            value = numbers[0] if study.language == "en" else numbers[-1]  # they differ for "1,500"
            unit = re.match(r" ?(%|°?[^\W\d_]+)", draft.statement.partition(GAP)[2])
            named = unit[1] if unit and unit[1].lower() not in grammar.SMALL_WORDS else ""
            return kinds.Numeric(prompt=text, ranges=[kinds.Range(id="r1", value=float(value))], unit=named)
        case Kind.ESSAY:
            return candidates.essay(
                candidates.prompt(study, draft.prompt), " ".join(draft.right), draft.right, study.wording
            )
    return None
