"""The two sockets that an open page holds, spoken as the browser speaks them. Runs inside Locust."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

import gevent
import gevent.queue
import websocket

_ROOT = "reflex___state____state"
_CHAT = f"{_ROOT}.ui___chat___state____chat_state"
_SHELL = f"{_ROOT}.ui___shell___state____shell_state"
PATIENCE_SECONDS = 300


def _connect(host: str, path: str, cookie: str, **options: Any) -> Any:
    address = host.replace("http", "ws", 1) + path
    return websocket.create_connection(
        address, cookie=cookie, http_no_proxy=["*"], skip_utf8_validation=True, **options
    )


def hold_subscription(host: str, cookie: str, document: str) -> Any:
    socket = _connect(host, "/graphql", cookie, subprotocols=["graphql-transport-ws"])
    socket.send(json.dumps({"type": "connection_init"}))
    socket.recv()
    socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": document}}))

    def answer_pings() -> None:
        with suppress(OSError, websocket.WebSocketException):
            while socket.recv():
                pass

    gevent.spawn(answer_pings)
    return socket


class Tab:
    """Reflex's events, over Socket.IO. `state` is what the server has sent so far."""

    def __init__(self, host: str, cookie: str, address: str) -> None:
        self.address = address
        self.state: dict[str, dict[str, Any]] = {_ROOT: {}, _CHAT: {}, _SHELL: {}}
        self._updates = gevent.queue.Queue()
        self.socket = _connect(host, f"/_event/?token={uuid4()}&EIO=4&transport=websocket", cookie)
        self.socket.recv()
        self.socket.send("40/_event," + json.dumps({"event": self._event(f"{_ROOT}.hydrate_and_load")}))
        gevent.spawn(self._listen)
        self._wait_for_page()

    def open(self, address: str) -> None:
        self.address, self.state[_ROOT]["is_hydrated_rx_state_"] = address, False
        self._send(f"{_ROOT}.{_ROOT.removesuffix('state')}on_load_internal_state.on_load_internal")
        self._wait_for_page()

    def ask(self, question: str) -> None:
        def turns() -> Any:
            return self.state[_CHAT].get("turns_rx_state_", [])

        before = len(turns())
        self._send(f"{_CHAT}.send", question=question)
        self._wait(lambda: len(turns()) > before and not turns()[-1]["is_open"])
        if turns()[-1]["has_failed"]:
            raise RuntimeError(turns()[-1]["note"])

    def _wait_for_page(self) -> None:
        self._wait(lambda: self.state[_ROOT].get("is_hydrated_rx_state_"))
        if problem := self.state[_SHELL].get("problem_rx_state_") or not self.state[_SHELL].get(
            "opened_path_rx_state_"
        ):
            raise RuntimeError(f"the page did not open: {problem}")

    def _wait(self, is_done: Callable[[], Any]) -> None:
        while not is_done():
            update = self._updates.get(timeout=PATIENCE_SECONDS)
            for name, changes in update.get("delta", {}).items():
                self.state.setdefault(name, {}).update(changes)
            for event in update.get("events", ()):
                if event["name"] != "_redirect":
                    raise RuntimeError(f"the page showed an error: {event['payload']}")
                self.open(event["payload"]["path"])

    def _event(self, name: str, **payload: Any) -> dict[str, Any]:
        parts = urlsplit(self.address)
        where = {"pathname": parts.path, "asPath": self.address, "query": dict(parse_qsl(parts.query))}
        return {"name": name, "payload": payload, "router_data": where}

    def _send(self, name: str, **payload: Any) -> None:
        self.socket.send("42/_event," + json.dumps(["event", self._event(name, **payload)]))

    def _listen(self) -> None:
        with suppress(OSError, websocket.WebSocketException):
            while frame := self.socket.recv():
                if frame == "2":
                    self.socket.send("3")
                elif frame.startswith('42/_event,["event"'):
                    self._updates.put(json.loads(frame.partition(",")[2])[1])
