import os
import shutil

from playwright.async_api import Page, expect

from bench.client import PASSWORD, Client

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


async def sign_in(page: Page, person: Client, path: str = "/") -> None:
    await page.goto(path)
    await page.get_by_label("Email").fill(person.email)
    await page.get_by_label("Password").fill(PASSWORD)
    await page.get_by_role("button", name="Sign in").click()
    await expect(page.locator("aside").first).to_contain_text(person.email, timeout=60_000)
