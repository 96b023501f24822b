"""What an item's response processing says about each answer, in terms that both versions of QTI share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.exchange import answers, reasons
from domain.exchange.answers import Answer
from domain.exchange.collecting import Draft, Fields

MAX_RULES = 3000

_TRUTHS = [("true", "false"), ("верно", "неверно"), ("истина", "ложь")]


@dataclass(frozen=True)
class Test:
    """A response equals a value, is near it, or holds it somewhere."""

    response: str
    value: str
    tolerance: float = 0
    is_case_sensitive: bool = False
    is_part: bool = False
    is_span: bool = False


@dataclass
class Rule:
    tests: list[Test]
    score: float | None = None
    feedback: list[str] = field(default_factory=list)  # by identifier


class Key:
    """Remembers which feedback found a place, so that the rest can be reported."""

    def __init__(self, draft: Draft, feedback: Mapping[str, str]) -> None:
        self.draft, self.feedback = draft, feedback
        self.always: list[str] = []  # feedback for any answer
        self.otherwise: list[str] = []  # and for one that earns nothing
        self.unlisted: dict[str, float] = {}  # by response, the score of a value that no rule names
        self._rules: dict[str, dict[Test, list[Rule]]] = {}
        self._used: set[str] = set()

    def add(self, rule: Rule) -> None:
        for test in rule.tests:
            self._rules.setdefault(test.response, {}).setdefault(test, []).append(rule)

    def top(self, response: str) -> float:
        return max((_score(rules, 0) for rules in self._rules.get(response, {}).values()), default=0)

    def right(self, response: str) -> list[str]:
        """The values that earn something, in the order in which they were named."""
        return [test.value for test, rules in self._rules.get(response, {}).items() if _score(rules, 0) > 0]

    def said(self, names: Sequence[str]) -> str:
        self._used.update(names)
        return answers.joined(*(self.feedback.get(each, "") for each in names))

    def explanation(self) -> str:
        """To be called last."""
        text = self.said(self.always)
        if any(words for name, words in self.feedback.items() if name not in self._used):
            self.draft.lose(reasons.lost_feedback())
        return text

    def offered(self, response: str, labels: Mapping[str, str], *, is_alone: bool = False) -> list[Answer]:
        """One answer for each label. `is_alone` if this pick is the whole answer, and so earns the item's feedback."""
        answers.within_limit(len(labels))
        by_value: dict[str, list[Rule]] = {}
        for test, rules in self._rules.get(response, {}).items():
            by_value.setdefault(test.value, []).extend(rules)
        found = []
        for value, text in labels.items():
            rules = by_value.get(value, [])
            score = _score(rules, self.unlisted.get(response, 0))
            names = [name for rule in rules if is_alone or len(rule.tests) == 1 for name in rule.feedback]
            found.append(Answer(text, score, self.said(names + self.otherwise * (is_alone and score <= 0))))
        return found

    def menu(self, response: str, labels: Mapping[str, str], *, is_alone: bool = False) -> list[Answer]:
        offered = self.offered(response, labels, is_alone=is_alone)
        return answers.as_shares(offered, max((each.credit for each in offered), default=0))

    def typed(self, response: str, *, is_alone: bool = False) -> list[Answer]:
        found = []
        for test, rules in self._rules.get(response, {}).items():
            text = "*" * test.is_part + test.value.replace("*", "\\*") + "*" * test.is_part
            names = [name for rule in rules if is_alone or len(rule.tests) == 1 for name in rule.feedback]
            found.append(Answer(text, _score(rules, 0), self.said(names), test.tolerance))
        return answers.as_shares(found, self.top(response))

    def keeps_case(self, response: str) -> bool:
        scored = [test for test, rules in self._rules.get(response, {}).items() if _score(rules, 0) > 0]
        if len({test.is_case_sensitive for test in scored}) > 1:
            self.draft.lose(reasons.changed_marking())
        return bool(scored) and all(test.is_case_sensitive for test in scored)

    def choice(self, response: str, labels: Mapping[str, str], *, is_single: bool, keeps_order: bool) -> Fields:
        if not is_single:
            offered = self.offered(response, labels)
            shares = answers.as_shares(offered, sum(max(0, each.credit) for each in offered))
            return answers.choice(self.draft, shares, is_single=False, keeps_order=keeps_order)
        options = self.menu(response, labels, is_alone=True)
        if sorted(each.credit for each in options) == [0, 1]:
            wrong, right = sorted(options, key=lambda each: each.credit)
            if (pair := (right.text.lower(), wrong.text.lower())) in _TRUTHS or pair[::-1] in _TRUTHS:
                return answers.true_false(self.draft, pair in _TRUTHS, right.feedback, wrong.feedback)
        return answers.choice(self.draft, options, is_single=True, keeps_order=keeps_order)

    def entry(self, response: str, *, is_number: bool) -> Fields:
        """A question that is answered in one box."""
        known = self.typed(response, is_alone=True)
        if is_number:
            return answers.numeric(self.draft, known)
        if feedback := self.said(self.otherwise):
            known.append(Answer("*", 0, feedback))
        return answers.short_answer(self.draft, known, is_case_sensitive=self.keeps_case(response))

    def blank(self, response: str, labels: Mapping[str, str] | None) -> Fields:
        top = (
            self.top(response) if labels is None else max((a.credit for a in self.offered(response, labels)), default=0)
        )
        weight = min(1000, top) if top > 0 else 1
        if labels is not None:
            return answers.blank(self.draft, self.menu(response, labels), is_menu=True, weight=weight)
        known, keeps_case = self.typed(response), self.keeps_case(response)
        return answers.blank(self.draft, known, is_menu=False, weight=weight, is_case_sensitive=keeps_case)


def span(response: str, low: str | None, high: str | None) -> Test:
    if low is None or high is None:  # “above 5” has no middle
        raise reasons.unreadable_key()
    middle, tolerance = answers.between(answers.number(low), answers.number(high))
    return Test(response, answers.spelled(middle), tolerance, is_span=True)


def _score(rules: Sequence[Rule], default: float) -> float:
    return max((rule.score for rule in rules if rule.score is not None), default=default)
