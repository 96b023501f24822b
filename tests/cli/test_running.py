"""One running installation: its sockets, logs and commands."""

import asyncio
import json

import pytest
from websockets.exceptions import InvalidStatus

from bench.client import PASSWORD, Client
from bench.installation import temporary_installation
from tests.support.courses import code_in
from tests.support.documents import NOTES
from tests.support.product import nodes
from tests.support.sockets import socket_to, subscription

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
async def installation():
    async with temporary_installation() as installation:
        await installation.start()
        yield installation


async def test_a_reply_streams_over_a_socket_to_its_owner_alone(installation):
    author, other = await installation.author(), await installation.author()
    await author.ingest("notes.md", NOTES)
    reply = await author.send("How much is the mooring fee?")

    async def payloads(person):
        query = f'subscription {{ messageUpdated(id: "{reply["id"]}") {{ status text }} }}'
        async with subscription(installation, person, query) as heard:
            return [each async for each in heard]

    assert (await payloads(author))[-1]["data"]["messageUpdated"] == {
        "status": "COMPLETE",
        "text": "The mooring fee is 18 euros a night.",
    }
    [refused] = await payloads(other)
    assert "NOT_FOUND" in json.dumps(refused)
    assert "euros" not in json.dumps(refused)


@pytest.mark.parametrize("path", ["/graphql", "/_event/?EIO=4&transport=websocket"])
async def test_sockets_refuse_other_sites(installation, path):
    async with socket_to(installation, path, origin=installation.url):
        pass
    with pytest.raises(InvalidStatus, match="403"):
        await socket_to(installation, path, origin="https://other.example")


async def test_the_web_process_stays_light_and_logs_json(installation):
    author = await installation.author()
    await author.ingest("notes.md", NOTES)
    await author.search("fee")
    libraries = " ".join(region.path for region in installation.child("web").memory_maps())
    assert "psycopg" in libraries
    assert not [heavy for heavy in ("torch", "onnxruntime", "docling", "tiktoken") if heavy in libraries]
    log = (installation.home / "logs" / "web.log").read_text()
    last = json.loads(log.splitlines()[-1])
    assert {"timestamp", "level", "event", "request"} <= last.keys()
    assert author.token not in log


async def test_the_demo_is_added_once_and_a_reset_link_is_printed(installation):
    await installation.author()
    with installation.connect_as_owner() as database:
        [(email,)] = database.execute("SELECT email FROM users WHERE is_platform_admin")
    assert [await installation.run("demo"), await installation.run("demo")] == [0, 0]
    assert await installation.run("reset-link", email) == 0
    admin = Client(installation.http)
    signed_in = await admin.mutate(
        "resetPassword", "accessToken", token=code_in(installation.output), password=PASSWORD
    )
    admin.token = signed_in["accessToken"]
    courses = nodes(await admin.query("{ courses { edges { node { title newestVersion } } } }"))
    assert [each for each in courses if each["newestVersion"]] == [
        {"title": "Workplace fire safety and evacuation", "newestVersion": 1}
    ]


async def test_doctor_reports_on_it_and_a_second_start_is_turned_away(installation):
    assert await installation.run("doctor") == 0
    assert "ingestion-worker answers" in installation.output
    assert await installation.run("up") == 1
    assert f"already running on {installation.home}" in installation.output
    web = installation.child("web")
    web.kill()
    await asyncio.sleep(0.1)
    await installation.wait_until_healthy()
    assert installation.child("web").pid != web.pid
