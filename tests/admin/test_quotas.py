import asyncio
import json
from uuid import UUID

from bench.client import citations
from domain.ai.metering import Meter
from domain.core.errors import QuotaExceeded
from domain.core.principal import GUEST
from domain.identity.sign_ins import principal_of
from domain.quotas import warnings
from domain.runs.requests import PAUSED_AT_THE_CAP
from jobs.handlers import HANDLERS
from tests.support.admin import in_organization, new_plan, of_organization, subscribe, usage_of
from tests.support.care import own_id
from tests.support.courses import GUIDE, mail_to
from tests.support.documents import NOTES
from tests.support.product import refusal
from tests.support.study import with_notebook

FEE = "How much is the mooring fee?"


def spend(admin, tokens, cost=0):
    admin.product.sql(
        "INSERT INTO usage_records (id, created_at, organization_id, task, model, input_tokens, output_tokens, cached_tokens, cost) VALUES (gen_random_uuid(), now(), %s, 'generate', 'm', %s, 0, 0, %s)",
        admin.organization,
        tokens,
        cost,
    )


def test_every_kind_that_pauses_exists():
    assert HANDLERS.keys() >= PAUSED_AT_THE_CAP


async def test_at_the_cap_generation_is_refused_and_students_are_answered(author, student):
    await author.ingest("notes.md", NOTES)
    assert (await usage_of(author))["capTokens"] is None
    await in_organization(author, "setAiBudget", hardCapTokens=1)
    assert (await refusal(author.mutate("generateCourse", courseId=author.course))).code == "QUOTA_EXCEEDED"
    assert citations(await student.ask(FEE))
    await in_organization(author, "setAiBudget", hardCapTokens=None)
    assert await author.mutate("generateCourse", courseId=author.course)


async def test_calls_side_by_side_fill_the_cap_and_never_pass_it(product, author):
    await in_organization(author, "setAiBudget", hardCapTokens=1000)
    async with product.runtime.work(GUEST) as work:
        principal = await principal_of(work, UUID(await own_id(author)))

    async def call():
        async with product.runtime.work(principal) as work:
            meter = Meter(work, UUID(author.organization), "generate")
            async with meter.reserving(300):
                await asyncio.sleep(0.05)
                await meter.record("model", 100)

    outcomes = await asyncio.gather(*(call() for _ in range(14)), return_exceptions=True)
    assert [type(each) for each in outcomes if each] == [QuotaExceeded] * 6  # the ninth could have made 1,100
    assert (await usage_of(author))["tokens"] == 800
    assert product.sql("SELECT * FROM reservations WHERE organization_id = %s", author.organization) == []


async def test_jobs_that_meet_the_cap_stop_under_it_and_carry_on_once_it_is_raised(writer, scripted_model):
    scripted_model.improvise, scripted_model.usage = lambda _request: "{}", None  # so that the real lengths are counted
    courses = [await writer.new_course() for _ in range(3)]
    for each in courses:
        await writer.ingest("guide.md", GUIDE.encode(), corpusId=each)
    cap = int((await usage_of(writer))["tokens"]) + (room := 4000)
    await in_organization(writer, "setAiBudget", hardCapTokens=cap)
    runs = [(await writer.mutate("generateCourse", courseId=each))["id"] for each in courses]
    ended = await asyncio.gather(*map(writer.finish, runs))
    assert all("allowance" in each["error"] for each in ended)
    assert cap - room < (await usage_of(writer))["tokens"] <= cap
    await in_organization(writer, "setAiBudget", hardCapTokens=None)
    await writer.act_on("retryRun", runs[0])
    assert (await writer.finish(runs[0]))["status"] == "SUCCEEDED"


async def test_the_tutor_steps_down_to_the_faq_a_cheaper_model_and_then_quoting(variant, scripted_model):
    models = {"model": "openai/gpt-4o", "model_small": "openai/gpt-4o-mini", "model_url": scripted_model.url}
    author = await variant(context_lines=False, **models).author()
    await author.ingest("notes.md", NOTES)
    await author.mutate(
        "pinAnswer", corpusId=author.course, question="Where do I park my car?", answer="Behind the chandlery."
    )
    scripted_model.improvise = lambda _request: json.dumps({"sentences": ["The mooring fee is 18 euros a night."]})
    await in_organization(author, "setAiBudget", hardCapTokens=1_000_000)
    assert (await author.ask(FEE))["model"] == "openai/gpt-4o"
    spend(author, 1_000_000)
    assert (await author.ask("Where do I park my car?"))["grounding"] == "PINNED"
    assert (await author.ask("What is the mooring fee?"))["model"] == "openai/gpt-4o-mini"
    spend(author, 100_000)
    quoted = await author.ask("What does mooring cost a night?")
    assert (quoted["model"], "allowance" in quoted["notice"], bool(citations(quoted))) == ("none", True, True)
    assert "What does mooring cost" in scripted_model.screened[-1], "the safety screen is never capped"


async def test_admins_are_warned_once_at_each_limit(product, author):
    await in_organization(author, "setAiBudget", hardCapTokens=1000, costAlertCents=500)
    for tokens, cost in ((700, 1), (150, 1), (10, 1), (200, 0), (5, 3)):
        spend(author, tokens, cost)
        await warnings.send(product.runtime)
    assert [each["subject"] for each in await mail_to(product, author.email)] == [
        "Harbour school has spent $6.00 on AI this month",
        "Harbour school has used up this month's AI allowance, so generation is paused",
        "Harbour school has used 85% of this month's AI allowance",
    ]


async def test_a_cap_cannot_pass_the_plan_and_last_months_use_does_not_count(product, author):
    await subscribe(product, await new_plan(product, monthlyTokens=5000), organizationId=author.organization)
    assert (await refusal(in_organization(author, "setAiBudget", hardCapTokens=5001))).field == "hardCapTokens"
    spend(author, 5000)
    assert (await usage_of(author))["level"] == "AT_HARD_CAP"
    product.sql(
        "UPDATE usage_months SET month = month - interval '1 month' WHERE organization_id = %s", author.organization
    )
    assert await usage_of(author) == {"tokens": 0, "cost": 0, "level": "WITHIN", "capTokens": 5000}


async def test_a_notebook_has_its_owners_allowance(product):
    person = await product.person()
    await subscribe(product, await new_plan(product, audience="PERSON", monthlyTokens=10), person=person.email.upper())
    await with_notebook(person)
    assert await person.query("{ myAiUsage { level capTokens } }") == {"level": "AT_HARD_CAP", "capTokens": 10}
    assert (await refusal(person.add("more.md", NOTES))).code == "QUOTA_EXCEEDED"
    assert citations(await person.ask(FEE))


async def test_usage_is_reported_by_task_model_and_person_with_the_caches_share(writer, scripted_model):
    student = await writer.product.student_of(writer)
    scripted_model.will_write("The mooring fee is 18 euros a night.")
    for each in (writer, student):
        await each.ask(FEE)
    line = "key name inputTokens outputTokens cost"
    report = await of_organization(
        writer,
        "usageReport",
        "cacheHitRate " + " ".join(f"{by}: lines(by: {by}) {{ {line} }}" for by in ("TASK", "MODEL", "USER", "DAY")),
    )
    assert report.pop("cacheHitRate") == 0.5
    assert {sum(each["inputTokens"] + each["outputTokens"] for each in lines) for lines in report.values()} == {
        (await usage_of(writer))["tokens"]
    }
    assert {each["key"] for each in report["TASK"]} == {"ingest", "tutor", "safety"}
    assert [each["key"] for each in report["MODEL"] if each["cost"]] == [scripted_model.name]
    assert None in [each["key"] for each in report["USER"]], "the safety screen's use is under nobody's name"
