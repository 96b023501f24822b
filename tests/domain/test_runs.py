import asyncio
from uuid import UUID

import pytest

from domain.runs import execution, leases
from jobs.handlers import HANDLERS
from tests.support.documents import NOTES
from tests.support.product import refusal


@pytest.fixture
async def isolated(variant):
    """With a database of its own, since the sweeper sees every tenant's runs."""
    product = variant(fresh=True)
    author = await product.author()
    return product, author, (await author.add("notes.md", NOTES))["run"]["id"]


def let_time_pass(product):
    product.sql("UPDATE runs SET sent_at = sent_at - interval '1 hour', lease_expires_at = now() - interval '1 second'")


async def swept(product):
    product.dispatched.clear()
    await execution.sweep(product.runtime)
    return product.dispatched


async def test_a_run_is_sent_only_if_its_transaction_commits(isolated):
    product, author, run = isolated
    await refusal(author.add("photo.jpg", bytes(range(256))))
    assert product.dispatched == [run]
    assert product.sql("SELECT count(*) FROM runs") == [(1,)]


async def test_the_sweeper_sends_lost_runs_again_and_leaves_live_ones(isolated):
    product, _, run = isolated
    assert await swept(product) == []
    let_time_pass(product)
    assert await swept(product) == [run]
    assert await swept(product) == []
    let_time_pass(product)
    await leases.claim(product.runtime, UUID(run))
    assert await swept(product) == []
    let_time_pass(product)
    assert await swept(product) == [run]


async def test_a_message_delivered_many_times_is_done_once(isolated):
    product, _, run = isolated
    calls = []

    async def handler(lease):
        calls.append(lease.run.id)

    await asyncio.gather(*(product.do(run, {"ingest": handler}) for _ in range(5)))
    await product.do(run, {"ingest": handler})
    assert calls == [UUID(run)]


async def test_a_worker_presumed_dead_can_no_longer_write(isolated):
    product, author, run = isolated
    slow = await leases.claim(product.runtime, UUID(run))
    let_time_pass(product)
    successor = await leases.claim(product.runtime, UUID(run))
    with pytest.raises(leases.LeaseLost):
        await HANDLERS["ingest"](slow)
    with pytest.raises(leases.LeaseLost):
        await slow.succeed()
    assert product.sql("SELECT count(*) FROM content_blocks") == [(0,)]
    await HANDLERS["ingest"](successor)
    assert await author.search("fee")


async def test_a_run_that_keeps_killing_its_worker_fails_and_can_be_retried(isolated):
    product, author, run = isolated
    for _ in range(execution.MAX_ATTEMPTS):
        assert await leases.claim(product.runtime, UUID(run))
        let_time_pass(product)
    assert await author.finish(run) == {
        "status": "FAILED",
        "error": "This task was interrupted 3 times in a row, so we stopped.",
    }
    await author.act_on("retryRun", run)
    assert await author.finish(run) == {"status": "SUCCEEDED", "error": None}
    assert (await refusal(author.act_on("retryRun", run))).code == "CONFLICT"


async def test_a_crash_fails_the_run_without_showing_its_text(isolated):
    product, author, run = isolated

    async def crash(_lease):
        raise KeyError("internal detail")

    await product.do(run, {"ingest": crash})
    failed = await author.get("run", run, "status error")
    assert failed["status"] == "FAILED"
    assert "internal detail" not in failed["error"]


@pytest.mark.parametrize(("ending", "status", "attempts"), [("cancel", "CANCELLED", 1), ("shutdown", "QUEUED", 0)])
async def test_cancelling_stops_the_work_and_shutting_down_hands_it_back(isolated, ending, status, attempts):
    product, author, run = isolated
    started = asyncio.Event()

    async def endless(_lease):
        started.set()
        await asyncio.Event().wait()

    working = asyncio.create_task(product.do(run, {"ingest": endless}))
    await started.wait()
    if ending == "cancel":
        await author.act_on("cancelRun", run)
    else:
        working.cancel()
    assert (await asyncio.wait([working], timeout=60))[0]
    assert product.sql("SELECT status, attempts FROM runs") == [(status, attempts)]


async def test_a_subscriber_sees_the_state_now_then_progress_then_the_end(isolated):
    product, author, run = isolated
    document = "subscription($id: ID!) { runUpdated(id: $id) { status progress } }"
    updates = author.subscribe(document, id=run)
    assert (await anext(updates))["data"]["runUpdated"] == {"status": "QUEUED", "progress": 0}
    lease = await leases.claim(product.runtime, UUID(run))
    await lease.report(0.5, "READING")
    assert (await anext(updates))["data"]["runUpdated"] == {"status": "RUNNING", "progress": 0.5}
    await lease.succeed()
    for stream in (updates, author.subscribe(document, id=run)):
        assert [each["data"]["runUpdated"] async for each in stream] == [{"status": "SUCCEEDED", "progress": 1}]
