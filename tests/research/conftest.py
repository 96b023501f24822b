import pytest

from domain.library.services.web import Service
from jobs.fetching import scholarly
from tests.support.library import BREAD, HARMONIC, Shelf, stand_ins


@pytest.fixture
async def outside(monkeypatch):
    monkeypatch.setattr(scholarly, "RETRY_PAUSES_SECONDS", (0, 0))
    monkeypatch.setattr(scholarly, "GAP_SECONDS", dict.fromkeys(Service, 0))
    async with stand_ins() as (services, settings):
        services.settings = settings
        yield services


@pytest.fixture
async def shelf(author):
    return await Shelf.of(author)


@pytest.fixture
async def online(variant, outside):
    """A library with two papers, on a server that reaches the stand-ins."""
    return await Shelf.of(await variant(**outside.settings).author(), HARMONIC, BREAD)
