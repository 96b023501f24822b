import re

import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from tests.support.courses import blocks_in, draft_of
from tests.support.models import glb, png
from tests.support.pages import has_no_sideways_scroll, press, student_of
from tests.support.scenes import vault

pytestmark = pytest.mark.slow

PROCEDURE = (
    b"# A small fire\n\n1. Press the call point.\n2. Spray the burning bin with the extinguisher.\n3. Stay calm.\n"
)


async def drag(page, prop, by):
    await expect(marker := page.locator(f"[data-thing^={prop}]")).to_be_visible()
    box = await marker.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"]
    await page.mouse.move(x, y)
    await page.mouse.down()
    await page.mouse.move(x + by[0], y + by[1], steps=4)
    await page.mouse.up()


async def test_a_practical_is_described_arranged_changed_by_asking_published_and_played(site, open_tab):
    author, page = await site.author(), await open_tab(site, reduced_motion="reduce")
    await author.ingest("fire.md", PROCEDURE)
    module = await author.mutate("addModule", courseId=author.course, title="Fire")
    lesson = await author.mutate("addLesson", moduleId=module["id"], title="Fire")
    await sign_in(page, author, f"/courses/{author.course}/edit?lesson={lesson['id']}")
    await press(page, "3D practical")
    await press(page, "Describe a practical")
    await page.get_by_role("textbox", name="Procedure").fill("Putting out a fire")
    await press(page, "Generate")
    await expect(page.get_by_role("dialog", name="Edit the practical")).to_contain_text("Stay calm.")
    await page.get_by_label("Thing", exact=True).select_option(label="Burning bin")
    south = page.get_by_label("South, m")
    first = await south.input_value()
    await drag(page, "waste_bin", by=(-40, 90))
    await expect(south).not_to_have_value(first)
    moved = await south.input_value()
    await press(page, "Undo")
    await expect(south).to_have_value(first)
    await press(page, "Redo")
    await expect(south).to_have_value(moved)
    proposal = page.get_by_role("region", name="Proposed change")
    for wish, is_proven in (("allow 1 second", False), ("put the extinguisher by the call point", True)):
        await page.get_by_label("Ask for a change").fill(wish)
        await page.keyboard.press("Enter")
        await expect(proposal.get_by_role("button", name="Accept")).to_be_enabled(enabled=is_proven)
    await press(page, "Accept")
    await press(page, "Save")
    await expect(page.get_by_role("dialog")).to_be_hidden()
    [block] = blocks_in(await draft_of(author))
    [saved] = [each for each in block["document"]["entities"] if each["name"] == "Burning bin"]
    assert saved["transform"]["position"][2] == pytest.approx(float(moved), abs=0.01)
    await press(page, "Publish")
    await expect(page.get_by_text("ready to publish")).to_be_visible()
    await press(page, "Publish")
    await press(page.get_by_role("dialog"), "Publish")
    await expect(page.get_by_text("Version 1").first).to_be_visible()
    student, page = await student_of(site, author), await open_tab(site)
    await sign_in(page, student, f"/courses/{author.course}/lesson?lesson={lesson['id']}")
    await press(page, "Open the practical", "link")
    await press(page, "Text", "radio")
    await press(page, "Practise")
    for name in ("Press the call point:", "Pick up: Extinguisher", "with the extinguisher: Burning bin"):
        await page.get_by_role("button", name=name).click()
    await expect(page.get_by_role("heading", name="Passed", exact=True)).to_be_visible()


@pytest.mark.thorough
async def test_on_a_phone_an_author_uploads_a_model_writes_its_step_and_tries_it(site, open_tab):
    author, page = await site.author(), await open_tab(site, width=360, reduced_motion="reduce")
    complaints = []
    page.on("console", lambda said: re.search("GLTF|KTX2", said.text) and complaints.append(said.text))
    made = await author.mutate("createScene", "lessonId", courseId=author.course, document=vault())
    await sign_in(page, author, f"/courses/{author.course}/edit?lesson={made['lessonId']}")
    for name in ("Edit", "Add a thing", "Upload a model"):
        await press(page, name)
    async with page.expect_file_chooser() as asking:
        await press(page, "Choose a file")
    file = {"name": "buoy.glb", "mimeType": "model/gltf-binary", "buffer": glb(size=0.7, texture=png())}
    await (await asking.value).set_files(file)
    await page.get_by_label("Licence").select_option(label="CC BY 4.0")
    await page.get_by_label("Whom to credit").fill("Harbour works")
    async with page.expect_response(re.compile(r"basis_transcoder.*wasm")) as transcoder:
        await press(page, "Add to the library")
    assert (await transcoder.value).ok
    await expect(page.get_by_text("Models: Buoy · Harbour works · CC BY 4.0")).to_be_visible()

    await press(page, "Steps", "radio")
    await press(page, "Add a step")
    step = page.get_by_role("group", name="Steps 3")
    await step.get_by_label("Title").fill("Lift the buoy")
    await step.get_by_label("To what").select_option(label="Buoy")
    await step.get_by_label("What happens").select_option(label="The student picks up")
    await expect(page.get_by_role("dialog")).to_contain_text("Pick up: Buoy")
    assert await has_no_sideways_scroll(page)
    await press(page, "Save and play")
    await expect(page.get_by_role("heading", name="Preview The vault")).to_be_attached()
    [block] = blocks_in(await draft_of(author))
    *others, buoy = block["document"]["entities"]
    assert (others, buoy["body"], "interaction" in buoy) == (vault()["entities"], {"isPortable": True}, False)
    assert complaints == []
