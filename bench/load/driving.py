"""One run of Locust, and what it saw."""

import asyncio
import json
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.peers import install_peers
from cli.provision.frontend import PROJECT

LOCUST = ("locust==2.49.0", "websocket-client==1.9.2")
ARRIVALS_A_SECOND = 5
SETTLING_SECONDS = 5


@dataclass
class Seen:
    milliseconds: dict[str, list[float]]
    failures: list[str]

    def median(self, name: str) -> float:
        return statistics.median(self.milliseconds[name])

    def p95(self, name: str) -> float:
        times = sorted(self.milliseconds[name])
        return times[int(0.95 * len(times))]


async def drive(
    url: str,
    school: dict[str, Any],
    students: int,
    meanwhile: Callable[[], Awaitable[object]],
    *,
    pause: tuple[float, float] = (2, 10),
    kinds: tuple[str, ...] = (),
) -> Seen:
    """Times count from when everyone has arrived until `meanwhile` is over. Failures count throughout."""
    paths = os.pathsep.join(map(str, (install_peers(LOCUST), PROJECT)))
    with tempfile.TemporaryDirectory() as folder:
        plan, samples = Path(folder, "plan.json"), Path(folder, "samples.json")
        plan.write_text(json.dumps(school | {"pause": pause, "samples": str(samples)}))
        locust = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "locust", "--locustfile", Path(__file__).with_name("students.py"), "--headless"),
            *(f"--host={url}", f"--users={students}", f"--spawn-rate={ARRIVALS_A_SECOND}"),
            *("--only-summary", "--loglevel=ERROR", *kinds),
            env=os.environ | {"PYTHONPATH": paths, "LOAD_PLAN": str(plan)},
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        log = asyncio.create_task(locust.communicate())
        try:
            await asyncio.sleep(students / ARRIVALS_A_SECOND + SETTLING_SECONDS)
            began = time.time()
            await meanwhile()
        finally:
            if locust.returncode is None:
                locust.terminate()
        said = (await log)[1].decode()
        if "Traceback" in said or not samples.exists():
            raise RuntimeError(f"Locust failed:\n{said[:3000]}")
        seen = Seen(defaultdict(list), [])
        for at, name, milliseconds, failure in json.loads(samples.read_text()):
            if failure:
                seen.failures.append(f"{name}: {failure}")
            elif at > began:
                seen.milliseconds[name].append(milliseconds)
        return seen
