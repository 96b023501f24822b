import asyncio
from pathlib import Path

import domain.demo
from domain.attempts import overdue
from domain.practicals import playing
from tests.support.courses import blocks_in, publish, published_for
from tests.support.product import nodes, refusal
from tests.support.quizzes import grades_of, run_clock_out
from tests.support.scenes import (
    OPENING,
    PLAY,
    PRESS,
    WHOLE_WAY,
    add_scene,
    begin,
    block,
    do,
    fire,
    limited_to,
    on,
    step,
    vault,
)

DEBRIEF = "debrief { steps { title isDone } mistakes { title penalty citations { quote material { title } } } }"
HINT = "query($id: ID!) { sceneHint(attemptId: $id) { actions step { title text } } }"
REPLAY = "query($id: ID!) { sceneReplay(attemptId: $id) }"


def let_pass(product, play, seconds):
    product.sql(
        "UPDATE scene_plays SET moved_at = moved_at - %s * interval '1 second' WHERE id = %s", seconds, play["id"]
    )


async def percent_of(student):
    return [each["percent"] for each in (await grades_of(student))["grades"]]


async def test_a_course_with_a_flawed_scene_is_kept_but_not_published(author):
    scene = await add_scene(author, vault(steps=[step("ring", on("press", "bell"))]), publishes=False)
    stored = await author.get("scene", scene, "revision check { verdict problems { path } }")
    assert stored["check"] == {"verdict": "FLAWED", "problems": [{"path": "/steps/0"}]}
    assert "“The vault” isn't proven" in (await refusal(publish(author))).message
    await author.mutate("updateBlock", blockId=scene, revision=stored["revision"], document=vault())
    await publish(author)
    assert "/rooms" in (await refusal(add_scene(author, vault(rooms=3)))).message


async def test_a_course_with_an_unproven_scene_is_not_published(author):
    names = [f"b{n}" for n in range(22)]
    buttons = [
        block(name, 0.5 + at // 2 * 0.45, (0.3, 3.7)[at % 2], interaction=PRESS) for at, name in enumerate(names)
    ]
    steps = [step(name, on("press", name), after=[]) for name in names]
    scene = await add_scene(author, vault(entities=buttons, steps=steps, mistakes=[]), publishes=False)
    assert (await author.get("scene", scene, "check { verdict }"))["check"]["verdict"] == "UNPROVEN"
    assert (await refusal(publish(author))).code == "INVALID"


async def test_only_an_assessment_reaches_the_gradebook(author, student):
    scene = await add_scene(author, vault(isGraded=True, maxAttempts=1))
    assert (await do(student, await begin(student, scene), *WHOLE_WAY))["score"] == 1
    assert await percent_of(student) == [None]
    play = await do(student, await begin(student, scene, "ASSESSED"), "press trap")
    assert (play["score"], play["news"], play["view"]["steps"]) == (None, [], [])
    for attempt in (student.query(HINT, id=play["id"]), begin(student, scene)):
        assert (await refusal(attempt)).code == "FORBIDDEN"
    play = await do(student, play, *WHOLE_WAY)
    assert (play["score"], play["passed"], await percent_of(student)) == (0.75, True, [75])
    assert await student.act_on("finishSceneAttempt", play["id"], PLAY) == play | {"news": []}
    assert "all your attempts" in (await refusal(begin(student, scene, "ASSESSED"))).message


async def test_an_impossible_action_changes_nothing(author, student):
    play = await begin(student, await add_scene(author, vault()))
    for action in ("press bell", "walk bell", {"type": 3}, [], {"type": "walk", "to": ["x", 1]}):
        assert (await refusal(do(student, play, action))).code == "INVALID"
    assert (await student.get("sceneAttempt", play["id"], "sequence"))["sequence"] == 0


async def test_a_play_resumes_on_the_scene_that_it_began_with(author, student):
    scene = await add_scene(author, vault())
    play = await do(student, await begin(student, scene), *OPENING)
    revision = (await author.get("scene", scene, "revision"))["revision"]
    await author.mutate("updateBlock", blockId=scene, revision=revision, document=fire())
    await publish(author, "movesStudents: true")
    again = await begin(student, scene)
    assert (again["id"], again["view"]["holding"]) == (play["id"], "key")
    assert (await do(student, again, "walk bell", "press bell"))["passed"]


async def test_an_action_that_is_sent_twice_counts_once(author, student):
    play = await do(student, await begin(student, await add_scene(author, vault())), "walk key")

    def send(**action):
        return student.mutate("act", "sequence", attemptId=play["id"], action=action, sequence=2)

    assert await asyncio.gather(*(send(type="pick", target="key") for _ in range(4))) == [{"sequence": 2}] * 4
    assert (await refusal(send(type="drop"))).code == "CONFLICT"


async def test_the_server_holds_an_assessments_clock_and_practice_waits(product, author, student):
    scene = await add_scene(author, vault(**limited_to(60)))
    practice = await begin(student, scene)
    let_pass(product, practice, 100)
    assert (await begin(student, scene))["wakesIn"] > 50
    play = await do(student, await begin(student, scene, "ASSESSED"), *OPENING, "walk bell")
    let_pass(product, play, 100)
    play = await do(student, play, {"type": "press", "target": "bell", "at": 0})
    assert (play["score"], play["passed"], bool(play["finishedAt"])) == (0, False, True)


async def test_extra_time_slows_the_clock_and_an_abandoned_assessment_ends(product, author, student):
    scene = await add_scene(author, vault(isGraded=True, **limited_to(60)))
    await author.mutate("grantAccommodation", courseId=author.course, extraPercent=100)
    play = await begin(student, scene, "ASSESSED")
    await author.mutate("grantAccommodation", courseId=author.course, extraPercent=200)
    let_pass(product, play, 100)
    assert not (await do(student, play, *OPENING))["finishedAt"]
    let_pass(product, play, 100)
    run_clock_out(product, play)
    await overdue.sweep(product.runtime, playing.end_if_overdue)
    assert await percent_of(student) == [0]


async def test_hints_lead_to_the_end(author, student):
    play, titles = await begin(student, await add_scene(author, vault())), []
    while not play["finishedAt"]:
        hint = await student.query(HINT, id=play["id"])
        titles.append(hint["step"])
        play = await do(student, play, *hint["actions"])
    assert titles == [{"title": "Unlock", "text": "Find the key."}, {"title": "Ring", "text": None}]
    assert play["passed"]


async def test_a_debrief_links_a_mistake_to_its_passage(author, student):
    for path in (Path(domain.demo.__file__).parent / "materials").glob("*.md"):
        await author.ingest(path.name, path.read_bytes())
    scene = await add_scene(author, fire())
    assert (await author.get("scene", scene, "unfoundQuotes"))["unfoundQuotes"] == []
    play = await do(student, await begin(student, scene), "walk bag", "pick bag")
    assert (await student.get("sceneAttempt", play["id"], DEBRIEF))["debrief"] is None
    [mistake] = (await student.act_on("finishSceneAttempt", play["id"], DEBRIEF))["debrief"]["mistakes"]
    [source] = mistake["citations"]
    assert (source["quote"], mistake["penalty"]) == ("Do not stop to collect belongings.", 0.15)
    assert "evacuat" in source["material"]["title"]


async def test_an_educator_watches_live_and_replays(author, student):
    scene = await add_scene(author, vault())
    play = await begin(student, scene, "ASSESSED")
    updates = author.subscribe("subscription($id: ID!) { sceneAttemptUpdated(id: $id) { score } }", id=play["id"])
    heard = [await anext(updates)]
    await do(student, play, *OPENING)
    heard.append(await anext(updates))
    assert await student.query(REPLAY, id=play["id"]) is None
    await do(student, play, "walk bell", "press bell")
    heard += [each async for each in updates]
    assert [str(heard[at]).count(score) for at, score in ((0, "0.0"), (1, "0.5"), (-1, "1.0"))] == [1, 1, 1]
    frames = await author.query(REPLAY, id=play["id"])
    assert [each["words"] for each in frames[1:3]] == ["Go to: Key", "Pick up: Key"]
    listed = await author.query("query($id: ID!) { sceneAttempts(sceneId: $id) { edges { node { id } } } }", id=scene)
    assert nodes(listed) == [{"id": play["id"]}]


async def test_a_play_and_a_scenes_answers_are_kept_from_others(product, author, student):
    scene = await add_scene(author, vault())
    play, classmate, stranger = await begin(student, scene), await product.student_of(author), await product.author()
    for person in (classmate, stranger):
        for attempt in (
            person.get("sceneAttempt", play["id"]),
            do(person, play, "walk key"),
            person.act_on("finishSceneAttempt", play["id"]),
            person.query(HINT, id=play["id"]),
            person.query(REPLAY, id=play["id"]),
            person.get("scene", scene),
            begin(person, scene, "PREVIEW"),
        ):
            assert (await refusal(attempt)).code in ("NOT_FOUND", "FORBIDDEN")
    assert (await refusal(do(author, play, "walk key"))).code == "FORBIDDEN"
    assert (await refusal(student.query("{ checkScene(document: {}) { verdict } }"))).code == "FORBIDDEN"
    [shown] = blocks_in(await published_for(student))
    assert shown["document"]["stepCount"] == 2
    assert "Unlock" not in str(shown)
