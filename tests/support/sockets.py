import json
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect


def socket_to(server, path, **options):
    return connect(server.url.replace("http", "ws") + path, proxy=None, **options)


@asynccontextmanager
async def subscription(server, person, query):
    """Yields the frames' payloads as they come, until it is complete."""

    async def payloads():
        while (frame := json.loads(await socket.recv()))["type"] != "complete":
            yield frame["payload"]
            if frame["type"] == "error":
                return

    async with socket_to(server, "/graphql", subprotocols=["graphql-transport-ws"]) as socket:
        await socket.send(
            json.dumps({"type": "connection_init", "payload": {"Authorization": f"Bearer {person.token}"}})
        )
        assert json.loads(await socket.recv())["type"] == "connection_ack"
        await socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": query}}))
        yield payloads()
