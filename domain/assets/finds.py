"""Keeping what a collection lists, so that it can be ranked, shown and fetched later."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.ai.metering import Meter
from domain.assets import indexing, library, licences
from domain.assets.adding import is_page
from domain.assets.collections.listing import Listing
from domain.assets.entities import LONGEST_DESCRIPTION, LONGEST_NAME, Asset, AssetSource, AssetStatus
from domain.assets.preparing import LONGEST_AUTHOR, line_of

LONGEST_KEY = 300


async def keep(meter: Meter, source: AssetSource, listings: Sequence[Listing]) -> Sequence[Asset]:
    """Those whose licence passes the gate."""
    work = meter.work
    owner: dict[str, Any] = {"organization_id": meter.organization_id, "source": source}
    is_commercial = await library.is_commercial(work, meter.organization_id)
    rows = [
        Asset(
            **owner,
            source_key=each.key,
            status=AssetStatus.LISTED,
            name=line_of(each.name, LONGEST_NAME) or "Model",
            description=line_of(each.description, LONGEST_DESCRIPTION),
            licence=licence.id,
            author=line_of(each.author, LONGEST_AUTHOR),
            page_url=each.page_url if is_page(each.page_url) else None,
            thumbnail_url=each.thumbnail_url if is_page(each.thumbnail_url) else None,
        ).model_dump()
        for each in listings
        if (licence := licences.named(each.licence)) and licence.suits(is_commercial=is_commercial)
        if each.key and each.key.isprintable() and len(each.key) <= LONGEST_KEY
    ]
    if rows:
        await work.execute(insert(Asset).on_conflict_do_nothing(), rows)
    kept = await work.all(
        select(Asset).filter_by(**owner).where(col(Asset.source_key).in_(each["source_key"] for each in rows))
    )
    await indexing.index(meter, kept, urgent=source is not AssetSource.OBJAVERSE)
    return kept
