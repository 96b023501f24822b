"""Commands that act on the running installation, as its operator."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import UUID

import httpx
import sqlalchemy as sa

from cli.configuration import with_secret
from cli.problems import Problem
from cli.processes.record import read_record
from cli.terminal import console, mark, step
from domain.core.errors import DomainError, stored_sentence
from domain.core.paging import MAX_PAGE, Slice
from domain.core.principal import GUEST, Role
from domain.core.runtime import Runtime
from domain.core.settings import Settings
from domain.demo import fire_safety
from domain.generation import outlines
from domain.identity import accounts, organizations, recovery, sign_ins
from domain.runs import requests
from domain.runs.entities import RunStatus
from jobs.broker import connect


def is_running(settings: Settings) -> bool:
    url = read_record(settings.home).url
    try:
        return bool(url) and httpx.get(f"{url}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


def add_demo(settings: Settings) -> None:
    """For the platform admin, in their first organisation."""
    settings = _as_running(settings)
    if _platform_admin(settings) is None:
        console.print(f"Create your account at {settings.own_url}, and the demo course will be added to it.")
        while _platform_admin(settings) is None:
            time.sleep(1)
        time.sleep(2)  # for the set-up page to create its organisation
    with step(f"Building “{fire_safety.TITLE}”"):
        course_id = asyncio.run(_build_demo(settings))
    mark("✓", "green", f"The demo is at {settings.own_url}/courses/{course_id}/learn")


def print_reset_link(settings: Settings, email: str) -> None:
    async def make() -> str | None:
        async with _connected(_as_running(settings)) as runtime, runtime.work(GUEST) as work:
            return await recovery.reset_link(work, accounts.sign_in_name(email))

    if (link := asyncio.run(make())) is None:
        raise Problem(f"No account has the address or username {email}.")
    console.print(f"Open this link within an hour to choose a new password:\n{link}", soft_wrap=True)


def _as_running(settings: Settings) -> Settings:
    record = read_record(settings.home)
    if not record.url and settings.database_url and settings.redis_url and settings.encoder_url:
        return with_secret(settings)  # its processes are started one by one
    if not (record.database_url and record.redis_url):
        raise Problem(f"Coursewright isn't running on {settings.home}. Start it with `coursewright up`.")
    found = {"database_url": record.database_url, "redis_url": record.redis_url, "encoder_url": record.url}
    return with_secret(settings).model_copy(update=found | {"public_url": settings.public_url or record.url})


@asynccontextmanager
async def _connected(settings: Settings) -> AsyncIterator[Runtime]:
    runtime = connect(settings)
    try:
        yield runtime
    except DomainError as error:
        raise Problem(str(error)) from None
    finally:
        await runtime.close()


def _platform_admin(settings: Settings) -> UUID | None:
    """Asked as the tables' owner, since the application has no way to list accounts."""
    with sa.create_engine(settings.database_url or "", poolclass=sa.NullPool).connect() as connection:
        return connection.scalar(sa.text("SELECT id FROM users WHERE is_platform_admin ORDER BY created_at"))  # type: ignore[no-any-return]


async def _build_demo(settings: Settings) -> UUID:
    admin_id = _platform_admin(settings)
    assert admin_id
    async with _connected(settings) as runtime, runtime.work(GUEST) as work:
        await work.act_as(await sign_ins.principal_of(work, admin_id))
        mine = (await organizations.mine(work, Slice(MAX_PAGE))).rows
        taught = [each for each in mine if work.principal.roles[each.id].covers(Role.EDUCATOR)]
        course = await fire_safety.install(work, (taught[0] if taught else await organizations.create(work, "Demo")).id)
        run_id = (await outlines.of_course(work, course.id)).run_id
        while run_id:
            await work.commit()
            await work.session.refresh(run := await requests.get(work, run_id))
            if run.status is RunStatus.SUCCEEDED:
                break
            if run.status.is_over:
                raise Problem(stored_sentence(run.error, "en") if run.error else "Building the demo was cancelled.")
            await asyncio.sleep(0.5)
        return course.id
