"""What each of a plan's things looks like: a model of the library, a built-in prop, or a stand-in of the right form."""

from uuid import UUID

import numpy as np

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.assets import searching, using
from domain.assets.entities import Asset, AssetSource, AssetStatus
from domain.assets.words import words_in
from domain.generation.practicals.by_rule import is_light
from scene_dsl import catalogue
from scene_dsl.catalogue import Prop
from scene_dsl.composing import Item, Plan

ALIKE = 0.52  # a score, for something that shares no word with the name: a cosine of about 0.85
NAMESAKE = 0.7  # for a model that has all of its words
UNLIKE = 0.5  # below this, a prop that merely shares a word is no match
SOME_FORM = 0.5  # a cosine

_EXAMPLES = {
    "bottle": "bottle jar flask liquid solution oil lotion spray vial tube",
    "vessel": "bowl pot basin tub tray cup tin container mould",
    "sack": "bag sack powder flour seeds soil cement sand",
    "tool": "tool chisel brush blade handle rod stick spatula tweezers lever",
    "sheet": "paper card ticket label document map receipt certificate list report",
    "cloth": "cloth towel blanket sheet clothing shirt gown fabric",
    "coil": "cable wire rope hose strap belt chain cord tape",
    "part": "bolt nut screw gear bearing filter cap plug nozzle component",
    "lump": "food dough bread cheese fruit meat cake clay stone",
    "device": "device instrument meter sensor controller radio camera terminal",
    "machine": "machine engine generator boiler pump compressor furnace tank",
}
_form_vectors: dict[str, list[list[float]]] = {}  # by model


async def resolve(meter: Meter, course_id: UUID, plan: Plan) -> list[UUID]:
    """Changes the plan's items, and returns the models that the course will need."""
    items, needed = [each for each in plan.items.values() if not each.is_door], []
    hosts = {each.on for each in items} | {each.deed.target for each in plan.steps if each.deed.thing}
    for item, vector in zip(items, await encoders.embed_queries(meter, [e.name.lower() for e in items]), strict=True):
        is_carried = item.id in plan.carried
        fit = _choose_prop(item, await searching.among_props(meter, item.name, vector), is_carried=is_carried)
        models = await searching.among_assets(meter, item.name, vector, AssetStatus.READY)
        holds_things = item.id in hosts and item.prop and catalogue.props()[item.prop].surfaces
        if not holds_things and (asset := _model_for(item, models, fit)):
            item.model = using.component(asset, course_id)
            needed.append(asset.id)
        elif item.prop is None:
            item.form = await _form_of(meter, vector, is_carried=is_carried)
    return needed


def _choose_prop(item: Item, found: list[searching.Candidate], *, is_carried: bool) -> float:
    """The encoder strikes out a false friend, or finds a synonym. Returns how well the prop fits."""
    scores = {prop.id: score for prop, score in found if isinstance(prop, Prop)}
    if item.prop and scores[item.prop] >= UNLIKE:
        return scores[item.prop]
    best = max((each for each in scores if not is_carried or is_light(Item("", "", each))), key=scores.__getitem__)
    item.prop = best if scores[best] >= ALIKE and not _shares_a_word(item, best) else None
    return scores[best] if item.prop else 0


def _shares_a_word(item: Item, prop: str) -> bool:
    names = (name for each in catalogue.props()[prop].names.values() for name in each)
    return not words_in(item.name).isdisjoint(words_in(" ".join(names)))


def _model_for(item: Item, found: list[searching.Candidate], prop_fit: float) -> Asset | None:
    """One that the organisation uploaded beats a prop of the same name. One from a pack must fit better."""
    wanted = words_in(item.name)
    for asset, score in sorted(found, key=lambda each: -each.score):
        if isinstance(asset, Asset):
            own = words_in(asset.name)
            is_it = score >= NAMESAKE if wanted <= own or own <= wanted else score >= ALIKE and wanted.isdisjoint(own)
            if is_it and (score > prop_fit + 0.02 or (own == wanted and asset.source is AssetSource.UPLOAD)):
                return asset
    return None


async def _form_of(meter: Meter, vector: list[float], *, is_carried: bool) -> str:
    examples = [(form, word) for form, words in _EXAMPLES.items() for word in words.split()]
    model = meter.work.runtime.settings.embedding_model
    if model not in _form_vectors:
        _form_vectors[model] = await encoders.embed_passages(meter, [word for _, word in examples], urgent=True)
    likeness = np.array(_form_vectors[model]) @ vector
    form = examples[int(likeness.argmax())][0] if likeness.max() >= SOME_FORM else "box"
    return "device" if form == "machine" and is_carried else form
