"""A person's export, and Stripe's webhook."""

from functools import partial

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from api.http.downloads import attachment_headers
from api.http.requests import bounded, context_of
from domain.billing import checkout
from domain.ingestion.scratch import scratch_folder
from domain.privacy import exporting


async def _export(request: Request) -> Response:
    context = context_of(request)
    await context.require_sign_in()
    async with scratch_folder(context.runtime.settings) as folder, context.work(is_timed=False) as work:
        await exporting.write(work, path := folder / "export.zip")
        size, content = path.stat().st_size, path.open("rb")  # it stays readable once its folder is gone
    headers = attachment_headers("coursewright-data.zip") | {"Content-Length": str(size)}
    pieces = iter(partial(content.read, 2**20), b"")
    return StreamingResponse(
        pieces, headers=headers, media_type="application/zip", background=BackgroundTask(content.close)
    )


async def _stripe_event(request: Request) -> Response:
    body = await bounded(request).body()
    async with context_of(request).public_work() as work:
        await checkout.hear(work, body, request.headers.get("stripe-signature"))
    return Response(status_code=204)


ROUTES = [Route("/account/export.zip", _export), Route("/stripe/events", _stripe_event, methods=["POST"])]
