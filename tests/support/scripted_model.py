"""A loopback endpoint that speaks the OpenAI protocol and says what a test tells it to."""

import asyncio
import json
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from bench.servers import serving

_used_ports = set()


class ScriptedModel:
    """Each entry of `script` answers one request: a status, a response, a text, or a list of texts and events to await.

    Once the script has run out, `improvise` is given the request. The safety screen's requests come at any moment,
    so they are kept apart, in `screened`, and `screen` answers them.
    """

    name = "openai/gpt-4o-mini"

    def __init__(self):
        self.script, self.requests, self.keys = [], [], []
        self.url, self.improvise = None, lambda _request: 500
        self.screened, self.screen = [], lambda _text: json.dumps({"category": "NONE", "severity": "LOW"})
        self.usage = {"prompt_tokens": 1000, "completion_tokens": 200, "total_tokens": 1200}
        self.app = Starlette(routes=[Route("/v1/chat/completions", self._complete, methods=["POST"])])

    def will_write(self, *sentences):
        self.script.append(json.dumps({"sentences": sentences}))

    def will_reply(self, **document):
        self.script.append(json.dumps(document))

    def asked(self, number=-1):
        """The JSON documents that a request carried."""
        content = self.requests[number]["messages"][1]["content"]
        return [json.loads(part) for part in ([content] if isinstance(content, str) else [p["text"] for p in content])]

    async def _complete(self, request):
        body = await request.json()
        if "safeguarding staff" in str(body["messages"][0]["content"]):
            self.screened.append(str(body["messages"][1]["content"]))
            step = self.screen(self.screened[-1])
        else:
            self.requests.append(body)
            self.keys.append(request.headers.get("authorization"))
            step = self.script.pop(0) if self.script else self.improvise(body)
        if isinstance(step, Response):
            return step
        if isinstance(step, int):
            return JSONResponse({"error": {"message": "scripted failure", "type": "error"}}, step)
        return StreamingResponse(
            self._stream([step] if isinstance(step, str) else step), media_type="text/event-stream"
        )

    async def _stream(self, pieces):
        def event(**body):
            chunk = {"id": "1", "object": "chat.completion.chunk", "created": 0, "model": "gpt-4o-mini", **body}
            return f"data: {json.dumps(chunk)}\n\n"

        for piece in pieces:
            if isinstance(piece, asyncio.Event):
                await piece.wait()
                continue
            for start in range(0, len(piece), 9):
                yield event(choices=[{"index": 0, "delta": {"content": piece[start : start + 9]}}])
        yield event(choices=[{"index": 0, "delta": {}, "finish_reason": "stop"}])
        yield event(choices=[], usage=self.usage)
        yield "data: [DONE]\n\n"


@asynccontextmanager
async def scripted():
    """At an address that no earlier one had, since the gateway remembers where a model has failed."""
    model = ScriptedModel()
    while model.url is None:
        async with serving(model.app) as port:
            if port not in _used_ports:
                _used_ports.add(port)
                model.url = f"http://127.0.0.1:{port}/v1"
                yield model
