"""A question as a QTI 2.1 item."""

from collections.abc import Sequence
from typing import Any

from domain.core.errors import Invalid
from domain.exchange import reasons
from domain.exchange.answers import spelled
from domain.exchange.bundle import label
from domain.exchange.outgoing import Outgoing, best_first, by_precedence, is_pattern, tick_values
from domain.exchange.qti import picture_writing
from domain.exchange.qti.item_parts import Item, Q, compared, flow
from domain.items import kinds, typed
from domain.items.kinds import Option, Question

NAME = "RESPONSE"


def element(out: Outgoing, identifier: str) -> Any:
    """The prompt is a <div> of its own, since Canvas looks for it there."""
    asked, item = out.question, Item(out)
    images = [Q.p(Q.img(src=f"pictures/{each.name}", alt=each.alt)) for each in out.shown()]
    if isinstance(asked, kinds.FillBlank):
        body = [Q.div(*_gapped(item, asked)), *images]
    else:
        body = [Q.div(*flow(asked.prompt)), *images, *_interactions(item, asked)]
    return item.element(identifier, asked.name or label("", asked.prompt), body)


def _interactions(item: Item, asked: Question) -> list[Any]:
    match asked:
        case kinds.SingleChoice():
            return [_choice(item, asked.options, shuffles=not asked.keeps_order)]
        case kinds.MultipleChoice():
            return [_ticks(item, asked)]
        case kinds.TrueFalse():
            said = {asked.is_true: asked.feedback_if_right, not asked.is_true: asked.feedback_if_wrong}
            options = [Option(text=str(v), credit=float(v == asked.is_true), feedback=said[v]) for v in (True, False)]
            return [_choice(item, options, shuffles=False)]
        case kinds.Ordering():
            return [_order(item, asked)]
        case kinds.Matching():
            return [_match(item, asked)]
        case kinds.Numeric():
            unit = [" ", Q.span(asked.unit, {"class": "unit"})] if asked.unit else []
            return [Q.p(_number(item, NAME, asked.ranges, 1), *unit)]
        case kinds.ShortAnswer() if asked.options:
            if asked.rubric:
                item.out.lose(reasons.lost_rubric())
            return [Q.p(_words(item, NAME, asked.options, 1, keeps_case=asked.is_case_sensitive))]
        case kinds.ShortAnswer() | kinds.Essay():
            return _essay(item, asked)
        case kinds.Hotspot():
            return [picture_writing.hotspot(item, NAME, asked)]
        case kinds.DragLabel():
            return [picture_writing.labels(item, NAME, asked)]
    raise reasons.no_such_kind()


def _pick(item: Item, name: str, options: Sequence[Option], share: float) -> dict[str, Option]:
    named = {f"c{n}_{name}": each for n, each in enumerate(options, 1)}
    mapping = item.mapping(name, ((key, each.credit * share) for key, each in named.items()))
    item.declare(name, "single", "identifier", [max(named, key=lambda key: named[key].credit)], mapping)
    item.first_of(
        [(compared("match", name, key, "identifier"), None, o.feedback) for key, o in named.items() if o.feedback]
    )
    return named


def _choice(item: Item, options: Sequence[Option], *, shuffles: bool) -> Any:
    choices = (Q.simpleChoice(*flow(each.text), identifier=key) for key, each in _pick(item, NAME, options, 1).items())
    return Q.choiceInteraction(*choices, responseIdentifier=NAME, shuffle=str(shuffles).lower(), maxChoices="1")


def _ticks(item: Item, asked: kinds.MultipleChoice) -> Any:
    named = {f"c{n}": each for n, each in enumerate(asked.options, 1)}
    mapping = item.mapping(NAME, zip(named, tick_values(asked.options), strict=True))
    item.declare(NAME, "multiple", "identifier", [key for key, each in named.items() if each.credit > 0], mapping)
    for key, each in named.items():
        item.first_of([(compared("member", NAME, key, "identifier"), None, each.feedback)])
    choices = (Q.simpleChoice(*flow(each.text), identifier=key) for key, each in named.items())
    shuffle = str(not asked.keeps_order).lower()
    return Q.choiceInteraction(*choices, responseIdentifier=NAME, shuffle=shuffle, maxChoices="0")


def _order(item: Item, asked: kinds.Ordering) -> Any:
    """Named in alphabetical order, so that the page's source doesn't give the key away."""
    names = {text: f"c{n}" for n, text in enumerate(sorted(each.text for each in asked.steps), 1)}
    item.declare(NAME, "ordered", "identifier", [names[each.text] for each in asked.steps])
    item.first_of([(Q.match(Q.variable(identifier=NAME), Q.correct(identifier=NAME)), 1, "")])
    if len(names) > 2:
        item.out.lose(Invalid("In QTI an order that is partly right earns nothing."))
    choices = (Q.simpleChoice(*flow(text), identifier=key) for text, key in names.items())
    return Q.orderInteraction(*choices, responseIdentifier=NAME, shuffle="true")


def _match(item: Item, asked: kinds.Matching) -> Any:
    names = {each.id: f"c{n}" for n, each in enumerate([*asked.slots, *asked.targets], 1)}
    pairs = [f"{names[each.id]} {names[each.target_id]}" for each in asked.slots]
    item.declare(
        NAME, "multiple", "directedPair", pairs, item.mapping(NAME, ((each, 1 / len(pairs)) for each in pairs))
    )
    sides = (
        Q.simpleMatchSet(
            *(Q.simpleAssociableChoice(*flow(p.text), identifier=names[p.id], matchMax=most) for p in side)
        )
        for side, most in ((asked.slots, "1"), (asked.targets, "0"))
    )
    return Q.matchInteraction(*sides, responseIdentifier=NAME, shuffle="true", maxAssociations=str(len(pairs)))


def _number(item: Item, name: str, ranges: Sequence[kinds.Range], share: float) -> Any:
    ordered, cases = best_first(ranges), []
    item.declare(name, "single", "float", [spelled(ordered[0].value)])
    for each in ordered:
        margin = {"tolerance": f"{spelled(each.tolerance)} {spelled(each.tolerance)}"} if each.tolerance else {}
        near = compared(
            "equal", name, spelled(each.value), "float", toleranceMode="absolute" if margin else "exact", **margin
        )
        cases.append((near, each.credit * share, each.feedback))
    item.first_of(cases)
    return Q.textEntryInteraction(responseIdentifier=name, expectedLength="12")


def _words(item: Item, name: str, options: Sequence[Option], share: float, *, keeps_case: bool) -> Any:
    """QTI has no wildcard. A pattern goes out as its words alone."""
    known: dict[str, Option] = {}
    for each in by_precedence(options):
        text = " ".join("*".join(piece.replace("*", "") for piece in each.text.split("\\*")).split())
        if is_pattern(each) and (text or each.credit > 0 or each.feedback):
            item.out.lose(reasons.changed_marking() if text or each.credit > 0 else reasons.lost_feedback())
        if text:
            known.setdefault(text, each)
    if not (right := [text for text, each in known.items() if each.credit == 1]):
        raise reasons.no_such_kind()
    mapping = item.mapping(name, ((text, each.credit * share) for text, each in known.items()), keeps_case=keeps_case)
    item.declare(name, "single", "string", right[:1], mapping)
    case = str(keeps_case).lower()
    item.first_of(
        [(compared("stringMatch", name, t, "string", caseSensitive=case), None, o.feedback) for t, o in known.items()]
    )
    return Q.textEntryInteraction(responseIdentifier=name, expectedLength="20")


def _gapped(item: Item, asked: kinds.FillBlank) -> list[Any]:
    whole, parts = sum(each.weight for each in asked.blanks), []
    for at, piece in enumerate(kinds.BLANK.split(asked.prompt)):
        if at % 2:
            blank = asked.blanks[int(piece) - 1]
            parts.append(gap := _gap(item, f"{NAME}{int(piece)}", blank, blank.weight / whole))
            gap.set("class", "blank")
        else:
            parts += flow(piece)
    return parts


def _gap(item: Item, name: str, blank: kinds.Blank, share: float) -> Any:
    if blank.is_menu:
        choices = (Q.inlineChoice(o.text, identifier=key) for key, o in _pick(item, name, blank.options, share).items())
        return Q.inlineChoiceInteraction(*choices, responseIdentifier=name, shuffle="true")
    numbers = [typed.readings(each.text) for each in blank.options]
    if blank.tolerance and all(each and abs(each[0]) < 1e300 for each in numbers):
        ranges = [
            kinds.Range(
                value=float(n[0]), tolerance=blank.tolerance, credit=max(0, each.credit), feedback=each.feedback
            )
            for n, each in zip(numbers, blank.options, strict=True)
        ]
        return _number(item, name, ranges, share)
    if blank.tolerance:
        item.out.lose(reasons.changed_marking())
    return _words(item, name, blank.options, share, keeps_case=blank.is_case_sensitive)


def _essay(item: Item, asked: kinds.Essay | kinds.ShortAnswer) -> list[Any]:
    item.declare(NAME, "single", "string", [])
    body = [Q.extendedTextInteraction(responseIdentifier=NAME, expectedLines="15")]
    if isinstance(asked, kinds.ShortAnswer):
        item.out.lose(reasons.changed_kind())
    elif asked.takes_file:
        item.declare("FILE", "single", "file", [])
        body.append(Q.uploadInteraction(responseIdentifier="FILE"))
    notes = item.out.notes(asked.rubric)
    return body + ([Q.rubricBlock(Q.p(*flow(notes)), view="scorer")] if notes else [])
