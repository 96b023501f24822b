import pytest

from tests.support.counterparts import HOST


@pytest.fixture
def reaching(variant, product):
    """Makes the product with other settings, and with leave to reach the counterparts."""

    def make(**changes):
        own = variant(link_networks=HOST, **changes)
        own.platform_admin = product.platform_admin
        return own

    return make


@pytest.fixture
async def admin(reaching):
    return await reaching().author()
