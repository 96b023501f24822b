import asyncio
import os
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from domain.core.keys import same_secret
from domain.core.settings import Settings
from jobs.encoder.catalogue import Job
from jobs.encoder.models import Models
from jobs.encoder.scheduler import Scheduler
from jobs.voice.organs import Organs

MAX_THREADS = 8


def create_app(settings: Settings, password: str) -> Starlette:
    models, organs = Models(settings), Organs(settings)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    scheduler = Scheduler(min(cores, MAX_THREADS))

    def admit(request: Request) -> None:
        if not same_secret(request.headers.get("authorization", ""), f"Bearer {password}"):
            raise HTTPException(401)

    async def infer(job: Job, request: Request) -> JSONResponse:
        admit(request)
        body = await request.json()
        done = await scheduler.run(models.jobs(job, body), urgent=body.get("urgent", True))
        results, tokens = [row[0] for row in done], sum(row[1] for row in done)
        return JSONResponse({"model": models.specs[job].name, "results": results, "tokens": tokens})

    async def pictures(request: Request) -> JSONResponse:
        admit(request)
        done = await scheduler.run(models.picture_jobs(await request.json()), urgent=True)
        results, tokens = [row[0] for row in done], sum(row[1] for row in done)
        return JSONResponse({"model": settings.picture_model, "results": results, "tokens": tokens})

    async def use(organ: Callable[[Any], Awaitable[Any]], request: Request) -> JSONResponse:
        admit(request)
        return JSONResponse(await organ(await request.json()))

    async def count(request: Request) -> JSONResponse:
        admit(request)
        counts = await asyncio.to_thread(models.embedder.count, (await request.json())["texts"])
        return JSONResponse({"results": counts, "window": models.embedder.window})

    async def health(request: Request) -> JSONResponse:
        admit(request)
        return JSONResponse({"models": [spec.name for spec in models.specs.values()]})

    routes = [Route(f"/{job}", partial(infer, job), methods=["POST"]) for job in models.specs]
    routes += [Route("/pictures", pictures, methods=["POST"]), Route("/count", count, methods=["POST"])]
    routes += [Route(f"/{each.__name__}", partial(use, each), methods=["POST"]) for each in (organs.speak, organs.hear)]
    return Starlette(routes=[*routes, Route("/health", health)])
