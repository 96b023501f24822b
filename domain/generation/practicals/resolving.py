"""What each of a plan's things looks like: a model of the library, a built-in prop, or a stand-in of the right form.

Nothing is chosen by meaning alone. To a small encoder a mallet is a pallet, and a wrong thing is worse than a label.
"""

from uuid import UUID

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.assets import searching, using
from domain.assets.entities import Asset, AssetSource, AssetStatus
from domain.assets.words import words_in
from domain.generation.practicals.forms import form_of
from scene_dsl import catalogue
from scene_dsl.catalogue import Prop
from scene_dsl.composing import Item, Plan

NAMESAKE = 0.7  # a score, for a model whose name has all of the thing's words, or the other way about
UNLIKE = 0.5  # below this, a prop that merely shares a word is no match


async def resolve(meter: Meter, course_id: UUID, plan: Plan) -> list[UUID]:
    """Changes the plan's items, and returns the models that the course will need."""
    items, needed = [each for each in plan.items.values() if not each.is_door], []
    hosts = {each.on for each in items} | {each.deed.target for each in plan.steps if each.deed.thing}
    for item, vector in zip(items, await encoders.embed_queries(meter, [e.name.lower() for e in items]), strict=True):
        props = await searching.among_props(meter, item.name, vector)
        fit = max((score for prop, score in props if isinstance(prop, Prop) and prop.id == item.prop), default=0)
        item.prop = item.prop if fit >= UNLIKE or item.effect else None
        models = await searching.among_assets(meter, item.name, vector, AssetStatus.READY)
        holds_things = item.id in hosts and item.prop and catalogue.props()[item.prop].surfaces
        if not holds_things and (asset := _model_for(item, models, fit)):
            item.model = using.component(asset, course_id)
            needed.append(asset.id)
        elif item.prop is None:
            form = await form_of(meter, item.name, plan.language, vector)
            item.form = "device" if form == "machine" and item.id in plan.carried else form
    return needed


def _model_for(item: Item, found: list[searching.Candidate], prop_fit: float) -> Asset | None:
    """One that the organisation uploaded beats a prop of the same name. One from a pack must fit better."""
    wanted = words_in(item.name)
    for asset, score in sorted(found, key=lambda each: -each.score):
        if isinstance(asset, Asset) and score >= NAMESAKE:
            own = words_in(asset.name)
            is_preferred = score > prop_fit + 0.02 or (own == wanted and asset.source is AssetSource.UPLOAD)
            if is_preferred and (wanted <= own or own <= wanted):
                return asset
    return None
