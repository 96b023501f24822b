from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.routing import Mount, Route, WebSocketRoute

from api.http import (
    account,
    assessment,
    assets,
    courses,
    doors,
    editions,
    embeds,
    library,
    operating,
    reflection,
    session,
    study,
    tus,
    uploads,
)
from api.http.graphql import GraphQLEndpoint
from api.http.guard import Guard
from api.http.policy import page_policy
from api.http.requests import error_response, refuse
from domain.core.errors import DomainError
from domain.core.runtime import Runtime


def create_app(runtime: Runtime, *, pages: Starlette | None = None, built_pages: Path | None = None) -> Starlette:
    """The API's routes, with `pages` answering every other path."""

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        host = pages or Starlette()
        async with host.router.lifespan_context(host):  # a mounted application gets no lifespan of its own
            yield
        await runtime.close()

    graphql = GraphQLEndpoint()
    app = Starlette(
        routes=[
            Route("/graphql", graphql),
            WebSocketRoute("/graphql", graphql),
            Route("/files", uploads.upload, methods=["POST"]),
            *(Route(f"/files/tus{rest}", tus.endpoint, methods=tus.METHODS) for rest in ("", "/", "/{id}")),
            *editions.ROUTES,
            *courses.ROUTES,
            *assessment.ROUTES,
            *assets.ROUTES,
            *study.ROUTES,
            *reflection.ROUTES,
            *library.ROUTES,
            *doors.ROUTES,
            *account.ROUTES,
            Route("/session", session.open_session, methods=["POST"]),
            Route("/session", session.close_session, methods=["DELETE"]),
            *operating.ROUTES,
            *embeds.ROUTES,
            *([Mount("", pages)] if pages else []),
        ],
        middleware=[Middleware(Guard, runtime.settings, page_policy(built_pages))],
        exception_handlers={DomainError: refuse, ClientDisconnect: refuse, Exception: error_response},
        lifespan=lifespan,
    )
    app.state.runtime, app.state.is_draining = runtime, False
    return app
