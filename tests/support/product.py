from contextlib import contextmanager
from uuid import UUID, uuid4

import httpx
import psycopg
import pytest
import sqlalchemy as sa

from api.app import create_app
from api.in_process import InProcessApi
from bench.client import Client, Refused
from domain.core.runtime import Runtime
from domain.runs.execution import execute
from jobs.handlers import HANDLERS
from migrations.runner import upgrade


class Product:
    def __init__(self, settings):
        self.settings = settings
        self.dispatched = []
        self.runtime = Runtime(settings, self._dispatch)
        self.http = self.browser()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.close()

    async def close(self):
        await self.runtime.close()

    async def _dispatch(self, _queue, run_id):
        self.dispatched.append(str(run_id))

    def browser(self, address="127.0.0.1", **headers):
        """An HTTP client with a cookie jar of its own."""
        transport = httpx.ASGITransport(create_app(self.runtime), client=(address, 50000))
        return httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1:3000", headers=headers)

    def guest(self, http=None):
        return Person(self, http or self.http)

    async def person(self, **details):
        return await self.guest().sign_up(**details)

    async def author(self):
        return await (await self.person()).become_author()

    async def student_of(self, author):
        link = await author.mutate("createInviteLink", "code", courseId=author.course)
        student = await self.person(inviteCode=link["code"])
        student.organization, student.course = author.organization, author.course
        return student

    async def colleague_of(self, author, role):
        link = await author.mutate("createInviteLink", "code", organizationId=author.organization, role=role)
        colleague = await self.person(inviteCode=link["code"])
        colleague.organization, colleague.course = author.organization, author.course
        return colleague

    async def do(self, run_id, handlers=HANDLERS):
        """Follows it from queue to queue."""
        sendings = None
        while sendings != (sendings := self.dispatched.count(run_id)):
            await execute(self.runtime, UUID(run_id), handlers)

    def sql(self, statement, *values):
        """As the tables' owner, whom no policy binds."""
        with psycopg.connect(self.settings.database_url.replace("+psycopg", ""), autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def counting_queries(self):
        statements = []

        def note(_connection, _cursor, statement, *_):
            statements.append(statement)

        sa.event.listen(self.runtime.engine.sync_engine, "before_cursor_execute", note)
        yield statements
        sa.event.remove(self.runtime.engine.sync_engine, "before_cursor_execute", note)


class Person(Client):
    def __init__(self, product, http):
        super().__init__(http)
        self.product = product

    async def finish(self, run_id):
        await self.product.do(run_id)
        return await self.get("run", run_id, "status error")

    def subscribe(self, document, **variables):
        return InProcessApi(self.product.runtime, self.headers, "127.0.0.1").subscribe(document, variables)


def empty_database(settings, *, migrated=True):
    name = f"test_{uuid4().hex}"
    with psycopg.connect(settings.database_url.replace("+psycopg", ""), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    url = f"{settings.database_url.rpartition('/')[0]}/{name}"
    if migrated:
        upgrade(url)
    return url


async def refusal(attempt):
    with pytest.raises(Refused) as caught:
        await attempt
    return caught.value


def nodes(connection):
    return [edge["node"] for edge in connection["edges"]]
