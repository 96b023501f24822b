"""Whether a sentence still makes sense once it is lifted out of its page."""

import re

from domain.generation import cues
from domain.generation.questions import grammar
from domain.verifying.orders import orders_a_model

WORDS = range(5, 46)

_NOTE_MARK = re.compile(
    r"\s?\[(?:[\d,– -]+|[a-z]|citation needed|источник[^\]]*)\](?::\d+)?|(?<=[a-zа-я]{3}[.,])[⁰¹²³⁴-⁹]+"
)
_ASIDE = re.compile(
    r"(?:However|Also|In addition|Additionally|Moreover|Furthermore|In fact|Indeed|Кроме того|Более того), |Однако,? "
)
_HAS_NO_SUBJECT = re.compile(
    r"(?:Includes|Provides|Allows|Contains|Helps|Requires|Ensures|Refers|Makes|Can|May|Must|Should|Is|Are) "
)
_COUNTS_FROM_ELSEWHERE = re.compile(
    r"\b(?:days?|weeks?|months?|years?) (?:later|earlier)|\b(?:next|previous) (?:day|week|month|year)|\bспустя"
    r"|^(?:In|On|By) (?:\d+ )?(?:January|February|March|April|May|June|July|August|October|\w+ember)(?: \d\d?)?,(?! \d)"
    r"|^В (?:\w+(?:бре|варе|рале)|марте|апреле|мае|ию[нл]е|августе) (?!\d)"
)
_CARRIES_ON = re.compile(
    r"(?:and|but|or|so|yet|then|thus|hence|therefore|instead|otherwise|still|again|next|finally|first(?:ly)?,|second"
    r"(?:ly)?,|third(?:ly)?,|lastly|later|earlier|afterwards?|meanwhile|consequently|subsequently|similarly|likewise"
    r"|conversely|nevertheless|nonetheless|for (?:example|instance)|as a result|in (?:contrast|turn|particular|other"
    r"|response|return)|by contrast|on the other|that|another|others?|both|each of|some of|most of"
    r"|now|note|see|let|here"
    r"|suppose|imagine|assume|consider|eventually|soon|even so|which|yes|okay|well|fellow|examples?"
    r"|и|а|но|или|так|тогда|там|тут|затем|потом|далее|поэтому|например|таким|следовательно|также|тем|при этом|позже"
    r"|позднее|впоследствии|вместо|наконец|во-\w+|в-\w+|в результате|в свою|в частности|друг\w{2,3}|об[ае]|ещ[её]"
    r"|пусть|рассмотрим|вскоре|теперь|напротив|аналогичн\w+|в итоге|в то же|с другой|то|те|тот)(?!\w)",
    re.IGNORECASE,
)
_POINTS_AWAY = re.compile(
    r"\b(?:this|these|those(?! (?:who|that|which|with|of)\b)|such(?! as)|former|latter|aforementioned|thereof|here"
    r"|the (?:same|following|other|others|rest|two|three|above)|(?:as|see|listed|shown|described) (?:above|below)"
    r"|(?:at|by|in|since|during|after|for|of|from) that|there(?=[.,])|also|(?:above|below)(?=[.,)])|respectively"
    r"|(?<!no )one(?! (?:of|or|another|hundred|thousand|million|year|month|week|day|hour|minute|second|met|foot|inch))"
    r"|we|our|ours|(?-i:us|I)(?![.)])|my|me|let['’]s|um+|uh+|gonna|you know|kind of like"
    r"|figures? \d|fig\.|tables? [\dIVX]|eq\.|equation \(?\d|(?:section|chapter|paragraph|appendix"
    r"|page|slide|part)s? [\d(]"
    r"|on the (?:left|right)|shown (?:in|on)|pictured|на (?:\w+ )?(?:графике|рисунке|схеме|слайде)"
    r"|subpart|et al|ibid|CFR|doi|arxiv"
    r"|эт(?:от|а|и|ого|ой|их|ом|им|ими|ому|у)|(?<![—–-] )это|данн(?:ый|ая|ое|ого|ой|ом)|так(?:ой|ая|ое|ого|ом|ую)"
    r"|таки[ехм]\w?(?!,? как)|здесь|там|также|тоже|т\w{1,2} же|выше(?!\s\d)|ниже(?!\s\d)|указанн\w+"
    r"|следующ\w+|мы|нас|нам"
    r"|наш\w{0,3}|я|рис\.|рисун\w+ \d|табл\w*\.? \d|(?:пункт|глав|раздел|стать)\w* \d|см\.(?= \w))(?!\w)",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"\b(?:it|its|they|them|their|его|е[её]|их|н?им|н?ими|них|него|не[её]|н?ей|н[её]м|н?ему)\b", re.I)
_PERSON = re.compile(r"\b(?:he|she|him|his|her|он|она|оно|они)\b", re.IGNORECASE)
_NOT_PROSE = re.compile(
    r"https?:|www\.|[@§|{}\\<>=^_\[\]\u2190-\u2211\u2213-\u22ff†‡…�]|\.\.\.|\(\w{1,3}\)\("
    r"|, \d{4}[a-z]?[;)]|\w- \w|:\d+$"
)


def tidied(text: str) -> str:
    """On one line, without footnote marks."""
    return " ".join(_NOTE_MARK.sub("", text).replace("\ufeff", "").split())


def without_aside(sentence: str) -> str:
    return grammar.capitalised(sentence[found.end() :]) if (found := _ASIDE.match(sentence)) else sentence


def is_plain(text: str) -> bool:
    """Whole, and free of formulas, addresses and references."""
    is_paired = text.count("(") == text.count(")") and text.count("«") == text.count("»")
    is_paired = is_paired and text.count("“") == text.count("”") and text.count('"') % 2 == 0
    return is_paired and not _NOT_PROSE.search(text) and not orders_a_model(text)


def points_away(text: str) -> bool:
    return bool(_POINTS_AWAY.search(text))


def opens_loosely(text: str) -> bool:
    return bool(re.match(r"(?:It|They|This|These|He|She|Он[аио]?|Это|Эти|Эта|Этот)\b", text))


def stands_alone(sentence: str) -> bool:
    is_begun = sentence[:1].isupper() and not sentence.isupper()
    if not is_begun or cues.count_words(sentence) not in WORDS or "?" in sentence or not is_plain(sentence):
        return False
    if _CARRIES_ON.match(sentence) or points_away(sentence) or cues.is_stage_talk(sentence):
        return False
    is_whole = grammar.has_verb(sentence) and not _HAS_NO_SUBJECT.match(sentence)
    return is_whole and not (_COUNTS_FROM_ELSEWHERE.search(sentence) or _has_loose_pronoun(sentence))


def _has_loose_pronoun(sentence: str) -> bool:
    """A pronoun needs something before it to stand for, and an opening phrase such as "In 1901," is not that."""
    subject = re.sub(
        r"^(?:(?:In|On|At|By|During|After|For|With|From|As|Despite) [^,]*, |[ВвСсКк] \S+ \w+ )", "", sentence
    )
    if re.match(r"(?!If |When |Once |Because |Although )[^.]*?, (?:it|its|they|their|he|she|his|her) ", sentence):
        return True
    if (found := _PRONOUN.search(subject)) and len(grammar.roots(subject[: found.start()])) < 2:
        return True
    found = _PERSON.search(subject)
    before = subject[: found.start()] if found else ""
    return bool(found) and not (len(grammar.roots(before)) >= 3 and re.search(r"\s[A-ZА-ЯЁ]\w", before))
