"""All that is held about the caller, as a zip of JSON files and their own uploads."""

import asyncio
import json
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_jsonable_python
from sqlmodel import col, select

from domain.attempts import lockdown
from domain.attempts.entities import Words
from domain.audit import log
from domain.audit.entities import AuditEvent
from domain.core.errors import Conflict
from domain.core.principal import Principal, Role
from domain.core.tables import all_tables
from domain.core.work import UnitOfWork
from domain.files import keeping
from domain.files.entities import File
from domain.identity import organizations
from domain.privacy.holdings import rows_of

# Secrets, search indexes that the files can rebuild, and safeguarding records, which only a safety contact hands over.
LEFT_OUT = {"credentials", "idempotent_requests", "runs", "safety_incidents", "safety_alerts", "screenings"}
LEFT_OUT |= {"chunks", "chunk_vectors", "parent_chunks", "postings", "reading_pieces", "content_blocks", "reservations"}
_UNSHOWN = {"held_back", "blob_id", "embedding", "vector"}  # the first would give an exercise's answer away
_ELSEWHERE = {"users": "id", "audit_entries": "actor_id", "usage_records": "user_id", "orders": "placed_by"}


async def everywhere(work: UnitOfWork) -> Principal:
    """The caller, reaching also the organisations that they have left."""
    principal = work.principal
    for each in (await work.execute(sa.select(sa.func.organizations_holding_my_data()))).scalars():
        principal = principal.joining(each, principal.roles.get(each, Role.STUDENT))
    return principal


async def write(work: UnitOfWork, target: Path) -> None:
    organizations.require_person(work)
    if await lockdown.exams_under_way(work):
        raise Conflict("Finish the quiz that you are sitting first.")
    await log.record(work, AuditEvent.DATA_EXPORTED, "export")
    await work.commit()
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        async with work.as_someone(await everywhere(work)):
            for table in all_tables().tables.values():
                if rows := await _rows(work, table):
                    await asyncio.to_thread(archive.writestr, f"{table.name}.json", _as_json(rows))
            handed_in = select(Words.file_id).where(
                sa.or_(*rows_of(all_tables().tables["attempt_words"], work.principal.user_id))
            )
            own = (col(File.organization_id) == work.principal.workspace_id) | col(File.id).in_(handed_in)
            files = await work.all(select(File).filter_by(source_id=None, is_waiting=False).where(own))
        await work.commit()
        for file in files:
            with tempfile.TemporaryDirectory(dir=target.parent) as folder:
                path = await keeping.write_out(work.runtime, file, Path(folder) / "file")
                await asyncio.to_thread(archive.write, path, f"files/{file.id}/{file.name}", zipfile.ZIP_STORED)


async def _rows(work: UnitOfWork, table: sa.Table) -> list[dict[str, Any]]:
    conditions = rows_of(table, work.principal.user_id)
    if "organization_id" in table.c:
        conditions.append(table.c.organization_id == work.principal.workspace_id)
    if table.name in _ELSEWHERE:
        conditions.append(table.c[_ELSEWHERE[table.name]] == work.principal.user_id)
    if table.name in LEFT_OUT or not conditions:
        return []
    shown = [each for each in table.c if each.name not in _UNSHOWN]
    return [dict(row) for row in (await work.execute(sa.select(*shown).where(sa.or_(*conditions)))).mappings()]


def _as_json(rows: list[dict[str, Any]]) -> str:
    return json.dumps(to_jsonable_python(rows, bytes_mode="base64", fallback=str), ensure_ascii=False, indent=1)
