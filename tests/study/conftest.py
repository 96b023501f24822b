import pytest

from tests.support.study import with_notebook


@pytest.fixture
async def learner(product):
    """Someone in no organisation, with the harbour guide in a notebook."""
    return await with_notebook(await product.person())
