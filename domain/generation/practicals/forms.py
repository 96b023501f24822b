"""Whether a thing that has neither a prop nor a model has a body at all, and its rough form."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.generation.practicals import english
from domain.generation.practicals.by_rule import GRAMMARS
from domain.generation.practicals.clauses import by_word
from scene_dsl.composing import Plan

BODILESS = 0.3  # of the way from notions to things
STANDS_OUT = 0.3  # by a cosine. A word that the encoder doesn't know is somewhat like every example.

_FORMS = by_word(
    bottle="""bottle jar flask liquid solution oil lotion spray vial tube water milk juice acid bleach detergent shampoo
    glue fuel sample alcohol
    бутылка банка флакон раствор проба жидкость масло вода молоко спирт кислота клей средство""",
    vessel="bowl pot basin tub tray cup tin container mould saucer can миска таз форма ёмкость контейнер блюдце",
    sack="""bag sack powder flour seed soil cement sand salt sugar yeast bean rice compost coffee tea plaster
    мешок порошок мука грунт земля цемент песок соль сахар семя крупа кофе чай""",
    tool="""tool chisel brush blade handle rod stick spatula tweezer lever mallet spade rake file clamp swab probe brace
    dipstick инструмент стамеска сверло пинцет лопата напильник щуп зажим стержень рычаг""",
    sheet="""paper card ticket label document map receipt certificate list report note passport envelope sticker
    бумага билет этикетка документ чек список паспорт конверт накладная""",
    cloth="""cloth towel blanket sheet clothing shirt gown fabric gauze pad pillow jacket linen
    ткань одеяло простыня одежда рубашка марля вата подушка куртка бельё""",
    coil="cable wire rope hose strap belt chain cord tape harness верёвка ремень цепь лента скотч трос жгут",
    part="""bolt nut screw gear bearing filter cap plug nozzle component fuse resistor cartridge chuck
    болт гайка винт шестерня подшипник фильтр деталь предохранитель резистор картридж патрон изделие""",
    lump="food dough bread loaf cheese fruit meat fish cake clay stone butter еда тесто хлеб сыр мясо рыба глина",
    device="""device instrument meter sensor controller radio camera terminal panel alarm gauge reader tablet
    прибор датчик пульт рация терминал панель манометр планшет сигнализация""",
    machine="""machine engine generator boiler pump compressor furnace tank press mixer freezer autoclave
    машина агрегат генератор котёл компрессор печь пресс автоклав""",
)
_EXAMPLES = tuple(each for each in _FORMS if each.isascii())
_NOTIONS = """idea process procedure plan decision reason information situation action movement method request
permission agreement rule policy quality taste smell sound feeling effort progress change event meeting schedule
duty risk cause effect purpose question answer cost delay attempt choice activity operation
cycle test reservation transfer"""
_vectors: dict[tuple[str, tuple[str, ...]], Any] = {}  # by model and words


async def bodiless_in(meter: Meter, plan: Plan) -> set[str]:
    """The heads of those stand-ins' names that lie well towards notions, on the line from notions to things."""
    head_of = GRAMMARS[plan.language].head_of
    names = [e.name.lower() for e in plan.items.values() if not (e.prop or e.is_door or head_of(e.name) in _FORMS)]
    if not names:
        return set()
    things, notions = [(await _embedded(meter, each)).mean(axis=0) for each in (_EXAMPLES, tuple(_NOTIONS.split()))]
    line = things - notions
    shares = (np.array(await encoders.embed_queries(meter, names)) - notions) @ line / (line @ line)
    return {head_of(name) for name, share in zip(names, shares, strict=True) if share < BODILESS}


async def _embedded(meter: Meter, words: tuple[str, ...]) -> Any:
    if (key := (meter.work.runtime.settings.embedding_model, words)) not in _vectors:
        _vectors[key] = np.array(await encoders.embed_passages(meter, words, urgent=True))
    return _vectors[key]


async def form_of(meter: Meter, name: str, language: str, vector: Sequence[float]) -> str:
    if known := _FORMS.get(GRAMMARS.get(language, english).head_of(name)):
        return known
    likeness = await _embedded(meter, _EXAMPLES) @ vector
    return _FORMS[_EXAMPLES[int(likeness.argmax())]] if likeness.max() - likeness.mean() >= STANDS_OUT else "box"
