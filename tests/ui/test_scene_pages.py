import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from tests.support.courses import publish
from tests.support.headset import is_written, point_at, put_on_headset
from tests.support.pages import has_no_sideways_scroll, key_in, press, student_of
from tests.support.quizzes import grades_of
from tests.support.scenes import add_scene, begin, do, fire, vault

pytestmark = pytest.mark.slow

SOURCE = b"# Fire\n\nDo not stop to collect belongings. Press the nearest alarm call point."
SCREEN_PLACE = """(node) => {
    const { x, y, width } = node.getBoundingClientRect();
    const place = [x + width / 2, y + width / 2];
    return node.style.visibility === "visible" && document.elementFromPoint(...place)?.matches("canvas") ? place : null;
}"""


async def lobby_of(site, open_tab, document, **options):
    author = await site.author()
    await author.ingest("fire.md", SOURCE)
    scene = await add_scene(author, document)
    student, page = await student_of(site, author), await open_tab(site, **options)
    return author, student, scene, page


async def go_to(page, person, **address):
    [(name, value)] = address.items()
    await sign_in(page, person, f"/courses/{person.course}/scene?{name}={value}")


async def click_on(page, thing):
    """Drags the view round until the thing is in sight, then clicks the canvas there."""
    marker, canvas = page.locator(f"[data-thing={thing}]"), await page.locator("canvas").bounding_box()
    middle = canvas["x"] + canvas["width"] / 2, canvas["y"] + canvas["height"] / 2
    for _ in range(30):
        await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        if place := await marker.evaluate(SCREEN_PLACE):
            return await page.mouse.click(*place)
        await page.mouse.move(*middle)
        await page.mouse.down()
        await page.mouse.move(middle[0] + 170, middle[1])
        await page.mouse.up()
    pytest.fail(f"{thing} never comes into sight")


async def handle(page, thing, offer):
    await click_on(page, thing)
    async with page.expect_response(
        lambda got: '"ActInScene"' in (body := got.request.post_data or "") and '"walk"' not in body
    ):
        await page.get_by_role("button", name=f"{offer}:").click()


@pytest.mark.thorough
async def test_the_fire_is_finished_by_pointer(site, open_tab):
    slow = [each | {"seconds": 10 * each["seconds"]} for each in fire()["timers"]]  # as is drawing without a GPU
    document = fire(isGraded=True, timers=slow)
    _, student, scene, page = await lobby_of(site, open_tab, document, width=800, reduced_motion="reduce")
    fetched = []
    page.on("request", lambda sent: fetched.append(sent.url))
    await go_to(page, student, block=scene)
    await expect(page.get_by_role("button", name="Practise")).to_be_visible()
    assert not [each for each in fetched if "/Stage" in each]
    await press(page, "Start the assessment")
    await expect(page.locator("[data-thing=colleague]")).to_be_visible()
    assert [each for each in fetched if "/Stage" in each]
    await handle(page, "colleague", "Shout “Fire!”")
    await handle(page, "call_point", "Press")
    await handle(page, "co2", "Pick up")
    await page.get_by_role("button", name="Pull the pin").click()
    await handle(page, "printer", "Aim low, squeeze and sweep")
    await page.reload()
    await expect(page.locator("[data-thing=printer]")).to_contain_text("Out", ignore_case=True)
    await page.get_by_role("button", name="Put back").click()
    await page.get_by_role("radio", name="From above").click()
    await handle(page, "exit", "Open")
    await handle(page, "office_door", "Close")
    await handle(page, "phone", "Call the fire service")
    await handle(page, "warden", "Report")
    await expect(page.get_by_role("heading", name="Passed", exact=True)).to_be_visible()
    assert (await grades_of(student))["total"] == 100


@pytest.mark.parametrize("width", [pytest.param(1280, marks=pytest.mark.thorough), 360])
async def test_the_fire_is_finished_in_text_by_keyboard_and_the_debrief_opens_the_source(site, open_tab, width):
    _, student, scene, page = await lobby_of(site, open_tab, fire(), width=width)
    await page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    await go_to(page, student, block=scene)
    await key_in(page, page.get_by_role("button", name="Practise"), "Enter")
    for name, told in (
        ("Pick up: Your bag", "Stopped for your bag"),
        ("Shout “Fire!”", "hurries out"),
        ("Press: Alarm call point", "The alarm rings"),
        ("Go to: Corridor", ""),
        ("Open: Fire exit", "Open: Fire exit"),
        ("Close: Office door", "Close the door behind you"),
        ("Go to: Yard", "Leave by the nearest"),
        ("Call the fire service", "A crew is on its way"),
    ):
        await key_in(page, page.get_by_role("button", name=name), "Enter")
        await expect(page.get_by_role("log")).to_contain_text(told)
        assert await has_no_sideways_scroll(page)
    await key_in(page, page.get_by_role("button", name="Report:"), "Enter")
    await expect(page.get_by_role("heading", name="Passed", exact=True)).to_be_focused()
    await expect(page.get_by_text("85%")).to_be_visible()
    await page.get_by_role("button", name="Do not stop to collect belongings.").click()
    await expect(page.locator("mark")).to_have_text("Do not stop to collect belongings.")


async def test_a_student_acts_in_a_headset_by_controller_and_by_hand(site, open_tab):
    _, student, scene, page = await lobby_of(site, open_tab, vault(), width=360, reduced_motion="reduce")
    play = await begin(student, scene)
    await put_on_headset(page)
    await go_to(page, student, attempt=play["id"])
    await press(page, "Enter VR")
    await is_written(page, "Unlock")
    await point_at(page, [3, 0.15, 3.5])
    await point_at(page, "Pick up")
    await is_written(page, "Put back")
    await point_at(page, [6, 1.2, 2])
    await point_at(page, "Use")
    await is_written(page, "Ring")
    await page.evaluate("headset.primaryInputMode = 'hand'")
    await point_at(page, "Hint", by="hands")
    await point_at(page, "Show me", by="hands")
    await expect(page.get_by_role("heading", name="Passed", exact=True)).to_be_visible()
    assert (await student.get("sceneAttempt", play["id"], "score"))["score"] == 1


async def test_an_author_mends_a_scene_then_watches_and_replays_a_student(site, open_tab):
    author, page = await site.author(), await open_tab(site, reduced_motion="reduce")
    broken = vault()
    broken["entities"][0]["transform"]["position"][1] = 0.77
    made = await author.mutate("createScene", "id lessonId", courseId=author.course, document=broken)
    await sign_in(page, author, f"/courses/{author.course}/edit?lesson={made['lessonId']}")
    await press(page, "Edit")
    await expect(page.get_by_role("dialog")).to_contain_text("“Key” floats")
    await page.get_by_role("radio", name="Document").click()
    text = page.get_by_role("textbox", name="Document")
    await text.fill((await text.input_value()).replace("0.77", "0"))
    await expect(page.get_by_role("dialog")).to_contain_text("Proven completable")
    await press(page, "Save")
    await expect(page.get_by_role("dialog")).to_be_hidden()
    await publish(author)
    await page.goto(f"/courses/{author.course}/scene?block={made['id']}")
    await expect(page.get_by_text("They appear here as they begin")).to_be_visible()
    student = await student_of(site, author)
    play = await begin(student, made["id"], "ASSESSED")
    await page.get_by_role("link", name="Test student").click()
    await expect(page.get_by_text("2 steps to go")).to_be_visible()
    await do(student, play, "press trap", "walk key", "pick key", "walk door", "use door")
    await expect(page.get_by_text("1 step to go")).to_be_visible()
    await do(student, play, "walk bell", "press bell")
    await press(page, "Watch the replay")
    await expect(page.get_by_role("region", name="Replay")).to_contain_text("Sprung")
