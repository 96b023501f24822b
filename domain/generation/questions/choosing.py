"""From all that could be asked, a few that differ in kind and don't answer one another."""

from collections.abc import Collection, Sequence

from domain.generation.questions import vetting
from domain.generation.questions.candidates import Candidate, lot
from domain.items import kinds, typed

MIN_MERIT, GOOD_MERIT = 0.36, 0.5
MIN_QUESTIONS, MIN_SHARE = 3, 0.5  # questions of less than good merit only make up this many
SAME_KIND, SAME_SECTION, SAME_DIFFICULTY, SAME_TRUTH = 0.14, 0.05, 0.02, 0.2
ASKED_BEFORE, SHOWN_ELSEWHERE, BOTH_ON_YEARS = 0.4, 0.15, 0.2


def choose(
    offered: Sequence[Candidate], count: int, avoid: Collection[str], already: Sequence[Candidate] = ()
) -> list[Candidate]:
    """Adds to `already`. A passage that the bank asks about in other words is used last."""
    known = {typed.plain(each) for each in avoid}
    is_known = [typed.plain(each.question.prompt) in known for each in offered]
    worn = {quote for each, was in zip(offered, is_known, strict=True) if was for quote in each.quotes}
    left = [
        (each.merit + lot(each.question.prompt) / 50 - ASKED_BEFORE * bool(worn.intersection(each.quotes)), each)
        for each, was in zip(offered, is_known, strict=True)
        if not was and each.merit >= MIN_MERIT
    ]
    chosen = list(already)
    for each in chosen:
        left = _after(each, left)
    while left and len(chosen) < count:
        _, best = left.pop(max(range(len(left)), key=lambda at: left[at][0]))
        is_needed = best.merit >= GOOD_MERIT or len(chosen) < max(MIN_QUESTIONS, MIN_SHARE * count)
        if is_needed and not _leans(best, chosen) and vetting.is_sound(best.question):
            chosen.append(best)
            left = _after(best, left)
    return chosen


def _after(taken: Candidate, left: list[tuple[float, Candidate]]) -> list[tuple[float, Candidate]]:
    return [(score - _likeness(taken, each), each) for score, each in left if not _clash(taken, each)]


def _clash(one: Candidate, other: Candidate) -> bool:
    if one.question.prompt == other.question.prompt or (
        one.answer and one.answer.casefold() == other.answer.casefold()
    ):
        return True
    return any(
        (a.edition_id == b.edition_id and a.start < b.end and b.start < a.end) or a.text == b.text
        for a in one.quotes
        for b in other.quotes
    )


def _likeness(one: Candidate, other: Candidate) -> float:
    a, b = one.question, other.question
    has_same_truth = isinstance(a, kinds.TrueFalse) and isinstance(b, kinds.TrueFalse) and a.is_true == b.is_true
    is_shown = any(
        x.answer and x.answer.casefold() in y.question.prompt.casefold() for x, y in ((one, other), (other, one))
    )
    return (
        SAME_KIND * (a.kind == b.kind)
        + BOTH_ON_YEARS * (one.is_on_a_year and other.is_on_a_year)
        + SAME_SECTION * (one.study is other.study)
        + SAME_DIFFICULTY * (a.difficulty == b.difficulty)
        + SAME_TRUTH * has_same_truth
        + SHOWN_ELSEWHERE * is_shown
    )


def _leans(candidate: Candidate, chosen: Sequence[Candidate]) -> bool:
    """Giving the same answer to everything must not pay. People guess "true" more, so it gets less room."""
    if not isinstance(candidate.question, kinds.TrueFalse):
        return False
    truths = [each.question.is_true for each in chosen if isinstance(each.question, kinds.TrueFalse)]
    true, false = truths.count(True), truths.count(False)
    return true >= max(1, false) if candidate.question.is_true else false >= true + 2
