import time
from urllib.parse import parse_qsl, urlsplit

import pytest

from domain.lti import scores
from domain.partners import deliveries, events
from tests.support.admin import paged
from tests.support.counterparts import LTI, OTHER_KEY, Platform
from tests.support.courses import complete, publish, standing_of
from tests.support.product import refusal
from tests.support.quizzes import add_quiz, choice, sit

OURS = "https://127.0.0.1:3000"


@pytest.fixture
async def platform(reaching):
    product = reaching(public_url=OURS)
    admin = await product.author()
    async with Platform.running() as own:
        await own.added_by(admin)
        own.admin, own.quiz = admin, await add_quiz(admin, choice(), isGraded=True)
        await publish(admin)
        yield own


async def reply_for(platform, browser, hint="open"):
    leaving = await browser.post(
        platform.tool["login"], data=platform.initiation(hint), headers={"origin": platform.url}
    )
    return platform.reply_to(dict(parse_qsl(urlsplit(leaving.headers["location"]).query)))


async def launch(platform, hint="open"):
    browser = platform.admin.product.browser()
    framed = {"origin": platform.url, "sec-fetch-dest": "iframe", "sec-fetch-site": "cross-site"}
    response = await browser.post(
        platform.tool["launch"], data=await reply_for(platform, browser, hint), headers=framed
    )
    browser.base_url = OURS
    client = platform.admin.product.guest(browser)
    client.course = platform.admin.course
    return response, client


async def place(platform, part):
    response, instructor = await launch(platform, "choose")
    wish = {
        "ticket": response.headers["location"].rpartition("/")[2],
        "courseId": instructor.course,
        "choiceId": platform.quiz[part],
    }
    assert await instructor.query("{ viewer { id } }") is None
    rival = await platform.admin.product.author()
    assert (
        await refusal(instructor.mutate("chooseLtiContent", "jwt", **wish | {"courseId": rival.course}))
    ).code == "NOT_FOUND"
    await platform.accept((await instructor.mutate("chooseLtiContent", "jwt", **wish))["jwt"])
    assert (await refusal(instructor.mutate("chooseLtiContent", "jwt", **wish))).code == "UNAUTHENTICATED"


async def grades_received(platform):
    product = platform.admin.product
    await events.fan_out(product.runtime, scores.hear)
    product.sql("UPDATE deliveries SET next_try_at = now() WHERE organization_id = %s", platform.admin.organization)
    await deliveries.send_due(product.runtime, scores.send)
    return [(each["userId"], each.get("scoreGiven")) for each in platform.scores]


async def test_a_placed_quiz_opens_in_the_frame_and_its_grade_goes_back(platform):
    await place(platform, "block")
    response, student = await launch(platform)
    assert response.headers["location"] == f"/courses/{student.course}/quiz?block={platform.quiz['block']}"
    assert all("Partitioned" in each for each in response.headers.get_list("set-cookie"))
    framed, plain = await student.http.get("/health"), await platform.admin.http.get("/health")
    assert (framed.headers["content-security-policy"], plain.headers["x-frame-options"]) == (
        f"frame-ancestors 'self' {platform.url}",
        "SAMEORIGIN",
    )
    await sit(student, platform.quiz, "Red")
    platform.failures = [503]
    assert await grades_received(platform) == []
    assert await grades_received(platform) == [(platform.person["sub"], 100)]
    await platform.admin.mutate(
        "overrideGrade",
        "total",
        enrolmentId=(await standing_of(student))["id"],
        blockId=platform.quiz["block"],
        percent=40,
    )
    assert (await grades_received(platform))[1:] == [(platform.person["sub"], 40)]
    assert [
        [each["status"] for each in row["tries"]]
        for row in await paged(platform.admin, "deliveries", "tries { status }")
    ] == [[204], [503, 204]]


async def test_a_lesson_gives_full_marks_once_completed_and_an_address_opens_no_account(platform):
    await place(platform, "lesson")
    platform.person["email"] = platform.admin.email
    _, student = await launch(platform)
    assert (await student.query("{ viewer { email } }"), await grades_received(platform)) == ({"email": ""}, [])
    await complete(student, platform.quiz["lesson"])
    assert await grades_received(platform) == [(platform.person["sub"], 100)]


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ({"tampering": {"exp": int(time.time()) - 120}}, 401),
        ({"tampering": {"aud": "another-tool"}}, 401),
        ({"tampering": {"nonce": "old"}}, 401),
        ({"tampering": {LTI + "deployment_id": "2"}}, 401),
        ({"tampering": {LTI + "custom": "none"}}, 404),
        ({"key": OTHER_KEY}, 401),
        ({"key": None}, 401),
    ],
)
async def test_a_bad_launch_signs_nobody_in(platform, fault, status):
    await place(platform, "lesson")
    vars(platform).update(fault)
    response, client = await launch(platform)
    assert (response.status_code, await client.query("{ viewer { id } }")) == (status, None)


async def test_a_launch_works_once_in_its_own_browser_and_a_learner_cannot_choose(platform):
    await place(platform, "lesson")
    browser, url = platform.admin.product.browser(), platform.tool["launch"]
    assert (
        await platform.admin.product.browser().post(url, data=await reply_for(platform, browser))
    ).status_code == 401
    reply, cookies = await reply_for(platform, browser), dict(browser.cookies)
    replayer = platform.admin.product.browser(cookie="; ".join(f"{name}={each}" for name, each in cookies.items()))
    assert [(await each.post(url, data=reply)).status_code for each in (browser, replayer)] == [303, 401]
    old_token = await reply_for(platform, browser) | {"id_token": reply["id_token"]}
    assert (await browser.post(url, data=old_token)).status_code == 401
    platform.tampering = {LTI + "roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"]}
    assert (await launch(platform, "choose"))[0].status_code == 403
