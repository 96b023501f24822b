"""The common wishes for a scene, in English and Russian, read with no language model."""

import re

from domain.core.errors import Invalid
from domain.generation.practicals.edits import Command, Do

_THE = r"(?:(?:the|an?|another) )?"
_THING = rf"{_THE}(?P<thing>.+?)"
_BESIDE = "by|near|beside|next to|closer to|to|у|около|возле|рядом со?|ближе к|к"
_WHERE = rf"(?:(?P<on>on|onto|in|на|в)|{_BESIDE}) {_THE}(?P<other>.+)"
_STEP = r"(?:step|шаг(?:а|у|ом)?) (?P<number>\d{1,3})"
_ADD, _REMOVE, _RENAME = (
    r"(?:add|добав\w+)",
    r"(?:remove|delete|убер\w+|убрать|удал\w+)",
    r"(?:rename|call|переименуй\w*)",
)
_MOVE = r"(?:put|move|place|hang|(?:по|пере)(?:став|лож|вес|мест|нес|двин)\w*)"
_LIMIT = r"(?:allow|give|set|make|limit|time|да[йв]|разреш|ограни|вре|лим|уст)"
_SEVERAL = re.compile(
    rf"(?:;|,? (?:and|и)|,)(?: then| затем)? (?=(?:{_ADD}|{_REMOVE}|{_RENAME}|{_MOVE}|{_LIMIT}\w*|turn) )", re.I
)

# With the number that is meant if none is given.
_WISHES: list[tuple[str, Do, int]] = [
    (
        rf"{_ADD} (?:an? )?(?:step|шаг)(?: (?:before|перед) {_STEP})?(?::| to)? (?P<text>.+)",
        Do.ADD_STEP,
        0,
    ),
    (rf"{_ADD} (?:an? )?(?:hint|подсказку) (?:to|for|к|для) {_STEP}:? (?P<text>.+)", Do.HINT, 0),
    (rf"(?:{_ADD} (?:an? )?(?:mistake|ошибку):?|forbid|запрет\w+) (?P<text>.+)", Do.FORBID, 0),
    (rf"{_REMOVE} {_STEP}", Do.REMOVE_STEP, 0),
    (rf"{_RENAME} {_STEP} (?:to|as|в) (?P<text>.+)", Do.REWORD_STEP, 0),
    (r".*(?:pass mark|проходно\w+ \w+)\D*(?P<number>\d{1,3}) ?%?", Do.PASS_MARK, 0),
    (rf"{_LIMIT}\D*(?P<number>\d{{1,5}}) ?(?:s|с|(?P<minutes>min|мин))\w*", Do.TIME_LIMIT, 0),
    (rf"(?:make|сдела\w+) {_THING} (?:bigger|larger|(?:по)?больше)", Do.RESIZE, 130),
    (rf"(?:make|сдела\w+) {_THING} (?:smaller|(?:по)?меньше)", Do.RESIZE, 75),
    (rf"(?:turn {_THE}|разверн\w+ )(?P<thing>.+?)(?: a?round)?(?<! on)(?<! off)", Do.TURN, 180),
    (rf"(?:rotate|поверн\w+) {_THING}(?: (?:by |на )?(?P<number>-?\d{{1,3}}) ?(?:°|deg\w*|град\w*)?)?", Do.TURN, 90),
    (rf"{_RENAME} {_THING} (?:to|as|в) (?P<text>.+)", Do.RENAME, 0),
    (rf"{_ADD} {_THING}(?: {_WHERE})?", Do.ADD_BESIDE, 0),
    (rf"{_MOVE} {_THING} {_WHERE}", Do.MOVE_BESIDE, 0),
    (rf"{_REMOVE} {_THING}", Do.REMOVE, 0),
]
_ONTO = {Do.ADD_BESIDE: Do.ADD_ONTO, Do.MOVE_BESIDE: Do.MOVE_ONTO}


def language_of(wish: str) -> str:
    return "ru" if re.match(r"\W*[а-яё]", wish, re.I) else "en"


def commands_in(wish: str) -> list[Command]:
    words = re.sub(r"^(?:please|пожалуйста),? ", "", wish.strip(" .!"), flags=re.I)
    return [_command(each) for each in ([words] if ":" in words else _SEVERAL.split(words))]


def _command(words: str) -> Command:
    for pattern, do, usual in _WISHES:
        if found := re.fullmatch(pattern, words, re.I):
            said = {name: each for name, each in found.groupdict().items() if each}
            names = (said.get(each, "").strip('"“”«»') for each in ("thing", "other", "text"))
            number = int(said.get("number", usual)) * (60 if "minutes" in said else 1)
            return Command(_ONTO[do] if "on" in said else do, next(names), next(names), next(names), number)
    raise Invalid(
        "That wasn't understood. You can add, move, turn, resize, rename or remove a thing, add or remove a step, "
        "or set the time limit or the pass mark.",
        field="wish",
    )
