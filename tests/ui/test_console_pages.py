import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from tests.support.counterparts import Platform, Provider, Receiver
from tests.support.courses import publish
from tests.support.documents import NOTES
from tests.support.library import until
from tests.support.pages import ask, has_no_sideways_scroll, press, student_of
from tests.support.quizzes import add_quiz, choice

pytestmark = pytest.mark.slow


async def test_an_admin_caps_usage_hears_a_webhook_and_removes_a_student(site, open_tab):
    admin, page, phone = await site.author(), await open_tab(site), await open_tab(site, width=360)
    await admin.ingest("notes.md", NOTES)
    await sign_in(phone, await student_of(site, admin), f"/courses/{admin.course}/ask")
    await sign_in(page, admin, f"/organizations/{admin.organization}/usage")
    await press(page, "Set limits")
    await page.get_by_label("Hard cap").fill("1")
    await press(page, "Save")
    await expect(page.get_by_role("alert")).to_contain_text("Generation and agents are paused")
    await ask(phone, "How much is the mooring fee?")
    await expect(phone.get_by_role("log")).to_contain_text("18 euros")

    async with Receiver.running() as receiver:
        await press(page, "API and webhooks", "link")
        await press(page, "Add a webhook")
        await page.get_by_label("Address").fill(f"{receiver.url}/hook")
        await press(page, "Save")
        receiver.secret = await page.get_by_role("textbox", name="Secret").input_value()
        await press(page, "Close")
        await press(page, "People", "link")
        page.on("dialog", lambda dialog: dialog.accept())
        await press(page, "More: Test student")
        await press(page, "Remove", "menuitem")
        await until(lambda: receiver.accepted)
    assert [each["type"] for each in receiver.accepted.values()] == ["enrolment.removed"]
    await phone.reload()
    await expect(phone.get_by_role("main")).to_contain_text("you don't have access")
    await press(page, "Records", "link")
    await expect(page.get_by_role("region", name="Audit log")).to_contain_text("remove member")
    await page.set_viewport_size({"width": 360, "height": 800})
    assert await has_no_sideways_scroll(page)


async def tab_among(browser, site):
    """One that may also visit the counterparts, which are another site."""
    context = await browser.new_context(base_url=site.url)
    context.set_default_timeout(60_000)
    return await context.new_page()


async def test_someone_connects_their_provider_and_then_signs_in_through_it(site, browser):
    admin, page = await site.author(), await tab_among(browser, site)
    async with Provider.running() as provider, page.context:
        provider_id = await provider.added_by(admin)
        await sign_in(page, admin, "/account")
        await press(page, "Connect School login")
        await expect(page.get_by_label("May sign in as me")).to_be_checked()
        await page.context.clear_cookies()
        await page.goto(f"/sso/{provider_id}/start")
        await expect(page.locator("aside").first).to_contain_text(admin.email)


async def test_a_quiz_is_placed_and_sat_inside_another_sites_frame(site, browser):
    admin, page = await site.author(), await tab_among(browser, site)
    await add_quiz(admin, choice(), isGraded=True)
    await publish(admin)
    async with Platform.running() as platform, page.context:
        await platform.added_by(admin)
        tool = page.frame_locator("iframe")
        await page.goto(f"{platform.url}/course?hint=choose")
        await tool.get_by_role("button", name="Select: Seamanship test").last.click()
        await expect(tool.locator("body")).to_contain_text("Added Seamanship test")
        await page.goto(f"{platform.url}/course?hint=open")
        await tool.get_by_role("button", name="Start the quiz").click()
        await tool.get_by_role("radio", name="Red").check()
        await tool.get_by_role("button", name="Submit answers").click()
        await tool.get_by_role("dialog").get_by_role("button", name="Submit", exact=True).click()
        await until(lambda: platform.scores)
    assert platform.scores[0]["scoreGiven"] == 100


async def test_a_students_record_shows_the_id_that_a_partner_enrolled_them_by(site, open_tab):
    teacher = await site.author()
    await teacher.mutate(
        "enrolByExternalId", courseId=teacher.course, externalId="s-1042", name="Enrolled by a partner"
    )
    page = await open_tab(site)
    await sign_in(page, teacher, f"/courses/{teacher.course}/students")
    await page.get_by_text("Enrolled by a partner").click()
    await expect(page.get_by_role("dialog")).to_contain_text("s-1042")
