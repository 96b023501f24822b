"""Every route, with something on it. The staff read it in Russian, whose words are longer, and the student in English."""

import re
from collections import defaultdict
from functools import partial

import pytest
from playwright.async_api import expect

from bench.client import PASSWORD
from tests.support.auditing import audit, axe_script
from tests.support.courses import publish
from tests.support.furnishing import furnish
from tests.support.nodes import node
from tests.support.pressing import DEEPEST, Presser
from tests.support.product import Product, empty_database
from tests.support.quizzes import add_quiz, one_of_each_kind, start
from tests.support.scenes import add_scene, begin, fire
from ui.pages import all_pages

pytestmark = pytest.mark.slow

FOR_GUESTS = ("/sign-", "/setup$", "/forgot", "/reset", "/verify", "/join", "/preview", "/certificates", "/choose")
FOR_STUDENTS = (
    "/notebooks",
    "/plans",
    "/today",
    "/profile",
    "/counsellor",
    "/catalogue",
    "/courses/.*/(learn|lesson|quiz|study|ask|search)$",
)
# What a route shows besides its first view.
VIEWS = {
    "staff": (
        *("{course}/edit?lesson={lesson}", "{course}/scene?block={scene}"),
        *(f"{{course}}/grades?tab={tab}" for tab in ("queue", "analysis", "extra")),
        *(f"{{course}}/reflect?view={view}" for view in ("schedule", "protocol")),
        *("{library}/agents?run={agent}", "{library}/projects?project={project}"),
    ),
    "student": (
        *(
            "/",
            "{course}/grades",
            "{course}/reflect",
            "{course}/quiz?block={quiz}",
            "{course}/lesson?lesson={lesson}",
            "{course}/ask?chat={chat}",
        ),
        *("{course}/quiz?block={quiz}&attempt={attempt}", "{course}/scene?block={scene}&attempt={play}"),
        *("{course}/search?q=mooring", "{notebook}/study?deck={deck}", "{notebook}/study?note={note}"),
    ),
    "guest": ("/no-such-page",),
}


@pytest.fixture(scope="module")
async def school(services, browser, tmp_path_factory):
    own = {"database_url": empty_database(services), "redis_url": services.redis_url.removesuffix("/0") + "/3"}
    async with Product(services.model_copy(update=own)) as product:
        product.platform_admin = author = await product.author()
        student = await product.student_of(author)
        await furnish(author, student)
        quiz = await add_quiz(author, *await one_of_each_kind(author))
        scene = await add_scene(author, fire(), publishes=False)
        await publish(author, "movesStudents: true")
        student.course = author.course
        preview = await author.mutate("createPreviewLink", "url", courseId=author.course)

        def first(table, where="true", column="id"):
            return str(product.sql(f"SELECT {column} FROM {table} WHERE {where} ORDER BY created_at")[0][0])

        ids = {
            name: first(table)
            for name, table in (
                ("library", "libraries"),
                ("notebook", "notebooks"),
                ("plan", "study_plans"),
                ("edition", "editions"),
                ("deck", "decks"),
                ("note", "study_notes"),
                ("agent", "agent_runs"),
                ("project", "projects"),
            )
        }
        ids |= {"course": author.course, "organization": author.organization, "quiz": quiz["block"], "scene": scene}
        ids |= {"lesson": first("posts", column="lesson_id"), "chat": first("escalations", column="conversation_id")}
        ids |= {"certificate": first("certificates", column="code"), "preview": preview["url"].rpartition("/")[2]}
        ids |= {"invite": (await author.mutate("createInviteLink", "code", courseId=author.course))["code"]}
        ids |= {"attempt": (await start(student, quiz))["id"], "play": (await begin(student, scene))["id"]}
        ids |= dict.fromkeys(("reset", "verification", "ticket"), "spent")
        async with node(product.settings, services.home / "audited") as web:
            (services.home / "audited/files").symlink_to(services.home / "files")
            web.ids, web.people = ids, {"staff": author, "student": student, "guest": None}
            yield web


def addresses(who, ids):
    def reader_of(route):
        patterns = {"guest": FOR_GUESTS, "student": FOR_STUDENTS}
        return next((name for name, own in patterns.items() if re.match("|".join(own), route)), "staff")

    routes = sorted(page.route for page in all_pages() if reader_of(page.route) == who)
    roots = {"course": "courses", "library": "libraries", "notebook": "notebooks"}
    views = [view.format(**ids | {name: f"/{root}/{ids[name]}" for name, root in roots.items()}) for view in VIEWS[who]]
    return [re.sub(r"\[(\w+)_key]", lambda key: ids[key[1]], route) for route in routes] + views


async def until_drawn(page, under_way):
    await expect(page.locator("main")).not_to_be_empty()
    quiet = 0
    while quiet < 3:
        is_loading = await page.locator("main .animate-pulse, [role=status][aria-label=Loading]").count()
        quiet = 0 if is_loading or under_way else quiet + 1
        await page.wait_for_timeout(70)


async def enter(school, open_tab, who):
    """A tab, and a function that waits until it is drawn."""
    page, under_way = await open_tab(school, locale="ru" if who == "staff" else "en", reduced_motion="reduce"), set()
    page.on("request", lambda sent: under_way.add(sent))
    for ending in ("requestfinished", "requestfailed"):
        page.on(ending, lambda sent: under_way.discard(sent))
    await page.add_init_script(path=axe_script())
    if person := school.people[who]:
        signed_in = await person.mutate("signIn", "refreshToken", email=person.email, password=PASSWORD)
        assert (await page.request.post("/session", data=signed_in["refreshToken"])).ok
    await page.goto("/sign-in" if who == "guest" else "/account")
    await until_drawn(page, under_way)
    return page, partial(until_drawn, page, under_way)


async def go(page, settle, address):
    await page.evaluate("(address) => __reactRouterDataRouter.navigate(address)", address)
    await settle()


def without_ids(address):
    return re.sub("[0-9a-f-]{36}", "ID", address)


def listed(faults):
    return "\n".join(f"{where[0]} (and {len(where) - 1} more): {fault}" for fault, where in faults.items())


@pytest.mark.parametrize("who", VIEWS)
async def test_every_route_meets_wcag_in_light_and_dark_and_fits_any_screen(school, open_tab, who):
    (page, settle), faults = await enter(school, open_tab, who), defaultdict(list)
    for address in addresses(who, school.ids):
        await go(page, settle, address)
        refusals = await page.locator("[data-problem]").all_inner_texts() if who != "guest" else []
        for fault in (*refusals, *await audit(page)):
            faults[fault].append(without_ids(address))
    assert not faults, listed(faults)


# These come last, since some buttons change the school.
@pytest.mark.parametrize(("who", "at_least"), [("student", 10), pytest.param("staff", 80, marks=pytest.mark.thorough)])
async def test_dialogs_and_menus_meet_wcag_take_focus_and_give_it_back(school, open_tab, who, at_least):
    (page, settle), faults = await enter(school, open_tab, who), defaultdict(list)
    presser = Presser(page, settle)
    page.on("dialog", lambda asked: asked.accept())
    page.on("filechooser", lambda _: None)

    async def revisit(address):
        for _ in range(DEEPEST):
            if await presser.layers.count():
                await page.keyboard.press("Escape")
                await settle()
        if not page.url.endswith(address):
            await go(page, settle, address)

    for address in addresses(who, school.ids):
        await revisit(address)
        async for layer, fault in presser.explore(address.partition("?")[0], partial(revisit, address)):
            faults[fault].append(f"{without_ids(address)} {layer}")
    assert not faults, listed(faults)
    assert len(presser.audited) >= at_least
