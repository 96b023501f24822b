"""Which criteria an answer meets, judged with no language model: by its length and the protocol's cue words."""

import re
import unicodedata

from domain.reflection.protocol import Criterion, Stage

FULL_ANSWER = 30  # words, in which a criterion that is not optional is taken as met whatever they are

_IDEOGRAPH = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]{1,2}")  # and Thai, which has no spaces either
_SHRUG = re.compile(
    r"\b(?:i (?:really |honestly )?(?:do not|don'?t) (?:really )?(?:know|remember|care)|(?:i'?m )?not (?:really )?sure"
    r"|no idea|nothing (?:much|really|special)|idk|dunno|whatever|i guess|to be honest|it was (?:fine|ok|okay)"
    r"|i(?:'ve)? (?:just|already) (?:told you|said)(?: that)?|(?:as|like) i said|я (?:же|уже) (?:сказала?|говорила?)"
    r"|(?:я )?не (?:знаю|помню|уверена?)|без понятия|понятия не имею|ничего особенного|все нормально|если честно)\b"
)


def met_by(stage: Stage, answer: str) -> list[str]:
    size = substance(answer)
    return [
        each.key
        for each in stage.criteria
        if size >= each.min_words
        and (not each.cues or has_cue(each, answer) or (size >= FULL_ANSWER and not each.optional))
    ]


def substance(answer: str) -> int:
    """How many different words it has, less those that only say that there is nothing to say."""
    spaced = _IDEOGRAPH.sub(r" \g<0> ", _SHRUG.sub(" ", _folded(answer)))
    return len({"".join(filter(str.isalnum, each)) for each in spaced.split()} - {""})


def has_cue(criterion: Criterion, text: str) -> bool:
    """A cue is a whole word or phrase, or with a star, the beginning of one."""
    cues = (re.escape(_folded(each.rstrip("*"))) + ("" if each.endswith("*") else r"(?!\w)") for each in criterion.cues)
    return any(re.search(rf"(?<!\w){each}", _SHRUG.sub(" ", _folded(text))) for each in cues)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("ё", "е")
