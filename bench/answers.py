"""How long a quoted answer takes, beside the bare inference that it needed.

python -m bench.answers XQUAD_EN.json

The encoders are served from this process, which notes each request. Those are then replayed straight on the models.
"""

import argparse
import asyncio
import os
import secrets
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import uvicorn

from bench import xquad
from bench.client import Client
from bench.installation import temporary_installation
from bench.report import print_machine, print_table
from cli.processes.ports import free_port
from cli.provision.models import ensure_models
from domain.core.keys import Keys
from domain.core.settings import Settings
from jobs.encoder.models import Models
from jobs.encoder.server import create_app

QUESTIONS = 50


async def time_answer(author: Client, question: str) -> float:
    """From sending the message to seeing it complete, looking every 50 ms."""
    conversation = {"conversation": (await author.mutate("startConversation", corpusId=author.course))["id"]}
    began = time.perf_counter()
    await author.finish((await author.send(question, conversation))["run"]["id"])
    return time.perf_counter() - began


def time_inference(requests: list[Any], pool: ThreadPoolExecutor) -> float:
    began = time.perf_counter()
    for jobs in requests:
        list(pool.map(lambda job: job(), jobs))
    return time.perf_counter() - began


async def main(data: Path) -> None:
    print_machine()
    ensure_models(settings := Settings())
    secret, port, requests, plan = secrets.token_hex(32), free_port(), [], Models.jobs

    def noting(models: Models, job: Any, body: dict[str, Any]) -> Any:
        requests.append(plan(models, job, body))
        return requests[-1]

    server = uvicorn.Server(
        uvicorn.Config(create_app(settings, Keys(secret).password("encoder")), port=port, log_config=None)
    )
    serving, articles, times = asyncio.create_task(server.serve()), xquad.articles(data), []
    environment = {"ENCODER_URL": f"http://127.0.0.1:{port}", "SECRET_KEY": secret}
    async with temporary_installation(**{f"COURSEWRIGHT_{k}": v for k, v in environment.items()}) as installation:
        await installation.start()
        author = await installation.author()
        for article in articles:
            await author.ingest("article.md", xquad.as_markdown(article))
        with patch.object(Models, "jobs", noting), ThreadPoolExecutor(os.cpu_count()) as pool:
            for question, _ in xquad.sample_questions(articles, QUESTIONS):
                requests.clear()
                times.append((await time_answer(author, question), time_inference(requests, pool)))
    server.should_exit = True
    await serving
    rows = [[statistics.median(column), np.percentile(column, 95)] for column in zip(*times, strict=True)]
    rows.append([whole / bare for whole, bare in zip(*rows, strict=True)])
    names = "A quoted answer, s (aim 1)", "Its bare inference, s", "Ratio (aim 1.5)"
    print_table(["", "Median", "p95"], [[n, *(f"{v:.2f}" for v in row)] for n, row in zip(names, rows, strict=True)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    asyncio.run(main(parser.parse_args().data))
