"""Presses every button of a page, to find the dialogs and menus behind them."""

import re
from contextlib import suppress

from playwright.async_api import Error

from tests.support.auditing import LAYERS, audit

DEEPEST = 3
PRESS_MS = 2000
_PRESSABLE = (
    ":is(button, [role=menuitem]):visible"
    ":not(:disabled, [data-disabled], [type=submit], [role=checkbox], [role=switch], [role=option], [aria-pressed])"
)
# A row's button is named for its row, and one row stands for all.
_NAMES = """(buttons) => buttons.map((each) => each.getAttribute("aria-haspopup") === "menu" && each.title
    ? `menu ${each.className} ${each.parentElement.className}` : (each.ariaLabel ?? each.innerText).trim())"""
_GIST = """(layer) => [layer.role, layer.querySelectorAll("input, select, textarea, button, [role=menuitem]").length,
    (layer.querySelector("h1, h2") ?? layer).innerText.slice(0, 60).replaceAll("\\n", " / ")].join(" ")"""
_HAS_FOCUS = "(layer) => layer.contains(document.activeElement)"


class Presser:
    """`revisit` draws the page afresh, and `settle` waits until it is still."""

    def __init__(self, page, settle):
        self.page, self.settle, self.layers = page, settle, page.locator(LAYERS)
        self.pressed, self.audited = set(), set()

    async def explore(self, place, revisit, *path):
        """Yields each fault with its dialog. `path` names the buttons that lead to the dialog now open."""
        for name in await self._buttons(path).evaluate_all(_NAMES):
            if (place, *path, name) in self.pressed:
                continue
            self.pressed.add((place, *path, name))
            if not await self._reach(revisit, *path, name):
                continue
            if (gist := await self.layers.last.evaluate(_GIST)) in self.audited:
                continue
            self.audited.add(gist)
            for fault in await self._inspect():
                yield gist, fault
            if len(path) + 1 < DEEPEST and await self._reach(revisit, *path, name):
                async for found in self.explore(place, revisit, *path, name):
                    yield found

    def _buttons(self, path):
        return (self.layers.last if path else self.page.locator("main")).locator(_PRESSABLE)

    async def _reach(self, revisit, *path):
        """Whether the last of these presses opens something."""
        await revisit()
        for at, name in enumerate(path):
            buttons, before = self._buttons(path[:at]), await self._heading()
            if name not in (names := await buttons.evaluate_all(_NAMES)):
                return False
            with suppress(Error):  # it may be covered, or gone by now
                await buttons.nth(names.index(name)).click(timeout=PRESS_MS)
            await self.settle()
            if await self._heading() in (None, before):
                return False
        return True

    async def _top(self):
        return await self.layers.last.evaluate(_GIST) if await self.layers.count() else None

    async def _heading(self):
        """Which stays the same when a press only adds a row."""
        return re.sub(r" \d+ ", " ", gist, count=1) if (gist := await self._top()) else None

    async def _inspect(self):
        faults, gist = [], await self._top()
        if not await self.layers.last.evaluate(_HAS_FOCUS):
            faults.append("it does not take focus")
        faults += await audit(self.page, only_layer=True)
        await self.page.keyboard.press("Escape")
        await self.settle()
        if await self._top() == gist:
            faults.append("Escape does not close it")
        elif await self.page.evaluate("document.activeElement === document.body"):
            faults.append("focus is lost when it closes")
        return faults
