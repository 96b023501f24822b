"""OpenAI's and Anthropic's batch APIs, as their references describe them, added to a scripted model."""

import json

from starlette.responses import JSONResponse, Response


class ScriptedBatches:
    """It answers every request but the first, which fails."""

    def __init__(self, model):
        self.asked, self.deleted, self.is_done, self._model = {}, [], False, model
        for method, path, handler in [
            ("GET", "/v1/batches", lambda _: JSONResponse({"data": []})),
            ("POST", "/v1/files", self._upload),
            ("POST", "/v1/batches", lambda _: JSONResponse({"id": "b1"})),
            ("GET", "/v1/batches/b1", self._openai_batch),
            ("GET", "/v1/files/out/content", lambda _: self._results(_openai_row)),
            ("DELETE", "/v1/files/{id}", self._delete),
            ("POST", "/v1/messages/batches", self._create),
            ("GET", "/v1/messages/batches/b1", self._anthropic_batch),
            ("GET", "/results", lambda _: self._results(_anthropic_row)),
            ("DELETE", "/v1/messages/batches/{id}", self._delete),
        ]:
            model.app.add_route(path, handler, [method])

    async def _upload(self, request):
        async with request.form() as form:
            rows = map(json.loads, (await form["file"].read()).splitlines())
            self.asked = {row["custom_id"]: row["body"] for row in rows}
        return JSONResponse({"id": "in"})

    async def _create(self, request):
        self.asked = {row["custom_id"]: row["params"] for row in (await request.json())["requests"]}
        return JSONResponse({"id": "b1"})

    def _openai_batch(self, _request):
        status = "completed" if self.is_done else "in_progress"
        return JSONResponse({"status": status, "input_file_id": "in", "output_file_id": "out"})

    def _anthropic_batch(self, request):
        status = "ended" if self.is_done else "in_progress"
        return JSONResponse({"processing_status": status, "results_url": f"{request.base_url}results"})

    def _results(self, row):
        texts = [None, *map(self._model.improvise, list(self.asked.values())[1:])]
        rows = [{"custom_id": key, **row(text)} for key, text in zip(self.asked, texts, strict=True)]
        return Response("\n".join(map(json.dumps, reversed(rows))))

    def _delete(self, request):
        self.deleted.append(request.path_params["id"])
        return JSONResponse({})


def _openai_row(text):
    usage = {"prompt_tokens": 1000, "completion_tokens": 100, "prompt_tokens_details": {"cached_tokens": 800}}
    body = {"choices": [{"message": {"content": text}}], "usage": usage}
    return {"response": {"status_code": 200, "body": body}} if text else {"response": None, "error": {"code": "x"}}


def _anthropic_row(text):
    usage = {"input_tokens": 200, "output_tokens": 100, "cache_read_input_tokens": 800}
    message = {"content": [{"type": "text", "text": text}], "usage": usage}
    return {"result": {"type": "succeeded", "message": message} if text else {"type": "errored"}}
