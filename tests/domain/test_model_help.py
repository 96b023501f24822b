"""What a language or vision model adds to a material: context lines and descriptions of pictures."""

import base64
import json

import pytest
from PIL import Image

from domain.ingestion import context_lines
from tests.support.documents import NOTES, handbook
from tests.support.pictures import encoded
from tests.support.recordings import CAPTIONS, lecture
from tests.support.scripted_batches import ScriptedBatches

CONTEXTS = "query($id: ID!, $query: String!) { search(corpusId: $id, query: $query, first: 1) { text context } }"


def lines_for(request):
    passages = json.loads(request["messages"][-1]["content"][-1]["text"])["passages"]
    return json.dumps(
        {"lines": ["Quayside zebra rules" if "Diesel" in each["text"] else "From the handbook" for each in passages]}
    )


@pytest.fixture
def with_model(variant, scripted_model):
    async def add(content, name=scripted_model.name, url=None, **settings):
        scripted_model.improvise = lines_for
        product = variant(fresh=True, model=name, model_url=url or scripted_model.url, **settings)
        author = await product.author()
        await author.ingest("handbook", content)
        return author, [str(run) for (run,) in product.sql("SELECT id FROM runs WHERE kind = 'write_context'")]

    return add


async def best(author, query):
    return (await author.query(CONTEXTS, id=author.course, query=query))[0]


async def test_a_material_is_searchable_at_once_and_better_once_the_model_has_placed_its_chunks(
    with_model, scripted_model
):
    author, [run] = await with_model(NOTES)
    assert (await best(author, "diesel"))["context"] == "Harbour handbook. Fuel"
    assert (await author.finish(run))["status"] == "SUCCEEDED"
    found = await best(author, "zebra")
    assert (found["context"], found["text"][:14]) == ("Quayside zebra rules", "Diesel is sold")
    assert len(scripted_model.requests) == 1


async def test_every_question_about_a_document_begins_alike_so_that_it_is_cached(with_model, scripted_model):
    author, [run] = await with_model(handbook(filler_pages=4))
    await author.finish(run)
    beginnings = {
        json.dumps([each["messages"][0], each["messages"][1]["content"][0]]) for each in scripted_model.requests
    }
    assert (len(scripted_model.requests) > 2, len(beginnings)) == (True, 1)


@pytest.mark.parametrize("reply", [401, '{"lines": ["One line for three chunks"]}'])
async def test_a_failing_model_leaves_the_plain_lines(with_model, scripted_model, reply):
    author, [run] = await with_model(NOTES)
    scripted_model.script.append(reply)
    assert (await author.finish(run))["status"] == "FAILED"
    assert (await best(author, "diesel"))["context"] == "Harbour handbook. Fuel"


async def test_a_long_line_is_cut_to_fit_the_window(with_model, scripted_model):
    author, [run] = await with_model(NOTES)
    scripted_model.script.append(json.dumps({"lines": ["harbour " * 200] * 3}))
    await author.finish(run)
    assert 5 < len((await best(author, "diesel"))["context"].split()) < context_lines.ROOM


async def test_context_lines_can_be_turned_off(with_model):
    assert (await with_model(NOTES, context_lines=False))[1] == []


@pytest.mark.parametrize("name", ["openai/gpt-4o-mini", "anthropic/claude-haiku-4-5"])
async def test_a_long_material_goes_through_the_providers_batch_api(with_model, scripted_model, monkeypatch, name):
    monkeypatch.setattr(context_lines, "MIN_BATCH", 2)
    batches, is_openai = ScriptedBatches(scripted_model), name.startswith("openai")
    author, [run] = await with_model(
        handbook(filler_pages=4), name, scripted_model.url.removesuffix("" if is_openai else "/v1")
    )
    assert [(await author.finish(run))["status"] for _ in range(2)] == ["QUEUED", "QUEUED"]
    assert {"cache_control" in each["messages"][-1]["content"][0] for each in batches.asked.values()} == {not is_openai}
    batches.is_done = True
    await author.finish(run)
    assert (await best(author, "tide gauge on day 6"))["context"] == "From the handbook"
    assert len(scripted_model.requests) == is_openai  # the one that the batch failed is asked again directly
    assert batches.deleted == (["in", "out"] if is_openai else ["b1"])
    answered = len(batches.asked) - 1
    usage = (
        "SELECT input_tokens, cached_tokens, cost > 0 FROM usage_records WHERE task = 'context' AND cached_tokens > 0"
    )
    assert author.product.sql(usage) == [(1000 * answered, 800 * answered, True)]


async def test_a_server_without_batches_is_asked_directly(with_model, monkeypatch):
    monkeypatch.setattr(context_lines, "MIN_BATCH", 1)
    author, [run] = await with_model(NOTES)
    assert (await author.finish(run))["status"] == "SUCCEEDED"
    assert (await best(author, "diesel"))["context"] == "Quayside zebra rules"


@pytest.fixture
async def seeing(variant, scripted_model):
    return await variant(vision_model=scripted_model.name, vision_model_url=scripted_model.url).author()


async def test_a_vision_model_describes_each_keyframe(seeing, scripted_model):
    scripted_model.script += [json.dumps({"description": text}) for text in ("", "A drawing of a bowline knot.", "")]
    await seeing.ingest("a.mp4", lecture(), captionsFileId=await seeing.upload("a.srt", CAPTIONS))
    found = (await seeing.search("bowline"))[0]
    assert (found["text"], found["startSeconds"]) == ("A drawing of a bowline knot.", 4)
    sent = [request["messages"][1]["content"][0]["image_url"]["url"] for request in scripted_model.requests]
    assert [base64.b64decode(url.partition(",")[2])[:2] for url in sent] == [b"\xff\xd8"] * 3


async def test_a_failing_vision_model_costs_only_the_descriptions(seeing, scripted_model):
    scripted_model.improvise = lambda _request: 401
    material = await seeing.ingest("a.mp4", lecture(), captionsFileId=await seeing.upload("a.srt", CAPTIONS))
    assert (material["status"], len(scripted_model.requests)) == ("SUCCEEDED", 1)
    assert (
        "vision model didn't describe" in (await seeing.ingest("sky.png", encoded(Image.linear_gradient("L"))))["error"]
    )


async def test_a_picture_with_no_words_is_found_by_its_description(seeing, scripted_model):
    scripted_model.script.append('{"description": "A grey sky that darkens upwards."}')
    await seeing.ingest("sky.png", encoded(Image.linear_gradient("L")))
    assert [(each["text"], each["page"]) for each in await seeing.search("sky")] == [
        ("A grey sky that darkens upwards.", 1)
    ]
