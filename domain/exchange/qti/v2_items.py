"""A QTI 2 item, by its interactions."""

import copy
from collections.abc import Sequence
from typing import Any

from lxml import etree

from domain.exchange import answers, reasons
from domain.exchange.collecting import Draft, Fields
from domain.exchange.qti import v2_pictures, v2_rules
from domain.exchange.qti.keys import Key

_INLINE = ("textEntryInteraction", "inlineChoiceInteraction")
_PARTS = {"simpleChoice", "simpleMatchSet", "simpleAssociableChoice", "gapText", "gapImg", *v2_rules.FEEDBACK}
_NO_ANSWERS = ("endAttemptInteraction", "mediaInteraction")


def question(item: Any, draft: Draft) -> Fields:
    body = item.find("itemBody")
    if body is None:
        raise reasons.not_a_question()
    interactions = [each for each in body.iter() if each.tag.endswith("Interaction") and each.tag not in _NO_ANSWERS]
    gaps = list(body.iter(*_INLINE, "gap"))
    answers.within_limit(len(interactions) + len(gaps))
    prompt = draft.prompt(body, lambda each: _stand_in(each, gaps))
    if not interactions:
        raise reasons.not_a_question()
    if item.find("templateProcessing/*") is not None:
        raise reasons.unknown_kind("templateProcessing")
    declarations = {each.get("identifier", ""): each for each in item.iterfind("responseDeclaration")}
    if any(_name(each) not in declarations for each in interactions):
        raise reasons.unreadable_key()
    answers.within_limit(len(declarations))
    key, tags = v2_rules.key_of(draft, item, declarations), [each.tag for each in interactions]
    if set(tags) <= set(_INLINE):
        fields = _entries(key, body, interactions, declarations, prompt)
    elif set(tags) <= {"extendedTextInteraction", "uploadInteraction"} and len(set(tags)) == len(tags):
        fields = _written(key, body, interactions, declarations[_name(interactions[0])])
    elif len(interactions) > 1:
        raise reasons.unknown_kind(" + ".join(tags))
    else:
        fields = _single(key, interactions[0], declarations[_name(interactions[0])])
    points = v2_rules.stated_points(item)
    if points is None:
        points = sum(_worth(key, declarations[_name(each)]) for each in interactions) or 1
    return {"prompt": prompt, "points": points} | fields | {"explanation": key.explanation()}


def _name(interaction: Any) -> str:
    return str(interaction.get("responseIdentifier", ""))


def _is_for_markers(element: Any) -> bool:
    return element.tag == "rubricBlock" and "candidate" not in element.get("view", "")


def _is_unit(element: Any) -> bool:
    return bool(element.tag == "span" and element.get("class") == "unit")


def _stand_in(element: Any, gaps: Sequence[Any]) -> str | None:
    if element.tag in (*_INLINE, "gap"):
        return f"[[{gaps.index(element) + 1}]]"
    is_backdrop = element.tag in ("object", "img") and element.getparent().tag in v2_pictures.INTERACTIONS
    return "" if element.tag in _PARTS or is_backdrop or _is_for_markers(element) or _is_unit(element) else None


def _worth(key: Key, declaration: Any) -> float:
    name, mapping = declaration.get("identifier"), declaration.find("mapping")
    if mapping is None or declaration.get("cardinality") == "single":
        return max(0, key.top(name))
    whole = sum(max(0, answers.number(each.get("mappedValue"), 0)) for each in mapping)
    return min(whole, answers.number(mapping.get("upperBound"), whole))


def _labels(draft: Draft, holder: Any, *tags: str) -> dict[str, str]:
    labels = {}
    for each in holder.iter(*tags):
        etree.strip_elements(bare := copy.deepcopy(each), *v2_rules.FEEDBACK, with_tail=False)
        labels[each.get("identifier", "")] = draft.entry(bare)
    return labels


def _entries(key: Key, body: Any, gaps: Sequence[Any], declarations: dict[str, Any], prompt: str) -> Fields:
    """One box at the end of the text answers the whole question."""
    first = gaps[0]
    if len(gaps) == 1 and first.tag == _INLINE[0] and first.get("class") != "blank" and prompt.endswith("[[1]]"):
        is_number = declarations[_name(first)].get("baseType") in ("float", "integer")
        fields = key.entry(_name(first), is_number=is_number) | {"prompt": prompt.removesuffix("[[1]]")}
        unit = "".join(each.text or "" for each in body.iter("span") if _is_unit(each))
        return fields | ({"unit": unit} if is_number else {})
    menus = [_labels(key.draft, each, "inlineChoice") if each.tag == _INLINE[1] else None for each in gaps]
    return {
        "kind": "FILL_BLANK",
        "blanks": [key.blank(_name(gap), menu) for gap, menu in zip(gaps, menus, strict=True)],
    }


def _written(key: Key, body: Any, interactions: Sequence[Any], declaration: Any) -> Fields:
    if declaration.find("mapping/mapEntry") is not None:
        return key.entry(_name(interactions[0]), is_number=declaration.get("baseType") in ("float", "integer"))
    notes = [key.draft.words(each) for each in body.iter("rubricBlock") if _is_for_markers(each)]
    takes_file = any(each.tag == "uploadInteraction" for each in interactions)
    return answers.essay(answers.joined(*v2_rules.values(declaration), *notes), takes_file=takes_file)


def _single(key: Key, interaction: Any, declaration: Any) -> Fields:
    name, draft = _name(interaction), key.draft
    is_single = declaration.get("cardinality", "single") == "single" or interaction.get("maxChoices") == "1"
    match interaction.tag:
        case "choiceInteraction" | "hottextInteraction":
            labels = _labels(draft, interaction, "simpleChoice", "hottext")
            is_pinned = any(each.get("fixed") == "true" for each in interaction)
            keeps_order = is_pinned or interaction.get("shuffle") != "true"
            return key.choice(name, labels, is_single=is_single, keeps_order=keeps_order)
        case "orderInteraction":
            labels, order = _labels(draft, interaction, "simpleChoice"), v2_rules.values(declaration) or key.right(name)
            if not order or set(order) - set(labels):
                raise reasons.unreadable_key()
            if len(order) < len(labels):
                draft.lose(reasons.lost_entries())
            return answers.ordering(labels[each] for each in order)
        case "matchInteraction" | "associateInteraction":
            return _matching(key, interaction)
        case "gapMatchInteraction":
            words = _labels(draft, interaction, "gapText", "gapImg")
            menus = (
                {f"{w} {gap.get('identifier')}": text for w, text in words.items()} for gap in interaction.iter("gap")
            )
            return {"kind": "FILL_BLANK", "blanks": [key.blank(name, each) for each in menus]}
        case "sliderInteraction":
            draft.lose(reasons.changed_kind())
            return key.entry(name, is_number=True)
    if interaction.tag in v2_pictures.INTERACTIONS:
        return v2_pictures.question(key, interaction, declaration, is_single=is_single)
    raise reasons.unknown_kind(interaction.tag)


def _matching(key: Key, interaction: Any) -> Fields:
    """An item here has one match, so the sides change places if only that makes it so."""
    labels = _labels(key.draft, interaction, "simpleAssociableChoice")
    sides = [[each.get("identifier", "") for each in side] for side in interaction.iterfind("simpleMatchSet")]
    pairs = list(dict.fromkeys(v2_pictures.pairs_of(key, _name(interaction))))
    if not pairs or {end for pair in pairs for end in pair} - set(labels):
        raise reasons.unreadable_key()
    if len(dict(pairs)) < len(pairs):
        pairs = [(right, left) for left, right in pairs]
    if len(asked := dict(pairs)) < len(pairs):
        raise reasons.unknown_kind(f"{interaction.tag} (n:m)")
    unmatched = {each for side in sides if pairs[0][0] in side for each in side} - set(asked)
    if unmatched:
        key.draft.lose(reasons.lost_entries())
    offered = [text for name, text in labels.items() if name not in asked and name not in unmatched]
    in_order = [(text, labels[asked[name]]) for name, text in labels.items() if name in asked]
    return answers.matching(key.draft, in_order, offered)
