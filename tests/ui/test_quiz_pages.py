import re

import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from tests.support.courses import publish
from tests.support.pages import has_no_sideways_scroll, key_in, press, student_of
from tests.support.quizzes import TIDES, add_block, add_quiz, choice, grades_of, number, one_of_each_kind, sit
from tests.support.widgets import SCENARIO, SLIDERS, SORTING

pytestmark = pytest.mark.slow

SKETCH = """<button onclick="parent.postMessage({ coursewright: 1, event: 'completed', value: 0.75 }, '*')">Done</button>
<p id="reach"></p><script>
  const tried = [() => parent.document.title, () => document.cookie, () => localStorage.length];
  reach.textContent = "reached " + tried.filter((each) => { try { each(); return true; } catch { return false; } }).length;
</script>"""


async def arrow_to(page, group, name):
    wanted = group.get_by_role("radio", name=name)
    await key_in(page, group.get_by_role("radio").first, "Space")
    for _ in range(await group.get_by_role("radio").count()):
        if not await wanted.is_checked():
            await page.keyboard.press("ArrowDown")


async def drop_answers(route):
    await (route.abort() if '"operationName":"SaveAnswer"' in (route.request.post_data or "") else route.continue_())


async def seconds_left(page):
    minutes, seconds = (await page.get_by_role("timer").inner_text()).split(":")
    return 60 * int(minutes) + int(seconds)


@pytest.mark.parametrize("width", [pytest.param(1280, marks=pytest.mark.thorough), 360])
async def test_every_kind_is_answered_by_keyboard_across_a_reload_of_a_timed_attempt(site, open_tab, width):
    author = await site.author()
    quiz = await add_quiz(
        author, *await one_of_each_kind(author), timeLimitMinutes=20, isGraded=True, shufflesOptions=False
    )
    await publish(author)
    student, page = await student_of(site, author), await open_tab(site, width=width)
    await sign_in(page, student, f"/courses/{author.course}/lesson?lesson={quiz['lesson']}")
    await key_in(page, page.get_by_role("link", name="Open the quiz"), "Enter")
    await key_in(page, page.get_by_role("button", name="Start the quiz"), "Enter")
    asked = [page.get_by_role("region", name=f"Question {at}", exact=True) for at in range(1, 12)]

    await arrow_to(page, asked[0], "Red")
    for light in ("Masthead", "Stern"):
        await key_in(page, asked[1].get_by_role("checkbox", name=light), "Space")
    await arrow_to(page, asked[2], "False")
    for step in ("Throw", "Slow"):
        await key_in(page, asked[3].get_by_role("button", name=f"Move up: {step}"))
        for _ in range(2):
            await page.keyboard.press("Enter")
            await expect(asked[3].get_by_role("button", name=f"Move up: {step}")).to_be_focused()
    for menu in await asked[4].get_by_role("combobox").all():
        is_diver = "Diver" in await menu.evaluate("(node) => node.labels[0].textContent")
        await key_in(page, menu, text="Alfa" if is_diver else "Oscar")
    await key_in(page, asked[5].get_by_label("Blank 1"), text=" STARBOARD")
    await key_in(page, asked[5].get_by_label("Blank 2"), text="bow")

    before = await seconds_left(page)
    await expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    await page.route("**/graphql", drop_answers)
    await key_in(page, asked[6].get_by_role("textbox"), text="1,5")
    await expect(page.get_by_text("Not sent yet")).to_be_visible()
    await page.reload()
    await expect(page.get_by_text("7 of 11 answered")).to_be_visible()
    await expect(asked[6].get_by_role("textbox")).to_have_value("1,5")
    await expect(asked[0].get_by_role("radio", name="Red")).to_be_checked()
    assert 0 < await seconds_left(page) <= before <= 1200
    await page.unroute("**/graphql")
    await expect(page.get_by_text("Saved", exact=True)).to_be_visible()

    await key_in(page, asked[7].get_by_role("textbox"), text="bowline")
    await key_in(page, asked[8].get_by_role("textbox"), text=TIDES["rubric"]["modelAnswer"])
    await key_in(page, asked[9].get_by_role("application"), *["ArrowRight"] * 5)
    await key_in(page, asked[10].get_by_label("Place 1"), text="West")
    await key_in(page, asked[10].get_by_label("Place 2"), text="East")
    assert await has_no_sideways_scroll(page)
    await key_in(page, page.get_by_role("button", name="Submit answers"), "Enter")
    await key_in(page, page.get_by_role("dialog").get_by_role("button", name="Submit", exact=True), "Enter")
    await expect(page.get_by_text(re.compile(r"^(10\.\d+|11) of 11 points"))).to_be_visible()
    assert (await grades_of(student))["total"] > 98


async def test_two_tabs_share_their_answers_and_time_running_out_submits(site, open_tab):
    author = await site.author()
    quiz = await add_quiz(author, choice(), number(2), timeLimitMinutes=20)
    await publish(author)
    page = await open_tab(site)
    await sign_in(page, await student_of(site, author), f"/courses/{author.course}/quiz?block={quiz['block']}")
    await press(page, "Start the quiz")
    await page.get_by_role("radio", name="Red").check()
    second = await page.context.new_page()
    await second.goto(page.url)
    await expect(second.get_by_role("radio", name="Red")).to_be_checked()
    await second.get_by_role("textbox").fill("2")
    await expect(page.get_by_role("textbox")).to_have_value("2")
    with site.connect_as_owner() as database:
        database.execute(
            "UPDATE attempt_tallies SET deadline = now() + interval '3 seconds' WHERE organization_id = %s",
            [author.organization],
        )
    await second.reload()
    for each in (second, page):
        await expect(each.get_by_text("2 of 2 points")).to_be_visible()


async def test_an_author_writes_a_quiz_and_marks_its_essays_from_the_keyboard(site, open_tab):
    author, page = await site.author(), await open_tab(site)
    lesson = (await add_block(author, "WIDGET", SLIDERS))["lesson"]
    await sign_in(page, author, f"/courses/{author.course}/edit?lesson={lesson}")
    await page.get_by_role("button", name="Quiz", exact=True).last.click()
    await page.get_by_role("dialog").get_by_label("Title").fill("Tides")
    await press(page, "New question")
    editor = page.get_by_role("dialog", name="New question")
    await editor.get_by_label("Kind").select_option("Essay")
    await editor.get_by_role("button", name="Save").click()
    await expect(editor.get_by_role("alert")).to_have_text("Write the question.")
    await editor.get_by_label("Question", exact=True).fill(TIDES["prompt"])
    await editor.get_by_label("Model answer").fill(TIDES["rubric"]["modelAnswer"])
    await press(page, "Draft a rubric")
    await editor.get_by_label("I approve this rubric").check()
    await editor.get_by_role("button", name="Save").click()
    await expect(editor).to_have_count(0)
    await page.get_by_role("radio", name="Settings").click()
    await page.get_by_label("Counts towards the course grade").check()
    await page.get_by_label("I check every open answer myself").check()
    await press(page, "Save")
    await expect(page.get_by_role("region", name="Tides")).to_contain_text("1 question")
    await publish(author)

    blocks = (await author.get("course", author.course, "draft { modules { lessons { blocks { id } } } }"))["draft"]
    quiz = {"block": blocks["modules"][0]["lessons"][0]["blocks"][1]["id"]}
    students = [await student_of(site, author, name) for name in ("First student", "Second student")]
    for student in students:
        await sit(student, quiz, "The Moon.")
    await page.goto(f"/courses/{author.course}/grades?tab=queue")
    for name, points in (("First", "0,5"), ("Second", "1")):
        await expect(page.get_by_role("region", name=f"{name} student")).to_be_visible()
        await expect(page.get_by_label("Points, out of 1")).to_be_focused()
        await page.keyboard.type(f"{points}\n")
    await expect(page.get_by_text("Nothing to mark")).to_be_visible()
    await expect(page.get_by_role("radio", name="To mark", exact=True)).to_be_visible()
    await page.get_by_role("radio", name="Table").click()
    await expect(page.get_by_role("row", name="First student")).to_contain_text("50%")
    assert (await grades_of(students[1]))["total"] == 100


async def test_widgets_play_and_an_embed_reports_from_a_sandbox_that_reaches_nothing_of_ours(site, open_tab):
    author = await site.author()
    lesson = (await add_block(author, "WIDGET", SLIDERS))["lesson"]
    for kind, document in (("WIDGET", SORTING), ("WIDGET", SCENARIO), ("EMBED", {"title": "Sketch", "html": SKETCH})):
        await add_block(author, kind, document | {"isGraded": True}, lesson)
    await publish(author)
    page = await open_tab(site, width=360)
    await sign_in(page, await student_of(site, author), f"/courses/{author.course}/lesson?lesson={lesson}")
    await page.get_by_role("slider").press("ArrowRight")
    await expect(page.get_by_role("status", name="Speed")).to_have_text("6.7 kn")
    for card, group in (("Bowline", "Knots"), ("Clove hitch", "Knots"), ("Jib", "Sails")):
        await press(page, f"Move {card}")
        await press(page, group, "menuitem")
    await press(page, "Check")
    await expect(page.get_by_role("region", name="Knot or sail?")).to_contain_text("Score: 100%")
    await press(page, "Hurry in")
    await expect(page.get_by_role("region", name="Fog ahead")).to_contain_text("You run aground.")
    frame = page.frame_locator("iframe")
    await expect(frame.locator("#reach")).to_have_text("reached 0")
    await page.evaluate("postMessage({ coursewright: 1, event: 'completed', value: 1 }, '*')")  # not from the frame
    async with page.expect_response(lambda got: '"operationName":"ReportEmbed"' in (got.request.post_data or "")):
        await frame.get_by_role("button", name="Done").click()
    await expect(page.get_by_role("region", name="Sketch")).to_contain_text("Score: 75% · Self-reported")
    assert await has_no_sideways_scroll(page)
    await page.goto(f"/courses/{author.course}/grades")
    await expect(page.get_by_text("58.3%")).to_be_visible()
