"""The demo course and its students, as the file that tells Locust what to do."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

import graphql as gql

from bench.client import Client, Refused
from cli.provision.frontend import SOURCES

QUIZ_LENGTH = 20
QUESTIONS = (
    "What does a fire need to burn?",
    "Which extinguisher is right for an electrical fire?",
    "What should I do when the alarm sounds?",
    "Where do we gather after leaving?",
    "When is it safe to fight a fire?",
)
_CONTENTS = "published { modules { lessons { id blocks { id kind } } } }"
_OPERATIONS = ("PublishedLesson", "Learning", "VisitLesson", "SaveAnswer", "ActInScene", "UnreadNotifications")


async def found_school(author: Client, size: int) -> dict[str, Any]:
    author.course = (await author.mutate("installDemo", organizationId=author.organization))["id"]
    async with asyncio.timeout(300):
        while not (published := (await author.get("course", author.course, _CONTENTS))["published"]):  # noqa: ASYNC110
            await asyncio.sleep(0.5)
    lessons = [lesson for module in published["modules"] for lesson in module["lessons"]]
    scene = next(block["id"] for lesson in lessons for block in lesson["blocks"] if block["kind"] == "SCENE")
    quiz = await _add_quiz(author, lessons[0]["id"])
    await author.mutate("updateCourse", courseId=author.course, navigation="FREE")
    await author.act_on("publishCourse", author.course)
    code = (await author.mutate("createInviteLink", "code", courseId=author.course))["code"]
    return {
        "course": author.course,
        "lessons": [lesson["id"] for lesson in lessons],
        "scene": scene,
        "walks": await _possible_walks(author, scene),
        "questions": QUESTIONS,
        "documents": _pages_own_operations(),
        "students": [await _seat(author, code, quiz) for _ in range(size)],
    }


async def _possible_walks(author: Client, scene: str) -> list[Any]:
    """Less those to things behind a shut door, which are rightly refused."""
    play, walks = await author.mutate("startSceneAttempt", "id offers", sceneId=scene, mode="PREVIEW"), []
    for walk in [each["approach"] for each in play["offers"] if each["approach"]]:
        with suppress(Refused):
            await author.mutate("act", attemptId=play["id"], action=walk)
            walks.append(walk)
    return walks


async def _add_quiz(author: Client, lesson_id: str) -> str:
    entries = []
    for at in range(QUIZ_LENGTH):
        content = {"kind": "NUMERIC", "prompt": f"What is half of {2 * at}?", "ranges": [{"value": at}]}
        entries.append(
            {"questionId": (await author.mutate("createQuestion", courseId=author.course, content=content))["id"]}
        )
    document = {"title": "Halves", "entries": entries, "timeLimitMinutes": 120}
    return str((await author.mutate("addBlock", lessonId=lesson_id, kind="QUIZ", document=document))["id"])


async def _seat(author: Client, code: str, quiz: str) -> dict[str, Any]:
    """Signed in as a browser is, and part of the way through the quiz."""
    student = await Client(author.http).sign_up(inviteCode=code)
    attempt = await student.mutate("startAttempt", "id items { questionId }", courseId=author.course, blockId=quiz)
    cookie = (await author.http.post("/session", content=student.refresh_token)).headers["set-cookie"].split(";")[0]
    author.http.cookies.clear()
    return {"cookie": cookie, "attempt": attempt["id"], "items": [each["questionId"] for each in attempt["items"]]}


def _pages_own_operations() -> dict[str, str]:
    everything = gql.parse("\n".join(map(Path.read_text, SOURCES.glob("*/operations.graphql"))))
    operations = gql.separate_operations(everything)
    return {name: gql.print_ast(operations[name]) for name in _OPERATIONS}
