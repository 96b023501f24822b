"""Russian marks a thing's part by its case, which pymorphy3 reads."""

import re
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from typing import Any

from domain.generation.practicals.clauses import Clause, Phrase, Role, Sense, by_word

PROHIBITION = re.compile(r"(?:(?P<grave>никогда не|ни в коем случае не|запрещается|запрещено)|нельзя|не)\s+", re.I)
LIMIT = re.compile(r",?\s*\b(?:не более чем за|не позднее(?: чем через)?|за) (?P<count>\d+) ?(?P<unit>с|мин)\w*", re.I)
DOOR, HAZARDS = "дверь выход", by_word(fire="гореть горящий огонь пламя", water="протекать", sparks="искрить")
UNSEEN = """вес внимание воздух время высота глаз голова давление дата дыхание здание значение количество лицо масса
место минута номер объём палец питание повреждение показание пол положение помещение помощь пульс результат рука
секунда состояние стена температура уровень шкала кронштейн крючок отверстие работа режим сторона край конец часть
отметка мусор вещь код пароль"""
BODY = "грудь кожа рана нога плечо шея рот нос спина запястье пульс подбородок конечность"
HOLDERS = "штатив станция дозатор диспенсер флакон банка набор склянка коробка"
PARTS = "кнопка крышка колпачок ручка рукоятка рычаг чека сопло экран дисплей поршень наконечник защёлка"
IMPLIED = by_word(
    hand_basin="вымыть помыть мыть ополоснуть",
    paper_towels="высушить вытереть",
    wall_phone="позвонить вызвать",
    person="сообщить предупредить доложить спросить",
    clipboard="записать отметить расписаться",
)

_SENSES = by_word(
    WEAR="надеть надевать",
    TAKE="взять брать достать снять поднять вынуть извлечь",
    PLACE="""положить поставить повесить вставить установить закрепить поместить выбросить вернуть убрать подключить
    сложить навесить прикрепить переложить""",
    USE="""использовать воспользоваться пользоваться наложить нанести насыпать налить вылить взвесить смешать опустить
    погрузить приложить добавить приклеить наклеить вкрутить надвинуть""",
    FILL="наполнить полить ополоснуть промыть",
    GO="подойти идти пройти",
    LEAVE="выйти покинуть эвакуироваться",
    OPEN="открыть",
    CLOSE="закрыть",
    LOOK="проверить осмотреть посмотреть прочитать убедиться найти",
)
_STEMS = by_word(PLACE="ложить ставить весить крепить грузить", USE="сыпать клеить мазать")
_ROLES = by_word(TO="к под через", AT="в во на у около возле за над", FROM="из от с со", ASIDE="для о об по при без")


@cache
def _analyser() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


def _parsed(word: str, *kinds: str) -> Any:
    """Its likeliest reading, or its likeliest as one of those parts of speech."""
    readings = _analyser().parse(word)
    return next((each for each in readings if each.tag.POS in kinds), None) if kinds else readings[0]


def _as_order(word: str) -> Any:
    readings = (each for each in _analyser().parse(word) if each.tag.POS == "INFN" or each.tag.mood == "impr")
    return next(readings, None) if word.endswith(("те", "тесь", "ть", "ться", "ти", "чь")) else None


def lemmas(text: str) -> tuple[str, ...]:
    return tuple(_parsed(each).normal_form for each in re.findall(r"\w+", text.lower()))


def head_of(name: str) -> str:
    readings = [_parsed(each) for each in re.findall(r"\w+", name.lower())]
    return str(next((each for each in readings if each.tag.POS == "NOUN"), readings[0]).normal_form)


def is_order(sentence: str) -> bool:
    openings = (re.findall(r"\w+", each)[:2] for each in sentence.lower().split(",")[:2])
    return any(_as_order(word) for each in openings for word in each)


def clauses(sentence: str) -> list[Clause]:
    pieces: list[str] = []
    for piece in re.split(r"(?=[,;] |(?<!,) и )", sentence):
        has_order = any(map(_as_order, re.findall(r"\w+", piece.lower()))) and "чтобы" not in piece
        pieces += [piece] if has_order or not pieces else [pieces.pop() + piece]
    return [found for each in pieces if (found := _clause(re.sub(r"^[,;]? (?:(?:и|а|затем|потом) )*", "", each)))]


def _ends_a_phrase(following: str) -> bool:
    """A participle that does is a noun, as "пострадавший" is."""
    return not following or following in _ROLES or _parsed(following).tag.POS not in ("NOUN", "ADJF", "PRTF")


def _as_object(word: str) -> Any:
    return next((each for each in _analyser().parse(word) if each.tag.POS == "NOUN" and each.tag.case == "accs"), None)


def _clause(text: str) -> Clause | None:
    words = re.findall(r"[\w-]+", text.lower().partition(",")[0])
    if (at := next((at for at, each in enumerate(words) if _as_order(each)), None)) is None:
        return None
    verb, preposition, adjectives, phrases = _as_order(words[at]).normal_form, None, [], list[Phrase]()
    is_open = False  # whether a noun in the genitive would belong to the last phrase
    for word, following in zip_longest(words[at + 1 :], words[at + 2 :], fillvalue=""):
        reading = _parsed(word)
        if word in _ROLES:
            preposition, is_open = word, False
        elif word in ("его", "её", "ее", "их", "него", "неё", "них"):
            phrases.append(Phrase(Role[_ROLES[preposition]] if preposition else Role.OBJECT))
            preposition = None
        elif reading.tag.POS in ("ADJF", "PRTF") and not (reading.tag.POS == "PRTF" and _ends_a_phrase(following)):
            adjectives.append(reading)
        elif noun := reading.tag.POS not in ("CONJ", "ADVB", "PRCL") and _parsed(word, "NOUN", "PRTF"):
            if is_open and noun.tag.case in ("gent", "accs") and phrases[-1].head in f"{UNSEEN} {BODY}".split():
                phrases.append(replace(_phrase(None, adjectives, noun), role=phrases.pop().role))
            elif is_open and noun.tag.case == "gent":
                last, more = phrases.pop(), [*adjectives, noun]
                name = " ".join([last.name, *(each.word for each in more)])
                phrases.append(Phrase(last.role, name, (*last.lemmas, *(e.normal_form for e in more)), last.head))
            else:
                phrases.append(_phrase(preposition, adjectives, noun if preposition else _as_object(word) or noun))
            preposition, adjectives, is_open = None, [], True
        else:
            is_open = False
    return Clause(text, verb, Sense[_SENSES.get(verb) or _by_stem(verb)], phrases)


def _by_stem(verb: str) -> str:
    """A prefix changes the direction, and seldom the deed."""
    return next((sense for stem, sense in _STEMS.items() if verb.endswith(stem)), "OTHER")


def _phrase(preposition: str | None, adjectives: list[Any], noun: Any) -> Phrase:
    is_means = noun.tag.case == "ablt" and preposition in (None, "с", "со")
    role = Role.WITH if is_means else Role[_ROLES[preposition]] if preposition else Role.OBJECT
    is_plural = noun.tag.number == "plur" and _analyser().parse(noun.normal_form)[0].tag.number == "plur"
    is_plural |= noun.tag.number == "plur" and noun.tag.case != "gent"
    form = {"nomn", "plur"} if is_plural else {"nomn", "sing"}
    agreeing = form if is_plural or not noun.tag.gender else form | {noun.tag.gender}
    name = [*((each.inflect(agreeing) or each).word for each in adjectives), (noun.inflect(form) or noun).word]
    head = _parsed(name[-1]).normal_form if noun.tag.POS == "PRTF" else noun.normal_form
    return Phrase(role, " ".join(name), (*(each.normal_form for each in adjectives), head), head)
