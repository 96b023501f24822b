"""An author's wish for a scene as a JSON Patch, with the proof of what it would give. The scene is not changed."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

import scene_dsl
from domain.ai import gateway, routing
from domain.ai.metering import Meter
from domain.blocks import scenes
from domain.core.errors import Invalid, NotFound
from domain.core.text import required_line, storable
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.generation.drafting import Operation, patched
from domain.generation.pipeline import QUEUE
from domain.generation.practicals import edits, wishes
from domain.generation.practicals.edits import Command, Do
from domain.runs import requests
from domain.runs.entities import Run
from domain.runs.leases import Lease
from scene_dsl import World
from scene_dsl.schema import MAX_SECONDS, Json

EDIT_SCENE = requests.RunKind("edit-scene", QUEUE)
MAX_WISH, MOST_COMMANDS = 300, 8

_TEXT = {"type": "string"}
_COMMAND = gateway.object_with(
    do={"type": "string", "enum": [*Do]}, thing=_TEXT, other=_TEXT, text=_TEXT, number={"type": "integer"}
)
INTERPRET = gateway.Task(
    Path(__file__).parent / "prompts/edit.v1.md",
    gateway.object_with(commands={"type": "array", "items": _COMMAND}),
    max_tokens=700,
)


class Proposal(NamedTuple):
    patch: list[Operation]
    document: Json
    check: scene_dsl.Check


async def propose(work: UnitOfWork, course_id: UUID, document: Any, wish: str) -> Proposal:
    """By rule alone."""
    world, words = await _admitted(work, course_id, document, wish)
    return await _proposal(document, await asyncio.to_thread(patch_for, world, words))


def patch_for(world: World, wish: str) -> list[Operation]:
    return _patch_of(world, wishes.commands_in(wish), wishes.language_of(wish))


async def request(work: UnitOfWork, course_id: UUID, document: Any, wish: str) -> Run:
    """Of the language model."""
    _, words = await _admitted(work, course_id, document, wish)
    organization_id = (await corpus_to_edit(work, course_id)).organization_id
    return await requests.start(work, EDIT_SCENE, organization_id, corpus_id=course_id, document=document, wish=words)


async def outcome(work: UnitOfWork, run_id: UUID) -> Proposal:
    run = await requests.get(work, run_id)
    if run.kind != EDIT_SCENE.name or "patch" not in run.arguments or not run.corpus_id:
        raise NotFound("This task doesn't exist, or you don't have access to it.")
    await corpus_to_edit(work, run.corpus_id)
    await work.commit()
    return await _proposal(run.arguments["document"], [Operation(*each) for each in run.arguments["patch"]])


async def interpret(lease: Lease) -> None:
    """The model is told once what went wrong. What it then proposes is kept, proven or not."""
    document, wish = lease.run.arguments["document"], lease.run.arguments["wish"]
    assert lease.run.corpus_id
    async with lease.runtime.work(lease.principal) as work:
        world, _ = await _admitted(work, lease.run.corpus_id, document, wish)
        meter, route = (
            Meter(work, lease.run.organization_id, "generate"),
            await routing.route_for(work, lease.run.organization_id),
        )
        names = list(dict.fromkeys(each.name for each in world.things.values() if each.is_seen))
        asked: Json = {
            "things": names,
            "steps": {at: each["title"] for at, each in enumerate(document["steps"], 1)},
            "wish": wish,
        }
        for is_last in (False, True):
            await lease.report(0.5 * is_last, "REPAIRING" if is_last else "PLANNING")
            written = (await gateway.complete(meter, route, INTERPRET, gateway.Question(asked))).document["commands"]
            language = wishes.language_of(document["title"])
            try:
                patch = await asyncio.to_thread(_patch_of, world, [*map(_command, written[:MOST_COMMANDS])], language)
                faults = [each.message for each in (await _proposal(document, patch)).check.problems[:3]]
            except Invalid as error:
                if is_last:
                    raise
                faults = [str(error)]
            if not faults:
                break
            asked |= {"tried": written[:MOST_COMMANDS], "faults": faults}
    await lease.note(patch=patch)


def _command(written: Json) -> Command:
    thing, other, text = (" ".join(storable(written[each]).split())[:200] for each in ("thing", "other", "text"))
    return Command(Do(written["do"]), thing, other, text, min(max(int(written["number"]), -360), MAX_SECONDS))


def _patch_of(world: World, commands: Sequence[Command], language: str) -> list[Operation]:
    """Each command sees what the one before it left."""
    patch: list[Operation] = []
    for command in commands:
        try:
            now = scene_dsl.load(patched(world.document, patch)) if patch else world
        except scene_dsl.Unplayable:
            break  # the proposal's check says why
        patch += edits.patch_for(now, command, language)
    if patched(world.document, patch) == world.document:
        raise Invalid("That would change nothing. Say it another way, or use the forms.", field="wish")
    return patch


async def _admitted(work: UnitOfWork, course_id: UUID, document: Any, wish: str) -> tuple[World, str]:
    await corpus_to_edit(work, course_id)
    await work.commit()
    words = required_line(wish, field="wish", limit=MAX_WISH)
    if (world := (await scenes.check(document)).world) is None:
        raise Invalid("Mend the scene's document first: it can't be loaded as it is.", field="document")
    return world, words


async def _proposal(document: Json, patch: list[Operation]) -> Proposal:
    return Proposal(patch, after := patched(document, patch), await scenes.check(after))
