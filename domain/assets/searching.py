"""Ranking built-in props and an organisation's models against a few words."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.assets import indexing, library
from domain.assets.entities import Asset, AssetStatus
from domain.assets.licences import Licence
from domain.assets.words import words_in
from domain.core.text import required_line
from scene_dsl import catalogue
from scene_dsl.catalogue import Prop

LONGEST_QUERY = 100
WORTH_SHOWING = 0.35
NEAREST = 40  # from each index
REINDEXED = 100  # by one search, after a change of model
UNRELATED_PICTURE, TELLING_PICTURE = 0.2, 0.32  # CLIP's cosines lie close together

_prop_vectors: dict[tuple[str, str], Any] = {}  # by model and language


class Candidate(NamedTuple):
    found: Prop | Asset
    score: float  # from 0 to 1


def checked(query: str) -> str:
    return required_line(query, field="query", limit=LONGEST_QUERY)


async def candidates(meter: Meter, query: str, most: int) -> list[Candidate]:
    await library.enter(meter.work, meter.organization_id)
    query = checked(query)
    vector = await encoders.embed_query(meter, query)
    found = [
        *await among_assets(meter, query, vector, AssetStatus.READY, AssetStatus.LISTED),
        *await among_props(meter, query, vector),
    ]
    return best(found, most)


def best(found: Sequence[Candidate], most: int) -> list[Candidate]:
    return sorted((each for each in found if each.score >= WORTH_SHOWING), key=lambda each: -each.score)[:most]


async def among_props(meter: Meter, query: str, vector: Sequence[float]) -> list[Candidate]:
    language = "ru" if _is_russian(query) else "en"
    named = [(prop, name) for prop in catalogue.props().values() for name in prop.names[language]]
    key = meter.work.runtime.settings.embedding_model, language
    if key not in _prop_vectors:
        vectors = await encoders.embed_passages(meter, [name.lower() for _, name in named], urgent=True)
        _prop_vectors[key] = np.array(vectors, dtype=np.float32)
    scores: dict[str, float] = {}
    for (prop, name), cosine in zip(named, _prop_vectors[key] @ vector, strict=True):
        scores[prop.id] = max(scores.get(prop.id, 0), _score(query, name, "", float(cosine)))
    return [Candidate(catalogue.props()[prop], score) for prop, score in scores.items()]


async def among_assets(meter: Meter, query: str, vector: Sequence[float], *statuses: AssetStatus) -> list[Candidate]:
    work, settings = meter.work, meter.work.runtime.settings
    own = library.visible(work.principal).where(
        Asset.organization_id == meter.organization_id, col(Asset.status).in_(statuses)
    )
    if await work.first(own.limit(1)) is None:
        return []
    imagined = None if _is_russian(query) else await encoders.imagine(meter, f"a 3D model of {query}")
    await _catch_up(meter, own, has_eyes=imagined is not None)
    by_text = _cosine(Asset.text_vector, vector, Asset.text_model == settings.embedding_model)
    by_picture = _cosine(Asset.picture_vector, imagined, Asset.picture_model == settings.picture_model)
    by_name = sum((sa.cast(col(Asset.name).icontains(each), sa.Integer) for each in words_in(query)), by_text)
    orders = by_text, by_name, *([by_picture] if imagined else [])
    nearest = (
        col(Asset.id).in_(own.with_only_columns(col(Asset.id)).order_by(each.desc()).limit(NEAREST).correlate(None))
        for each in orders
    )
    is_commercial = await library.is_commercial(work, meter.organization_id)
    return [
        Candidate(asset, _score(query, asset.name, asset.description, text, picture))
        for asset, text, picture in await work.session.exec(
            select(Asset, by_text, by_picture).where(Asset.organization_id == meter.organization_id, sa.or_(*nearest))
        )
        if Licence(asset.licence).suits(is_commercial=is_commercial)
    ]


async def _catch_up(meter: Meter, own: SelectOfScalar[Asset], *, has_eyes: bool) -> None:
    settings = meter.work.runtime.settings
    behind = col(Asset.text_model).is_distinct_from(settings.embedding_model)
    if has_eyes:
        behind |= col(Asset.thumbnail).is_not(None) & col(Asset.picture_model).is_distinct_from(settings.picture_model)
    stale = await meter.work.all(own.where(behind).order_by(col(Asset.status) != AssetStatus.READY).limit(REINDEXED))
    await indexing.index(meter, stale)


def _cosine(column: Any, vector: Sequence[float] | None, is_comparable: Any) -> Any:
    """A search is exact, since a library is small beside the materials."""
    return sa.case((is_comparable, -column.max_inner_product(vector)), else_=0.0) if vector else sa.literal(0.0)


def _is_russian(query: str) -> bool:
    return bool(re.search("[а-яё]", query, re.I))


def _score(query: str, name: str, description: str, by_text: float, by_picture: float = 0) -> float:
    """Meaning and shared words count alike. A thumbnail can stand in for both, as for "Untitled 3"."""
    wanted, own = words_in(query), words_in(name)
    shared = (len(wanted & own) + len(wanted & words_in(description) - own) / 2) / max(len(wanted), 1)
    by_words = shared * (0.7 + 0.3 * len(wanted & own) / max(len(own), 1))
    read = 0.6 * max(by_text, 0) + 0.4 * by_words
    seen = 0.7 * float(np.clip((by_picture - UNRELATED_PICTURE) / (TELLING_PICTURE - UNRELATED_PICTURE), 0, 1))
    return min(max(read, seen) + min(read, seen) / 5, 1)
