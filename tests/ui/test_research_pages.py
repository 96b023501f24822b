import json
import re

import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from tests.support.library import BREAD, HARMONIC, KALMAN, TIDENET, TOPIC
from tests.support.pages import ask, has_no_sideways_scroll, press

pytestmark = pytest.mark.slow


async def test_a_researcher_imports_reviews_approves_and_finds_the_paper_in_its_collection(site, open_tab):
    page = await open_tab(site)
    await sign_in(page, await site.author(), "/libraries")
    await press(page, "New library")
    await page.get_by_label("Title").fill("Thesis")
    await press(page, "Create")
    await press(page, "Add papers")
    content = json.dumps([HARMONIC, {}, BREAD], indent=1).encode()
    await page.get_by_label("Drop files here").set_input_files(
        {"name": "export.json", "mimeType": "text/plain", "buffer": content}
    )
    await press(page, "Add")
    await expect(page.get_by_role("region", name="export.json")).to_contain_text("This entry has no title.")
    await expect(page.get_by_role("table")).to_contain_text(BREAD["title"])
    await press(page, "New collection")
    await page.get_by_label("Title", exact=True).fill("Tides")
    await press(page, "Save")

    await press(page, "Agents", "link")
    await page.get_by_role("button", name="Literature review").click()
    await page.get_by_label("Topic", exact=True).fill(TOPIC)
    await page.get_by_label("Propose papers for").select_option(label="Tides")
    await press(page, "Start")
    await expect(page.get_by_role("log")).to_contain_text("Searched arXiv for")
    await expect(page.get_by_role("article", name="Report")).to_contain_text("TideNet reduces the RMSE")
    await page.get_by_role("link", name="Proposals 3").click()
    await expect(page.get_by_role("radio", name="Waiting")).to_be_visible()
    await page.get_by_role("article", name=KALMAN.title).get_by_role("button", name="Reject").click()
    await page.get_by_role("article", name=TIDENET.title).get_by_role("button", name="Approve").click()
    await expect(page.get_by_role("link", name="Proposals 1")).to_be_visible()

    await press(page, "Papers", "link")
    await page.get_by_role("navigation", name="Collections").get_by_role("button", name="Tides").click()
    await expect(page.get_by_role("table").get_by_role("button")).to_contain_text([TIDENET.title])
    await expect(page.get_by_role("table").get_by_role("button")).to_have_count(1)
    await page.set_viewport_size({"width": 360, "height": 800})
    assert await has_no_sideways_scroll(page)
    await page.get_by_role("table").get_by_role("button").click()
    await expect(page.get_by_text("Only its abstract can be searched")).to_be_visible()
    await page.get_by_text("We propose TideNet").select_text()
    await press(page, "Quote the selection")
    await page.get_by_label("Your note").fill("**Try** this")
    await press(page, "Save")
    await expect(page.get_by_role("region", name="Notes").locator("strong")).to_have_text("Try")
    await press(page, "Tutor", "link")
    await page.get_by_label("Answer from").select_option(label="Tides")
    await expect(page).to_have_url(re.compile("collection="))
    await ask(page, "How many tide gauges is TideNet evaluated on?")
    await expect(page.get_by_role("log")).to_contain_text("40 tide gauges")
    await expect(page.get_by_label("Answer from")).not_to_have_value("")
