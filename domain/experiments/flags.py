"""Raising a flag's percentage only adds people, and lowering it takes it from the latest."""

import re
from collections.abc import Sequence
from uuid import UUID

from sqlmodel import col, select

from domain.core.errors import Conflict, Invalid, NotFound
from domain.core.text import optional_text, within
from domain.core.work import UnitOfWork
from domain.experiments.entities import Flag
from domain.experiments.tuning import Tuning, place_of
from domain.identity import platform

STEPS_KEPT = 20


async def mine(work: UnitOfWork) -> list[Flag]:
    """Those that are on for the caller, newest first."""
    rolling = await work.all(select(Flag).where(Flag.percent > 0).order_by(col(Flag.created_at).desc()))
    return [each for each in rolling if 100 * place_of(work.principal.user_id, each.key) < each.percent]


async def listed(work: UnitOfWork) -> Sequence[Flag]:
    await platform.require_admin(work)
    return await work.all(select(Flag).order_by(col(Flag.key)))


async def create(work: UnitOfWork, key: str, description: str, tuning: Tuning | None) -> Flag:
    await work.lock("flags")
    taken = {each.key for each in await listed(work)}
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,59}", key := key.strip().lower()):
        raise Invalid("Use up to 60 Latin letters, digits, dots, hyphens or underscores.", field="key")
    if key in taken:
        raise Conflict("There is a flag with this key already.", field="key")
    described = optional_text(description, field="description", limit=500) or ""
    return await work.add(Flag(key=key, description=described, tuning=tuning.stored() if tuning else None))


async def roll_out(work: UnitOfWork, flag_id: UUID, percent: int) -> Flag:
    flag = await _locked(work, flag_id)
    if within(percent, 0, 100, field="percent") != flag.percent:
        flag.earlier_percents, flag.percent = [*flag.earlier_percents, flag.percent][-STEPS_KEPT:], percent
    return flag


async def roll_back(work: UnitOfWork, flag_id: UUID) -> Flag:
    flag = await _locked(work, flag_id)
    *flag.earlier_percents, flag.percent = flag.earlier_percents or [0]
    return flag


async def delete(work: UnitOfWork, flag_id: UUID) -> Flag:
    await work.session.delete(flag := await _locked(work, flag_id))
    return flag


async def _locked(work: UnitOfWork, flag_id: UUID) -> Flag:
    await platform.require_admin(work)
    if (flag := await work.session.get(Flag, flag_id, with_for_update=True)) is None:
        raise NotFound("This doesn't exist, or you don't have access to it.")
    return flag
