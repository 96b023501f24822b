"""Outside collections of models. Each connector follows its service's own specification."""

from domain.assets.collections import khronos, nasa, objaverse, poly_haven, sketchfab, smithsonian
from domain.assets.collections.listing import Connector
from domain.assets.entities import AssetSource
from domain.core.settings import Settings

CONNECTORS: dict[AssetSource, Connector] = {
    AssetSource.POLY_HAVEN: poly_haven,
    AssetSource.SKETCHFAB: sketchfab,
    AssetSource.SMITHSONIAN: smithsonian,
    AssetSource.NASA: nasa,
    AssetSource.KHRONOS: khronos,
    AssetSource.OBJAVERSE: objaverse,
}
NAMES = {source: connector.NAME for source, connector in CONNECTORS.items()}


def is_on(settings: Settings, source: AssetSource) -> bool:
    """Sketchfab gives its files only to an account."""
    is_named = source.lower() in settings.asset_sources.replace(",", " ").split()
    return is_named and (source is not AssetSource.SKETCHFAB or settings.sketchfab_token is not None)


def searchable(settings: Settings) -> list[AssetSource]:
    return [each for each in CONNECTORS if is_on(settings, each) and each is not AssetSource.OBJAVERSE]
