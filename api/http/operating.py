"""For load balancers and monitoring: liveness, readiness, health and metrics."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.metrics_core import GaugeMetricFamily
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from api.core.metrics import REGISTRY
from domain.core.errors import Unauthenticated
from domain.core.failures import OUTAGES
from domain.core.health import check_health
from domain.core.keys import same_secret
from domain.core.principal import GUEST
from domain.core.runtime import Runtime
from domain.runs.queueing import Backlog, backlogs


async def _live(_request: Request) -> Response:
    return JSONResponse({"live": True})


async def _ready(request: Request) -> Response:
    """Lessons and quizzes need only the database, so no other part's fault takes a web process out of service."""
    parts = await check_health(request.app.state.runtime, only="database")
    return _verdict(parts | {"web": not request.app.state.is_draining})


async def _health(request: Request) -> Response:
    return _verdict(await check_health(request.app.state.runtime))


def _verdict(parts: dict[str, bool]) -> Response:
    is_ready = all(parts.values())
    return JSONResponse({"ready": is_ready, "parts": parts}, 200 if is_ready else 503)


async def _metrics(request: Request) -> Response:
    runtime: Runtime = request.app.state.runtime
    token, given = runtime.settings.metrics_token, request.headers.get("authorization", "")
    if not (same_secret(given, f"Bearer {token.get_secret_value()}") if token else not runtime.settings.is_exposed):
        raise Unauthenticated("Metrics need the bearer token in COURSEWRIGHT_METRICS_TOKEN.")
    shared = _Installation(await check_health(runtime), [])
    if shared.parts["database"]:
        with suppress(*OUTAGES):
            async with runtime.work(GUEST) as work:
                shared.queues = await backlogs(work)
    return Response(generate_latest(REGISTRY) + generate_latest(shared), media_type=CONTENT_TYPE_LATEST)


@dataclass
class _Installation:
    """The figures on which every web process agrees."""

    parts: dict[str, bool]
    queues: list[Backlog]

    def collect(self) -> Iterator[GaugeMetricFamily]:
        up = GaugeMetricFamily("coursewright_part_up", "Whether a part answers.", labels=["part"])
        for name, is_up in self.parts.items():
            up.add_metric([name], is_up)
        yield up
        for name, meaning in (
            ("waiting", "Runs that no worker has taken."),
            ("running", "Runs in a worker's hands."),
            ("wait_seconds", "The age of the oldest waiting run."),
        ):
            family = GaugeMetricFamily(f"coursewright_runs_{name}", meaning, labels=["queue"])
            for each in self.queues:
                family.add_metric([each.queue], getattr(each, name))
            yield family


ROUTES = [
    Route("/health", _health),
    Route("/health/live", _live),
    Route("/health/ready", _ready),
    Route("/metrics", _metrics),
]
