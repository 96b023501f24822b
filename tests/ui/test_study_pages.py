import re

import pytest
from playwright.async_api import async_playwright, expect

from bench.browser import chromium, sign_in
from bench.client import PASSWORD, Client
from tests.support.courses import GUIDE
from tests.support.documents import FEE
from tests.support.pages import ask, drop_file, has_no_sideways_scroll, press
from tests.support.recordings import made, speech
from tests.support.study import in_days, vrm

pytestmark = pytest.mark.slow

WATCH_THE_MOUTH = """(canvas) => {
    window.shapes = [];
    const note = () => shapes.at(-1) === canvas.dataset.mouth || shapes.push(canvas.dataset.mouth);
    new MutationObserver(note).observe(canvas, { attributeFilter: ['data-mouth'] });
}"""


async def test_a_student_on_a_phone_goes_from_signing_up_to_a_plan(site, open_tab):
    page = await open_tab(site, width=360, has_touch=True, timezone_id="Asia/Tokyo")
    await page.goto("/sign-up")
    await page.get_by_label("Your name").fill("Test student")
    await page.get_by_label("Email").fill("phone@example.org")
    await page.get_by_label("Password").fill(PASSWORD)
    await page.keyboard.press("Enter")
    await press(page, "Study with my own materials", "link")
    await page.get_by_role("button", name="Exploring").click()
    await press(page, "New notebook")
    await page.get_by_label("Title").fill("Harbour")
    await press(page, "Create")
    await drop_file(page, "guide.md", GUIDE.encode())
    await press(page, "Ask the tutor", "link")
    await ask(page, FEE)
    await expect(page.get_by_role("log")).to_contain_text("18 euros")

    await ask(page, "/cards 2")
    await page.get_by_role("log").get_by_role("link").last.click()
    await press(page, "Review")
    await page.get_by_role("button", name="Show the answer").tap()
    await page.get_by_role("button", name="Easy").tap()
    await expect(page.get_by_role("button", name="Show the answer")).to_be_visible()
    await page.keyboard.press("Space")
    await expect(page.get_by_role("button", name="Easy")).to_be_enabled()
    assert await has_no_sideways_scroll(page)
    await page.keyboard.press("4")
    await press(page, "Continue")

    await page.get_by_text("Practise", exact=True).first.click()
    await press(page, "Start a round")
    for _ in range(5):  # as the style has it
        await press(page, "Show me")
        await expect(page.get_by_text("Here is the answer")).to_be_visible()
        assert await has_no_sideways_scroll(page)
        await press(page, "Continue")
    await press(page, "What you know")
    await expect(page.get_by_role("button", name="Learning").first).to_be_visible()

    await press(page, "Plan for an exam")
    await page.get_by_label("Exam date").fill(in_days(15))
    await press(page, "Make the plan")
    await expect(page.get_by_text(re.compile("By its end: Mooring"))).to_be_visible()
    assert await has_no_sideways_scroll(page)
    await page.goto("/today")
    await page.get_by_role("checkbox", name="Mooring").check()
    await press(page, "Clear done")
    await expect(page.get_by_text("No tasks are set for today.")).to_be_visible()
    await page.goto("/profile")
    await expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")


@pytest.mark.thorough
async def test_a_spoken_question_is_answered_aloud_and_the_mouth_follows(site, tmp_path):
    (said := tmp_path / "said.flac").write_bytes(speech({1: "When does the harbour gate close?"}, 5))
    (microphone := tmp_path / "said.wav").write_bytes(made(".wav", "-i", said))
    student = await Client(site.http).sign_up()
    student.course = (await student.mutate("createNotebook", title="Harbour"))["id"]
    await student.ingest("guide.md", GUIDE.encode())
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={microphone}%noloop"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=flags)
        page = await browser.new_page(base_url=site.url, permissions=["microphone"])
        await sign_in(page, student, f"/notebooks/{student.course}/ask")
        await press(page, "Avatar")
        presenter = page.get_by_role("region", name="Voice and avatar")
        await expect(face := presenter.locator("canvas")).to_have_attribute("data-mouth", "REST")
        await face.evaluate(WATCH_THE_MOUTH)
        await press(page, "Ask by voice")
        await page.wait_for_timeout(5000)  # while the question is said
        assert set(await page.evaluate("shapes")) <= {"REST"}
        await press(page, "Finish speaking")
        await expect(presenter).to_contain_text("force eight")
        await expect(page.get_by_role("button", name="Stop speaking")).to_be_hidden()
        await expect(face).to_have_attribute("data-mouth", "REST")
        assert len(set(await page.evaluate("shapes"))) >= 5

        await student.mutate("setAvatar", "avatar", fileId=await student.upload("me.vrm", vrm()))
        await page.emulate_media(reduced_motion="reduce")
        await page.reload()
        await expect(face).to_have_attribute("data-mouth", "REST")
        await face.evaluate(WATCH_THE_MOUTH)
        await press(page, "Read aloud")
        await expect(presenter).to_contain_text("force eight")
        await page.wait_for_timeout(1000)
        assert set(await page.evaluate("shapes")) <= {"REST"}
        assert (await student.query("{ profile { avatar } }"))["avatar"] == "UPLOADED"
