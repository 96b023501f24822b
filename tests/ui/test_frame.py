"""What surrounds every page: the palette, shortcuts, notifications, and the socket."""

import re

import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from tests.support.auditing import audit, axe_script
from tests.support.courses import guide_course, publish, write_lessons
from tests.support.pages import ask, press, student_of
from tests.support.product import refusal

pytestmark = pytest.mark.slow


@pytest.fixture
async def teacher(site):
    author = await site.author()
    author.lessons = await write_lessons(author, "Knots", "Café manners")
    await publish(author)
    return author


@pytest.mark.parametrize("width", [1280, pytest.param(360, marks=pytest.mark.thorough)])
async def test_a_student_gets_about_by_palette_keys_and_notifications(site, teacher, open_tab, width):
    student, page = await student_of(site, teacher), await open_tab(site, width=width)
    await page.add_init_script(path=axe_script())
    await sign_in(page, student, f"/courses/{teacher.course}/learn")
    await press(page, "Notifications")
    await expect(page.get_by_text("No news yet")).to_be_visible()
    await teacher.mutate("createAnnouncement", courseId=teacher.course, title="Bring boots", text="It is wet.")
    await expect(page.get_by_role("link", name="Announcement: Bring boots")).to_be_visible()
    await page.get_by_role("link", name="Announcement: Bring boots").click()
    await expect(page.get_by_role("button", name="Notifications", exact=True)).to_be_visible()

    await page.keyboard.press("Control+k")
    await expect(page.get_by_role("option", name="Knots")).to_be_visible()
    assert await audit(page) == []
    await page.set_viewport_size({"width": width, "height": 800})
    await page.keyboard.type("cafe")
    await expect(page.get_by_role("option")).to_have_text(["Café manners", "Search for “cafe”"])
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("All about Café manners.")).to_be_visible()

    await page.keyboard.press("Escape")
    await page.locator("main").focus()
    await page.keyboard.type("gn")
    await expect(page).to_have_url(re.compile("/notebooks$"))
    await expect(page.get_by_role("heading", name="How do you like to study?")).to_be_visible()
    await page.keyboard.type("?")
    await page.get_by_role("switch", name="Single-key shortcuts").click()
    await press(page, "Close")
    await page.keyboard.type("gt")
    await press(page, "Jump to")
    await expect(page.get_by_role("combobox", name="Jump to")).to_be_focused()
    assert page.url.endswith("/notebooks")
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("button", name="Jump to")).to_be_focused()

    await page.goto("/account")
    await press(page, "Sign out everywhere")
    await press(page.get_by_role("dialog"), "Sign out everywhere")
    await expect(page).to_have_url(re.compile("/sign-in"))
    assert (await refusal(student.query("{ unreadNotificationCount }"))).code == "UNAUTHENTICATED"


async def test_an_open_page_carries_on_after_the_web_process_is_killed(site, teacher, open_tab):
    await guide_course(teacher)
    student, page = await student_of(site, teacher), await open_tab(site)
    await sign_in(page, student, f"/courses/{teacher.course}/ask")
    await ask(page, "How much is the mooring fee?")
    await page.get_by_label("Your question").fill("Half a thou")
    await site.kill("web")
    await teacher.mutate("createAnnouncement", courseId=teacher.course, title="We are back", text="Carry on.")
    await expect(page.get_by_role("button", name="Notifications: 1 unread")).to_be_visible()
    await expect(page.get_by_text("Reconnecting…")).to_be_hidden()
    await expect(page.get_by_role("log")).to_contain_text("18 euros")
    await expect(page.get_by_label("Your question")).to_have_value("Half a thou")
    await ask(page, "Where is diesel sold?")
    await expect(page.get_by_role("log")).to_contain_text("fuel dock")
