"""Wires the API, the UI and the queue into the web process's one application."""

from functools import partial
from pathlib import Path

from starlette.applications import Starlette

from api.app import create_app
from api.in_process import InProcessApi
from domain.core.settings import Settings
from jobs.broker import connect
from ui.app import app as pages
from ui.client import connection


def create_web_app(settings: Settings, built_pages: Path) -> Starlette:
    runtime = connect(settings)
    connection.use(partial(InProcessApi, runtime))
    reflex_app = pages()
    assert isinstance(reflex_app, Starlette)
    return create_app(runtime, pages=reflex_app, built_pages=built_pages)
