"""The declarations, scoring and feedback of a QTI 2.1 item that is being written."""

from collections.abc import Iterable, Sequence
from typing import Any

from lxml.builder import ElementMaker

from domain.exchange import markup
from domain.exchange.answers import spelled
from domain.exchange.outgoing import Outgoing

NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_v2p1"
Q = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})


class Item:
    def __init__(self, out: Outgoing) -> None:
        self.out = out
        self.worth = out.question.points or 1  # one that is worth nothing still needs a key
        self._declarations: list[Any] = []
        self._rules: list[Any] = []
        self._feedback: list[Any] = []

    def declare(self, name: str, cardinality: str, base_type: str, right: Iterable[str], *mapping: Any) -> None:
        correct = [Q.correctResponse(*values)] if (values := [Q.value(each) for each in right]) else []
        attributes = {"identifier": name, "cardinality": cardinality, "baseType": base_type}
        self._declarations.append(Q.responseDeclaration(*correct, *mapping, **attributes))

    def mapping(self, name: str, shares: Iterable[tuple[str, float]], *, keeps_case: bool = True) -> Any:
        self.add_mapped(name, "mapResponse")
        case = str(keeps_case).lower()
        entries = (Q.mapEntry(mapKey=key, mappedValue=self.points(share), caseSensitive=case) for key, share in shares)
        return Q.mapping(*entries, lowerBound="0", defaultValue="0")

    def add_mapped(self, name: str, operator: str) -> None:
        is_answered = Q("not", Q.isNull(Q.variable(identifier=name)))
        self._rules.append(Q.responseCondition(Q.responseIf(is_answered, self._add(Q(operator, identifier=name)))))

    def points(self, share: float) -> str:
        return spelled(round(share * self.worth, 12))

    def first_of(self, cases: Sequence[tuple[Any, float | None, str]]) -> None:
        """Each case is a condition, the share that it earns unless a mapping gives it, and its feedback."""
        branches: list[Any] = []
        for condition, share, feedback in cases:
            earned = [] if share is None else [self._add(Q.baseValue(self.points(share), baseType="float"))]
            shown = [self._show(f"note{len(self._feedback) + 1}", feedback)] if feedback else []
            branches.append(Q("responseElseIf" if branches else "responseIf", condition, *earned, *shown))
        if any(len(each) > 1 for each in branches):
            self._rules.append(Q.responseCondition(*branches))

    def element(self, identifier: str, title: str, body: Sequence[Any]) -> Any:
        question = self.out.question
        closing = [self._show("general", question.explanation)] if question.explanation else []
        if not question.points:
            closing.append(Q.setOutcomeValue(Q.baseValue("0", baseType="float"), identifier="SCORE"))
        rules = [*self._rules, *closing]
        return Q.assessmentItem(
            *self._declarations,
            _outcome("SCORE", "0"),
            _outcome("MAXSCORE", spelled(question.points)),
            Q.outcomeDeclaration(identifier="FEEDBACK", cardinality="multiple", baseType="identifier"),
            Q.itemBody(*body),
            *([Q.responseProcessing(*rules)] if rules else []),
            *self._feedback,
            identifier=identifier,
            title=title,
            adaptive="false",
            timeDependent="false",
        )

    def _add(self, amount: Any) -> Any:
        return Q.setOutcomeValue(Q.sum(Q.variable(identifier="SCORE"), amount), identifier="SCORE")

    def _show(self, name: str, text: str) -> Any:
        self._feedback.append(
            Q.modalFeedback(*flow(text), outcomeIdentifier="FEEDBACK", identifier=name, showHide="show")
        )
        shown = Q.multiple(Q.variable(identifier="FEEDBACK"), Q.baseValue(name, baseType="identifier"))
        return Q.setOutcomeValue(shown, identifier="FEEDBACK")


def flow(text: str) -> list[Any]:
    return [part for line in markup.lines_of(text) for part in (Q.br(), line)][1:]


def compared(operator: str, name: str, value: str, base_type: str, **attributes: str) -> Any:
    operands = [Q.variable(identifier=name), Q.baseValue(value, baseType=base_type)]
    return Q(operator, *(reversed(operands) if operator == "member" else operands), **attributes)


def _outcome(name: str, value: str) -> Any:
    return Q.outcomeDeclaration(Q.defaultValue(Q.value(value)), identifier=name, cardinality="single", baseType="float")
