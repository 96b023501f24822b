from tests.support.documents import FEE, FEE_QUOTE
from tests.support.models import glb
from tests.support.product import refusal
from tests.support.study import made, new_note, new_plan, vrm


async def test_a_style_sets_the_defaults_that_are_then_used(learner):
    assert await learner.query("{ profile { style } }") == {"style": None}
    for style, length, minutes, level in (("EXPLORING", 5, 20, "BEGINNER"), ("EXAM_DRIVEN", 12, 60, "INTERMEDIATE")):
        await learner.mutate("updateProfile", "style", style=style)
        assert await learner.mutate("startStudyRound", "length", corpusId=learner.course) == {"length": length}
        plan = await new_plan(learner, 9)
        assert await learner.get("studyPlan", plan["id"], "dailyMinutes") == {"dailyMinutes": minutes}
        assert (await new_note(learner, "EXPLANATION", concept="mooring fee"))["level"] == level


async def test_a_wrong_change_is_named_and_changes_nothing(learner):
    for field, value in (("timeZone", "../etc"), ("language", "xx"), ("pronouns", "a" * 99), ("avatar", "UPLOADED")):
        refused = await refusal(learner.mutate("updateProfile", "tone", tone="BRIEF", **{field: value}))
        assert refused.field == field
    assert await learner.query("{ profile { tone } }") == {"tone": "NEUTRAL"}


async def test_the_model_is_told_tone_and_pronouns_but_no_name(writer, scripted_model):
    await writer.mutate("updateProfile", "tone", tone="FRIENDLY", pronouns="they/them", displayName="Quill")
    scripted_model.will_write(FEE_QUOTE)
    await writer.ask(FEE)
    assert scripted_model.asked()[-1]["student"] == {"tone": "friendly", "pronouns": "they/them"}
    assert "Quill" not in str(scripted_model.requests)


async def test_an_avatar_is_a_whole_vrm_that_only_its_owner_gets(product, learner):
    async def choose(content):
        return await learner.mutate("setAvatar", "avatar avatarUrl", fileId=await learner.upload("me.vrm", content))

    assert "isn't a VRM" in (await refusal(choose(glb()))).message
    assert "cut short" in (await refusal(choose(vrm()[:8] + b"\xff\xff\0\0" + vrm()[12:]))).message
    profile, other = await choose(vrm()), await product.person()
    assert profile["avatar"] == "UPLOADED"
    assert (await learner.http.get(profile["avatarUrl"], headers=learner.headers)).content == vrm()
    assert (await other.http.get(profile["avatarUrl"], headers=other.headers)).status_code == 404
    removed = await learner.mutate("setAvatar", "avatar avatarUrl", fileId=None)
    assert removed == {"avatar": "BUILT_IN", "avatarUrl": None}


async def test_an_empty_notebook_says_what_it_lacks(learner):
    learner.course = (await learner.mutate("createNotebook", title="Empty"))["id"]
    for mutation in ("generateFlashcards", "startStudyRound"):
        assert "Add a material" in (await refusal(made(learner, mutation))).message
