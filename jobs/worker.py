import asyncio
import signal
from uuid import UUID

import dramatiq

from domain.core.failures import explain
from domain.core.runtime import Runtime
from domain.core.settings import Settings
from domain.runs.execution import execute
from jobs.broker import Queues, actor_name
from jobs.handlers import HANDLERS
from jobs.schedule import run_schedule

# Runs at once, and milliseconds between looks at an idle queue. A student feels the second figure.
_PACE = {"interactive": (8, 50), "ingestion": (2, 250)}


async def work_until_stopped(settings: Settings, queue: str) -> None:
    queues = Queues(settings)
    runtime = Runtime(settings, queues.dispatch)
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    tasks = {asyncio.create_task(run_schedule(runtime, queue))}

    async def supervise(run_id: UUID) -> None:
        if stopping.is_set():
            return  # it stays queued in Postgres
        tasks.add(task := asyncio.create_task(execute(runtime, run_id, HANDLERS)))
        await asyncio.wait([task])
        tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            explain(error)  # logs it; the sweeper sends the run again

    def take_run(run_id: str) -> None:
        asyncio.run_coroutine_threadsafe(supervise(UUID(run_id)), loop).result()

    dramatiq.actor(actor_name=actor_name(queue), queue_name=queue, broker=queues.broker)(take_run)
    threads, idle_ms = _PACE[queue]
    worker = dramatiq.Worker(queues.broker, queues={queue}, worker_threads=threads, worker_timeout=idle_ms)
    for stop in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(stop, stopping.set)
    worker.start()

    await stopping.wait()
    for task in tasks:
        task.cancel()  # each run is handed back, for the next worker to carry on
    await asyncio.wait(tasks, timeout=5)
    await asyncio.to_thread(worker.stop, 2000)
    await runtime.close()
