"""Making a true sentence false by one change, where that change cannot leave it true."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from domain.generation.questions import grammar, measures
from domain.verifying.details import is_negated

_OPPOSITES = """before/after increases/decreases increase/decrease increased/decreased largest/smallest larger/smaller
    highest/lowest higher/lower longest/shortest oldest/youngest faster/slower hotter/colder stronger/weaker
    heavier/lighter maximum/minimum inside/outside northern/southern eastern/western north/south east/west
    nearest/farthest positive/negative internal/external clockwise/anticlockwise absorbs/releases
    directly/inversely better/worse easier/harder cheaper/dearer horizontal/vertical forbidden/allowed
    prohibited/permitted mandatory/optional запрещено/разрешено запрещается/разрешается запрещены/разрешены
    увеличивается/уменьшается увеличивает/уменьшает повышает/снижает повышается/снижается больше/меньше
    быстрее/медленнее внутри/снаружи севере/юге востоке/западе поглощает/выделяет"""
_OPPOSITE_ADJECTIVES = """северн/южн восточн/западн максимальн/минимальн наибольш/наименьш положительн/отрицательн
    внутренн/внешн горизонтальн/вертикальн"""
_OPPOSITE, _OPPOSITE_STEMS = (
    {a: b for pair in pairs.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}
    for pairs in (_OPPOSITES, _OPPOSITE_ADJECTIVES)
)
_OPPOSED = re.compile(rf"(?<![\w-])(?:({'|'.join(_OPPOSITE)})|({'|'.join(_OPPOSITE_STEMS)})([а-я]{{2,3}}))(?![\w-])")
_REVERSALS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(?:Do not|Don['’]t|Never) (?=\w)", "Always "),
        (r"\b(?:must|shall|should|may) (?:not|never)\b", "may"),
        (r"\b(?:cannot|can['’]t|can never)\b", "can"),
        (r"\b(is|are|was|were) (?:not|never)\b", r"\1"),
        (r"^Nobody (may|can)\b", r"Anyone \1"),
        (r"^(?:Никогда не|Не) (?=\w+(?:йте|ите|ьте)(?:сь)?\b)", "Всегда "),
        (r"\bнельзя\b", "можно"),
        (r"^Нельзя\b", "Можно"),
        (r"^Запрещ(ено|ается)\b", r"Разреш\1"),
        (r"\bне (мо(?:жет|гут)|явля[ею]тся|допускается|требуется|име[ею]т)\b", r"\1"),
    )
]
_DENIALS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(?:must|shall)\b", "need not"),
        (r"\bcan\b", "cannot"),
        (r"\b(обязан[аы]?)\b", r"не \1"),
        (r"\b(?:необходимо|следует)\b", "необязательно"),
        (r"\b(мо(?:жет|гут))\b(?! быть,)", r"не \1"),
    )
]
_HEDGE = re.compile(
    r"\b(?:some|sometimes|often|may|might|can|could|either|некотор\w+|иногда|часто|может|могут)\b", re.I
)
_SUBCLAUSE = re.compile(
    r"\b(?:if|when|where|unless|that|which|who|whether|although|while|если|когда|котор\w+|что|чтобы|хотя)\b", re.I
)
_SPOILS_REVERSAL = re.compile(
    r"\b(?:any\w*|only|but|unless|until|except|nor|even|yet|however|because|since|as|so|ни\w*|только|но|а|даже|пока"
    r"|поскольку|потому|так как)\b|[;:]",
    re.IGNORECASE,
)
_REASON = re.compile(r",? (?:because(?! of)|потому что|так как|поскольку) |, since ")


class Alteration(NamedTuple):
    text: str
    is_subtle: bool = False  # a value was changed, so that common sense is no help
    is_denial: bool = False  # a "not" was put in, which a student soon learns to look for


def split_reason(sentence: str) -> tuple[str, str] | None:
    found = _REASON.search(sentence)
    claim = sentence[: found.start()] if found else ""
    is_whole = len(claim.split()) >= 2 and not re.search(r"\b(?:not|is|was|partly|only|mainly|and|не|и)$", claim)
    return (claim, sentence[found.end() :].rstrip(".")) if found and is_whole else None


def is_hedged(sentence: str) -> bool:
    return bool(_HEDGE.search(sentence))


def falsified(sentence: str, language: str) -> Alteration | None:
    """The subtlest change that is safe."""
    if language not in grammar.KNOWN_LANGUAGES:
        return None
    subtle = (Alteration(each, True) for each in _other_values(sentence, language))
    turned = (
        Alteration(each, is_denial=len(each) > len(sentence) and not is_negated(sentence))
        for each in _reversed(sentence)
    )
    return next(subtle, None) or next(map(Alteration, _opposed(sentence)), None) or next(turned, None)


def _other_values(sentence: str, language: str) -> Iterator[str]:
    for measure in measures.measures_in(sentence, language):
        before = sentence[: measure.start]
        if measure.unit and (
            re.search(r"\b(?:if|when|with|если|при|a|an)\b[^,]*$", before[-25:], re.I) or is_negated(before[:-20])
        ):
            continue  # a rule for one amount may well hold for another
        for other in measure.others(language):
            is_ruled_out = not measure.unit or _is_less(other, measure.value, language) == measure.is_ceiling
            if is_ruled_out and (not measure.unit or measures.agrees_alike(measure.written, other, language)):
                yield measure.replaced(sentence, other)


def _is_less(number: str, value: float, language: str) -> bool:
    return float(number.replace(" ", "").replace(",", "" if language == "en" else ".")) < value


def _opposed(sentence: str) -> Iterator[str]:
    if is_hedged(sentence) or is_negated(sentence):
        return
    for found in _OPPOSED.finditer(sentence):
        before, after = sentence[: found.start()], sentence[found.end() :]
        other = _OPPOSITE[found[1]] if found[1] else _OPPOSITE_STEMS[found[2]]
        if other in sentence.lower() or found[0] in before + after or _SUBCLAUSE.search(before):
            continue
        if re.search(r"\b(?:named|at a|look\w*|to|and|or|и|или) $", before) or re.match(
            r"[.,]| (?:and|or|to|it|them|и|или)\b| [A-ZА-Я]", after
        ):
            continue
        if found[0] in ("before", "after", "allowed", "permitted") and not _is_about_order_or_leave(sentence, found):
            continue
        if before.endswith(", ") and "," in after:
            continue  # one of a list, which may well have room for its opposite
        before = re.sub(r"\b([Aa])n? $", r"\1n " if other[0] in "aeiou" else r"\1 ", before)
        yield before + other + (found[3] or "") + after


def _is_about_order_or_leave(sentence: str, found: re.Match[str]) -> bool:
    if found[0] in ("before", "after"):
        return grammar.is_command(sentence) or bool(re.search(r"\b(?:must|shall|should)\b", sentence))
    return sentence[: found.start()].endswith((" is ", " are "))


def _reversed(sentence: str) -> Iterator[str]:
    """In the main clause only: denying a condition gives another rule, which may be true too."""
    if _SPOILS_REVERSAL.search(sentence):
        return
    for pattern, replacement in _REVERSALS if is_negated(sentence) or "апрещ" in sentence else _DENIALS:
        found = pattern.search(sentence)
        if not found or _SUBCLAUSE.search(before := sentence[: found.start()]) or is_hedged(before):
            continue
        changed = pattern.sub(replacement, sentence, count=1)
        if not is_negated(before + sentence[found.end() :]) and not pattern.search(sentence, found.end()):
            yield changed
