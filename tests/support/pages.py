from playwright.async_api import expect

from bench.client import PASSWORD


async def sign_in(page, person, path="/"):
    await page.goto(path)
    await page.get_by_label("Email").fill(person.email)
    await page.get_by_label("Password").fill(PASSWORD)
    await page.get_by_role("button", name="Sign in").click()
    await expect(page.get_by_label("Account menu")).to_contain_text(person.email)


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
