"""Two machines' worth of processes, which share only Postgres, Redis, the encoder and an S3 server."""

import asyncio
from dataclasses import replace

import pytest

from bench.client import Client
from tests.support.documents import NOTES
from tests.support.nodes import node
from tests.support.product import empty_database
from tests.support.sockets import subscription

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
async def nodes(services, bucket, tmp_path_factory):
    shared = {"database_url": empty_database(services), "redis_url": services.redis_url.removesuffix("/0") + "/2"}
    settings = services.model_copy(update=shared | bucket | {"drain_seconds": 2})
    async with (
        node(settings, tmp_path_factory.mktemp("first"), "interactive-worker") as first,
        node(settings, tmp_path_factory.mktemp("second"), "ingestion-worker") as second,
    ):
        yield first, second


async def test_what_is_done_on_one_is_seen_and_served_on_the_other(nodes, tmp_path_factory):
    first, second = nodes
    here = await (await Client(first.http).sign_up()).become_author()
    there = replace(here, http=second.http)
    materials = (
        f'subscription {{ materialsUpdated(corpusId: "{here.course}") {{ edges {{ node {{ edition {{ id }} }} }} }} }}'
    )
    async with asyncio.timeout(180), subscription(second, there, materials) as heard:
        assert (await anext(heard))["data"]["materialsUpdated"]["edges"] == []
        await here.add("notes.md", NOTES)
        async for each in heard:
            if edition := each["data"]["materialsUpdated"]["edges"][0]["node"]["edition"]:
                break
    served = await second.http.get(f"/editions/{edition['id']}/file", headers=there.headers)
    assert served.content == NOTES
    assert not list(tmp_path_factory.getbasetemp().glob("[fs]*/files"))

    reply = await there.send("How much is the mooring fee?")
    async with subscription(first, here, f'subscription {{ messageUpdated(id: "{reply["id"]}") {{ text }} }}') as heard:
        assert "18 euros" in [each async for each in heard][-1]["data"]["messageUpdated"]["text"]


async def test_one_that_is_told_to_stop_turns_unready_and_finishes_what_it_has(nodes):
    first, second = nodes
    person, has_begun, may_end = await Client(first.http).sign_up(), asyncio.Event(), asyncio.Event()

    async def slowly():
        yield b'{"query": "{ viewer '
        has_begun.set()
        await may_end.wait()
        yield b'{ email } }"}'

    headers = person.headers | {"content-type": "application/json"}
    request = asyncio.create_task(first.http.post("/graphql", content=slowly(), headers=headers))
    await has_begun.wait()
    (web := first.child("web")).terminate()
    while (ready := await first.http.get("/health/ready")).is_success:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    assert ready.json()["parts"] == {"database": True, "web": False}
    while any(each.status == "LISTEN" for each in web.net_connections()):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    may_end.set()
    assert (await request).json()["data"]["viewer"]["email"] == person.email
    assert (await second.http.get("/health/ready")).is_success
