"""Qdrant's REST API on loopback, in front of the local engine that its makers ship with their client."""

from qdrant_client import QdrantClient, models
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

KEY = "harbour-key"


class LoopbackQdrant:
    def __init__(self):
        self.engine, self.url, self.is_down = QdrantClient(":memory:"), None, False
        self.app = Starlette(routes=[Route("/collections/{rest:path}", self._serve, methods=["GET", "PUT", "POST"])])

    @property
    def size(self):
        return sum(self.engine.count(each.name).count for each in self.engine.get_collections().collections)

    async def _serve(self, request):
        name, _, action = request.path_params["rest"].partition("/")
        if self.is_down or request.headers.get("api-key") != KEY:
            return JSONResponse({"status": {"error": "refused"}}, 503 if self.is_down else 401)
        if action not in ("", "exists") and not self.engine.collection_exists(name):
            return JSONResponse({"status": {"error": "no such collection"}}, 404)
        result = self._do(name, action, await request.body())
        result = result.model_dump(mode="json") if hasattr(result, "model_dump") else result
        return JSONResponse({"result": result, "status": "ok", "time": 0})

    def _do(self, name, action, body):
        match action:
            case "exists":
                return {"exists": self.engine.collection_exists(name)}
            case "":
                return self.engine.create_collection(name, models.CreateCollection.model_validate_json(body).vectors)
            case "index":
                models.CreateFieldIndex.model_validate_json(body)
                return {"status": "completed"}
            case "points":
                return self.engine.upsert(name, models.PointsList.model_validate_json(body).points)
            case "points/delete":
                return self.engine.delete(name, models.PointIdsList.model_validate_json(body))
            case "points/query":
                asked = models.QueryRequest.model_validate_json(body)
                return self.engine.query_points(name, asked.query, query_filter=asked.filter, limit=asked.limit)
