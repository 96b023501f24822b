import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from tests.support.courses import GUIDE, blocks_in, draft_of, guide_course, replace, rewrite, titles_in, write_lessons
from tests.support.pictures import card, encoded

pytestmark = pytest.mark.slow


async def editor_of(author, site, open_tab):
    page = await open_tab(site)
    await sign_in(page, author, f"/courses/{author.course}/edit")
    return page


async def type_at_end(page, text):
    await page.get_by_role("textbox", name="Block 1").click()
    await page.keyboard.press("Control+End")
    await page.keyboard.type(text)


async def saved(page):
    await expect(page.get_by_text("Saved", exact=True)).to_be_visible()


async def test_the_slash_menu_inserts_what_survives_further_typing_and_a_reload(site, open_tab):
    author = await site.author()
    await write_lessons(author, "Knots")
    page = await editor_of(author, site, open_tab)

    async def insert(name):
        await page.keyboard.type(f"/{name}")
        await expect(page.get_by_role("option").first).to_be_visible()
        await page.keyboard.press("Enter")

    async def answer(text):
        await page.get_by_role("dialog").get_by_role("textbox").fill(text)
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("textbox", name="Block 1")).to_be_focused()

    await type_at_end(page, "\n")
    await insert("maths")
    await answer("F = ma")
    await page.keyboard.type("After the formula.\n")
    async with page.expect_file_chooser() as choosing:
        await insert("image")
    await (await choosing.value).set_files(
        {"name": "knot.png", "mimeType": "image/png", "buffer": encoded(card("Knot"))}
    )
    await answer("A bowline")
    await page.keyboard.type("After the picture.\n")
    await insert("table")
    await page.keyboard.type("Rope")
    await saved(page)
    await page.reload()
    await expect(page.get_by_role("img", name="A bowline")).to_have_js_property("naturalWidth", 960)
    await expect(page.locator(".katex")).to_be_visible()
    [block] = blocks_in(await draft_of(author))
    assert block["text"].startswith(
        "All about Knots.\n$F = ma$\nAfter the formula.\nA bowline\nAfter the picture.\nRope |"
    )


async def test_an_author_who_was_offline_sees_the_other_version_before_saving_over_it(site, open_tab):
    author = await site.author()
    await write_lessons(author, "Knots")
    page = await editor_of(author, site, open_tab)
    await expect(page.get_by_role("textbox", name="Block 1")).to_be_visible()
    await page.route("/graphql", lambda route: route.abort())
    await type_at_end(page, " Mine.")
    await expect(page.get_by_text("Not saved")).to_be_visible()
    await rewrite(author, blocks_in(await draft_of(author))[0], "Theirs.")
    await page.unroute("/graphql")
    await expect(page.get_by_role("alert").filter(has_text="changed this block")).to_contain_text("Theirs.")
    assert blocks_in(await draft_of(author))[0]["text"] == "Theirs."
    await page.get_by_role("button", name="Save mine over it").click()
    await saved(page)
    assert blocks_in(await draft_of(author))[0]["text"] == "All about Knots. Mine."


async def test_lessons_move_by_keyboard_and_a_deletion_is_undone(site, open_tab):
    author = await site.author()
    await write_lessons(author, "Knots", "Tides")
    page = await editor_of(author, site, open_tab)
    await page.get_by_role("button", name="Move Knots").focus()
    for key, announced in (("Space", "Place 2 of 3"), ("ArrowDown", "Place 3 of 3"), ("Space", "Moved")):
        await page.keyboard.press(key, delay=100)
        await expect(page.get_by_text(announced, exact=True)).to_be_attached()
    await page.get_by_label("Actions for Tides").click()
    await page.get_by_role("menuitem", name="Delete").click()
    await expect(page.get_by_label("Actions for Tides")).to_have_count(0)
    await page.locator("[data-sonner-toast]").get_by_role("button", name="Undo").click()
    await expect(page.get_by_label("Actions for Tides")).to_have_count(1)
    assert titles_in(await draft_of(author)) == ["Tides", "Knots"]


async def test_a_new_edition_leads_to_the_stale_block_and_its_update(site, open_tab):
    author, page = await site.author(), await open_tab(site)
    material, _ = await guide_course(author)
    await sign_in(page, author, f"/courses/{author.course}")
    await replace(author, material, GUIDE.replace("force eight", "force seven"))
    await page.get_by_role("link", name="Review").click()
    await expect(page.get_by_label("Lesson title")).to_have_value("Storms")
    await expect(page.locator("del").first).to_have_text("eight")
    await expect(page.locator("ins").first).to_have_text("seven")
    for text_then_quiz in ("Block 1", "Block 2"):
        await page.get_by_role("region", name=text_then_quiz).get_by_role("button", name="Apply the update").click()
    await expect(page.get_by_role("textbox", name="Block 1")).to_contain_text("force seven")
    await expect(page.get_by_text("out of date")).to_have_count(0)
