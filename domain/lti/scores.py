"""Assignment and Grade Services. An activity returns its grade, and a lesson full marks once it is completed."""

from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import AsyncOAuth2Client
from authlib.oauth2.rfc7523 import PrivateKeyJWT
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.core import outbound
from domain.core.errors import Unavailable
from domain.core.settings import is_web_address
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.learning.entities import Enrolment, Progress, Result
from domain.lti import platforms
from domain.lti.claims import GRADE_SERVICE, SCORE_SCOPE, part_of
from domain.lti.entities import LtiLink, LtiPlatform, LtiSeat
from domain.partners.entities import Delivery, Event, EventType

FULL_MARKS = 100
ASSERTION_SECONDS = 300
LONGEST_ADDRESS = 2000


async def seat(work: UnitOfWork, link: LtiLink, student: Enrolment, claims: dict[str, Any]) -> None:
    """At a launch. What they had already earned is sent too."""
    service = part_of(claims, GRADE_SERVICE)
    line_item = str(service.get("lineitem"))
    is_usable = is_web_address(line_item) and line_item.isprintable() and len(line_item) <= LONGEST_ADDRESS
    if is_usable and SCORE_SCOPE in str(service.get("scope")):
        row = LtiSeat(
            enrolment_id=student.id,
            link_id=link.id,
            line_item=line_item,
            organization_id=link.organization_id,
            subject=claims["sub"],
        )
        adding = insert(LtiSeat).values(row.model_dump()).on_conflict_do_nothing()
        if (await work.execute(adding.returning(col(LtiSeat.link_id)))).first():
            await _queue(work, link, row, has_changed=False)


async def hear(work: UnitOfWork, event: Event) -> None:
    row = event.changed_row
    if event.type is EventType.GRADE_CHANGED:
        links = select(LtiLink, LtiSeat).filter_by(block_id=UUID(row["block_id"]))
    elif event.type is EventType.LESSON_COMPLETED:
        links = select(LtiLink, LtiSeat).filter_by(lesson_id=UUID(row["lesson_id"]), block_id=None)
    else:
        return
    for link, own in (
        await work.session.exec(links.join(LtiSeat).where(LtiSeat.enrolment_id == UUID(row["enrolment_id"])))
    ).all():
        await _queue(work, link, own, has_changed=True)


async def _queue(work: UnitOfWork, link: LtiLink, own: LtiSeat, *, has_changed: bool) -> None:
    """A platform ignores a score that is older than the one that it has, so a late retry does no harm."""
    student = await work.session.get_one(Enrolment, own.enrolment_id)
    percent: float | None = None
    is_waiting = False
    if link.block_id and (result := await work.session.get(Result, (student.id, student.round, link.block_id))):
        percent, is_waiting = result.percent, result.is_waiting and result.override is None
    elif not link.block_id and (read := await work.session.get(Progress, (student.id, student.round, link.lesson_id))):
        percent = FULL_MARKS if read.completed_at else None
    if percent is None and not has_changed:
        return
    score: dict[str, Any] = {"userId": own.subject, "timestamp": now().isoformat(timespec="milliseconds")}
    if percent is None:
        score |= {"activityProgress": "Initialized", "gradingProgress": "NotReady"}  # which clears it
    else:
        score |= {"scoreGiven": percent, "scoreMaximum": FULL_MARKS, "activityProgress": "Completed"}
        score["gradingProgress"] = "PendingManual" if is_waiting else "FullyGraded"
    parts = urlsplit(own.line_item)  # Moodle's has a query, which stays at the end
    await work.add(
        Delivery(
            organization_id=link.organization_id,
            platform_id=link.platform_id,
            user_id=student.user_id,
            type=EventType.GRADE_CHANGED if link.block_id else EventType.LESSON_COMPLETED,
            url=parts._replace(path=f"{parts.path.rstrip('/')}/scores").geturl(),
            body=score,
        )
    )


async def send(work: UnitOfWork, delivery: Delivery) -> httpx2.Response:
    platform = await work.session.get_one(LtiPlatform, delivery.platform_id)
    await work.commit()
    async with AsyncOAuth2Client(
        platform.client_id,
        platforms.key_of(work.runtime.keys, platform),
        token_endpoint_auth_method=PrivateKeyJWT(platform.token_url, expires_in=ASSERTION_SECONDS),
        scope=SCORE_SCOPE,
        **outbound.options(work.runtime.settings),
    ) as client:
        try:
            await client.fetch_token(platform.token_url, grant_type="client_credentials")
            return await client.post(
                delivery.url, json=delivery.body, headers={"content-type": "application/vnd.ims.lis.v1.score+json"}
            )
        except (AuthlibBaseError, httpx2.HTTPError, ValueError):
            raise Unavailable("The platform gave no access token. Check its token address and our key set's.") from None
