import pytest
from playwright.async_api import expect

from bench.client import Client

# The words of the given text layer that lie under our lit boxes.
LIT_WORDS = """(layer) => {
    const boxes = [...document.querySelectorAll('.lit-words')].map((box) => box.getBoundingClientRect());
    const words = [];
    for (const { firstChild: text } of document.querySelectorAll(`${layer} span`)) {
        for (const word of text?.data?.matchAll(/\\S+/g) ?? []) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const { x, y, width, height } = range.getBoundingClientRect();
            const [across, down] = [x + width / 2, y + height / 2];
            if (boxes.some((b) => b.left < across && across < b.right && b.top < down && down < b.bottom)) words.push(word[0]);
        }
    }
    return words.join(' ');
}"""


async def drop_file(page, name, content):
    transfer = await page.evaluate_handle(
        """([name, bytes]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [name, list(content)],
    )
    await page.get_by_text("Drop files here").dispatch_event("drop", {"dataTransfer": transfer})


async def ask(page, question):
    await page.get_by_label("Your question").fill(question)
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("log")).to_contain_text(question)
    await expect(page.get_by_role("button", name="Send")).to_be_enabled()


async def has_no_sideways_scroll(page):
    return await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def press(page, name, role="button"):
    await page.get_by_role(role, name=name, exact=True).click()


async def download(page, name):
    async with page.expect_download() as downloading:
        await press(page, name, "link")
    return await (await downloading.value).path()


async def student_of(site, author, name="Test student"):
    link = await author.mutate("createInviteLink", "code", courseId=author.course)
    return await Client(site.http, course=author.course).sign_up(inviteCode=link["code"], name=name)


async def tab_to(page, control):
    await expect(control).to_be_visible()
    for _ in range(80):
        if await control.evaluate("(node) => node === document.activeElement"):
            return
        await page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {control}")


async def key_in(page, control, *keys, text=""):
    await tab_to(page, control)
    await page.keyboard.type(text)
    for key in keys:
        await page.keyboard.press(key)
