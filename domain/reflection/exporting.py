"""The reflections of students who have agreed to it, for a course's authors."""

import asyncio
import hashlib
import hmac
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID
from zoneinfo import ZoneInfo

from sqlmodel import col, select

from domain.audit import log
from domain.conversations.entities import Message
from domain.core.tables import among
from domain.core.work import UnitOfWork
from domain.corpora.entities import CorpusMember
from domain.courses import catalogue
from domain.identity.entities import User
from domain.learning.entities import Enrolment
from domain.reflection import consent, sessions, versions
from domain.reflection.codebook import COLUMNS, Dataset
from domain.reflection.entities import Consent, ConsentChoice, Reflection, Step
from domain.reflection.protocol import Part
from domain.reflection.redacting import Redactor
from domain.reports.spreadsheets import Cell, as_csv
from domain.search.sentences import split_sentences

Row = dict[str, Cell]


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Row]

    def as_csv(self, delimiter: str) -> bytes:
        return as_csv([self.columns, *([row[each] for each in self.columns] for row in self.rows)], delimiter)

    def as_json_lines(self) -> bytes:
        """Some readers break lines at Unicode's own separators, so those are escaped."""
        lines = (json.dumps({each: row[each] for each in self.columns}, ensure_ascii=False) + "\n" for row in self.rows)
        return "".join(lines).translate({each: f"\\u{each:04x}" for each in (0x85, 0x2028, 0x2029)}).encode()


@dataclass(frozen=True)
class _Record:
    reflection: Reflection
    messages: Sequence[Message]
    steps: Sequence[Step]
    choice: ConsentChoice
    zone: ZoneInfo
    redact: Callable[[str], str]

    @property
    def withheld(self) -> set[int]:
        return {each.position - back for each in self.messages if each.care for back in (0, 1)}


async def table(work: UnitOfWork, course_id: UUID, dataset: Dataset, *, with_names: bool) -> Table:
    course = await catalogue.course_to_edit(work, course_id)
    columns = [each for each in COLUMNS[dataset] if with_names or each != "name"]
    if dataset is Dataset.CODEBOOK:
        entries = ((name.value, *each) for name, own in COLUMNS.items() if name is not dataset for each in own.items())
        return Table(columns, [dict(zip(columns, each, strict=True)) for each in entries])

    await log.note_export(work, f"reflection-{dataset}", [course.organization_id])
    enough = {Consent.NAMED} if with_names else {Consent.NAMED, Consent.PSEUDONYMOUS}
    choices = {key: each for key, each in (await consent.of_course(work, course_id)).items() if each.consent in enough}
    everyones = await work.all(select(Reflection).filter_by(course_id=course_id).order_by(col(Reflection.created_at)))
    chosen = [each for each in everyones if each.user_id in choices]
    ids, people = [each.id for each in chosen], await _people(work, course_id)
    steps, protocols = (
        await sessions.steps_of(work, ids),
        await versions.by_id(work, [*{e.protocol_id for e in chosen}]),
    )
    messages = defaultdict(list)
    for message in await work.all(
        select(Message).where(among(Message.conversation_id, ids)).order_by(col(Message.position))
    ):
        messages[message.conversation_id].append(message)
    await work.commit()

    known = {each.id: each.name for each in people} | {each.id: each.called for each in everyones}
    secret, zone, counts = work.runtime.keys.derive("pseudonyms"), ZoneInfo(course.time_zone), Counter[UUID]()

    def rows() -> Iterator[Row]:
        """Names in the text go even from an export with names: classmates have not agreed to it."""
        redact = Redactor(known.values())
        for each in chosen:
            counts[each.user_id] += 1
            code = hmac.new(secret, course_id.bytes + each.user_id.bytes, hashlib.sha256).hexdigest()[:10]
            whose: Row = {
                "participant": f"P{code}",
                "name": known.get(each.user_id),
                "session": counts[each.user_id],
                "protocol_version": protocols[each.protocol_id].number,
            }
            record = _Record(each, messages[each.id], steps[each.id], choices[each.user_id], zone, redact)
            yield from (whose | row for row in _ROWS[dataset](record))

    # By code, since the order of starting could be matched with who was seen typing.
    return Table(columns, await asyncio.to_thread(lambda: sorted(rows(), key=lambda row: str(row["participant"]))))


async def _people(work: UnitOfWork, course_id: UUID) -> Sequence[User]:
    """Its authors and students, past and present."""
    members, enrolled = (
        select(kind.user_id).filter_by(**{key: course_id})
        for kind, key in ((CorpusMember, "corpus_id"), (Enrolment, "course_id"))
    )
    return await work.all(select(User).where(col(User.id).in_(members) | col(User.id).in_(enrolled)))


def _transcript(record: _Record) -> Iterator[Row]:
    withheld = record.withheld
    for each in record.messages:
        yield {
            "position": each.position,
            "speaker": each.speaker.value,
            "stage": each.stage,
            "seconds": max(round((each.created_at - record.reflection.created_at).total_seconds()), 0),
            "text": "" if each.position in withheld else record.redact(each.text),
            "is_withheld": int(each.position in withheld),
            "model": each.model,
            "prompt_version": each.prompt_version,
        }


def _summary(record: _Record) -> Iterator[Row]:
    own, withheld = record.reflection, record.withheld
    parts = own.summary or dict.fromkeys(Part, "")
    # A message can be flagged after the summary has been drawn from it.
    for text in (each.text for each in record.messages if each.position in withheld):
        for start, end in split_sentences(text, own.language):
            parts = {part: words.replace(text[start:end], "").strip() for part, words in parts.items()}
    yield {
        "started_on": own.created_at.astimezone(record.zone).date().isoformat(),
        "occasion": own.occasion,
        "language": own.language,
        "status": "COMPLETED" if own.completed_at else "ACTIVE",
        "last_stage": own.stage,
        "turns": len(record.steps),
        "model": own.model_name,
        "prompt_version": own.prompt_version,
        **{part: record.redact(words) for part, words in parts.items()},
        "corrected": " ".join(each for each in Part if each in own.corrections),
        "consent": record.choice.consent.value,
        "consented_on": record.choice.created_at.astimezone(record.zone).date().isoformat(),
    }


def _transitions(record: _Record) -> Iterator[Row]:
    for each in record.steps:
        yield each.model_dump(mode="json", include={"position", "stage", "next_stage", "reason", "judged_by"}) | {
            "criteria_met": " ".join(each.met)
        }


_ROWS = {Dataset.TRANSCRIPTS: _transcript, Dataset.SUMMARIES: _summary, Dataset.TRANSITIONS: _transitions}
