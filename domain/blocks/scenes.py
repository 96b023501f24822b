"""A scene as a block. One with problems can be kept in a draft, so long as it fits the schema."""

import asyncio
import json
from functools import lru_cache
from typing import Any

import scene_dsl
from domain.core.errors import Invalid
from scene_dsl import validating
from scene_dsl.problems import Problem
from scene_dsl.schema import Json

CHECKS_KEPT = 32


def parse(document: Json) -> Json:
    for problem in validating.schema_problems(document)[:1]:
        raise misfit(problem)
    return document


def misfit(problem: Problem) -> Invalid:
    where = {"path": problem.path or "/", "reason": problem.message}
    return Invalid("This block doesn't fit its schema at {path}: {reason}", field="document", **where)


def text_of(document: Json) -> str:
    steps = (each["title"] for each in document["steps"])
    return "\n".join(filter(None, (document["title"], document.get("briefing"), *steps)))


def cover(document: Json) -> Json:
    """What a student knows before they start."""
    return {
        "title": document["title"],
        "briefing": document.get("briefing", ""),
        "isGraded": document.get("isGraded", False),
        "allowsPractice": document.get("allowsPractice", True),
        "maxAttempts": document.get("maxAttempts"),
        "stepCount": sum(not each.get("isOptional") for each in document["steps"]),
        "passMark": document.get("success", {}).get("passMark", scene_dsl.PASS_MARK),
    }


async def check(document: Any) -> scene_dsl.Check:
    """A proof can take seconds, and an editor, its preview and publishing all ask for the same one."""
    if problems := await asyncio.to_thread(validating.size_problems, document):
        return scene_dsl.Check(problems)
    return await asyncio.to_thread(_checked, json.dumps(document, sort_keys=True))


@lru_cache(CHECKS_KEPT)
def _checked(text: str) -> scene_dsl.Check:
    return scene_dsl.check(json.loads(text))
