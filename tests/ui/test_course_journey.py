"""From a file to a certificate, as an educator and a student meet it."""

import csv
import re

import pypdfium2
import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from bench.client import PASSWORD
from tests.support.courses import GUIDE, draft_of, lessons_in
from tests.support.pages import download, drop_file, has_no_sideways_scroll, press

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("width", [pytest.param(1280, marks=pytest.mark.thorough), 360])
async def test_a_file_becomes_a_course_that_a_student_completes(site, open_tab, width):
    author, page = await site.author(), await open_tab(site, width=width)
    await sign_in(page, author, f"/courses/{author.course}")
    await drop_file(page, "guide.md", GUIDE.encode())
    await press(page, "Build lessons", "link")
    await press(page, "Plan from materials")
    await expect(page.get_by_label("Lesson title")).to_have_count(3)
    await page.get_by_label("Lesson title").nth(2).fill("Bad weather")
    await press(page, "Write the lessons")
    await press(page, "Open the editor", "link")

    await page.get_by_role("textbox", name="Block 1").click(position={"x": 5, "y": 5})
    await page.keyboard.press("Control+End")
    await page.keyboard.type("\nAsk at the office for a key.")
    assert await has_no_sideways_scroll(page)
    await press(page, "Publish")
    await expect(page.get_by_text("3 lessons are ready to publish.")).to_be_visible()
    await press(page, "Publish")
    await press(page.get_by_role("dialog"), "Publish")
    await press(page, "Settings", "link")
    await page.get_by_label("Valid for").select_option("12")
    await page.get_by_text("One after another").click()
    await expect(page.get_by_role("radio", name="One after another")).to_be_checked()
    await press(page, "Students", "link")
    await press(page, "Invite students", "link")
    await press(page, "Create link")
    link = await page.get_by_label("Invite link").input_value()
    await press(page, "Report", "link")
    await expect(page.get_by_text("No students yet")).to_be_visible()

    student = await open_tab(site, width=width)
    await student.goto(link)
    await student.get_by_label("Your name").fill("=Яна Ли")
    await student.get_by_label("Email").fill(f"yana{width}@example.org")
    await student.get_by_label("Password").fill(PASSWORD)
    await student.keyboard.press("Enter")
    await expect(student.get_by_role("img", name="Opens after the earlier lessons")).to_have_count(2)
    await student.goto(f"/courses/{author.course}/lesson?lesson={lessons_in(await draft_of(author))[2]['id']}")
    await expect(student.get_by_text("Finish the earlier lessons first.")).to_be_visible()
    await press(student, "Course overview", "link")
    await press(student, "Start", "link")
    await expect(student.get_by_role("article")).to_contain_text("Ask at the office for a key.")
    await student.get_by_role("button", name="Source: guide").first.click()
    await expect(student.locator("mark")).to_contain_text("eastern pontoon")
    await student.get_by_label("Close the source").click()
    for title, button in (("Mooring", "Done, continue"), ("Fuel", "Done, continue"), ("Bad weather", "Mark as done")):
        await expect(student.get_by_role("article").get_by_role("heading").first).to_have_text(title)
        assert await has_no_sideways_scroll(student)
        await press(student, button)
    [sheet] = pypdfium2.PdfDocument(await download(student, "Download PDF"))
    printed = sheet.get_textpage().get_text_range()
    assert "=Яна Ли" in printed
    assert "Valid until" in printed

    guest = await open_tab(site, width=width)
    await guest.goto(re.search(r"/certificates/[\w-]+", printed)[0])
    await expect(guest.get_by_role("main")).to_contain_text(re.compile("=Яна Ли.*Seamanship.*genuine and in force"))

    await expect(page.get_by_role("listitem").filter(has_text="=Яна Ли")).to_contain_text(
        re.compile("3 of 3 done.*Certified")
    )
    await expect(page.get_by_role("region", name="Students finished").locator(".recharts-bar-rectangle")).to_have_count(
        3
    )
    assert await has_no_sideways_scroll(page)
    [row] = csv.DictReader((await download(page, "Download CSV")).read_text("utf-8-sig").splitlines())
    assert (row["Name"], row["Progress %"], row["Certificate status"]) == ("'=Яна Ли", "100", "Valid")
