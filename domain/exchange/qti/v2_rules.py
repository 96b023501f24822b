"""The declarations and the <responseProcessing> of a QTI 2 item."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from domain.exchange import answers, markup, trees
from domain.exchange.collecting import Draft
from domain.exchange.qti import keys
from domain.exchange.qti.keys import Key, Rule, Test

FEEDBACK = ("modalFeedback", "feedbackInline", "feedbackBlock")
_CHOICES = ("simpleChoice", "inlineChoice", "hottext", "hotspotChoice")


def values(holder: Any, path: str = "correctResponse/value") -> list[str]:
    return [" ".join((each.text or "").split()) for each in holder.iterfind(path)]


def area_name(element: Any) -> str:
    return f"{element.get('shape', '')} {element.get('coords', '')}"


def stated_points(item: Any) -> float | None:
    outcomes = {each.get("identifier"): each for each in item.iterfind("outcomeDeclaration")}
    stated = [trees.words(outcomes[name], "defaultValue/value") for name in ("MAXSCORE",) if name in outcomes]
    stated += [outcomes[name].get("normalMaximum", "") for name in ("SCORE",) if name in outcomes]
    return next((answers.number(each) for each in stated if each), None)


def key_of(draft: Draft, item: Any, declarations: dict[str, Any]) -> Key:
    feedback: dict[str, str] = {}
    for each in item.iter(*FEEDBACK):
        name = each.get("identifier", "") + " hidden" * (each.get("showHide") == "hide")
        feedback[name] = answers.joined(feedback.get(name, ""), draft.words(each))
    key = Key(draft, feedback)
    branches = list(item.iter("responseIf", "responseElseIf", "responseElse"))
    if len(branches) + sum(1 for _ in item.iter("mapEntry", "areaMapEntry", "value", *_CHOICES)) > keys.MAX_RULES:
        raise markup.too_intricate()
    for name, declaration in declarations.items():
        _map(key, name, declaration)
    for processing in item.iterfind("responseProcessing"):
        key.always += _shown(processing)
    full = stated_points(item) or 1
    for branch in branches:
        _branch(key, branch, declarations, full)
    for name, declaration in declarations.items():
        if key.top(name) <= 0:  # a template, or processing that we can't follow, leaves the correct response
            is_text = declaration.get("baseType") == "string" and declaration.find("mapping") is None
            key.add(Rule([Test(name, each, is_case_sensitive=is_text) for each in values(declaration)], 1))
        if declaration.get("baseType") == "identifier":  # feedback may be named for the choice that shows it
            for choice in item.iter(*_CHOICES):
                own = [each.get("identifier", "") for each in choice.iter(*FEEDBACK) if each.get("showHide") != "hide"]
                key.add(Rule([Test(name, value := choice.get("identifier", ""))], None, [value, *own]))
    return key


def _map(key: Key, name: str, declaration: Any) -> None:
    for mapping in declaration.iterfind("mapping"):
        key.unlisted[name] = answers.number(mapping.get("defaultValue"), 0)
    for entry in declaration.iter("mapEntry", "areaMapEntry"):
        value = " ".join(entry.get("mapKey", "").split()) if entry.tag == "mapEntry" else area_name(entry)
        test = Test(name, value, is_case_sensitive=entry.get("caseSensitive") == "true")
        key.add(Rule([test], answers.number(entry.get("mappedValue"), 0)))


def _branch(key: Key, branch: Any, declarations: dict[str, Any], full: float) -> None:
    if branch.tag == "responseElse":
        siblings = [each[0] for each in branch.itersiblings(preceding=True) if len(each)]
        if all(each.tag == "isNull" for each in siblings):
            key.always += _shown(branch)
        elif any(next(_tests(each, declarations), None) for each in siblings):
            key.otherwise += _shown(branch)
    elif len(branch):
        tests = list(_tests(branch[0], declarations))
        mapped = {test.response for test in tests if declarations[test.response].find("mapping") is not None}
        key.add(Rule(tests, None if mapped else _score(branch, full), _shown(branch)))


def _shown(holder: Any) -> list[str]:
    named = (value for each in holder.iterfind("setOutcomeValue") for value in each.iter("baseValue"))
    return [(each.text or "").strip() for each in named if each.get("baseType") == "identifier"]


def _score(branch: Any, full: float) -> float | None:
    for change in branch.iterfind("setOutcomeValue"):
        if "SCORE" in change.get("identifier", "").upper():
            for each in [*change, *change.iterfind("sum/*")]:
                if each.tag == "baseValue" and answers.is_number(each.text or ""):
                    return answers.number(each.text)
                if each.tag == "variable" and "MAXSCORE" in each.get("identifier", "").upper():
                    return full
    return None


def _tests(condition: Any, declarations: dict[str, Any]) -> Iterator[Test]:
    if condition.tag in ("and", "or"):
        if condition.tag == "and" and (span := _span(condition, declarations)):
            yield span
        for each in condition:
            yield from _tests(each, declarations)
        return
    name = _response(condition, declarations)
    if name is None:
        return
    given = values(condition, ".//baseValue") if condition.find("correct") is None else values(declarations[name])
    if condition.tag == "inside":
        yield Test(name, area_name(condition))
    elif condition.tag in ("equal", "equalRounded"):
        yield from (_near(name, each, condition) for each in given)
    elif condition.tag in ("match", "member", "contains", "stringMatch", "substring"):
        is_text = declarations[name].get("baseType") == "string"
        test = Test(name, "", is_case_sensitive=is_text and condition.get("caseSensitive", "true") == "true")
        is_part = condition.tag == "substring" or condition.get("substring") == "true"
        yield from (replace(test, value=each, is_part=is_part) for each in given)


def _response(condition: Any, declarations: dict[str, Any]) -> str | None:
    names = (each.get("identifier") for each in condition.iterfind("variable"))
    return next((name for name in names if name in declarations), None)


def _span(condition: Any, declarations: dict[str, Any]) -> Test | None:
    name, ends = None, dict[bool, str]()
    for each in condition:
        if each.tag in ("gt", "gte", "lt", "lte") and (found := _response(each, declarations)):
            is_low = each.tag.startswith("g") == (each[0].tag == "variable")
            name, ends[is_low] = found, trees.words(each, "baseValue")
    return keys.span(name, ends.get(True), ends.get(False)) if name else None


def _near(name: str, text: str, condition: Any) -> Test:
    value, mode = answers.number(text), condition.get("toleranceMode", "exact")
    if condition.tag == "equalRounded":
        places = min(300, int(answers.number(condition.get("figures"), 0)))
        if condition.get("roundingMode") != "decimalPlaces":
            places -= int(f"{value:e}".partition("e")[2]) + 1
        return Test(name, text, float(f"5e{-places - 1}"))
    margins = [answers.number(each) for each in condition.get("tolerance", "").split() if mode != "exact"] or [0]
    below, above = (each * abs(value) / 100 if mode == "relative" else each for each in (margins[0], margins[-1]))
    return Test(name, text, below) if below == above else keys.span(name, repr(value - below), repr(value + above))
