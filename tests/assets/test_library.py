from tests.support.courses import publish
from tests.support.models import add_model, candidates, glb, library_of, set_commercial, use_model
from tests.support.product import refusal
from tests.support.scenes import add_scene, begin, vault


async def test_search_ranks_props_and_models_together_and_follows_a_rename(author):
    asset = await add_model(author, "scan_0042.glb", glb())
    assert (await candidates(author, "extinguisher"))[0] == "Fire extinguisher"
    assert (await candidates(author, "огнетушитель"))[0] == "Fire extinguisher"
    assert "Scan 0042" not in await candidates(author, "anchor")
    await author.mutate("updateAsset", assetId=asset["id"], name="Ship's anchor")
    assert (await candidates(author, "anchor"))[0] == "Ship's anchor"
    assert "Ship's anchor" not in await candidates(author, "100%_'; --")


async def test_a_scene_keeps_a_model_that_leaves_the_library(author, student):
    asset, scene = await add_model(author, "bell.glb", glb(size=0.3), license="CC BY-SA 4.0", author="Foundry"), vault()
    del scene["entities"][1]["primitives"]
    model = scene["entities"][1]["model"] = await use_model(author, asset)
    scene_id = await add_scene(author, scene, publishes=False)
    await author.query("mutation($id: ID!) { deleteAsset(id: $id) }", id=asset["id"])
    await publish(author)
    stage = (await student.get("sceneAttempt", (await begin(student, scene_id))["id"], "stage"))["stage"]
    [shown] = [each["model"] for each in stage["things"] if each["model"]]
    assert shown["credit"] == "Bell · Foundry · CC BY-SA 4.0"
    assert shown["licenceUrl"] == "https://creativecommons.org/licenses/by-sa/4.0/"
    assert (await student.http.get(f"/attachments/{model['attachmentId']}", headers=student.headers)).content[
        :4
    ] == b"glTF"
    assert await library_of(author) == []


async def test_a_library_is_for_its_organisations_educators(product, author, student):
    asset, colleague = await add_model(author, "anchor.glb", glb()), await product.colleague_of(author, "EDUCATOR")
    stranger = await product.author()
    assert "Anchor" not in await candidates(stranger, "anchor")
    assert (await refusal(use_model(stranger, asset))).code == "NOT_FOUND"
    stranger.organization = author.organization
    for who in (stranger, student):
        attempts = (
            library_of(who),
            candidates(who, "anchor"),
            add_model(who, "a.glb", glb()),
            who.get("asset", asset["id"]),
            who.act_on("adoptAsset", asset["id"]),
            who.mutate("updateAsset", assetId=asset["id"], name="No"),
            who.mutate("searchAssetCollections", "notices", organizationId=who.organization, query="a"),
        )
        assert {(await refusal(each)).code for each in attempts} <= {"NOT_FOUND", "FORBIDDEN"}
        for url in (asset["url"], asset["thumbnailUrl"]):
            assert (await who.http.get(url, headers=who.headers)).status_code in (403, 404)
    assert [each["name"] for each in await library_of(colleague)] == ["Anchor"]
    for attempt in (
        set_commercial(colleague, False),
        colleague.query("mutation($id: ID!) { deleteAsset(id: $id) }", id=asset["id"]),
    ):
        assert (await refusal(attempt)).code == "FORBIDDEN"
