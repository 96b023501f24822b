"""Uploading in the browser, and each viewer opened from a citation's address."""

import asyncio
import random

import pytest
from playwright.async_api import expect
from starlette.responses import HTMLResponse

from bench.browser import sign_in
from bench.client import citations
from bench.servers import serving
from tests.support.documents import FUEL, LEFT_COLUMN, pdf, write
from tests.support.office import BULLET, NOTE, deck
from tests.support.pages import LIT_WORDS, has_no_sideways_scroll
from tests.support.pictures import pasted, photographed
from tests.support.recordings import CAPTIONS, lecture, sound
from tests.support.servers import Site

pytestmark = pytest.mark.slow


async def cited_url(author, question):
    return citations(await author.ask(question))[0]["url"]


def as_file(name, content, kind="application/octet-stream"):
    return {"name": name, "mimeType": kind, "buffer": content}


async def test_a_quote_is_lit_on_both_sides_of_a_page_break(site, open_tab):
    foot = [
        "The harbour is dredged every second winter, and the silt is",
        "taken by barge to a licensed ground that lies three",
    ]
    head = ["miles beyond the outer breakwater."]
    author, page = await site.author(), await open_tab(site)
    await author.ingest(
        "a.pdf", pdf(lambda c: write(c, LEFT_COLUMN, 690, foot), lambda c: write(c, LEFT_COLUMN, 110, head))
    )
    await sign_in(page, author, await cited_url(author, "Where is the silt taken?"))
    await expect(page.locator('[data-page-number="2"] .textLayer')).to_contain_text("breakwater")
    for number in (1, 2):
        await expect(page.locator(f'[data-page-number="{number}"] .lit-words').first).to_be_in_viewport()
    assert await page.evaluate(LIT_WORDS, ".textLayer") == " ".join(foot + head)


async def test_a_scans_words_can_be_selected_and_are_lit(site, open_tab):
    author, page = await site.author(), await open_tab(site)
    await author.ingest("scan.pdf", pdf(pasted(photographed(pdf(lambda c: write(c, LEFT_COLUMN, 120, FUEL))))))
    await sign_in(page, author, await cited_url(author, "Where is diesel sold?"))
    await expect(page.locator(".scanned-text")).to_have_text(FUEL)
    assert await page.evaluate(LIT_WORDS, ".scanned-text") == "Diesel is sold at the fuel dock beside the slipway."


@pytest.mark.parametrize("width", [pytest.param(1280, marks=pytest.mark.thorough), 360])
async def test_a_slide_opens_with_its_words_or_its_notes_lit(site, open_tab, width):
    author, page = await site.author(), await open_tab(site, width=width)
    await author.ingest("class.pptx", deck())
    await sign_in(page, author)
    await page.goto(await cited_url(author, "What should be doubled before a storm?"))
    await expect(page.locator('[data-page-number="3"] .textLayer')).to_contain_text("mooring")
    await expect(page.get_by_text(NOTE)).to_be_visible()
    assert BULLET in await page.evaluate(LIT_WORDS, ".textLayer")
    await page.goto(await cited_url(author, "Where did the harbour master keep his tide tables?"))
    await expect(page.locator("mark")).to_have_text(NOTE)
    await page.get_by_label("Next slide").click()
    await expect(page.get_by_text("This slide has no notes.")).to_be_visible()
    await expect(page.locator(".scanned-text")).to_contain_text("Lifejackets")
    assert await has_no_sideways_scroll(page)


async def test_a_video_dropped_with_its_captions_opens_at_the_cited_second_and_the_transcript_follows(
    site, open_tab, readers
):
    author, page = await site.author(), await open_tab(site)
    await sign_in(page, author, f"/courses/{author.course}")
    files = [
        as_file("talk.en.srt", CAPTIONS),
        as_file("talk.webm", lecture(".webm", "-deadline", "realtime"), "video/webm"),
    ]
    await page.locator("input[type=file]").set_input_files(files)
    await expect(page.get_by_text("Video · 0:12")).to_contain_text("from captions")
    await page.get_by_role("link", name="Ask the tutor").click()
    await page.get_by_label("Your question").fill("Where do visiting boats tie up?")
    await page.keyboard.press("Enter")
    await page.get_by_role("button", name="talk 0:06").click()
    await expect(page.locator("mark")).to_have_text("Visiting boats tie up at the eastern pontoon.")
    await page.wait_for_function("document.querySelector('video').readyState >= 2")
    await expect(page.locator("video")).to_have_js_property("currentTime", 6)

    await page.evaluate("document.querySelector('video').currentTime = 9.8")
    await expect(page.locator("[data-spoken]")).to_have_text("pontoon.")
    await page.get_by_label("Play from 0:01").click()
    await expect(page.locator("[aria-current=true]", has_text="Welcome to the harbour.")).to_be_visible()
    async with page.expect_download() as started:
        await page.get_by_label("Download the captions as VTT").click()
    assert (await started.value).suggested_filename == "talk.vtt"


async def test_an_upload_is_paused_and_carries_on_after_the_tab_was_closed(site, open_tab, tmp_path):
    author, page = await site.author(), await open_tab(site)
    padding = b"%" + random.Random(3).randbytes(10 * 2**20).hex().encode() + b"\n"
    (path := tmp_path / "big.pdf").write_bytes(
        pdf(lambda c: (write(c, LEFT_COLUMN, 120, FUEL), c.addLiteral(padding.decode())), pageCompression=0)
    )
    offsets, is_held = [], asyncio.Event()

    async def hold_the_second_request(route):
        if route.request.method == "PATCH":
            offsets.append(int(route.request.headers["upload-offset"]))
            if len(offsets) == 2:
                return is_held.set()
        return await route.continue_()

    await page.route("**/files/tus/*", hold_the_second_request)
    page.on("dialog", lambda warning: warning.accept())
    await sign_in(page, author, f"/courses/{author.course}")
    await page.locator("input[type=file]").set_input_files(path)
    await asyncio.wait_for(is_held.wait(), 60)
    await page.get_by_role("button", name="Pause").click()
    await expect(page.get_by_role("group", name="big.pdf")).to_contain_text("Paused · 79% of 20 MB")
    await page.reload()
    await page.locator("input[type=file]").set_input_files(path)
    await expect(page.get_by_text("PDF · 1 page")).to_be_visible()
    assert offsets == [0, 16 * 2**20, 16 * 2**20]


async def test_a_bad_link_is_explained_beside_its_field(site, open_tab):
    author, page = await site.author(), await open_tab(site)
    await sign_in(page, author, f"/courses/{author.course}")
    await page.get_by_role("button", name="Add a link").click()
    await page.get_by_label("Address").fill(site.url)
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("private address")


async def test_an_answer_key_is_hidden_from_the_moment_it_is_added(site, open_tab):
    author, page = await site.author(), await open_tab(site)
    await sign_in(page, author, f"/courses/{author.course}")
    await page.get_by_role("switch", name="Add for authors only").click()
    await expect(page.get_by_role("switch")).to_be_checked()
    await page.locator("input[type=file]").set_input_files(as_file("key.txt", FUEL.encode()))
    await expect(page.get_by_role("listitem")).to_contain_text("Authors only")


@pytest.mark.parametrize("captions", [b"", b"WEBVTT\n"])
async def test_bad_captions_do_not_cost_the_recording(site, open_tab, readers, captions):
    author, page = await site.author(), await open_tab(site)
    await sign_in(page, author, f"/courses/{author.course}")
    files = [as_file("talk.vtt", captions), as_file("talk.mp4", lecture(".mp4", "-an"), "video/mp4")]
    await page.locator("input[type=file]").set_input_files(files)
    await expect(page.get_by_role("alert")).to_contain_text("at least one cue" if captions else "talk.vtt")
    await expect(page.get_by_text("Video · 0:12")).to_be_visible()


async def test_captions_are_attached_from_the_menu(site, open_tab, readers):
    author, page = await site.author(), await open_tab(site)
    await author.ingest("talk.wav", sound("anullsrc", 11))
    await sign_in(page, author, f"/courses/{author.course}")
    await page.get_by_label("Actions for talk").click()
    await page.get_by_role("menuitem", name="Attach captions").click()
    await page.get_by_label("Choose a file").set_input_files(as_file("talk.srt", CAPTIONS))
    await expect(page.get_by_text("Audio · 0:11")).to_contain_text("from captions")


async def test_a_link_is_added_and_opens_as_its_main_text(site, open_tab):
    author, page, web = await site.author(), await open_tab(site), Site()
    web.pages["/"] = HTMLResponse(f"<title>Buying fuel</title><nav>Home</nav><p>{FUEL}</p>")
    await sign_in(page, author, f"/courses/{author.course}")
    async with serving(web, "127.0.0.2") as port:
        await page.get_by_role("button", name="Add a link").click()
        await page.get_by_label("Address").fill(url := f"http://127.0.0.2:{port}/")
        await page.keyboard.press("Enter")
        await page.get_by_role("link", name="Buying fuel").click()
    await expect(page.get_by_role("article")).to_have_text(FUEL)
    await expect(page.get_by_label("Open the link it came from")).to_have_attribute("href", url)
