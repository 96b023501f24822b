import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from tests.support.courses import publish
from tests.support.pages import press, student_of

pytestmark = pytest.mark.slow

PROCEDURE = (
    b"# A small fire\n\n1. Press the call point.\n2. Spray the burning bin with the extinguisher.\n3. Stay calm.\n"
)


async def test_a_practical_is_described_changed_by_asking_published_and_played(site, open_tab):
    author, page = await site.author(), await open_tab(site, reduced_motion="reduce")
    await author.ingest("fire.md", PROCEDURE)
    module = await author.mutate("addModule", courseId=author.course, title="Fire")
    lesson = await author.mutate("addLesson", moduleId=module["id"], title="Fire")
    await sign_in(page, author, f"/courses/{author.course}/edit?lesson={lesson['id']}")
    await press(page, "3D practical")
    await press(page, "Describe a practical")
    await page.get_by_role("textbox", name="Procedure").fill("Putting out a fire")
    await press(page, "Generate")
    await press(page, "Edit")
    await expect(page.get_by_role("dialog")).to_contain_text("Stay calm.")
    proposal = page.get_by_role("region", name="Proposed change")
    for wish, is_proven in (("allow 1 second", False), ("put the extinguisher by the call point", True)):
        await page.get_by_label("Ask for a change").fill(wish)
        await page.keyboard.press("Enter")
        await expect(proposal.get_by_role("button", name="Accept")).to_be_enabled(enabled=is_proven)
    await press(page, "Accept")
    await press(page, "Save")
    await expect(page.get_by_role("dialog")).to_be_hidden()
    await publish(author)
    student, page = await student_of(site, author), await open_tab(site)
    await sign_in(page, student, f"/courses/{author.course}/lesson?lesson={lesson['id']}")
    await press(page, "Open the practical", "link")
    await press(page, "Text", "radio")
    await press(page, "Practise")
    for name in ("Press the call point:", "Pick up: Extinguisher", "with the extinguisher: Burning bin"):
        await page.get_by_role("button", name=name).click()
    await expect(page.get_by_role("heading", name="Passed", exact=True)).to_be_visible()
