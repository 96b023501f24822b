"""What an entailment model is prone to overlook: numbers, names, negation and direction."""

import re

from domain.verifying.quantities import keeps_quantities

STEM = 5

_WORD = re.compile(r"[^\W\d_]+")
_NEGATION = re.compile(
    r"\b(?:not(?! only)|no|never|none|nor|neither|cannot|nobody|nothing|не(?! только)|нет|ни|никогда|нельзя"
    r"|nicht|kein\w*|pas|jamais|nunca|não|niet|nie)\b|n['’]t\b",
    re.IGNORECASE,
)
# These can stand for a negation, so whether the two texts agree is left to the model.
_IMPLIED_NEGATION = re.compile(
    r"\b(?:without|forbid\w*|prohibit\w*|ban(?:s|ned)?|illegal|fail\w*|lack\w*|refus\w+|reject\w*|unable|exempt|free of"
    r"|except|unless|un\w{3,}(?:ed|able|ary)|impossible|or (?:less|fewer|more)|at (?:least|most)"
    r"|up to|до(?= \d)|запрещ\w+|без|отказ\w+)\b",
    re.IGNORECASE,
)
_OPPOSITES = (
    ("more|greater|over|above|exceeds?|более|больше|выше|свыше", "less|fewer|under|below|менее|меньше|ниже"),
    (r"maximum|at most|максим\w+", r"minimum|at least|миним\w+"),
    (r"must|shall|required|mandatory|обязательн\w+|обязан\w*", r"may|recommended|optional|advis\w+|рекоменду\w+"),
    ("before|earlier|до|перед|раньше", "after|later|после|позже"),
    (r"increas\w+|higher|увелич\w+", r"decreas\w+|lower|уменьш\w+"),
)
_CLAUSE_BREAK = re.compile(r"[.;:,]\s|[()]|\s(?:but|although|whereas|но|хотя)\s")
_CAPITALISES_NOUNS = ("de", "lb")


def agrees(claim: str, source: str, language: str | None) -> bool:
    """`language` is the one that both are in. Across two, names are spelled differently and clauses don't line up."""
    if not keeps_quantities(claim, source) or turns_around(claim, source):
        return False
    if language is None:
        return not is_negated(claim) or is_negated(source) or bool(_IMPLIED_NEGATION.search(source))
    return (language in _CAPITALISES_NOUNS or names(claim) <= spellings(source)) and _same_polarity(claim, source)


def is_negated(text: str) -> bool:
    return bool(_NEGATION.search(text))


def stem(word: str) -> str:
    return word.casefold().removesuffix("s")[:STEM]


def stems(text: str) -> set[str]:
    """Of the words long enough to carry meaning."""
    return {stem(word) for word in _WORD.findall(text) if len(word) >= 4}


def names(text: str) -> set[str]:
    """Capitalised words after the first word or number. A single letter keeps its case, as in "Class B"."""
    rest = re.sub(r"^\W*\w+", "", text)
    capitalised = (word for word in _WORD.findall(rest) if word[0].isupper() and word != "I")
    return {word if len(word) == 1 else stem(word) for word in capitalised}


def spellings(text: str) -> set[str]:
    """All its words, in the form that `names` gives."""
    return {word if len(word) == 1 else stem(word) for word in _WORD.findall(text)}


def turns_around(claim: str, source: str) -> bool:
    """Whether the claim has a word such as "more" where the source has only its opposite."""

    def has(text: str, words: str) -> bool:
        return bool(re.search(rf"\b(?:{words})\b", text, re.IGNORECASE))

    return is_negated(claim) == is_negated(source) and any(
        has(claim, one) and has(source, other) and not has(source, one)
        for pair in _OPPOSITES
        for one, other in (pair, pair[::-1])
    )


def _same_polarity(claim: str, source: str) -> bool:
    """Only the clauses that the claim draws on count: a long quote may deny something else."""
    own = stems(claim)
    clauses = _CLAUSE_BREAK.split(source)
    closest = max(clauses, key=lambda clause: len(own & stems(clause)))
    used = ", ".join(each for each in clauses if each is closest or len(own & stems(each)) > len(stems(each)) / 2)
    if is_negated(claim) == is_negated(used):
        return True
    affirming, denying = (used, claim) if is_negated(claim) else (claim, used)
    return bool(set(_IMPLIED_NEGATION.findall(affirming.lower())) - set(_IMPLIED_NEGATION.findall(denying.lower())))
