"""How long a proof and an action take, and what each example costs to draw. Run: python -m bench.scenes"""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable
from typing import Any

from playwright.async_api import Browser, async_playwright

import scene_dsl
from bench.browser import chromium, sign_in
from bench.client import Client
from bench.installation import Installation, temporary_installation
from bench.report import print_machine, print_table
from scene_dsl import catalogue
from scene_dsl.schema import Json

ROUNDS, ACTIONS = 5, 300
BENCHES, STEPS = 20, 25
AS_THE_PLAYER_ASKS = "id sequence score passed finishedAt view offers news wakesIn"

# The most that was drawn in any one frame, shadows included, counted where it reaches WebGL.
COUNTER = """{
    const [gl, frame] = [WebGL2RenderingContext.prototype, { calls: 0, triangles: 0 }];
    window.drawn = { ...frame };
    const places = { drawArrays: [2], drawElements: [1], drawArraysInstanced: [2, 3], drawElementsInstanced: [1, 4] };
    for (const [name, [count, copies]] of Object.entries(places)) {
        const draw = gl[name];
        gl[name] = function (...given) {
            frame.calls += 1;
            frame.triangles += (given[count] / 3) * (given[copies] ?? 1);
            for (const key in frame) drawn[key] = Math.max(drawn[key], frame[key]);
            return draw.apply(this, given);
        };
    }
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (step) => request((time) => ((frame.calls = frame.triangles = 0), step(time)));
}"""


def long_procedure(unordered: int) -> Json:
    """Four rooms in a row, with 20 benches, each with a switch and a tool. Steps cross the rooms to and fro."""
    rooms = [
        {"id": f"room{at}", "name": f"Room {at}", "min": [10 * at, 0], "max": [10 * at + 10, 6]} for at in range(4)
    ]
    doors = [{"id": f"door{at}", "name": f"Door {at}", "position": [10 * at, 4]} for at in range(1, 4)]
    entities: list[Json] = []
    for at in range(BENCHES):
        bench = {"id": f"bench{at}", "name": f"Bench {at}", "prop": {"type": "desk"}}
        entities.append(bench | {"transform": {"position": [1 + 2 * at, 0, 0.6]}})
        for name, x, verb in (("switch", -0.4, "press"), ("tool", 0.4, "use")):
            entities.append(
                {
                    "id": f"{name}{at}",
                    "name": f"{name.title()} {at}",
                    "prop": {"type": "mug"},
                    "transform": {"position": [x, 0.74, 0], "parent": bench["id"]},
                    "body": {"isPortable": name == "tool"},
                    "interaction": {verb: [{"id": verb, "label": verb.title()}]},
                }
            )
    steps: list[Json] = []
    free = range(5, 5 + unordered)
    for at in range(STEPS):
        event = {"type": "press", "target": f"switch{7 * at % BENCHES}"}
        event |= {} if at % 3 else {"type": "use", "thing": f"tool{11 * at % BENCHES}"}
        before = [free.start - 1] if at in free else free if free and at == free.stop else range(at)[-1:]
        steps.append({"id": f"step{at}", "title": f"Step {at}", "on": [event], "after": [f"step{n}" for n in before]})
    head = {"version": 1, "title": "A long procedure", "start": {"position": [1, 4]}}
    return head | {"rooms": rooms, "doors": doors, "entities": entities, "steps": steps}


def time_proofs() -> None:
    scenes = {name: catalogue.example(name) for name in catalogue.example_names()}
    scenes |= {f"{count} steps unordered": long_procedure(count) for count in (0, 4, 8, 10)}
    rows = []
    for name, document in scenes.items():
        times = []
        for _ in range(ROUNDS):
            began, found = time.perf_counter(), scene_dsl.check(document)
            times.append(time.perf_counter() - began)
        sizes = len(document["entities"]), len(document["steps"])
        rows.append([name, *sizes, found.verdict, found.proof and found.proof.moves, f"{statistics.median(times):.2f}"])
    print_table(["Scene", "Entities", "Steps", "Verdict", "Moves tried", "Seconds (aim: 1)"], rows)


async def time_actions(author: Client, student: Client, scene: str) -> None:
    play = await student.mutate("startSceneAttempt", sceneId=scene, mode="PRACTICE")

    def walk(selection: str) -> Callable[[int], Awaitable[Any]]:
        goals = ("switch0", "switch4", "switch2")
        return lambda at: student.mutate(
            "act", selection, attemptId=play["id"], action={"type": "walk", "target": goals[at % 3]}
        )

    calls = {
        "Renaming a course (baseline)": lambda at: author.mutate("updateCourse", courseId=author.course, title=str(at)),
        "An action": walk("id"),
        "An action, with all that the player asks for": walk(AS_THE_PLAYER_ASKS),
    }
    times: dict[str, list[float]] = {name: [] for name in calls}
    for at in range(ACTIONS * len(calls)):
        name, began = list(calls)[at % len(calls)], time.perf_counter()
        await calls[name](at + at // len(calls))
        times[name].append(1000 * (time.perf_counter() - began))
    medians = [statistics.median(each) for each in times.values()]
    rows = [[name, f"{ms:.1f}", f"{ms / medians[0]:.2f}"] for name, ms in zip(times, medians, strict=True)]
    print_table(["In the 60-entity scene", "Median, ms", "Ratio (aim: 2)"], rows)


async def count_drawing(browser: Browser, site: Installation, student: Client, scenes: dict[str, str]) -> None:
    page = await browser.new_page(base_url=site.url, viewport={"width": 1280, "height": 800})
    page.set_default_timeout(120_000)
    await page.add_init_script(COUNTER)
    await sign_in(page, student)
    rows = []
    for name, scene in scenes.items():
        play, row = await student.mutate("startSceneAttempt", sceneId=scene, mode="PRACTICE"), [name]
        await page.goto(f"/courses/{student.course}/scene?attempt={play['id']}")
        for view in ("First person", "From above"):
            await page.evaluate("drawn.calls = drawn.triangles = 0")
            await page.get_by_role("radio", name=view).click()
            await page.wait_for_function("drawn.calls > 0")
            await page.keyboard.down("ArrowLeft")  # long enough to turn right round
            await page.wait_for_timeout(6000)
            await page.keyboard.up("ArrowLeft")
            row += [f"{each:,.0f}" for each in (await page.evaluate("drawn")).values()]
        rows.append(row)
    print_table(
        ["Example", "Draw calls (aim: 200)", "Triangles (aim: 150,000)", "From above: calls", "Triangles"], rows
    )


async def main() -> None:
    print_machine()
    time_proofs()
    async with temporary_installation(COURSEWRIGHT_MODEL="none") as site:
        await site.start()
        author = await site.author()
        documents = {name: catalogue.example(name) for name in catalogue.example_names()} | {"": long_procedure(8)}
        scenes = {
            name: (await author.mutate("createScene", courseId=author.course, document=each))["id"]
            for name, each in documents.items()
        }
        await author.act_on("publishCourse", author.course)
        code = (await author.mutate("createInviteLink", "code", courseId=author.course))["code"]
        student = await Client(site.http, course=author.course).sign_up(inviteCode=code)
        await time_actions(author, student, scenes.pop(""))
        async with async_playwright() as playwright:
            await count_drawing(await playwright.chromium.launch(executable_path=chromium()), site, student, scenes)


if __name__ == "__main__":
    asyncio.run(main())
