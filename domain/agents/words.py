"""The words that a topic is searched by, and those that tell a group of papers from the rest."""

import re
from collections import Counter
from collections.abc import Sequence

from domain.references.markup import folded

# A lone letter counts where it names something, as in “vitamin D” or “k-means”.
_WORD = re.compile(r"[^\W_]{2,}|(?<![\w'’])(?:[B-HJ-Zα-ω]|(?<=\w )A|[a-z](?=-\w))(?![\w'’])")
_EMPTY = re.compile(
    r"\d{1,3}|an|the|and|or|of|in|on|at|to|for|from|by|with(?:out|in)?|about|as|is|are|was|were|be|been|do|does|did|can|could"
    r"|should|may|will|would|has|have|had|we|our|my|its?|they|their|this|that|these|those|what|which|who|how|why|when"
    r"|where|whether|not|than|into|via|between|among|during|using|used?|based|towards?|new|novel|recent|best|better|also"
    r"|papers?|stud(?:y|ies)|review|research|literature|approach(?:es)?|methods?|results?|find|want|known?|more|most"
    r"|во|на|об|по|про|для|из|от|при|как|что|это|или|не|без|их|его|метод\w*|обзор\w*|исследовани\w+"
)


def key_words(text: str) -> list[str]:
    """In their own spelling, since arXiv is asked for them too."""
    return [*dict.fromkeys(word for word in map(str.lower, _WORD.findall(text)) if not _EMPTY.fullmatch(word))]


def stem(word: str) -> str:
    """What begins each of its forms. A lone letter begins too much, and has none."""
    plain = folded(word) if len(word) > 1 else ""
    return plain[: max(5, len(plain) - 3)].removesuffix("s") or plain


def names_of(groups: Sequence[Sequence[str]]) -> list[str]:
    """For each group of texts, the words that most of them have and the others lack."""
    counts = [Counter(word for text in group for word in key_words(text) if len(word) > 2) for group in groups]
    everywhere: Counter[str] = sum(counts, Counter())
    names = []
    for own in counts:
        weights = {word: count * count / everywhere[word] for word, count in own.items()}
        best = {stem(word): word for word in reversed(sorted(weights, key=lambda each, w=weights: -w[each])[:4])}  # type: ignore[misc]
        name = ", ".join([*best.values()][::-1][:3])
        names.append(name[:1].upper() + name[1:])
    return names
