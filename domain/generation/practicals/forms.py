"""The rough form of a thing that has neither a prop nor a model."""

from collections.abc import Sequence

import numpy as np

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.generation.practicals import english
from domain.generation.practicals.by_rule import GRAMMARS
from domain.generation.practicals.clauses import by_word

STANDS_OUT = 0.3  # by a cosine. A word that the encoder doesn't know is somewhat like every example.

_FORMS = by_word(
    bottle="""bottle jar flask liquid solution oil lotion spray vial tube water milk juice acid bleach detergent shampoo
    glue fuel sample alcohol бутылка банка флакон раствор жидкость масло вода молоко спирт кислота клей средство""",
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
    болт гайка винт шестерня подшипник фильтр деталь предохранитель резистор картридж патрон""",
    lump="food dough bread loaf cheese fruit meat fish cake clay stone butter еда тесто хлеб сыр мясо рыба глина",
    device="""device instrument meter sensor controller radio camera terminal panel alarm gauge reader tablet
    прибор датчик пульт рация терминал панель манометр планшет сигнализация""",
    machine="""machine engine generator boiler pump compressor furnace tank press mixer freezer autoclave
    машина агрегат генератор котёл компрессор печь пресс автоклав""",
)
_EXAMPLES = [each for each in _FORMS if each.isascii()]
_vectors: dict[str, list[list[float]]] = {}  # by model


async def form_of(meter: Meter, name: str, language: str, vector: Sequence[float]) -> str:
    if known := _FORMS.get(GRAMMARS.get(language, english).head_of(name)):
        return known
    model = meter.work.runtime.settings.embedding_model
    if model not in _vectors:
        _vectors[model] = await encoders.embed_passages(meter, _EXAMPLES, urgent=True)
    likeness = np.array(_vectors[model]) @ vector
    return _FORMS[_EXAMPLES[int(likeness.argmax())]] if likeness.max() - likeness.mean() >= STANDS_OUT else "box"
