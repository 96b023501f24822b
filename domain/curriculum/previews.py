"""Links that show one version of a course to anyone, for a while. They open no material."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.core.errors import Invalid, NotFound
from domain.core.keys import Keys
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import GUEST
from domain.core.runtime import Runtime
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.curriculum import publishing
from domain.curriculum.contents import Version
from domain.curriculum.entities import PreviewLink
from domain.identity.sign_ins import principal_of

MAX_DAYS = 90


def code_of(keys: Keys, link_id: UUID) -> str:
    return keys.code("preview", link_id)


async def create(work: UnitOfWork, course_id: UUID, number: int | None, days: int) -> PreviewLink:
    corpus = await corpora.corpus_to_edit(work, course_id)
    if not 1 <= days <= MAX_DAYS:
        raise Invalid("A link can last between 1 and {limit} days.", field="expiresInDays", limit=MAX_DAYS)
    link = PreviewLink(
        organization_id=corpus.organization_id,
        course_id=course_id,
        version=(await publishing.version_to_review(work, course_id, number)).number,
        created_by=work.principal.user_id,
        expires_at=now() + timedelta(days),
    )
    return await work.add(link)


async def active(work: UnitOfWork, course_id: UUID, wanted: Slice) -> Page[PreviewLink]:
    await corpora.corpus_to_edit(work, course_id)
    links = select(PreviewLink).where(PreviewLink.course_id == course_id, PreviewLink.expires_at > now())
    return await paginate(work, links, wanted, descending=True)


async def revoke(work: UnitOfWork, link_id: UUID) -> PreviewLink:
    own = select(PreviewLink).where(col(PreviewLink.course_id).in_(corpora.editable_ids(work.principal)))
    link = await work.first(own.where(PreviewLink.id == link_id))
    if link is None:
        raise _unusable()
    link.expires_at = min(link.expires_at, now())
    return link


@asynccontextmanager
async def opened(runtime: Runtime, code: str) -> AsyncIterator[tuple[UnitOfWork, Version]]:
    """The work acts as the link's maker, and only while they are an author. Read nothing with it but the version."""
    async with runtime.work(GUEST) as work:
        asked = {"id": runtime.keys.id_in("preview", code)}
        if (link := (await work.execute(sa.text("SELECT * FROM open_preview(:id)"), asked)).first()) is None:
            raise _unusable()
        await work.act_as(await principal_of(work, link.created_by))
        if not await corpora.editable_among(work, [link.course_id]):
            raise _unusable()
        yield work, Version(link.course_id, link.version)


def _unusable() -> NotFound:
    return NotFound("This preview link is wrong, expired or withdrawn. Ask for a new one.")
