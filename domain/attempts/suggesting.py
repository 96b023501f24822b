"""The run that grades an attempt's open answers. They wait in the queue meanwhile, so a failure loses none."""

import asyncio
from typing import Any
from uuid import UUID

from domain.ai import routing
from domain.ai.metering import Meter
from domain.attempts import access, log, marking
from domain.attempts.entities import Event
from domain.core.errors import Invalid
from domain.core.work import UnitOfWork
from domain.files import keeping
from domain.files.entities import File
from domain.files.storage import Storage
from domain.grading import grader
from domain.ingestion.formats import detect_format
from domain.ingestion.reading import Assignment, Lane, NeedsLane, Reader
from domain.ingestion.scratch import scratch_folder
from domain.ingestion.text_formats import SNIFFED_BYTES
from domain.items import kinds
from domain.items.scoring import MAX_ANSWER
from domain.runs.leases import Lease


async def suggest_grades(lease: Lease, read: Reader) -> None:
    attempt_id, organization_id = UUID(lease.run.arguments["attempt_id"]), lease.run.organization_id
    async with lease.runtime.work(lease.principal) as work:
        attempt = (await access.get(work, attempt_id)).attempt
        meter, route = Meter(work, organization_id, "grade"), await routing.route_for(work, organization_id)
        paper, trails = await marking.paper_of(work, attempt), await log.trails(work, attempt_id)
        for question_id, question in paper:
            trail, rubric = trails[question_id], kinds.rubric_of(question)
            if not (rubric and marking.awaits_suggestion(trail)):
                continue
            file = trail.words[Event.ANSWERED].get("file")
            in_file = await _text_in(work, UUID(file["id"]), read) if file else ""
            if not (text := f"{trail.response.text}\n\n{in_file}".strip()[:MAX_ANSWER]):
                continue
            verdict = await grader.grade(meter, route, question.prompt, rubric, text)
            await work.commit()
            # A file may hold drawings and tables that its text does no justice to.
            stands = verdict.confidence >= grader.SURE and not (file or attempt.rules["reviewsEveryAnswer"])
            facts: dict[str, Any] = {"share": verdict.share, "stands": stands, "rubric": trail.mark["rubric"]}
            async with lease.work() as own:
                record = await access.lock(own, attempt_id)
                words = {"verdict": verdict.as_json(), "fileText": in_file}
                await log.append(own, record, Event.SUGGESTED, question_id, words=words, **facts)
                await marking.recount(own, record)


class _Deaf:
    async def progress(self, share: float, stage: str) -> None:
        """An essay is read in a moment."""

    async def keep(self, key: str, value: Any) -> None:
        """And is read again from its start."""


async def _text_in(work: UnitOfWork, file_id: UUID, read: Reader) -> str:
    """Empty for what only a person can grade: a recording, a book, or a file that we cannot read."""
    settings, file = work.runtime.settings, await work.session.get_one(File, file_id)
    await work.commit()
    head = await asyncio.to_thread(Storage(settings).read_bytes, file.blob_id, 0, min(file.size, SNIFFED_BYTES))
    try:
        if (kind := detect_format(file.name, head, file.size)).is_recording:
            return ""
        async with scratch_folder(settings) as folder:
            assignment = Assignment(
                folder=folder, format=kind, lane=Lane.QUICK, ocr_languages=settings.ocr_languages, cache=settings.cache
            )
            await keeping.write_out(work.runtime, file, assignment.source)
            await read(assignment, _Deaf())
            return "\n\n".join(each.text for each in assignment.read_blocks())[:MAX_ANSWER]
    except (Invalid, NeedsLane):
        return ""
