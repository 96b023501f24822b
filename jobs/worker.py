import asyncio
import signal
from uuid import UUID

import dramatiq

from domain.agents.runs import QUEUE as AGENTS
from domain.assets.adding import QUEUE as ASSETS
from domain.attempts.marking import QUEUE as GRADING
from domain.core.failures import explain
from domain.core.settings import Settings
from domain.generation.pipeline import QUEUE as GENERATION
from domain.ingestion.reading import Lane
from domain.library.imports import QUEUE as LIBRARY
from domain.runs.execution import execute
from domain.study.aids import QUEUE as STUDY
from jobs.broker import Queues, actor_name, connect
from jobs.handlers import HANDLERS
from jobs.schedule import run_schedule

# Each worker's queues: runs at once, and milliseconds between looks while it is empty. A student feels the second.
_PACE: dict[str, dict[str, tuple[int, int]]] = {
    "interactive": {"interactive": (8, 50)},
    "ingestion": {
        Lane.QUICK: (2, 200),
        Lane.LONG: (2, 250),
        Lane.RECORDINGS: (1, 1000),
        Lane.LINKS: (3, 1000),
        Lane.CONTEXT: (1, 1000),
        GENERATION: (3, 250),
        GRADING: (2, 250),
        ASSETS: (2, 500),
        STUDY: (4, 100),
        LIBRARY: (3, 250),
        AGENTS: (2, 500),
    },
}


async def work_until_stopped(settings: Settings, queue: str) -> None:
    runtime = connect(settings)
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

    workers = []
    for name, (threads, idle_ms) in _PACE[queue].items():
        broker = Queues(settings).broker  # a Dramatiq worker consumes every queue that its broker declares
        dramatiq.actor(actor_name=actor_name(name), queue_name=str(name), broker=broker)(take_run)
        workers.append(dramatiq.Worker(broker, worker_threads=threads, worker_timeout=idle_ms))
    for stop in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(stop, stopping.set)
    for worker in workers:
        worker.start()

    await stopping.wait()
    for task in tasks:
        task.cancel()  # each run is handed back, for the next worker to carry on
    await asyncio.wait(tasks, timeout=5)
    await asyncio.gather(*(asyncio.to_thread(worker.stop, 2000) for worker in workers))
    await runtime.close()
