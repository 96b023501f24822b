"""What reading a lesson costs here and in the baseline, taking turns."""

import asyncio
import statistics
import sys
import time
from contextlib import suppress
from typing import Any

import httpx
import psutil

from bench.installation import Installation
from bench.load.bare import QUERY
from cli.processes.ports import free_port

WARMING, TIMED = 50, 300


async def compare_with_bare(site: Installation, school: dict[str, Any]) -> list[list[str]]:
    port, database = free_port(), site.record.database_url or ""
    bare = await asyncio.create_subprocess_exec(sys.executable, "-m", "bench.load.bare", database, str(port))
    servers = {site.url: site.child("web"), f"http://127.0.0.1:{port}": psutil.Process(bare.pid)}
    times: dict[str, list[float]] = {url: [] for url in servers}
    try:
        async with httpx.AsyncClient(headers={"cookie": school["students"][0]["cookie"]}, trust_env=False) as http:

            async def read(url: str, at: int) -> float:
                variables = {"id": school["course"], "lessonId": school["lessons"][at % len(school["lessons"])]}
                began = time.perf_counter()
                reply = await http.post(f"{url}/graphql", json={"query": QUERY, "variables": variables})
                if "errors" in reply.json():
                    raise RuntimeError(reply.text)
                return 1000 * (time.perf_counter() - began)

            async with asyncio.timeout(60):
                warmed = 0
                while warmed < WARMING:
                    with suppress(httpx.ConnectError):
                        await asyncio.gather(*(read(url, warmed) for url in servers))
                        warmed += 1
                    await asyncio.sleep(0.02)
            used = [-sum(each.cpu_times()[:2]) for each in servers.values()]
            for at in range(TIMED):
                for url in servers:
                    times[url].append(await read(url, at))
            used = [
                1000 * (was + sum(each.cpu_times()[:2])) / TIMED
                for was, each in zip(used, servers.values(), strict=True)
            ]
    finally:
        bare.terminate()
        await bare.wait()
    figures = {"Median, ms": [*map(statistics.median, times.values())], "The server's processor time, ms": used}
    return [[name, f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}"] for name, (ours, theirs) in figures.items()]
