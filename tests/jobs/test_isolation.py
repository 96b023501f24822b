import asyncio

import psutil
import pytest

from domain.core.errors import Invalid
from domain.ingestion.reading import Lane, NeedsLane
from jobs.reading import isolation
from tests.support.documents import NOTES, handbook
from tests.support.reading import assignment_for


class Deaf:
    async def progress(self, share, stage):
        return None


@pytest.fixture
def impostor(tmp_path, monkeypatch):
    """Runs the real child, with its reader replaced by a line of Python."""

    def read_with(line):
        script = f"import os, time; from jobs.reading import child\ndef read(desk): {line}\nchild.read_material, child._load_libraries = read, int; child.main()"
        monkeypatch.setattr(isolation, "NURSERY", isolation.Nursery("-c", script))
        return isolation.read_in_subprocess(assignment_for(tmp_path, "notes.md", NOTES), Deaf())

    return read_with


@pytest.mark.parametrize("line", ["os.abort()", "bytearray(5 * 2**30); return desk.reading"])
async def test_a_reader_that_crashes_or_outgrows_its_memory_fails_only_its_file(impostor, line):
    with pytest.raises(Invalid, match="reader stopped"):
        await impostor(line)


async def test_a_stuck_reader_is_killed_with_all_that_it_started(impostor, monkeypatch, tmp_path):
    monkeypatch.setattr(isolation, "STALL_MINUTES", 0.06)
    with pytest.raises(Invalid, match="got stuck"):
        await impostor(f"os.system('echo $$ > {tmp_path}/pid; exec sleep 600')")
    await asyncio.sleep(0.2)
    pid = int((tmp_path / "pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


async def test_a_reader_that_never_finishes_is_stopped(impostor, monkeypatch):
    monkeypatch.setitem(isolation.TIME_LIMIT_MINUTES, Lane.LONG, 0.03)
    with pytest.raises(Invalid, match="took over"):
        await impostor("[desk.progress(0.5) or time.sleep(0.1) for _ in range(6000)]")


async def test_a_reader_is_given_no_secrets(impostor, monkeypatch):
    for name in ("COURSEWRIGHT_MODEL", "OPENAI_API_KEY", "ORDINARY"):
        monkeypatch.setenv(name, "marked")
    reading = await impostor(
        "return desk.reading.model_copy(update={'title': str([k for k, v in os.environ.items() if v == 'marked'])})"
    )
    assert reading.title == "['ORDINARY']"


async def test_a_book_leaves_the_quick_lane_and_a_leaflet_does_not(tmp_path):
    def read(content):
        return isolation.read_in_subprocess(assignment_for(tmp_path, "a.pdf", content, lane=Lane.QUICK), Deaf())

    assert (await read(handbook())).page_count == 2
    with pytest.raises(NeedsLane, match=Lane.LONG):
        await read(handbook(filler_pages=50))


async def test_reading_goes_on_after_the_process_that_forks_readers_was_killed(tmp_path):
    isolation.NURSERY.start()
    isolation.NURSERY._process.kill()
    isolation.NURSERY._process.wait()
    assert (await isolation.read_in_subprocess(assignment_for(tmp_path, "a.md", NOTES), Deaf())).reader == "markdown"
