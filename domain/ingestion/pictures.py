"""A vision model's descriptions of slides, keyframes and photographs."""

import json
from pathlib import Path

import structlog

from domain.ai import gateway, routing
from domain.ai.metering import Meter
from domain.ai.provider import ProviderError
from domain.core.text import storable
from domain.ingestion.reading import Assignment, Listener, Reading
from domain.runs.leases import Lease

MAX_DESCRIPTION = 600
MAX_FAILURES = 2

log = structlog.get_logger()

DESCRIBE = gateway.Task(
    Path(__file__).parent / "prompts" / "picture.v1.md",
    gateway.object_with(description={"type": "string"}),
    max_tokens=400,
    patience_seconds=60,
)


class Describer:
    """A model that fails costs the descriptions, never the material."""

    def __init__(self, lease: Lease, assignment: Assignment, reading: Reading, listener: Listener) -> None:
        self._lease, self._assignment, self._reading, self._listener = lease, assignment, reading, listener
        self._failures = 0

    async def describe(self, number: int) -> str:
        key = f"description-{number}"
        if self._assignment.piece(key).exists():
            return str(json.loads(self._assignment.piece(key).read_bytes()))
        if self._failures >= MAX_FAILURES:
            return ""
        await self._listener.progress(1, "DESCRIBING")
        question = gateway.Question(
            {"language": self._reading.language or "en"}, picture=self._assignment.picture(number).read_bytes()
        )
        try:
            async with self._lease.runtime.work(self._lease.principal) as work:
                meter = Meter(work, self._lease.run.organization_id, "describe")
                route = await routing.vision_route(work, meter.organization_id)
                reply = (await gateway.complete(meter, route, DESCRIBE, question)).document
        except ProviderError as error:
            log.warning("picture_not_described", reason=str(error))
            self._failures += 1
            return ""
        self._failures = 0
        description = " ".join(storable(reply["description"]).split())[:MAX_DESCRIPTION]
        await self._listener.keep(key, description)
        return description
