import re

import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from bench.client import PASSWORD, Client
from tests.support.courses import blocks_in, draft_of, publish, put_in_group, rewrite, standing_of, write_lessons
from tests.support.pages import download, press

pytestmark = pytest.mark.slow


async def class_of_one(site):
    author = await site.author()
    [lesson] = await write_lessons(author, "Knots")
    await publish(author)
    link = await author.mutate("createInviteLink", "code", courseId=author.course)
    student = await Client(site.http, course=author.course).sign_up(inviteCode=link["code"], name="Test student")
    return author, student, lesson


async def link_mailed_to(site, open_tab, address):
    page = await open_tab(site)
    await sign_in(page, site.admin, "/settings/mail")
    await page.locator("summary", has_text=address).first.click()
    return re.search(r"http\S+", await page.locator("details[open]").inner_text())[0]


async def test_a_roster_is_previewed_and_its_invitation_leads_from_the_outbox_into_a_group(site, open_tab):
    (author, _, _), page = await class_of_one(site), await open_tab(site)
    await sign_in(page, author, f"/courses/{author.course}/invite")
    roster = b"Name;Email;Class\nBo Ng;bo@example.org;7C\nCy Do;cy.example.org;7C\n"
    await page.locator("input[type=file]").set_input_files(
        {"name": "class.csv", "mimeType": "text/csv", "buffer": roster}
    )
    await expect(page.get_by_text("Row 3: “cy.example.org” isn't an email address.")).to_be_visible()
    await press(page, "Invite 1 person")
    await expect(page.get_by_role("region", name="Not accepted yet")).to_contain_text("bo@example.org")
    await press(page, "Students", "link")

    invited = await open_tab(site)
    await invited.goto(await link_mailed_to(site, open_tab, "bo@example.org"))
    await expect(invited.get_by_label("Your name")).to_have_value("Bo Ng")
    await invited.get_by_label("Password").fill(PASSWORD)
    await invited.keyboard.press("Enter")
    await expect(invited.get_by_text("0 of 1 done")).to_be_visible()
    await expect(page.get_by_role("listitem").filter(has_text="bo@example.org")).to_contain_text("7C")
    await page.get_by_role("searchbox").fill("bo ng")
    await expect(page.get_by_text("Test student")).to_have_count(0)
    await expect(page.get_by_text("bo@example.org")).to_be_visible()


async def test_a_forgotten_password_is_replaced(site, open_tab):
    person, page = await site.author(), await open_tab(site)
    await page.goto("/sign-in")
    await press(page, "Forgot your password?", "link")
    await expect(page.get_by_role("button", name="Send the link")).to_be_visible()
    await page.get_by_label("Email").fill(person.email)
    await press(page, "Send the link")
    await expect(page.get_by_role("alert")).to_contain_text("its administrator now has your link")
    await page.goto(await link_mailed_to(site, open_tab, person.email))
    await page.get_by_label("New password").fill("seven-gulls-over-the-mole")
    await press(page, "Save and sign in")
    await expect(page.locator("aside").first).to_contain_text(person.email)


async def test_a_pilot_is_compared_previewed_released_and_rolled_back(site, open_tab):
    (author, student, _), page = await class_of_one(site), await open_tab(site)
    await put_in_group(author, student, "Testers", isPilot=True)
    await rewrite(author, blocks_in(await draft_of(author))[0], "More about Knots.")
    await sign_in(page, author, f"/courses/{author.course}/publish")
    await expect(page.locator("ins")).to_have_text("More")
    await press(page, "Create link")
    guest = await open_tab(site, width=360)
    await guest.goto(await page.get_by_label("Preview link", exact=True).input_value())
    await expect(guest.get_by_role("article")).to_contain_text("More about Knots.")

    await press(page, "Publish")
    await page.get_by_text("Only for the pilot cohort").click()
    await press(page.get_by_role("dialog"), "Publish")
    await press(page, "Release to everyone")
    versions = page.get_by_role("region", name="Versions").get_by_role("listitem")
    await expect(versions).to_have_count(3)
    await press(versions.last, "Roll back to this")
    await expect(versions.first).to_contain_text(re.compile("Version 4.*Same as 1.*1 student"))
    assert (await standing_of(student))["version"] == 4


async def test_a_due_date_an_announcement_and_an_approved_post_reach_the_student(site, open_tab):
    author, student, lesson = await class_of_one(site)
    await author.mutate("updateCourse", courseId=author.course, moderation="APPROVAL", timeZone="Asia/Tokyo")
    teacher, page = await open_tab(site), await open_tab(site, timezone_id="America/Lima")
    await sign_in(page, student, f"/courses/{author.course}/lesson?lesson={lesson}")
    await page.get_by_label("Ask a question, or").fill("Which <b>knot</b>?")
    await page.get_by_role("button", name="Post", exact=True).dblclick()
    await expect(page.get_by_text("Awaiting approval")).to_have_count(1)

    await sign_in(teacher, author, f"/courses/{author.course}/assignments")
    await press(teacher, "New assignment")
    await teacher.get_by_label("Title").fill("Week 1")
    await teacher.get_by_label("Due date", exact=True).fill("2031-01-10")
    await press(teacher, "Save")
    await teacher.get_by_role("link", name="Discussion").click()
    await expect(teacher.get_by_text("Which <b>knot</b>?")).to_have_count(1)
    await press(teacher, "Approve")
    await expect(teacher.get_by_text("Nothing is waiting for you.")).to_be_visible()
    await press(teacher, "New announcement")
    await teacher.get_by_label("Title").fill("Bring rope")
    await teacher.get_by_role("textbox", name="Message").fill("Two metres.")
    await press(teacher, "Post")
    await expect(teacher.get_by_role("dialog")).to_have_count(0)
    await press(page, "Course", "link")
    await expect(page.get_by_role("main")).to_contain_text(re.compile(r"Week 1Due Jan 10, 2031, 11:59\sPM.*Bring rope"))


async def test_an_exported_course_is_imported(site, open_tab):
    (author, _, _), page = await class_of_one(site), await open_tab(site)
    await sign_in(page, author, f"/courses/{author.course}/settings")
    await press(page, "Export")
    archive = (await download(page, "Download the archive")).read_bytes()
    await press(page, "All courses", "link")
    await press(page, "More")
    await press(page, "Import a course", "menuitem")
    await page.locator("input[type=file]").set_input_files(
        {"name": "a.zip", "mimeType": "application/zip", "buffer": archive}
    )
    await press(page, "Open the editor", "link")
    await expect(page.get_by_role("textbox", name="Block 1")).to_have_text("All about Knots.")
    assert author.course not in page.url
