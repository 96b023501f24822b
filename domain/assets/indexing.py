"""The vectors of models' words, and of their thumbnails where there is a picture model."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlmodel import col

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.assets.entities import Asset

WORDS_READ = 120  # characters of a description: more would drown the name


async def index(meter: Meter, assets: Sequence[Asset], *, urgent: bool = True) -> None:
    """Of those that lack a vector from the models now in use. It commits."""
    settings = meter.work.runtime.settings
    unread = [each for each in assets if each.text_model != settings.embedding_model]
    texts = [f"{each.name}. {each.description[:WORDS_READ]}".strip(". ") for each in unread]
    for each, vector in zip(unread, await encoders.embed_passages(meter, texts, urgent=urgent), strict=True):
        await _store(meter, each, text_model=settings.embedding_model, text_vector=vector)
    unseen = [
        (each, each.thumbnail) for each in assets if each.thumbnail and each.picture_model != settings.picture_model
    ]
    for (each, _), vector in zip(
        unseen, await encoders.embed_pictures(meter, [seen for _, seen in unseen]), strict=False
    ):
        await _store(meter, each, picture_model=settings.picture_model, picture_vector=vector)
    await meter.work.commit()


async def _store(meter: Meter, asset: Asset, **values: object) -> None:
    """Not if it has been renamed or deleted meanwhile."""
    unchanged = col(Asset.id) == asset.id, col(Asset.name) == asset.name, col(Asset.description) == asset.description
    await meter.work.execute(sa.update(Asset).where(*unchanged).values(**values))
