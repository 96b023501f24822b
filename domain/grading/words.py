"""The words of a text that carry meaning. English and Russian are known best; elsewhere every word counts."""

import re
import unicodedata

STEM = 6

# Chinese, Japanese and Thai have no spaces, so each character is a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0900-\u0963])+")

_GRAMMAR = """
    a an the of to in on at by for with from into onto as and or but nor so than then that this these those there here
    it its itself they them their he she his her we us our you your i me my is are was were be been being am do does
    did done has have had having can could may might must shall should will would what which who whom whose when where
    why how if because also too very just such some not s t d ll re ve don doesn isn aren about through via etc
    и а но или либо в во на по с со к ко у о об от из за для при про через как что чем чего чему кто где когда куда
    почему зачем какой какая какое какие каков какова каково каковы который которая которое которые которой котором
    которых которого это этот эта эти этого этом тот та то те том того такое такой он она оно они его её ее их ему ей
    им ним ней них мы вы я мне не ни ли же бы так также тоже есть был была было были быть будет является являются
    может могут можно если чтобы потому очень
"""
# What one can say about any question without knowing its answer.
_PADDING = """
    describe explain briefly answer question important play plays played thing things basically really actually
    several various certain lot please tell well indeed
    пожалуйста опишите объясните назовите кратко ответ вопрос важный важная важную важно важные играет играют вещь
"""
_COUNTING = (
    "zero one two three four five six seven eight nine ten",
    "ноль один два три четыре пять шесть семь восемь девять десять",
)
_DIGITS = {word: str(number) for line in _COUNTING for number, word in enumerate(line.split())}
GRAMMAR = frozenset(_GRAMMAR.split())
_EMPTY = GRAMMAR | frozenset(_PADDING.split())
_ENDING = re.compile(
    r"(?<=\w{3})(?:ing|ies|ied|ed|es|ly|(?<!s)s|e|y"
    r"|[аяы]ми|ими|[ое]го|[ое]му|[аяыи]х|[аяоеыи]м|[ое]в|[оеиы]й|[ая]я|[оеыи]е|[ую]ю|[еиаяую]т(?:ся)?|ть(?:ся)?|[аяоеыиуюь])$"
)
_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm йцукенгшщзхъ фывапролджэ ячсмитьбю"
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xzбвгджзйклмнпрстфхцчшщ]+")


def words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е"))


def stem(word: str) -> str:
    return word if word.isdigit() else _DIGITS.get(word) or _ENDING.sub("", word)[:STEM]


def terms(text: str) -> dict[str, str]:
    """Its meaningful words in order, by stem."""
    return {stem(word): word for word in words(text) if word not in _EMPTY}


def share_in(part: dict[str, str], whole: dict[str, str]) -> float:
    return len(part.keys() & whole.keys()) / len(part) if part else 0


def is_typed_at_random(word: str) -> bool:
    return len(word) >= 4 and (word in _KEY_ROWS or word[::-1] in _KEY_ROWS or bool(_NO_VOWEL.fullmatch(word)))
