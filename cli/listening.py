"""An HTTP server that stops gracefully."""

import time

import uvicorn
from starlette.applications import Starlette

FINISHING_SECONDS = 10  # for requests under way; the supervisor waits 15


class _Draining(uvicorn.Server):
    """After a stop signal it serves on for a while, as not ready, so that a load balancer can turn away first."""

    def __init__(self, config: uvicorn.Config, seconds: float) -> None:
        super().__init__(config)
        self._seconds = seconds
        self._stops_at: float | None = None

    async def on_tick(self, counter: int) -> bool:
        if await super().on_tick(counter) and self._stops_at is None:
            self._stops_at = time.monotonic() + self._seconds
            assert isinstance(self.config.app, Starlette)
            self.config.app.state.is_draining = True
        return self._stops_at is not None and time.monotonic() >= self._stops_at


def listen(application: Starlette, host: str, port: int, *, drain_seconds: float = 0) -> None:
    config = uvicorn.Config(
        application,
        host=host,
        port=port,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=FINISHING_SECONDS,
        ws_max_size=2**20,
    )
    _Draining(config, drain_seconds).run()
