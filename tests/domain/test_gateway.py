import asyncio
from datetime import timedelta
from email.utils import format_datetime
from ipaddress import ip_address
from types import SimpleNamespace

import pytest
from starlette.responses import JSONResponse

from domain.ai import gateway, routing
from domain.core.tables import now
from tests.support.documents import FEE, FEE_QUOTE
from tests.support.product import refusal
from tests.support.scripted_model import scripted

POLICY = "isInstallationModelUsed providers { id name hasApiKey isSelfHosted isUsed problem }"


def limited(retry_after):
    return JSONResponse({"error": {"message": "slow down"}}, 429, {"retry-after": retry_after})


async def provide(admin, model, **details):
    details = {"name": "openai/standard", "url": model.url, "apiKey": "sk-own", **details}
    return await admin.mutate("addModelProvider", POLICY, organizationId=admin.organization, **details)


@pytest.fixture
async def own_model(writer):
    writer.product.settings.model_networks = "127.0.0.1"
    async with scripted() as model:
        yield model


async def test_a_reply_that_breaks_the_schema_is_repaired_and_both_calls_are_metered(writer, scripted_model):
    scripted_model.script += [503, '{"answer": 18}', f'```json\n{{"sentences": ["{FEE_QUOTE}"]}}\n```']
    reply = await writer.ask(FEE)
    assert (reply["text"], reply["model"]) == (FEE_QUOTE, scripted_model.name)
    assert "invalid" in scripted_model.requests[2]["messages"][-1]["content"]
    usage = "SELECT task, model, sum(input_tokens + output_tokens), sum(cost) > 0 FROM usage_records WHERE organization_id = %s GROUP BY 1, 2"
    rows = {
        (task, model): (tokens, is_paid)
        for task, model, tokens, is_paid in writer.product.sql(usage, writer.organization)
    }
    settings = writer.product.settings
    assert rows["tutor", scripted_model.name] == (2400, True)
    assert {
        ("ingest", settings.embedding_model),
        ("tutor", settings.embedding_model),
        ("tutor", settings.rerank_model),
    } < rows.keys()
    total = (await writer.get("organization", writer.organization, "aiUsage { tokens }"))["aiUsage"]["tokens"]
    assert total == sum(tokens for tokens, _ in rows.values())


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([401], "refused the API key"),
        ([404], "Check its name"),
        ([429] * 3, "limiting"),
        ([500] * 3, "couldn't be reached"),
        (["no JSON", "still none"], "form we asked for"),
        (['{"sentences": ["Mooring is free for everyone."]}'] * 2, "wasn't backed"),
        ([402], "out of credit"),
        (
            [
                JSONResponse(
                    {"error": {"message": "You exceeded your current quota.", "code": "insufficient_quota"}}, 429
                )
            ],
            "out of credit",
        ),
        ([[asyncio.Event()]], "too long"),
    ],
)
async def test_when_the_model_fails_the_tutor_quotes_and_says_why(writer, scripted_model, script, cause):
    if cause == "too long":
        writer.product.settings.model_timeout_seconds = 3
    scripted_model.script += script
    reply = await writer.ask(FEE)
    assert (reply["status"], reply["text"], reply["model"]) == ("COMPLETE", FEE_QUOTE, "none")
    assert cause in reply["notice"]
    assert scripted_model.script == []


async def test_a_short_retry_after_is_waited_out(writer, scripted_model, monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(gateway, "asyncio", SimpleNamespace(sleep=sleep))
    scripted_model.script += [limited("7"), limited("3")]
    scripted_model.will_write(FEE_QUOTE)
    assert (await writer.ask(FEE))["model"] == scripted_model.name
    assert pauses == [7, 3]


@pytest.mark.parametrize("as_a_date", [False, True])
async def test_after_a_long_retry_after_nobody_calls_until_it_has_passed(writer, scripted_model, as_a_date):
    redis = writer.product.runtime.redis
    before = set(await redis.keys("coursewright:resting:*"))
    scripted_model.script.append(limited(format_datetime(now() + timedelta(minutes=30)) if as_a_date else "1800"))
    for _ in range(2):
        reply = await writer.ask(FEE)
        assert (reply["model"], "limiting" in reply["notice"], len(scripted_model.requests)) == ("none", True, 1)
    [rest] = set(await redis.keys("coursewright:resting:*")) - before
    assert 1000 < await redis.ttl(rest) <= 1800
    await redis.delete(rest)
    scripted_model.will_write(FEE_QUOTE)
    assert (await writer.ask(FEE))["model"] == scripted_model.name  # the quoted reply was not cached


async def test_each_task_goes_to_its_tier_with_the_organisations_own_key(writer, scripted_model, own_model):
    await provide(writer, own_model, smallName="openai/small", strongName="openai/strong")
    own_model.will_reply(search_course=[])
    own_model.will_write("Mooring is free.")
    own_model.will_write(FEE_QUOTE)
    await writer.ask("How much is the mooring fee, and where do boats tie up?")
    assert [request["model"] for request in own_model.requests] == ["small", "standard", "strong"]
    assert (set(own_model.keys), scripted_model.requests) == ({"Bearer sk-own"}, [])
    [(stored,)] = writer.product.sql(
        "SELECT encrypted_key FROM model_providers WHERE organization_id = %s", writer.organization
    )
    assert b"sk-own" not in stored


async def test_a_fallback_is_used_unless_it_is_hosted_and_the_rule_forbids_that(
    writer, scripted_model, own_model, monkeypatch
):
    async def addresses(url):
        return [ip_address("93.184.216.34" if url == scripted_model.url else "127.0.0.1")]

    monkeypatch.setattr(routing, "_addresses", addresses)
    await provide(writer, own_model)
    scripted_model.will_write(FEE_QUOTE)
    assert (await writer.ask(FEE))["model"] == scripted_model.name

    policy = await writer.mutate("updateModelPolicy", POLICY, organizationId=writer.organization, isSelfHostedOnly=True)
    [provider] = policy["providers"]
    assert (policy["isInstallationModelUsed"], provider["isSelfHosted"], provider["isUsed"]) == (False, True, True)
    assert "couldn't be reached" in provider["problem"]
    reply = await writer.ask(FEE)
    assert (reply["text"], reply["model"], len(scripted_model.requests)) == (FEE_QUOTE, "none", 1)

    own_model.will_reply(ready=True)
    run = await writer.act_on("checkModelProvider", provider["id"])
    assert (await writer.finish(run["id"]))["status"] == "SUCCEEDED"
    own_model.will_write(FEE_QUOTE)
    assert (await writer.ask(FEE))["model"] == "openai/standard"


async def test_providers_are_reordered_changed_and_removed_by_admins_alone(writer, own_model):
    await provide(writer, own_model)
    first, second = (await provide(writer, own_model, name="openai/other"))["providers"]
    assert (await writer.act_on("preferModelProvider", second["id"], POLICY))["providers"] == [second, first]
    for url, has_key in ((own_model.url, True), (f"{own_model.url}/else", False)):
        changed = await writer.mutate(
            "updateModelProvider", POLICY, modelProviderId=second["id"], name="openai/new", url=url
        )
        assert changed["providers"][0]["hasApiKey"] is has_key
    educator = await writer.product.colleague_of(writer, "EDUCATOR")
    assert (await refusal(provide(educator, own_model))).code == "FORBIDDEN"
    for name in ("preferModelProvider", "removeModelProvider", "checkModelProvider"):
        assert (await refusal(educator.act_on(name, first["id"], "__typename"))).code == "NOT_FOUND"
    assert (await writer.act_on("removeModelProvider", second["id"], POLICY))["providers"] == [first]


@pytest.mark.parametrize(
    ("details", "field"),
    [
        ({}, "url"),  # loopback, which the server has not listed
        ({"url": "https://127.0.0.1/v1"}, "url"),
        ({"url": None, "apiKey": None}, "apiKey"),
        ({"url": None, "apiKey": "os.environ/OPENAI_API_KEY"}, "apiKey"),
        ({"url": None, "name": "bedrock/any"}, "name"),
        ({"url": None, "name": "ollama_chat/any"}, "url"),
        ({"url": None, "smallName": "groq/any"}, "smallName"),
    ],
)
async def test_a_provider_cannot_borrow_the_servers_network_or_keys(author, scripted_model, details, field):
    assert (await refusal(provide(author, scripted_model, **details))).field == field
