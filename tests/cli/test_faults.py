"""Parts die and the disk fills while people work. What was acknowledged is kept once, and every run ends."""

import asyncio
import errno
import itertools
import random
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest

from bench.client import Refused
from bench.faults import FAULTS, stored_rows
from bench.installation import temporary_installation
from tests.support.documents import NOTES, handbook
from tests.support.pages import student_of
from tests.support.product import refusal
from tests.support.quizzes import add_quiz, number, reread, save, start, submit
from tests.support.scenes import PLAY, WHOLE_WAY, add_scene, begin, do, vault

pytestmark = pytest.mark.slow

BOOK = handbook(filler_pages=24)
IN_A_NAMESPACE = ["unshare", "--user", "--map-root-user", "--mount"]


@pytest.fixture(scope="module")
async def installation():
    async with temporary_installation() as installation:
        await installation.start()
        yield installation


@pytest.fixture(scope="module")
async def undisturbed(installation):
    rows = stored_rows(installation, (await (await installation.author()).ingest("book.pdf", BOOK))["id"])
    assert rows["chunk_vectors"] == rows["chunks"] > 100
    return rows


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(each, marks=() if each == "Worker killed while indexing" else pytest.mark.thorough)
        for each in FAULTS
    ],
)
async def test_a_fault_in_mid_ingestion_ends_in_one_complete_copy(installation, undisturbed, fault):
    author = await installation.author()
    material = await FAULTS[fault](installation, author, "book.pdf", BOOK)
    assert await author.finish(material["run"]["id"]) == {"status": "SUCCEEDED", "error": None}
    assert stored_rows(installation, material["id"]) == undisturbed
    assert "three times" in (await author.ask("How often does the lighthouse lamp flash?"))["text"]


class Sitter:
    """Answers a timed quiz and walks about a practical without a pause. Like the pages, it resends until it is heard."""

    def __init__(self, student, attempt, play):
        self.student, self.attempt, self.play = student, attempt, play
        self.rounds, self.setbacks, self.is_done = 0, [], False

    @classmethod
    async def seated(cls, installation):
        author = await installation.author()
        quiz = await add_quiz(author, number(1), number(2), timeLimitMinutes=30, isGraded=True)
        scene = await add_scene(author, vault(isGraded=True))
        student = await student_of(installation, author)
        return cls(student, await start(student, quiz), await begin(student, scene, "ASSESSED"))

    async def work(self):
        for at, target in enumerate(itertools.cycle(("key", "trap")), 1):
            move = {"attemptId": self.play["id"], "action": {"type": "walk", "target": target}, "sequence": at}
            await self.until_heard(save, self.student, self.attempt, 0, str(at), sender="tab")
            self.play = await self.until_heard(self.student.mutate, "act", PLAY, **move)
            self.rounds = at
            if self.is_done:
                return
            await asyncio.sleep(0.1)

    async def until_heard(self, send, *arguments, **options):
        while True:
            try:
                return await send(*arguments, **options)
            except httpx.TransportError:
                self.setbacks.append("no answer")
            except Refused as error:
                if error.code != "UNAVAILABLE":
                    raise
                self.setbacks.append(error.message)
            await asyncio.sleep(0.2)

    async def gets_further(self, working):
        goal = self.rounds + 3
        async with asyncio.timeout(120):
            while self.rounds < goal:
                assert not working.done(), working.exception()
                await asyncio.sleep(0.05)

    async def finish_with_everything_kept(self, working):
        self.is_done = True
        await working
        assert (await reread(self.student, self.attempt))["items"][0]["response"]["text"] == str(self.rounds)
        assert self.play["sequence"] == self.rounds
        assert (await do(self.student, self.play, *WHOLE_WAY))["passed"]
        await save(self.student, self.attempt, 1, "2")
        assert (await submit(self.student, self.attempt))["percent"] == 50


async def test_a_timed_quiz_and_a_practical_outlive_each_part_in_turn(installation):
    sitter = await Sitter.seated(installation)
    working = asyncio.create_task(sitter.work())
    for part in ("ingestion-worker", "web", "redis", "postgres"):
        await sitter.gets_further(working)
        await installation.kill(part)
    await sitter.gets_further(working)
    await sitter.finish_with_everything_kept(working)
    assert "no answer" in sitter.setbacks
    with installation.connect_as_owner() as database:
        answers = """SELECT content->'response'->>'text' FROM attempt_words JOIN attempt_entries ON id = entry_id
            WHERE attempt_id = %s AND event = 'ANSWERED' ORDER BY number"""
        logged = [text for (text,) in database.execute(answers, [sitter.attempt["id"]])]
        moves = database.execute("SELECT FROM scene_moves WHERE play_id = %s", [sitter.play["id"]]).rowcount
    assert logged == [*map(str, range(1, sitter.rounds + 1)), "2"]
    assert moves == sitter.rounds + len(WHOLE_WAY)


def fill(path):
    with path.open("wb", buffering=0) as ballast, pytest.raises(OSError, match=f"Errno {errno.ENOSPC}"):  # noqa: PT012
        while True:
            ballast.write(bytes(2**16))


def can_mount():
    trial = [*IN_A_NAMESPACE, "mount", "-t", "tmpfs", "small", "/tmp"]
    return shutil.which("unshare") and not subprocess.run(trial).returncode


@pytest.mark.thorough
async def test_a_full_disk_is_named_and_loses_nothing():
    if not can_mount():
        pytest.skip("a small disk needs unshare and user namespaces")
    async with temporary_installation() as installation:
        installation.home.mkdir()
        mounting = 'mount -t tmpfs -o size=250m small "$COURSEWRIGHT_HOME" && exec "$@"'
        installation.wrapper = [*IN_A_NAMESPACE, "sh", "-c", mounting, "sh"]
        await installation.start()
        installation.home = Path(f"/proc/{installation.supervisor.pid}/root{installation.home}")
        author, sitter = await installation.author(), await Sitter.seated(installation)
        await author.ingest("notes.md", NOTES)
        waiting = await author.upload("book.pdf", BOOK)
        working = asyncio.create_task(sitter.work())
        await sitter.gets_further(working)

        fill(ballast := installation.home / "ballast")
        assert "disk is full" in (await refusal(author.upload("more.bin", random.randbytes(2**22)))).message
        installation.child("interactive-worker").kill()
        await asyncio.sleep(20)
        assert (await installation.http.get("/health/live")).is_success
        assert any("disk is full" in each for each in sitter.setbacks)

        ballast.unlink()
        await installation.wait_until_healthy()
        await sitter.gets_further(working)
        await sitter.finish_with_everything_kept(working)
        added = await author.mutate("addMaterial", "run { id }", corpusId=author.course, fileId=waiting)
        assert (await author.finish(added["run"]["id"]))["status"] == "SUCCEEDED"
        assert "18 euros" in (await author.ask("How much is the mooring fee?"))["text"]
