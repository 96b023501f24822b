"""Recurring chores. Every worker does them, and each is safe to do twice at once."""

import asyncio
from collections.abc import Awaitable, Callable

from domain.ai import model_choice, provider
from domain.attempts import overdue, sitting
from domain.conversations import screening
from domain.conversations.talking import REPLY
from domain.core.failures import explain
from domain.core.health import report_worker
from domain.core.languages import language_of
from domain.core.principal import GUEST
from domain.core.runtime import Runtime
from domain.files.keeping import collect_garbage
from domain.files.storage import Storage
from domain.ingestion.pipeline import reindex_stale_editions
from domain.ingestion.scratch import clear_abandoned
from domain.learning.notices import send_reminders
from domain.lti import scores
from domain.mail import delivery
from domain.partners import deliveries, events
from domain.practicals import playing
from domain.privacy import retention
from domain.quotas import warnings
from domain.reflection import reminders
from domain.runs.execution import sweep
from domain.search.vectors import clear_discarded
from jobs.reading.isolation import NURSERY


async def run_schedule(runtime: Runtime, queue: str) -> None:
    chores = [_every(2, lambda: report_worker(runtime, queue)), _every(3, lambda: sweep(runtime))]
    if queue == REPLY.queue:
        chores += [_every(3600, lambda: _warm_up(runtime)), _every(3, lambda: screening.catch_up(runtime))]
    else:
        NURSERY.start()
        chores += [
            _every(2, lambda: delivery.deliver_due(runtime)),
            _every(5, lambda: overdue.sweep(runtime, sitting.end_if_overdue, playing.end_if_overdue)),
            _every(2, lambda: events.fan_out(runtime, scores.hear)),
            _every(2, lambda: deliveries.send_due(runtime, scores.send)),
            _every(30, lambda: warnings.send(runtime)),
            _every(3600, lambda: retention.forget_old(runtime)),
            _every(300, lambda: send_reminders(runtime)),
            _every(300, lambda: reminders.send(runtime)),
            _every(3600, lambda: delivery.forget_old(runtime)),
            _every(30, lambda: collect_garbage(runtime)),
            _every(30, lambda: clear_discarded(runtime)),
            _every(30, lambda: asyncio.to_thread(clear_abandoned, runtime.settings)),
            _every(3600, lambda: asyncio.to_thread(Storage(runtime.settings).settle_strays)),
            _every(3600, lambda: reindex_stale_editions(runtime)),
        ]
    await asyncio.gather(*chores)


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except Exception as error:
            explain(error)  # logs it
            await asyncio.sleep(min(seconds, 5))
        else:
            await asyncio.sleep(seconds)


async def _warm_up(runtime: Runtime) -> None:
    """So that the first student to ask does not wait for the language detector or litellm to load."""
    await asyncio.to_thread(language_of, "Hello")
    async with runtime.work(GUEST) as work:
        model = await model_choice.in_force(work)
    if model.can_write:
        await asyncio.to_thread(provider.load_litellm)
