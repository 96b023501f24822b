"""`coursewright up` as a person runs it."""

import asyncio
import os
import re
import signal
import socket
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import psutil
import pytest

from bench.client import Client
from bench.installation import temporary_installation
from cli.processes.ports import free_port
from tests.support.documents import NOTES
from tests.support.product import empty_database, refusal

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def descendants(installation):
    return psutil.Process(installation.supervisor.pid).children(recursive=True)


def living(processes):
    return [each for each in processes if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]


async def answers(author):
    return "18 euros" in (await author.ask("How much is the mooring fee?"))["text"]


@pytest.mark.thorough
async def test_it_stops_cleanly_and_keeps_its_data_through_ctrl_c_and_kill_9():
    async with temporary_installation() as installation:
        await installation.start()
        assert re.findall(r"https?://\S+", installation.output) == [installation.url]
        assert stat.S_IMODE((installation.home / "secret.key").stat().st_mode) == 0o600
        author = await installation.author()
        await author.ingest("notes.md", NOTES)
        family = descendants(installation)
        assert await installation.stop(signal.SIGINT) == 0
        assert living(family) == []
        assert "database system is shut down" in (installation.home / "logs" / "postgres.log").read_text()

        await installation.start()
        family = descendants(installation)
        installation.child("encoder").suspend()  # an orphan that will not leave by itself
        await installation.stop(signal.SIGKILL)
        await installation.start()
        assert living(family) == []
        assert await answers(author)

        for process in (psutil.Process(installation.supervisor.pid), *descendants(installation)):
            process.kill()
        await installation.stop()
        await installation.start()
        assert await answers(author)


async def test_outside_servers_replace_the_embedded_ones_and_exposure_takes_a_token(services):
    outside = {
        "COURSEWRIGHT_DATABASE_URL": empty_database(services, migrated=False).replace("+psycopg", ""),
        "COURSEWRIGHT_REDIS_URL": services.redis_url.removesuffix("/0") + "/1",
        "COURSEWRIGHT_PUBLIC_URL": "https://school.example.org",
    }
    async with temporary_installation(**outside) as installation:
        await installation.start()
        assert not {"postgres", "redis"} & installation.record.children.keys()
        assert (await refusal(Client(installation.http).sign_up())).field == "setupToken"
        token = re.search(r"set-up token: (\w+)", installation.output)[1]
        assert (await installation.run("setup-token"), installation.output.strip()) == (0, token)
        author = await (await Client(installation.http).sign_up(setupToken=token)).become_author()
        await author.ingest("notes.md", NOTES)
        assert await answers(author)


async def test_a_built_wheel_holds_everything_needed_to_answer(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    await asyncio.to_thread(subprocess.run, build, cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    async with temporary_installation(PYTHONPATH=str(tmp_path / "site")) as installation:
        where = [sys.executable, "-P", "-c", "import cli; print(cli.__file__)"]
        assert os.fsencode(tmp_path) in await asyncio.to_thread(
            subprocess.check_output, where, env=installation.environment
        )
        await installation.start()
        author = await installation.author()
        await author.ingest("notes.md", NOTES)
        assert await answers(author)
        assert "GraphiQL" in (await installation.http.get("/graphql", headers={"accept": "text/html"})).text


@pytest.mark.thorough
@pytest.mark.skipif(os.geteuid() != 0, reason="only root has to hand Postgres to another identity")
async def test_root_with_a_home_that_nobody_else_can_reach():
    async with temporary_installation() as installation:
        installation.home.parent.chmod(0o700)
        try:
            await installation.start()
        except RuntimeError:  # this kernel allows no user namespaces
            assert "Set COURSEWRIGHT_HOME" in installation.output
        else:
            assert (await installation.http.get("/health")).is_success


@pytest.mark.parametrize("command", ["up", "doctor"])
async def test_a_taken_port_gets_a_sentence(command):
    async with temporary_installation() as installation:
        with socket.create_server(("127.0.0.1", int(installation.environment["COURSEWRIGHT_PORT"]))):
            assert await installation.run(command) == 1
        assert "is already in use. Stop the program that has it, or choose another" in installation.output


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"PORT": "abc"}, "COURSEWRIGHT_PORT can't be used"),
        ({"HOME": "/dev/null/home"}, "Set COURSEWRIGHT_HOME to another folder"),
        ({"CACHE": "{folder}", "CONDA_CHANNEL": "http://127.0.0.1:{port}/channel"}, "Check your network connection"),
        ({"DATABASE_URL": "postgresql://me:hunter2@127.0.0.1:{port}/db"}, "Can't reach the database"),
    ],
)
async def test_a_bad_setting_or_failed_download_gets_a_sentence(tmp_path, settings, advice):
    values = {
        f"COURSEWRIGHT_{name}": value.format(folder=tmp_path, port=free_port()) for name, value in settings.items()
    }
    async with temporary_installation(**values) as installation:
        assert await installation.run("up") == 1
        assert advice in installation.output
        assert "Traceback" not in installation.output
        assert "hunter2" not in installation.output
