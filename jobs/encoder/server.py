import asyncio
import os
from collections.abc import Sequence
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from domain.core.keys import same_secret
from domain.core.settings import Settings
from jobs.encoder.catalogue import encoder_models
from jobs.encoder.inference import Encoder, Input
from jobs.encoder.scheduler import Scheduler

MAX_THREADS = 8


def create_app(settings: Settings, password: str) -> Starlette:
    embedder, reranker = (Encoder(model.folder) for model in encoder_models(settings))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    scheduler = Scheduler(min(cores, MAX_THREADS))

    def admit(request: Request) -> None:
        if not same_secret(request.headers.get("authorization", ""), f"Bearer {password}"):
            raise HTTPException(401)

    async def respond(name: str, encoder: Encoder, inputs: Sequence[Input], *, urgent: bool) -> JSONResponse:
        done = await scheduler.run([partial(encoder.run, item) for item in inputs], urgent=urgent)
        return JSONResponse({"model": name, "results": [row[0] for row in done], "tokens": sum(row[1] for row in done)})

    async def embed(request: Request) -> JSONResponse:
        admit(request)
        body = await request.json()
        prefix = embedder.manifest.prefixes.get(body["role"], "")
        texts = [prefix + text for text in body["texts"]]
        return await respond(settings.embedding_model, embedder, texts, urgent=body["urgent"])

    async def rerank(request: Request) -> JSONResponse:
        admit(request)
        body = await request.json()
        pairs = [(body["query"], text) for text in body["texts"]]
        return await respond(settings.rerank_model, reranker, pairs, urgent=True)

    async def count(request: Request) -> JSONResponse:
        admit(request)
        counts = await asyncio.to_thread(embedder.count, (await request.json())["texts"])
        return JSONResponse({"results": counts, "window": embedder.window})

    async def health(request: Request) -> JSONResponse:
        admit(request)
        return JSONResponse({"models": [settings.embedding_model, settings.rerank_model]})

    return Starlette(
        routes=[
            Route("/embed", embed, methods=["POST"]),
            Route("/rerank", rerank, methods=["POST"]),
            Route("/count", count, methods=["POST"]),
            Route("/health", health),
        ]
    )
