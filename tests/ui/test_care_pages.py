import asyncio
import json

import pytest
from aiosmtpd.controller import Controller
from playwright.async_api import expect

from bench.browser import sign_in
from bench.installation import temporary_installation
from cli.processes.ports import free_port
from tests.support.care import ANSWERS, DESPAIR, PUTTING_OFF, incidents
from tests.support.mailbox import Mailbox
from tests.support.pages import ask, download, has_no_sideways_scroll, press, student_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
async def site(browser):
    """Its mail server is down until a test starts it."""
    port = free_port()
    async with temporary_installation(COURSEWRIGHT_SMTP_URL=f"smtp://127.0.0.1:{port}") as installation:
        await installation.start()
        installation.admin, installation.mail_port = await installation.author(), port
        yield installation


async def write(page, text):
    await expect(page.get_by_role("button", name="Send")).to_be_enabled()
    await page.get_by_label("Your message").fill(text)
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("log")).to_contain_text(text)


async def test_a_student_on_a_phone_completes_a_reflection_and_the_educator_exports_it(site, open_tab):
    author = await site.author()
    page, desk = await open_tab(site, width=360), await open_tab(site)
    await sign_in(page, await student_of(site, author), f"/courses/{author.course}/reflect")
    await page.get_by_label("Yes, under a code").check()
    await press(page, "Start a reflection")
    await expect(page.get_by_text("A worrying message goes to Harbour school")).to_be_visible()
    for answer in ANSWERS[:3]:
        await write(page, answer)
    await page.reload()
    await expect(page.locator("[aria-current=step]")).to_have_text("What could help")
    for answer in ANSWERS[3:]:
        await write(page, answer)
    summary = page.get_by_role("region", name="Your summary")
    await expect(summary).to_contain_text(ANSWERS[4])
    assert await has_no_sideways_scroll(page)
    await press(page, "Correct it")
    await page.get_by_label("Your goal").fill("Book the lab for Friday.")
    await press(page, "Save")
    await press(page, "Your goal is on your task list", "link")
    await page.get_by_role("button", name="Exploring").click()
    await expect(page.get_by_role("region", name="Tasks")).to_contain_text("Book the lab for Friday.")

    await sign_in(desk, author, f"/courses/{author.course}/reflect")
    await expect(desk.get_by_role("row", name="Why it happened")).to_contain_text("2")
    assert json.loads((await download(desk, "Summaries, JSONL")).read_text())["goal"] == "Book the lab for Friday."
    await desk.get_by_role("radio", name="Protocol").click()
    editor = desk.get_by_label("The protocol, in YAML")
    source = await editor.input_value()
    await editor.fill(source.replace("max_turns: 4", ""))
    await expect(desk.get_by_role("alert")).to_contain_text("the stage CHALLENGES_STRATEGIES could go on for ever")
    await editor.fill(source.replace("max_turns: 4", "max_turns: 5"))
    await press(desk, "Save as a new version")
    await expect(desk.get_by_text("Saved as version 2")).to_be_visible()


@pytest.mark.thorough
async def test_an_incidents_email_arrives_after_the_mail_server_was_down_and_while_it_is_up(site, open_tab):
    author, box = await site.author(), Mailbox()
    page, desk, other = await open_tab(site, width=360), await open_tab(site), await open_tab(site)
    await sign_in(desk, author)
    await sign_in(page, await student_of(site, author, "First student"), "/counsellor")
    await press(page, "Start a conversation")
    await write(page, PUTTING_OFF)
    await write(page, DESPAIR)
    await expect(page.get_by_role("region", name="Someone to talk to")).to_contain_text(
        "safety contacts of Harbour school"
    )
    await expect(desk.get_by_text("A student has written something worrying.")).to_be_visible()
    await press(desk, "Open")
    first = desk.get_by_role("article", name="First student")
    await expect(first).to_contain_text(DESPAIR)
    await expect(first).to_contain_text("Tries so far: 2")
    await expect(desk.get_by_text(PUTTING_OFF)).to_have_count(0)

    server = Controller(box, "127.0.0.1", site.mail_port)
    await asyncio.to_thread(server.start)
    try:
        await expect(first).to_contain_text("Emailed to Test account")
        await sign_in(other, await student_of(site, author, "Second student"), f"/courses/{author.course}/ask")
        await ask(other, DESPAIR)
        await expect(other.get_by_role("region", name="Someone to talk to")).to_be_visible()
        await expect(desk.get_by_role("article", name="Second student")).to_contain_text("Emailed to Test account")
    finally:
        server.stop()
    alerts = [(to, mail.as_string()) for to, mail in box.received if "safeguarding" in mail["Subject"]]
    assert [to for to, _ in alerts] == [[author.email]] * 2
    assert not any(secret in mail for _, mail in alerts for secret in ("my life", "First", "Second"))
    assert all(each["alerts"][0]["sentAt"] for each in await incidents(author))

    await first.get_by_label("A note for the record").fill("Met them today.")
    await first.get_by_role("button", name="Mark as resolved").click()
    await expect(first).to_have_count(0)
    await press(page, "What it remembers")
    await expect(page.get_by_role("dialog").get_by_role("listitem")).to_contain_text([PUTTING_OFF])
    await press(page, "Erase this")
    await expect(page.get_by_text("It remembers nothing.")).to_be_visible()


async def test_an_admin_makes_an_account_without_email_and_its_student_gets_in(site, open_tab):
    desk, page = await open_tab(site), await open_tab(site, width=360)
    await sign_in(desk, site.admin, f"/organizations/{site.admin.organization}")
    await press(desk, "Add students without email")
    await desk.get_by_role("textbox", name="Students").fill("Pupil, First\tfirst.pupil\r\n\nSecond Pupil; second.pupil")
    await desk.get_by_label("Enrol them in").select_option(label="Seamanship")
    await press(desk, "Make the accounts")
    await expect(desk.get_by_role("dialog", name="Passwords to hand out").get_by_role("listitem")).to_have_count(2)
    await press(desk, "Close")
    await press(desk, "New password for Pupil, First")
    await press(desk, "Reset the password")
    password = await desk.get_by_role("dialog").locator("code").last.inner_text()
    await page.goto("/sign-in")
    await page.get_by_label("Email or username").fill("first.pupil")
    await page.get_by_label("Password").fill(password)
    await press(page, "Sign in")
    await expect(page.get_by_role("main")).to_contain_text("Seamanship")
    await press(page, "Change password")
    await page.get_by_label("Current password").fill(password)
    await page.get_by_label("New password").fill("nine-herons-in-the-reeds")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("Your password is changed")).to_be_visible()
