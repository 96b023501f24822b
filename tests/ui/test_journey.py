"""From a first start to a citation lit on its page."""

import pytest
from playwright.async_api import expect

from bench.client import PASSWORD
from bench.installation import temporary_installation
from tests.support.documents import handbook
from tests.support.pages import LIT_WORDS, ask, drop_file, has_no_sideways_scroll

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("width", [pytest.param(1280, marks=pytest.mark.thorough), 360])
async def test_a_new_user_gets_a_cited_answer_from_a_pdf(open_tab, width):
    async with temporary_installation(COURSEWRIGHT_OPEN_SIGNUP="false") as installation:
        await installation.start()
        page = await open_tab(installation, width=width)
        await page.goto("/")
        await page.get_by_label("Your name").fill("First account")
        await page.get_by_label("Email").fill("first@example.org")
        await page.get_by_label("Password").fill("password123")
        await page.get_by_label("Organisation name").fill("Harbour school")
        await page.get_by_role("button", name="Continue").click()
        await expect(page.get_by_role("alert")).to_contain_text("too easy to guess")
        await page.get_by_label("Password").fill(PASSWORD)
        await page.get_by_role("button", name="Continue").click()
        await page.get_by_role("button", name="Finish set-up").click()

        await page.get_by_role("button", name="New course").click()
        await page.get_by_label("Course title").fill("Seamanship")
        await page.keyboard.press("Enter")
        await expect(page.get_by_text("No materials yet")).to_be_visible()
        await drop_file(page, "handbook.pdf", handbook())
        await expect(page.get_by_role("progressbar")).to_be_visible()
        await expect(page.get_by_text("PDF · 2 pages")).to_be_visible()
        assert await has_no_sideways_scroll(page)

        await page.get_by_role("link", name="Ask the tutor").click()
        await ask(page, "Who painted the ceiling of the Sistine Chapel?")
        await expect(page.get_by_text("The materials don't cover this")).to_be_visible()
        await ask(page, "How often does the lighthouse lamp flash?")
        await page.get_by_role("button", name="handbook p. 2").first.click()
        await expect(page.locator('[data-page-number="2"] .textLayer')).to_contain_text("volunteers")
        await expect(page.locator('[data-page-number="2"] .lit-words').first).to_be_in_viewport()
        quote = "Its lamp flashes three times every twelve seconds and is visible for nine nautical miles."
        assert await page.evaluate(LIT_WORDS, ".textLayer") == quote
        assert await has_no_sideways_scroll(page)

        assert "coursewright_session" not in await page.evaluate("document.cookie")
        await page.reload()
        await expect(page.get_by_role("log")).to_contain_text(quote)
