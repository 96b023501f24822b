import asyncio
import json

import pytest
from playwright.async_api import expect

from bench.browser import sign_in
from bench.client import PASSWORD, citations
from tests.support.documents import FEE, FEE_QUOTE, NOTES, handbook
from tests.support.pages import ask, drop_file

pytestmark = pytest.mark.slow


async def test_a_student_joins_by_link_and_studies_in_russian(site, open_tab):
    author = await site.author()
    await author.ingest("notes.md", NOTES)
    teacher = await open_tab(site)
    await sign_in(teacher, author, f"/courses/{author.course}/invite")
    await teacher.get_by_role("button", name="Create link").click()
    link = await teacher.get_by_label("Invite link").input_value()

    page = await open_tab(site, width=360, locale="ru-RU")
    await page.goto(link)
    await page.get_by_label("Ваше имя").fill("Учащийся")
    await page.get_by_label("Электронная почта").fill("student@example.org")
    await page.get_by_label("Пароль").fill("короткий")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_have_text("Пароль должен быть не короче 10 символов.")
    await page.get_by_label("Пароль").fill(PASSWORD)
    await page.keyboard.press("Enter")
    await page.get_by_label("Ваш вопрос").fill("Сколько стоит швартовка за ночь?")
    await page.keyboard.press("Enter")
    await page.get_by_title(FEE_QUOTE).click()
    await expect(page.locator("mark")).to_have_text(FEE_QUOTE)
    await page.goto(f"/courses/{author.course}/settings")
    await expect(page.get_by_text("Это могут делать только авторы курса.")).to_be_visible()

    await teacher.get_by_label("Withdraw this link").click()
    await expect(teacher.get_by_label("Invite link")).to_have_count(0)
    await page.goto(link)
    await expect(page.get_by_text("Приглашение неверно, истекло или отозвано.")).to_be_visible()


async def test_a_citations_url_leads_through_sign_in_to_its_words_deep_in_a_long_text(site, open_tab):
    author = await site.author()
    filler = "".join(f"Entry {n} 😀 was checked.\n\n" for n in range(250)).encode()
    await author.ingest("log.md", filler + NOTES.replace(b"Visiting", "😀 Visiting".encode()))
    page = await open_tab(site)
    await sign_in(page, author, citations(await author.ask(FEE))[0]["url"])
    await expect(page.locator("mark")).to_have_text(FEE_QUOTE)
    await expect(page.locator("mark")).to_be_in_viewport()
    await page.get_by_role("button", name="Show earlier").click()
    await expect(page.get_by_text("Entry 150 😀")).to_be_attached()


async def test_materials_are_refused_renamed_hidden_and_deleted(site, open_tab):
    author, page = await site.author(), await open_tab(site)
    await sign_in(page, author, f"/courses/{author.course}")
    await drop_file(page, "data.bin", bytes(range(256)))
    await expect(page.get_by_text("This type of file isn't supported.")).to_be_visible()
    await drop_file(page, "cut.pdf", handbook()[:300])
    await expect(page.get_by_text("This PDF is damaged")).to_be_visible()
    await expect(page.get_by_role("button", name="Try again")).to_be_visible()

    title = '<img src=x onerror="throw 1"> {{count}} $t(nav.dark)'
    await page.get_by_label("Actions for cut").click()
    await page.get_by_role("menuitem", name="Rename").click()
    await page.get_by_label("Title").fill(title)
    await page.keyboard.press("Enter")
    await page.get_by_label(f"Actions for {title}").click()
    await page.get_by_role("menuitem", name="Hide from students").click()
    await expect(page.get_by_text("Authors only", exact=True)).to_be_visible()
    await expect(page.get_by_role("menu")).to_have_count(0)
    await page.get_by_label(f"Actions for {title}").click()
    await page.get_by_role("menuitem", name="Delete").click()
    await expect(page.get_by_role("dialog")).to_contain_text(title)
    await page.get_by_role("button", name="Delete").click()
    await expect(page.get_by_text("No materials yet")).to_be_visible()


async def test_the_open_source_follows_the_address_and_goes_with_its_material(site, open_tab):
    author, page = await site.author(), await open_tab(site)
    material = await author.ingest("notes.md", NOTES)
    reply = await author.ask(FEE)
    await sign_in(page, author, f"/courses/{author.course}/ask?chat={reply['conversation']}")
    await page.set_viewport_size({"width": 360, "height": 800})
    for leave in (page.go_back, lambda: page.keyboard.press("Escape"), page.get_by_label("Close the source").click):
        await page.get_by_title(FEE_QUOTE).click()
        await expect(page.locator("dialog:modal mark")).to_be_in_viewport()
        await leave()
        await expect(page.locator("dialog")).to_have_count(0)
    await page.get_by_title(FEE_QUOTE).click()
    await expect(page.locator("mark")).to_be_visible()
    await page.reload()
    await expect(page.locator("mark")).to_be_in_viewport()
    await author.act_on("deleteMaterial", material["id"])
    await page.reload()
    await expect(page.get_by_text("This source is no longer available.")).to_be_visible()
    await expect(page.locator("mark")).to_have_count(0)


async def test_uploads_and_their_refusals_outlive_a_change_of_page(site, open_tab):
    author, page, released = await site.author(), await open_tab(site), asyncio.Event()

    async def hold(route):
        await released.wait()
        await route.continue_()

    await sign_in(page, author, f"/courses/{author.course}")
    await page.route("/files/tus", hold)
    await drop_file(page, "data.bin", bytes(range(256)))
    await drop_file(page, "notes.md", NOTES)
    tabs = page.get_by_role("navigation", name="Navigation")
    for tab, shown in (("Tutor", "has nothing to go on"), ("Materials", "notes.md"), ("Students", "No students yet")):
        await tabs.get_by_text(tab).click()
        await expect(page.get_by_text(shown)).to_be_visible()
    await page.get_by_role("link", name="Invite students").click()
    await page.get_by_role("button", name="Create link").dblclick()
    released.set()
    await expect(page.get_by_text("This type of file isn't supported.")).to_be_visible()
    await expect(page.get_by_label("Invite link")).to_have_count(1)
    await tabs.get_by_text("Materials").click()
    await expect(page.get_by_text("data.bin")).to_be_visible()
    await expect(page.get_by_text("Ready", exact=True)).to_be_visible()


async def test_a_refused_question_returns_to_its_box(site, open_tab):
    author, page = await site.author(), await open_tab(site)
    await sign_in(page, author, f"/courses/{author.course}/ask")
    await author.act_on("deleteCourse", author.course)
    await page.get_by_label("Your question").fill(FEE)
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("This course doesn't exist")).to_be_visible()
    await expect(page.get_by_label("Your question")).to_have_value(FEE)


async def test_the_next_person_at_a_tab_is_sent_nothing_of_the_last(site, open_tab):
    first, second, page = await site.author(), await site.author(), await open_tab(site)
    await first.ingest("notes.md", NOTES)
    await sign_in(page, first, f"/courses/{first.course}/ask")
    await ask(page, FEE)
    await page.get_by_role("button", name="Account menu").click()
    await page.get_by_role("menuitem", name="Sign out").click()
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    await expect(page.get_by_label("Email")).to_be_visible()
    await sign_in(page, second, "/sign-in?next=//other.example")
    received = " ".join(frames)
    assert second.email in received
    assert not [secret for secret in ("mooring", first.email, "coursewright_session") if secret in received]


@pytest.mark.thorough
async def test_an_open_page_carries_on_after_the_web_process_restarts(site, open_tab):
    author, page = await site.author(), await open_tab(site)
    await sign_in(page, author, f"/courses/{author.course}")
    site.child("web").kill()
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    await site.wait_until_healthy()
    await expect(page.get_by_text("Reconnecting")).to_be_hidden()
    await author.add("notes.md", NOTES)
    await expect(page.get_by_text("Ready", exact=True)).to_be_visible()


@pytest.mark.thorough
async def test_the_admin_connects_a_model_and_the_tutor_writes_with_it(site, open_tab, scripted_model):
    await site.admin.ingest("notes.md", NOTES)
    page = await open_tab(site)
    await sign_in(page, site.admin, "/settings/model")
    await page.get_by_text("Your own model server").click()
    await page.get_by_label("Model name").fill(scripted_model.name)
    await page.get_by_label("Server address").fill(scripted_model.url)
    scripted_model.script += [
        401,
        '{"ready": true}',
        json.dumps({"sentences": ["The fee for mooring is 18 euros a night."]}),
    ]
    try:
        await page.get_by_role("button", name="Save").click()
        await expect(page.get_by_text("refused the API key")).to_be_visible()
        await page.get_by_label("API key").fill("sk-test")
        await page.get_by_role("button", name="Save").click()
        await expect(page.get_by_text("The tutor uses this from its next answer.")).to_be_visible()
        await page.goto(f"/courses/{site.admin.course}/ask")
        await ask(page, FEE)
        await expect(page.get_by_role("log")).to_contain_text("The fee for mooring is 18 euros a night.")
        await expect(page.get_by_title(FEE_QUOTE)).to_be_visible()
    finally:
        await site.admin.mutate("setLanguageModel", "name", name="none")


async def test_graphiql_runs_a_query_as_the_signed_in_person(site, open_tab):
    page = await open_tab(site)
    await sign_in(page, site.admin)
    await page.goto("/graphql")
    await page.locator(".graphiql-execute-button").click()
    await expect(page.locator(".result-window")).to_contain_text("Test account")
