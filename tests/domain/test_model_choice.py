import pytest

from tests.support.product import refusal

SHOWN = "name url hasApiKey source"


@pytest.fixture
async def admin(variant):
    return await variant(fresh=True).person()


async def check(admin):
    return await admin.finish((await admin.query("mutation { checkLanguageModel { id } }"))["id"])


async def test_the_admins_choice_is_used_and_its_key_is_stored_encrypted(admin, scripted_model):
    assert await admin.query("{ languageModel { name source } }") == {"name": "none", "source": "DEFAULT"}
    chosen = await admin.mutate(
        "setLanguageModel", SHOWN, name=scripted_model.name, url=scripted_model.url, apiKey=" sk-secret\n"
    )
    assert chosen == {"name": scripted_model.name, "url": scripted_model.url, "hasApiKey": True, "source": "ADMIN"}
    assert b"sk-secret" not in admin.product.sql("SELECT encrypted_key FROM model_choice")[0][0]
    scripted_model.script += ['{"ready": true}', 401]
    assert await check(admin) == {"status": "SUCCEEDED", "error": None}
    assert await check(admin) == {"status": "FAILED", "error": "The model's provider refused the API key."}
    assert set(scripted_model.keys) == {"Bearer sk-secret"}


async def test_no_key_follows_the_model_to_another_address(admin, scripted_model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-from-the-environment")
    await admin.mutate("setLanguageModel", SHOWN, name="openai/one", apiKey="sk-secret")
    assert (await admin.mutate("setLanguageModel", SHOWN, name="openai/two"))["hasApiKey"]
    assert not (await admin.mutate("setLanguageModel", SHOWN, name="openai/two", url=scripted_model.url))["hasApiKey"]
    scripted_model.script.append('{"ready": true}')
    await check(admin)
    assert scripted_model.keys == ["Bearer unused"]


async def test_who_may_choose_and_what(product, author, variant):
    assert (await refusal(author.query("{ languageModel { name } }"))).code == "FORBIDDEN"
    assert (await refusal(author.mutate("setLanguageModel", SHOWN, name="none"))).code == "FORBIDDEN"
    admin = product.platform_admin
    assert (await refusal(admin.mutate("setLanguageModel", SHOWN, name="a/b", url="localhost:11434"))).field == "url"
    assert (await refusal(admin.mutate("setLanguageModel", SHOWN, name="a/b", apiKey="a\r\nb"))).field == "apiKey"
    fixed = variant(model="none").guest()
    fixed.token = admin.token
    assert (await refusal(fixed.mutate("setLanguageModel", SHOWN, name="a/b"))).code == "CONFLICT"
