"""What axe and a ruler find wrong with the page that is open."""

import json
from functools import cache

from cli.provision.frontend import SOURCES
from domain.core.settings import Settings
from domain.partners.entities import EventType

LAYERS = "[role=dialog], [role=alertdialog], [role=menu]"

_AXE = """async ([runOnly, layers]) => {
    const scope = layers ? [...document.querySelectorAll(layers)].at(-1) : document;
    const { violations } = await axe.run(scope, { runOnly, resultTypes: ["violations"], iframes: false });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) =>
        `${id}: ${failureSummary.split("\\n")[1]?.trim().slice(0, 170)} ${html.slice(0, 260)}`));
}"""
_WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
_CONTRAST = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
_SETTLED = """async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    document.getAnimations().filter((each) => each.effect.getTiming().iterations < Infinity).forEach((each) => each.finish());
}"""
# Tables and strips of tabs may scroll sideways. Nothing else may pass the edge.
_OVERFLOWING = """() => [...document.querySelectorAll("main *, header *, [role$=dialog] *, [role=menu] *")]
    .filter((each) => each.getBoundingClientRect().right > innerWidth + 1 && each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => !each.parentElement.closest(".overflow-x-auto, .overflow-auto, .overflow-hidden, .truncate, .sr-only, .rt-BaseTabList, .rt-ScrollAreaRoot, .rt-ProgressRoot, svg"))
    .slice(0, 2).map((each) => `past the edge at ${innerWidth} px: ${each.outerHTML.slice(0, 260)}`)"""
# In the frame, panes scroll and the page stays put.
_LOOSE = """() => document.querySelector("aside nav") && document.documentElement.scrollHeight > innerHeight + 1
    ? [`the frame itself scrolls at ${innerWidth} px`] : []"""
# A control's label is part of its target. A link or mark in a sentence is exempt, as in WCAG.
_SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, select, summary, textarea, input, [role=menuitem]")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && getComputedStyle(each).pointerEvents !== "none")
    .filter((each) => getComputedStyle(each).display !== "inline" && !each.closest("p, sup, .sr-only, [data-in-text]"))
    .filter((each) => [each, ...(each.labels ?? []), each.closest(".rt-TextFieldRoot, .rt-TextAreaRoot")].every((part) => {
        const { width, height } = part?.getBoundingClientRect() ?? { width: 0 };
        return !(width > 43.5 && height > 43.5);
    })).map((each) => `under 44 px: ${each.offsetWidth}x${each.offsetHeight} ${each.outerHTML.slice(0, 260)}`)"""


def axe_script():
    return Settings().cache / "ui/workshop/.web/node_modules/axe-core/axe.min.js"


@cache
def _string_keys():
    return json.loads((SOURCES / "locales/en.json").read_text()).keys()


async def audit(page, *, only_layer=False):
    """In light and dark at 1280 px, then at 1920, at 640, which is 200% zoom, and on a small phone."""
    found = []
    for scheme, rules in (("light", _WCAG), ("dark", _CONTRAST)):
        await page.emulate_media(color_scheme=scheme)
        await page.wait_for_function("(scheme) => document.documentElement.classList.contains(scheme)", arg=scheme)
        await page.evaluate(_SETTLED)
        found += [f"{scheme} {each}" for each in await page.evaluate(_AXE, [rules, only_layer and LAYERS])]
    for width in (1920, 640, 320):
        await page.set_viewport_size({"width": width, "height": 700})
        await page.evaluate(_SETTLED)
        found += await page.evaluate(_OVERFLOWING) + await page.evaluate(_LOOSE)
    found += await page.evaluate(_SMALL_TARGETS)
    await page.set_viewport_size({"width": 1280, "height": 800})
    await page.emulate_media(color_scheme="light")
    events = {each.lower().replace("_", ".") for each in EventType}  # a webhook's, which look like keys
    groups = tuple({key.partition(".")[0] + "." for key in _string_keys()})
    words = set((await page.locator("body").inner_text()).split()) - events
    return found + [
        f"untranslated: {word}"
        for word in words
        if word.startswith(groups) and word.replace(".", "").isalnum() and not word.endswith(".")
    ]
