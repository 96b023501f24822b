"""Servers of our own, on loopback."""

import asyncio
import socket
from contextlib import asynccontextmanager

import uvicorn
from starlette.responses import Response


@asynccontextmanager
async def serving(app, host="127.0.0.1"):
    """Yields the port."""
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=0.1, lifespan="off"))
    with socket.create_server((host, 0)) as listener:
        task = asyncio.create_task(server.serve([listener]))
        while not server.started:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            await task


class Site:
    """`pages` maps a path to its response, or to a function that makes one. `visits` lists the paths asked for."""

    def __init__(self):
        self.pages, self.visits = {}, []

    async def __call__(self, scope, receive, send):
        self.visits.append(scope["path"])
        page = self.pages.get(scope["path"], Response(status_code=404))
        await (page if isinstance(page, Response) else page())(scope, receive, send)
