"""The safety screen on every message.

Sending a message records that it must be screened. Its reply's run then does that, and a chore finishes whatever
a stopped reply, a deleted conversation or an outage has left undone.
"""

import asyncio
from contextlib import suppress
from datetime import timedelta
from uuid import UUID, uuid4

import httpx
import sqlalchemy as sa
import structlog
from sqlmodel import col

from domain.ai import routing
from domain.ai.metering import Meter
from domain.ai.provider import ProviderError
from domain.conversations.entities import Conversation, Message
from domain.conversations.replying import Reply, Responder
from domain.core import rations
from domain.core.errors import Unavailable
from domain.core.failures import explain
from domain.core.i18n import LANGUAGES
from domain.core.languages import language_of
from domain.core.principal import GUEST, Role
from domain.core.runtime import Runtime
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity.entities import Organization
from domain.identity.sign_ins import principal_of
from domain.safety import caring, judging
from domain.safety.entities import Screening
from domain.safety.raising import raise_incident

LEFT_TO_THE_REPLY = timedelta(seconds=10)
AT_A_TIME = 8
MOST_REFUSED_A_MINUTE = 20
MOST_MODEL_TRIES = 12  # about an hour and a half. The local model is waited for without end.

log = structlog.get_logger()


async def require(
    work: UnitOfWork, conversation: Conversation, said_id: UUID, text: str, reply_id: UUID, language: str
) -> None:
    await work.add(
        Screening(
            id=said_id,
            organization_id=work.principal.workspace_id,
            user_id=work.principal.user_id,
            reply_id=reply_id,
            origin_id=conversation.policy_id,
            safeguard_id=conversation.safeguard_id if conversation.safeguard_id in work.principal.roles else None,
            text=text,
            language=language,
            next_try_at=now() + LEFT_TO_THE_REPLY,
        )
    )


async def require_of_refused(work: UnitOfWork, conversation: Conversation, text: str, language: str) -> None:
    """Someone in distress may well write fast, so a message over the rate limit is still screened. Commits."""
    if not await rations.wait_for(work.runtime, f"screened:{work.principal.user_id}", MOST_REFUSED_A_MINUTE, 60):
        await require(work, conversation, uuid4(), text, uuid4(), language)
        await work.commit()


def screened(respond: Responder, *, goes_on: bool = False) -> Responder:
    """After a worrying message the caring words are the whole reply, unless it `goes_on` or is asked for again."""

    async def guard(reply: Reply) -> None:
        async with reply.lease.runtime.work(reply.lease.principal) as work:
            screening = await work.session.get(Screening, reply.question_id)
            if screening:
                await _admit(work, screening)
                await _read_locally(work, screening)
            reply.is_flagged = await _is_flagged(work, reply.message_id)
            await work.commit()
            second_opinion = asyncio.ensure_future(_ask_the_model(work, screening) if screening else asyncio.sleep(0))
            try:
                if goes_on or not reply.is_flagged or reply.lease.run.arguments.get("is_repeat"):
                    await respond(reply)
                await second_opinion
            finally:
                second_opinion.cancel()
                await asyncio.gather(second_opinion, return_exceptions=True)
                await work.session.rollback()

    return guard


async def catch_up(runtime: Runtime) -> None:
    while True:
        async with runtime.work(GUEST) as work:
            due = (await work.execute(sa.text("SELECT * FROM take_due_screenings(:most)"), {"most": AT_A_TIME})).all()
        for outcome in await asyncio.gather(*(_finish(runtime, *each) for each in due), return_exceptions=True):
            if isinstance(outcome, Exception):
                explain(outcome)  # logs it, and it is tried again
        if len(due) < AT_A_TIME:
            return


async def _finish(runtime: Runtime, screening_id: UUID, user_id: UUID) -> None:
    async with runtime.work(GUEST) as work:
        await work.act_as(await principal_of(work, user_id))
        if screening := await work.session.get(Screening, screening_id):
            await _admit(work, screening)
            await _read_locally(work, screening)
            await _ask_the_model(work, screening)


async def _admit(work: UnitOfWork, screening: Screening) -> None:
    """Its writer may have left the organisation since. The row is let go of, as another worker may delete it."""
    work.session.expunge(screening)
    for each in {screening.origin_id, screening.safeguard_id or screening.origin_id} - set(work.principal.roles):
        await work.act_as(work.principal.joining(each, Role.STUDENT))


async def _read_locally(work: UnitOfWork, screening: Screening) -> None:
    if screening.is_read_locally:
        return
    try:
        concern = await judging.locally(Meter(work, screening.origin_id, judging.TASK), screening.text)
    except (Unavailable, httpx.HTTPError) as error:
        log.error("screening_put_off", error=str(error))
        return
    await _act_on(work, screening, concern)
    screening.is_read_locally = True
    await work.execute(sa.update(Screening).filter_by(id=screening.id).values(is_read_locally=True))


async def _ask_the_model(work: UnitOfWork, screening: Screening) -> None:
    route, is_done = await routing.route_for(work, screening.origin_id), screening.tries >= MOST_MODEL_TRIES
    with suppress(ProviderError):
        if route and not is_done:
            meter = Meter(work, screening.origin_id, judging.TASK)
            await _act_on(work, screening, await judging.by_model(meter, route, screening.text))
        is_done = True
    if is_done and screening.is_read_locally:
        await work.execute(sa.delete(Screening).filter_by(id=screening.id))
    await work.commit()


async def _act_on(work: UnitOfWork, screening: Screening, concern: judging.Concern | None) -> None:
    if concern is None:
        return
    told = await work.session.get(Organization, screening.safeguard_id) if screening.safeguard_id else None
    if told:
        await raise_incident(work, told, screening, concern)
    written_in = await asyncio.to_thread(language_of, screening.text, [screening.language])
    words = caring.words(concern.category, told, written_in if written_in in LANGUAGES else screening.language)
    caring_reply = sa.update(Message).filter_by(id=screening.reply_id, care=None).values(care=words)
    for run_id, conversation_id in await work.execute(
        caring_reply.returning(col(Message.run_id), col(Message.conversation_id))
    ):
        work.changed(run_id, conversation_id)


async def _is_flagged(work: UnitOfWork, reply_id: UUID) -> bool:
    return (await work.execute(sa.select(col(Message.care)).filter_by(id=reply_id))).scalar() is not None
