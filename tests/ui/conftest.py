import pytest
from playwright.async_api import async_playwright, expect

from bench.browser import chromium
from bench.installation import temporary_installation
from tests.support.library import stand_ins

PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
async def browser():
    if (path := chromium()) is None:
        pytest.skip("the browser tests need Chromium on PATH, or its path in CHROMIUM")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=path)


@pytest.fixture
async def open_tab(browser):
    """Opens a page in a browser profile of its own. The test fails on a script error, a breach of the content
    security policy, or a request to a third party."""
    contexts, faults = [], []

    async def open_tab(installation, *, width=1280, **options):
        context = await browser.new_context(
            base_url=installation.url, viewport={"width": width, "height": 800}, **options
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on(
            "request", lambda sent: sent.url.startswith((installation.url, "blob:", "data:")) or faults.append(sent.url)
        )
        return page

    yield open_tab
    for context in contexts:
        await context.close()
    assert faults == []


@pytest.fixture(scope="session")
async def site(browser):
    """A running installation that has its platform admin, as `site.admin`. Leave its settings as you found them."""
    async with (
        stand_ins() as (_, settings),
        temporary_installation(**{f"COURSEWRIGHT_{name.upper()}": each for name, each in settings.items()}) as own,
    ):
        await own.start()
        own.admin = await own.author()
        yield own
