import asyncio
import json

import pytest
from pydantic import SecretStr
from starlette.responses import Response

from bench.scholarly import EMPTY, HANG
from domain.agents import reading, words
from domain.agents.entities import Workflow
from domain.ai import gateway
from jobs.fetching import scholarly
from tests.support.library import BREAD, HARMONIC, KALMAN, POETRY, TIDENET, TOPIC, Shelf, until
from tests.support.product import refusal

ON_TOPIC = {TIDENET.title, KALMAN.title, HARMONIC["title"]}
SURGES = {"title": "Storm surges", "hypothesis": "We find out how the forecast behaves during storm surges."}


def lines_of(run):
    return [line for each in run["sections"] for line in each["lines"]] + [
        cell for row in run["rows"] for cell in row["cells"] if cell
    ]


def titles(items):
    return {each["work"]["title"] for each in items if each.get("isIncluded", True)}


@pytest.fixture
async def wordy(variant, outside, scripted_model, monkeypatch):
    """Its model agrees to everything, and writes one backed sentence and one made-up one of every paper."""
    monkeypatch.setattr(gateway, "RETRY_PAUSES_SECONDS", (0, 0))
    replies = {
        "search for papers": {"queries": ["kalman gauge"]},
        "screen papers": {"reason": "It bears on tides.", "relevant": True},
        "write notes": {
            "sentences": ["TideNet lowers the RMSE of harmonic analysis by 18%.", "The method was proved best in 1987."]
        },
        "design experiments": {
            "title": "Against harmonics",
            "hypothesis": "It wins.",
            "baselines": ["harmonic analysis", "MoonNet"],
            "variables": ["gauges"],
            "metrics": ["RMSE"],
            "tasks": ["Train it"],
        },
    }
    scripted_model.improvise = lambda asked: json.dumps(
        next(each for cue, each in replies.items() if cue in asked["messages"][0]["content"][:80])
    )
    model = {"model": scripted_model.name, "model_url": scripted_model.url, "model_key": SecretStr("sk-test")}
    return await Shelf.of(await variant(**outside.settings, **model, context_lines=False).author(), HARMONIC, BREAD)


async def test_a_review_quotes_what_tools_returned_and_changes_nothing_until_it_is_approved(online):
    collection = (await online.do("createCollection", title="Core"))["id"]
    await online.bulk("fetchPaperTexts", "{ id }")
    await online.settle()
    run = await online.run(collectionId=collection)
    assert titles(run["considered"]) == ON_TOPIC
    assert "something else" in next(
        each["reason"] for each in run["considered"] if each["work"]["title"] == POETRY.title
    )
    assert {each["work"]["title"] for each in run["considered"]} == {
        row["title"] for step in run["steps"] for row in step["result"] or []
    }
    assert {each["source"] for each in lines_of(run)} == {1, 2, 3}
    for line in lines_of(run):
        source = run["considered"][line["source"] - 1]
        assert line["text"] == line["quote"] in source["work"]["abstract"]
        assert bool(line["citation"]) == bool(source["paperId"])
    assert (await online.get("paperCount"), await online.titles(collectionId=collection)) == (2, [])

    proposals = await online.proposals()
    assert (titles(proposals), {each["origin"]["id"] for each in proposals}) == (ON_TOPIC, {run["id"]})
    await online.run(collectionId=collection)
    assert await online.proposals() == proposals
    await asyncio.gather(*(online.decide(proposals, "APPROVED") for _ in range(2)))
    assert (set(await online.titles(collectionId=collection)), await online.get("paperCount")) == (ON_TOPIC, 4)
    assert (await refusal(online.decide(proposals, "REJECTED"))).code == "CONFLICT"
    await online.run(collectionId=collection)
    assert await online.proposals() == []


async def test_a_rejected_paper_stays_out_and_decisions_sway_the_screening(online, outside):
    await online.run()
    by_title = {each["work"]["title"]: each for each in await online.proposals()}
    await online.decide([by_title[TIDENET.title]], "REJECTED")
    await online.decide([by_title[KALMAN.title]], "APPROVED")
    outside.preprints += [
        each._replace(id=f"2104.0000{at}", title=f"More on {each.title}") for at, each in enumerate((TIDENET, KALMAN))
    ]
    run = await online.run()
    order = [each["work"]["title"] for each in run["considered"]]
    reasons = dict(zip(order, (each["reason"] for each in run["considered"]), strict=True))
    assert reasons[TIDENET.title] == "It was rejected before."
    assert TIDENET.title not in titles(await online.proposals())
    assert reasons[f"More on {TIDENET.title}"].endswith("which was rejected.")
    assert order.index(f"More on {KALMAN.title}") < order.index(f"More on {TIDENET.title}")


async def test_methods_are_compared_in_cited_cells(online):
    run = await online.run("MODEL_RESEARCH")
    row = next(each for each in run["rows"] if each["name"] == "TideNet")
    assert " ".join(each["quote"] for each in row["cells"]) == TIDENET.abstract
    assert run["columns"] == ["Approach", "Tested on", "Results", "Limits"]


async def test_experiments_are_designed_for_what_is_untried(online):
    project = (await online.do("createProject", title=TOPIC))["id"]
    await online.person.mutate(
        "addProjectExperiment",
        projectId=project,
        status="DONE",
        design={"title": "Gauge Collaboration, 2021", "metrics": [{"name": "Bias", "value": 1}]},
    )
    assert (await refusal(online.start("EXPERIMENT_DESIGN"))).field == "projectId"
    await online.run("EXPERIMENT_DESIGN", projectId=project, topic=None)
    proposals = await online.proposals()
    assert titles(proposals) == ON_TOPIC - {KALMAN.title}
    [own] = [each for each in proposals if "TideNet" in each["design"]["title"]]
    assert (own["design"]["baselines"], own["design"]["metrics"]) == (
        ["Gauge Collaboration, 2021"],
        [{"name": "Bias"}, {"name": "RMSE"}],
    )
    await online.decide([own], "APPROVED")
    made = await online.person.get("project", project, "experiments { runId } tasks { title }")
    assert (made["experiments"][1]["runId"], [each["title"] for each in made["tasks"]]) == (
        own["origin"]["id"],
        own["tasks"],
    )
    assert await online.titles(projectId=project) == [TIDENET.title]


async def test_gaps_are_the_stated_limits_that_no_experiment_takes_up(online):
    project = (await online.do("createProject", title=TOPIC))["id"]
    await online.person.mutate("addProjectExperiment", projectId=project, design=SURGES)
    run = await online.run("GAP_ANALYSIS", projectId=project)
    assert (run["sections"][-1]["title"], run["sections"][-1]["lines"][0]["text"]) == (
        "Taken up by “Storm surges”",
        "How it behaves during storm surges remains unclear.",
    )
    proposals = await online.proposals()
    assert sorted(each["quote"].split()[3] for each in proposals) == ["dredging", "effect"]
    await online.decide(proposals, "REJECTED")
    await online.run("GAP_ANALYSIS", projectId=project)
    assert await online.proposals() == []


@pytest.mark.parametrize("workflow", Workflow)
async def test_each_workflow_survives_a_429_an_empty_page_a_timeout_and_a_dead_worker(
    online, outside, monkeypatch, workflow
):
    monkeypatch.setattr(scholarly, "REPLY_SECONDS", 2)
    outside.faults = [Response(status_code=429, headers={"retry-after": "1"}), EMPTY, HANG]
    product, read, reached = online.person.product, reading.read, []
    run_id = await online.start(workflow, projectId=(await online.do("createProject", title=TOPIC))["id"])

    async def stalls(*_):
        reached.append(len(outside.visits))
        await asyncio.Event().wait()

    monkeypatch.setattr(reading, "read", stalls)
    first = asyncio.create_task(product.do(run_id))
    await until(lambda: reached)
    monkeypatch.setattr(reading, "read", read)
    product.sql("UPDATE runs SET lease_id = NULL, lease_expires_at = now() - interval '1 minute' WHERE id = %s", run_id)
    run = await online.outcome(run_id)
    await first
    assert (run["status"], titles(run["considered"]), outside.faults) == ("SUCCEEDED", ON_TOPIC, [])
    assert outside.visits[1].at - outside.visits[0].at >= 1
    assert [len(outside.visits)] == reached
    assert len(await online.proposals()) == (3 if workflow.needs_a_project else 2)


@pytest.mark.parametrize(
    "fault",
    [Response(status_code=503), Response("<html>"), Response(status_code=429)],
    ids=["down", "nonsense", "limited"],
)
async def test_without_arxiv_it_uses_the_library_and_says_so(online, outside, fault):
    outside.faults = [fault] * 9
    run = await online.run()
    assert (run["status"], titles(run["considered"])) == ("SUCCEEDED", {HARMONIC["title"]})
    assert run["notices"][-1].endswith("Only the library was used.")
    assert [each["tool"] for each in run["steps"] if each["hasFailed"]] == ["arxiv.search"]


async def test_it_can_be_watched_cancelled_and_retried(online, outside):
    outside.faults, run_id = [HANG], await online.start()
    updates = online.person.subscribe(
        "subscription($id: ID!) { agentRunUpdated(id: $id) { run { status } steps { tool } } }", id=run_id
    )
    working = asyncio.create_task(online.person.product.do(run_id))
    await until(lambda: outside.visits)
    assert {"tool": "library.search"} in (await anext(updates))["data"]["agentRunUpdated"]["steps"]
    await online.person.act_on("cancelRun", run_id)
    assert [each async for each in updates][-1]["data"]["agentRunUpdated"]["run"] == {"status": "CANCELLED"}
    await working
    assert await online.proposals() == []
    await online.person.act_on("retryRun", run_id)
    assert titles((await online.outcome(run_id))["considered"]) == ON_TOPIC


async def test_nothing_leaves_the_server_unless_that_is_wanted(online, outside):
    assert (
        "No paper on this" in (await online.run(topic="quantum chromodynamics", searchesOutside=False))["notices"][-1]
    )
    assert outside.visits == []


async def test_a_models_sentence_stands_only_under_the_paper_that_backs_it(wordy, outside):
    run = await wordy.run(mostPapers=3)
    [worded] = [each for each in lines_of(run) if each["check"] != "QUOTED"]
    assert (run["considered"][worded["source"] - 1]["work"]["title"], worded["check"]) == (TIDENET.title, "ENTAILED")
    assert (run["droppedClaims"], run["considered"][0]["reason"]) == (5, "It bears on tides.")
    assert 'all:"kalman" AND all:"gauge"' in [each.query.get("search_query") for each in outside.visits]
    assert run["tokens"] == 1200 * sum((each["tool"] or "").startswith("model.") for each in run["steps"]) > 0
    assert run["cost"] > 0


async def test_a_model_names_no_baseline_of_its_own_and_reads_earlier_decisions(wordy, scripted_model):
    await wordy.run(mostPapers=2)
    await wordy.decide(
        [each for each in await wordy.proposals() if each["work"]["title"] != TIDENET.title],
        "REJECTED",
        remark="Too old",
    )
    await wordy.run("EXPERIMENT_DESIGN", mostPapers=1, projectId=(await wordy.do("createProject", title=TOPIC))["id"])
    assert [each["design"]["baselines"] for each in await wordy.proposals() if each["design"]] == [
        ["harmonic analysis"]
    ]
    assert any("Too old" in each["messages"][1]["content"] for each in scripted_model.requests)


@pytest.mark.parametrize(("budget", "calls"), [({"tokenBudget": 2500}, 2), ({"costBudget": 0}, 0)])
async def test_a_spent_budget_ends_the_models_part_but_not_the_run(wordy, scripted_model, budget, calls):
    run = await wordy.run(**budget)
    assert (run["status"], len(scripted_model.requests), titles(run["considered"])) == ("SUCCEEDED", calls, ON_TOPIC)
    assert "budget" in run["notices"][0]
    assert {each["check"] for each in lines_of(run)} == {"QUOTED"}


def test_a_lone_letter_is_searched_for_where_it_names_something():
    assert words.key_words("A review of vitamin D and k-means in a child's diet") == [
        "vitamin",
        "d",
        "k",
        "means",
        "child",
        "diet",
    ]
