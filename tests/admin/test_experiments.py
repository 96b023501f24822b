import json

import numpy as np
import pytest

from domain.experiments import statistics
from domain.experiments.tuning import place_of
from tests.support.admin import in_organization, paged
from tests.support.documents import NOTES
from tests.support.product import refusal

FEE = "How much is the mooring fee?"
RESULTS = "results { metric variant people mean pValue isSignificant }"


def simulated(random, variants, lift=0.0):
    """People differ, and a few ask far more than the rest, which is what fools a test that counts answers."""
    salt, samples = random.random(), [[] for _ in range(variants)]
    for at in range(40 * variants):
        variant, asked = int(place_of(at, salt) * variants), 1 + int(random.lognormal(1, 1))
        chance = min(random.beta(4, 2) + lift * (variant == 1), 1)
        samples[variant].append(random.binomial(asked, chance) / asked)
    return statistics.compare(samples)


@pytest.mark.parametrize("variants", [2, 4])
def test_with_no_true_difference_about_one_experiment_in_twenty_is_significant(variants):
    random = np.random.default_rng(variants)
    trials = [simulated(random, variants) for _ in range(1500)]
    assert 0.03 < np.mean([any(each.is_significant for each in trial) for trial in trials]) < 0.07
    assert 0.93 < np.mean([trial[0].low < 2 / 3 < trial[0].high for trial in trials]) < 0.97


def test_a_true_difference_is_mostly_found_and_samples_that_do_not_vary_are_no_trouble():
    random = np.random.default_rng(1)
    assert np.mean([simulated(random, 2, lift=0.25)[1].is_significant for _ in range(200)]) > 0.8
    same, apart, few, empty = statistics.compare([[1.0] * 10, [1.0] * 10, [0.0] * 10, [0.5], []])[1:]
    assert (same.p_value, apart.is_significant, few.p_value, empty.mean) == (1, True, None, None)


async def test_each_student_keeps_their_variant_and_results_are_stored_when_it_stops(writer, scripted_model):
    scripted_model.improvise = lambda _request: json.dumps({"sentences": ["The mooring fee is 18 euros a night."]})
    variants = [{}, {"retrieval": "KEYWORDS", "reranked": 4, "prompt": "BRIEF"}]
    started = await in_organization(writer, "startTutorExperiment", name="Brevity", metric="CLICKS", variants=variants)
    assert (
        await refusal(in_organization(writer, "startTutorExperiment", name="Again", metric="CLICKS", variants=variants))
    ).code == "CONFLICT"
    counts = [0, 0]
    while min(counts) < statistics.FEWEST_PEOPLE:
        student = await writer.product.student_of(writer)
        reply = await student.ask(FEE)
        [(prompt,)] = writer.product.sql("SELECT prompt_version FROM messages WHERE id = %s", reply["id"])
        counts[is_brief := prompt == "answer-brief.v1"] += 1
        if is_brief:
            await student.query("mutation($id: ID!) { noteCitationClick(id: $id) }", id=reply["id"])
    await student.read(await student.act_on("regenerateMessage", reply["id"], "id run { id }"))
    assert writer.product.sql(
        "SELECT variant, is_retried FROM answer_logs WHERE message_id = %s ORDER BY created_at", reply["id"]
    ) == [(is_brief, True), (is_brief, False)]
    [running] = await paged(writer, "tutorExperiments", RESULTS)
    assert {each["pValue"] for each in running["results"]} == {None}
    await writer.act_on("stopTutorExperiment", started["id"])
    writer.product.sql("DELETE FROM answer_logs WHERE experiment_id = %s", started["id"])
    found = {
        (each["metric"], each["variant"]): each
        for each in (await paged(writer, "tutorExperiments", RESULTS))[0]["results"]
    }
    assert [found["CLICKS", each]["people"] for each in (0, 1)] == counts
    assert (found["CLICKS", 1]["isSignificant"], found["RETRIES", 1]["isSignificant"]) == (True, False)
    assert all(
        0 < found[metric, each]["mean"] <= 1 for metric in ("GROUNDING", "RETRIEVAL_PRECISION") for each in (0, 1)
    )


async def test_a_flag_only_gains_people_as_it_rises_tunes_their_tutor_and_rolls_back(variant):
    own = variant(fresh=True)
    admin = await own.author()
    people = [admin, *[await own.person() for _ in range(19)]]
    flag = (await admin.mutate("createFlag", key="Vectors", tuning={"retrieval": "VECTORS"}))["id"]

    async def holders():
        return {each.email for each in people if await each.query("{ myFlags }") == ["vectors"]}

    stages = [await holders()]
    for percent in (50, 100):
        await admin.mutate("rollOutFlag", flagId=flag, percent=percent)
        stages.append(await holders())
    assert set() == stages[0] < stages[1] < stages[2]
    await admin.ingest("notes.md", NOTES)
    await admin.ask(FEE)
    assert own.sql("SELECT tuning->>'retrieval', jsonb_array_length(retrievals) FROM answer_logs") == [("VECTORS", 1)]
    await admin.act_on("rollBackFlag", flag)
    assert await holders() == stages[1]
