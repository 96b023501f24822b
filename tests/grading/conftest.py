from contextlib import asynccontextmanager
from uuid import UUID

import pytest

from domain.ai.metering import Meter
from domain.core.principal import GUEST
from domain.grading import grader, rubrics
from domain.identity.sign_ins import principal_of


@pytest.fixture(scope="session")
async def meter_of(product):
    """Opens a meter for one author, on the product or on a variant of it."""
    author = await product.author()
    user_id = UUID((await author.query("{ viewer { id } }"))["id"])

    @asynccontextmanager
    async def opened(running):
        async with running.runtime.work(GUEST) as work:
            await work.act_as(await principal_of(work, user_id))
            yield Meter(work, UUID(author.organization), "grade")

    return opened


@pytest.fixture
async def meter(product, meter_of):
    async with meter_of(product) as opened:
        yield opened


@pytest.fixture
def grade(meter):
    async def graded(question, answer, route=()):
        return await grader.grade(meter, route, question[0], rubrics.from_model_answer(*question), answer)

    return graded
