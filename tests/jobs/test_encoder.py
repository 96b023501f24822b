import asyncio
import threading

import httpx

from jobs.encoder.scheduler import Scheduler


async def test_a_waiting_person_overtakes_ingestion():
    scheduler, order, busy, release = Scheduler(threads=1), [], threading.Event(), threading.Event()
    blocker = asyncio.create_task(scheduler.run([lambda: (busy.set(), release.wait())], urgent=False))
    await asyncio.to_thread(busy.wait)
    waiting = asyncio.gather(
        scheduler.run([lambda: order.append("ingestion")] * 2, urgent=False),
        scheduler.run([lambda: order.append("question")], urgent=True),
    )
    await asyncio.sleep(0)
    release.set()
    await asyncio.gather(blocker, waiting)
    assert order == ["question", "ingestion", "ingestion"]


async def test_the_encoder_answers_only_our_own_processes(services):
    async with httpx.AsyncClient(trust_env=False) as stranger:
        response = await stranger.post(f"{services.encoder_url}/rerank", json={"query": "a", "texts": ["b"]})
    assert response.status_code == 401
