"""The little English and Russian grammar that can be had from word lists and endings."""

import re
from functools import lru_cache

from domain.digests.terms import WORD

KNOWN_LANGUAGES = ("en", "ru")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("a an the each every any your its their no")
PREPOSITIONS = _words(
    """of in on at to for from with by into onto through during under over between against without within about
    near behind beside along across after before until since toward towards upon among via per around throughout
    в во на по при для из от до с со у о об к ко за над под перед через без между после около"""
)
AUXILIARIES = _words("is are was were has have had must shall should may might can could will would does do did cannot")
_OTHER_SMALL_WORDS = _words(
    """and or but nor if when while where because so that which who whom whose what how why as than then there here
    it they them he she him his her we us our you i me my this these those such not never always often usually also
    only even just very too more most less least many much few some all both either neither other another same own
    be been being one two three four five six seven eight nine ten first second third last next new several various
    up down out off away back again still already now once whether unless although though however like including
    following given certain different anyone anything everyone everything nobody nothing somebody someone something
    whenever itself themselves yourself well later earlier almost nearly rather etc above below due using used based
    apart worse better thereof alone together ahead else instead enough ever yet far somewhat longer quite
    и или но а да же ли бы не ни что чтобы как так если когда где чем то это этот эта эти этого этой этих этом этим
    эту он она оно они его её ее их ему ей им ним них нем нём ней него мы вы я был была было были быть есть будет
    также тоже только уже ещё еще очень более менее все всё всех всего всей весь вся свой своя свои своих своей своего
    свою своим своем который которая которое которые которых которого которой которым которую котором которыми один
    одна одно одного одной одним другой другие других другого другим такой такие таких такая такое каждый каждого
    каждой любой любого самый самых самым самой многие многих некоторые некоторых несколько нескольких может могут
    должен должна должны должно является являются первый первой первого первым второй данный данной того тот тех той"""
)
SMALL_WORDS = DETERMINERS | PREPOSITIONS | AUXILIARIES | _OTHER_SMALL_WORDS
IRREGULAR_PASTS = _words(
    """became began begun bought broke brought built came chose drew drove fell fought found gave given grew held kept
    knew known laid led left lost made meant met paid ran rose said sat saw sent shown sold spent spoke stood struck
    taken taught thought told took went won wrote written"""
)

_COMMANDS = _words(
    """add adjust aim allow apply ask attach avoid begin boil bring calculate call carry charge check choose clean
    clear click close collect compare confirm connect consider cover create cut define describe determine disconnect
    discard divide do don't don’t drain draw drink dry enable ensure enter examine feel fill find fit follow get give
    go hold identify inform insert inspect install keep learn leave let lift listen lock look lower maintain make
    measure minimise minimize mix move multiply never always notify open pick place plug pour prepare press provide
    pull push put raise read record reduce remove repeat replace report restart return review rinse run save select
    send set shout shut squeeze stand start stay stir stop store subtract sweep switch take tell test tie tighten treat
    try turn unplug update use verify wait walk warn wash watch wear wipe write"""
)
_OTHER_VERBS = _words(
    """absorb control convert generate prevent protect reflect regulate release transmit
    affect appear become break burn cause change come consist contain continue depend die drop end enable exist fail
    fall flow grow happen help include increase involve lead lie mean need occur offer pass produce receive remain
    require rise say seem show sound spread stand support travel work"""
)
_RUSSIAN_COMMAND = re.compile(
    r"(?:(?:\w+ ){0,6}\w{2,}[йь]те|(?:\w+ )?\w{2,}ите)(?:сь)?\b|(?:не )?\w{3,}[аяеиы]ть(?:ся)?\b", re.I
)
_RUSSIAN_VERDICT = re.compile(r"\b(?:запрещ\w+|разреш\w+|нельзя|можно|нужно|необходимо|следует)\b", re.I)
_VERB_ENDING = re.compile(
    r"\b[a-z]{2,}(?:ed|s|e)\b(?<! the)|\b[а-яё]+(?:[еёиаяую]т|л[аои]?|ть|ся|сь|[аеёя]н[аоы]?|жн[аоы]|льзя)\b| [—–] "
)
_CONDITION = re.compile(r"(?:If|When|Before|After|Once|In case|Если|Когда|В случае) [^,]{8,140}, (?:then |то )?")


def words_in(text: str) -> list[str]:
    return WORD.findall(text.lower())


def is_command(text: str) -> bool:
    """An instruction, perhaps after its condition."""
    text = text[found.end() :] if (found := _CONDITION.match(text)) else text
    words = words_in(text)
    if len(words) < 2:
        return False
    if words[0] in _COMMANDS:  # "Use of ..." and "Test results are ..." begin with nouns
        return words[1] != "of" and (words[1] in SMALL_WORDS - AUXILIARIES or not AUXILIARIES & set(words[1:4]))
    return bool(_RUSSIAN_COMMAND.match(text)) and not _RUSSIAN_VERDICT.search(text)


def has_verb(sentence: str) -> bool:
    """Generous: it is there to catch a line that only lists things."""
    words = words_in(sentence)
    is_known = any(each in AUXILIARIES or each in IRREGULAR_PASTS or may_be_verb(each) for each in words)
    return is_known or is_command(sentence) or bool(_VERB_ENDING.search(sentence))


def may_be_verb(word: str) -> bool:
    """One of the commonest in English, with or without its -s."""
    return any(form in _COMMANDS or form in _OTHER_VERBS for form in (word, word[:-1], word.removesuffix("es")))


def roots(text: str) -> set[str]:
    """Of the words that carry meaning, cut so that most forms of a word meet."""
    return {root(word) for word in words_in(text) if word not in SMALL_WORDS and len(word) > 1}


@lru_cache(maxsize=20_000)
def root(word: str) -> str:
    word = word.casefold().replace("ё", "е")
    bare = re.sub(
        r"(?<=\w{3})(?:['’]s|ies|ing|ed|es|[sey]|[аяыи]ми|[ое]го|[ое]му|[аеиоуыэюя]{1,2}[мхвй]?|ь)$", "", word
    )
    return bare[:6]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
