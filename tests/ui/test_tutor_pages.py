import asyncio
from copy import copy

import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from bench.client import Client
from tests.support.documents import FEE, FEE_QUOTE, FUEL_HOURS, NOTES
from tests.support.pages import ask, has_no_sideways_scroll

pytestmark = pytest.mark.slow


async def test_a_question_goes_from_a_student_to_the_inbox_and_comes_back_pinned(site, open_tab):
    author = await site.author()
    await author.ingest("notes.md", NOTES)
    code = (await author.mutate("createInviteLink", "code", courseId=author.course))["code"]
    page, teacher = await open_tab(site, width=360), await open_tab(site)
    await sign_in(page, await Client(site.http).sign_up(inviteCode=code), f"/courses/{author.course}/ask")
    await ask(page, FEE)
    await page.get_by_role("button", name="Not helpful").click()
    await page.get_by_label("What was wrong?").fill("Per boat or per person?")
    await page.get_by_role("dialog").get_by_role("button", name="Send").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await ask(page, "When is the final exam?")
    await page.get_by_text("Ask the educator").click()
    await page.get_by_role("dialog").get_by_role("button", name="Send").click()
    await expect(page.get_by_text("Sent to your educator")).to_be_visible()

    await sign_in(teacher, author, f"/courses/{author.course}/questions")
    await teacher.get_by_role("button", name="Answer", exact=True).click()
    await teacher.get_by_role("textbox", name="Answer").fill("On 14 June.")
    await teacher.get_by_role("switch").click()
    await expect(teacher.get_by_role("textbox", name="Question")).to_have_value("When is the final exam?")
    await teacher.get_by_role("button", name="Send").click()
    await expect(teacher.get_by_text("Nothing here yet")).to_be_visible()
    await teacher.get_by_role("link", name="Topics").click()
    await expect(teacher.get_by_text("Not covered: 1")).to_be_visible()
    await teacher.get_by_role("link", name="Log", exact=True).click()
    await expect(teacher.get_by_text("Per boat or per person?")).to_be_visible()

    await page.reload()
    await expect(page.get_by_text("Your educator answered")).to_be_visible()
    await ask(page, "What date is the final exam?")
    await expect(page.get_by_text("Pinned by your educator")).to_be_visible()
    await page.get_by_role("link", name="FAQ").click()
    await expect(page.get_by_role("heading", name="When is the final exam?")).to_be_visible()
    assert await has_no_sideways_scroll(page)


async def test_the_digest_leads_to_a_search_whose_filters_and_results_work(site, open_tab):
    author, page = await site.author(), await open_tab(site)
    await author.ingest("notes.md", NOTES)
    await author.ingest("diary.txt", b"The old dock was rebuilt after the flood.")
    await sign_in(page, author, f"/courses/{author.course}/search")
    await page.get_by_role("button", name="dock", exact=True).click()
    results = page.get_by_role("list", name="Results")
    await results.get_by_role("button", name="Diesel").click()
    await expect(page.locator("mark")).to_contain_text(FUEL_HOURS)
    await page.get_by_label("Kind").select_option("TEXT")
    await expect(results.get_by_role("listitem")).to_have_count(1)
    await page.get_by_label("Material", exact=True).select_option(label="notes")
    await expect(page.get_by_text("No passage found")).to_be_visible()
    await page.go_back()
    await expect(results).to_contain_text("after the flood")


async def test_a_course_is_made_socratic_and_its_tutor_hints(site, open_tab):
    author, page = await site.author(), await open_tab(site)
    await author.ingest("notes.md", NOTES)
    await sign_in(page, author, f"/courses/{author.course}/settings")
    await page.get_by_text("Socratic", exact=True).click()
    await expect(page.get_by_role("radio", name="Socratic")).to_be_checked()
    await page.get_by_role("link", name="Tutor").click()
    await ask(page, FEE)
    await page.get_by_role("button", name="Another hint").click()
    await expect(page.get_by_role("log")).to_contain_text("_____")
    await expect(page.get_by_role("log")).not_to_contain_text("18")
    await page.get_by_role("button", name="Show the answer").click()
    await expect(page.get_by_title(FEE_QUOTE)).to_be_visible()


async def test_an_organisations_own_model_is_added_stopped_and_asked_again(site, open_tab, scripted_model):
    admin, page, never = await copy(site.admin).become_author(), await open_tab(site), asyncio.Event()
    await admin.ingest("notes.md", NOTES)
    await admin.mutate("updateCourse", courseId=admin.course, allowsGeneralKnowledge=True)
    await sign_in(page, admin, f"/organizations/{admin.organization}/models")
    await page.get_by_role("button", name="Add a provider").click()
    await page.get_by_label("Model name").fill(scripted_model.name)
    await page.get_by_label("Server address").fill(scripted_model.url)
    scripted_model.will_reply(ready=True)
    await page.get_by_role("button", name="Save").click()
    await expect(page.get_by_text("It answers.")).to_be_visible()

    await page.goto(f"/courses/{admin.course}/ask")
    await ask(page, "Who painted the Sistine Chapel?")
    scripted_model.will_write("Michelangelo did.")
    await page.get_by_role("button", name="Answer from general knowledge").click()
    await expect(page.get_by_role("log")).to_contain_text("hasn't been checked.Michelangelo did.")
    await expect(page.get_by_role("button", name="Send")).to_be_enabled()

    scripted_model.script.append([f'{{"sentences": ["{FEE_QUOTE}", ', never])
    scripted_model.will_write("The fee for mooring is 18 euros a night.")
    await page.get_by_label("Your question").fill(FEE)
    await page.keyboard.press("Enter")
    await expect(page.get_by_title(FEE_QUOTE)).to_be_visible()
    await page.get_by_role("button", name="Stop").click()
    await expect(page.get_by_text("Stopped.")).to_be_visible()
    await page.get_by_role("button", name="Regenerate").click()
    await expect(page.get_by_text("Checked against the materials")).to_be_visible()
