"""Processes started one by one, as a larger deployment starts them."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import httpx

from cli.processes.application import web_and_workers
from cli.processes.ports import free_port
from cli.processes.supervisor import Supervisor
from cli.provision.frontend import ensure_frontend


@dataclass
class Node:
    url: str
    http: httpx.AsyncClient
    supervisor: Supervisor

    def child(self, name):
        return self.supervisor.record.children[name].find()


@asynccontextmanager
async def node(settings, home, *names):
    """The web process and the named workers, with a data folder and a port of their own."""
    home.mkdir(exist_ok=True)
    settings, supervisor = settings.model_copy(update={"home": home, "port": free_port()}), Supervisor(home)
    await asyncio.to_thread(ensure_frontend, settings)
    try:
        for service in web_and_workers(settings):
            if service.name in ("web", *names):
                supervisor.start(service)
        async with httpx.AsyncClient(base_url=settings.local_url, timeout=120, trust_env=False) as http:
            await until_ready(http)
            yield Node(settings.local_url, http, supervisor)
    finally:
        await asyncio.to_thread(supervisor.stop_everything, last=())


async def until_ready(http):
    async with asyncio.timeout(180):
        while True:
            with suppress(httpx.TransportError):
                if (await http.get("/health/ready")).is_success:
                    return
            await asyncio.sleep(0.2)
