"""Transcription against real time, and what it does to a one-page upload and a tutor's answer meanwhile.

python -m bench.recordings LECTURE.mp4 ONE-PAGE.pdf QUESTION [--minutes 12]
"""

import argparse
import asyncio
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from bench.installation import Installation, temporary_installation
from bench.memory import peak_memory
from bench.report import print_machine, print_table
from cli.provision.programs import FFMPEG
from domain.core.settings import Settings

ROUNDS = 5


def looped(lecture: Path, minutes: float) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder) / f"long{lecture.suffix}"
        ffmpeg = FFMPEG.ensure(Settings()) / "ffmpeg"
        options = ["-v", "error", "-stream_loop", "-1", "-i", str(lecture), "-t", str(minutes * 60), "-c", "copy"]
        subprocess.run([ffmpeg, *options, target], check=True)
        return target.read_bytes()


async def short_jobs(installation: Installation, page: Path, question: str) -> tuple[float, float]:
    """The median seconds for the page to be searchable, and for an answer from it."""
    uploads, answers = [], []
    for _ in range(ROUNDS):
        author = await installation.author()
        began = time.monotonic()
        await author.ingest(page.name, page.read_bytes())
        asked = time.monotonic()
        if not (await author.ask(question))["claims"]:
            raise RuntimeError("the page doesn't answer that question")
        uploads.append(asked - began)
        answers.append(time.monotonic() - asked)
    return statistics.median(uploads), statistics.median(answers)


async def main(lecture: Path, page: Path, question: str, minutes: float) -> None:
    print_machine()
    transcriptions = []
    async with temporary_installation() as installation:
        await installation.start()
        idle = busy = await short_jobs(installation, page, question)
        for length in (minutes / 4, minutes):
            author, content = await installation.author(), looped(lecture, length)
            async with peak_memory(installation.child("ingestion-worker")) as peak:
                began = time.monotonic()
                run_id = (await author.add(lecture.name, content))["run"]["id"]
                if length == minutes:
                    while (await author.get("run", run_id, "progress"))["progress"] < 0.05:  # noqa: ASYNC110
                        await asyncio.sleep(0.5)
                    busy = await short_jobs(installation, page, question)
                    if (await author.get("run", run_id, "stage"))["stage"] != "TRANSCRIBING":
                        raise RuntimeError("the transcription ended too soon; ask for more minutes")
                if (run := await author.finish(run_id, patience=length * 600, pause=1))["error"]:
                    raise RuntimeError(run["error"])
                seconds = time.monotonic() - began
            transcriptions.append(
                [f"{length:g}", f"{seconds:.0f}", f"{seconds / length / 60:.2f}", f"{peak.megabytes:.0f}"]
            )
    print_table(["Minutes", "Seconds to be searchable", "Of real time (aim: under 1)", "Peak MB"], transcriptions)
    print_table(
        ["Median seconds", "Idle", "During the longer transcription"],
        [[label, f"{idle[at]:.1f}", f"{busy[at]:.1f}"] for at, label in enumerate(("One-page PDF", "Tutor's answer"))],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lecture", type=Path)
    parser.add_argument("page", type=Path)
    parser.add_argument("question")
    parser.add_argument("--minutes", type=float, default=12)
    asyncio.run(main(**vars(parser.parse_args())))
