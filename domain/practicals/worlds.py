"""Scenes that are ready to play, kept by each process so that an action needn't load one."""

import asyncio
import json
from uuid import UUID, uuid5

from sqlalchemy.dialects.postgresql import insert

import scene_dsl
from domain.core.errors import Invalid
from domain.core.work import UnitOfWork
from domain.curriculum.entities import Block
from domain.practicals.entities import Snapshot
from scene_dsl import World
from scene_dsl.schema import Json

KEPT = 64

_worlds: dict[UUID, World] = {}  # the longest unused first


async def snapshot(work: UnitOfWork, block: Block, document: Json) -> UUID:
    key = uuid5(block.course_id, json.dumps(document, sort_keys=True))
    try:
        _keep(key, _worlds.get(key) or await asyncio.to_thread(scene_dsl.load, document))
    except scene_dsl.Unplayable:
        raise Invalid("This practical can't be played until its problems are mended.") from None
    row = Snapshot(id=key, organization_id=block.organization_id, course_id=block.course_id, document=document)
    await work.execute(insert(Snapshot).values(row.model_dump()).on_conflict_do_nothing())
    return key


async def of(work: UnitOfWork, snapshot_id: UUID) -> World:
    """The caller has checked access to a play of it."""
    if (world := _worlds.get(snapshot_id)) is None:
        world = await asyncio.to_thread(World, (await work.session.get_one(Snapshot, snapshot_id)).document)
    _keep(snapshot_id, world)
    return world


def _keep(key: UUID, world: World) -> None:
    _worlds.pop(key, None)
    _worlds[key] = world
    if len(_worlds) > KEPT:
        del _worlds[next(iter(_worlds))]
