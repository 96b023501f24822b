"""Who a roster file or a pasted list names, and what is wrong with its other rows."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from uuid import UUID

from domain.core.errors import Invalid
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.files import uploads
from domain.files.limits import SizeLimit
from domain.files.storage import Storage
from domain.identity.accounts import valid_email
from domain.ingestion.decoding import tidy
from domain.invites.tables import Rows, read_rows, read_sheets
from domain.learning.groups import MAX_NAME as MAX_GROUP

MAX_PEOPLE = 2000
MAX_FILE_MB = 5
MAX_NAME = 200

# In the order in which a heading is tried.
_HEADINGS = {
    "other": r".*\b(?:parent|guardian|teacher|tutor|manager|user ?name|middle|nick ?name|родител\w+|отчество)\b.*",
    "email": r".*(?:e ?mail|\bmail\b|почт|correo|courriel).*",
    "group": r"(?:group|class|cohort|section|team|form|gruppe|klasse|groupe|classe|grupo|группа|класс)"
    r"(?: ?(?:name|1))?",
    "given": r".*(?:first ?name|given ?names?|forename)|first|vorname|pr[eé]nom|voornaam|имя",
    "family": r".*(?:last ?name|family ?name|surname)|last|nachname"
    r"|familienname|nom(?: de famille)?|apellidos?|фамилия",
    "name": r"(?:(?:full|student s?|students?|display|employee|learner|participant) ?)?name|student|learner|participant"
    r"|nombre(?: completo)?|nome|naam|фио|ф и о|студент|ученик",
}
_ADDRESS = re.compile(r"[^\s<>()\[\],;:\"]+@[^\s<>()\[\],;:\"]+")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|phd|md)\.?", re.IGNORECASE)
_PERSON = re.compile(r"[^\W\d_][^\d@]+")


@dataclass(frozen=True)
class Entry:
    email: str
    name: str = ""
    group: str | None = None
    row: int = 0


@dataclass(frozen=True)
class Problem:
    row: int
    fault: Invalid


@dataclass
class Roster:
    found: dict[str, Entry] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def take(self, row: int, address: str, name: str, group: str | None = None) -> None:
        try:
            email = _email_in(address, name)
            if email in self.found:
                raise Invalid("{email} is already in row {first}.", email=email, first=self.found[email].row)
            if len(name) > MAX_NAME or len(group or "") > MAX_GROUP:
                raise Invalid("The name or group of {email} is too long.", email=email)
        except Invalid as fault:
            self.problems.append(Problem(row, fault))
        else:
            self.found[email] = Entry(email, name or _given_first(_beside(address)), group, row)
        if len(self.found) + len(self.problems) > MAX_PEOPLE:
            raise too_many()


async def from_upload(work: UnitOfWork, course_id: UUID, file_id: UUID) -> Roster:
    await corpus_to_edit(work, course_id)
    file = await uploads.finished(work, file_id)
    SizeLimit(MAX_FILE_MB, is_for_recording=False).check(file.size, "fileId")
    content = await asyncio.to_thread(Storage(work.runtime.settings).read_bytes, file.blob_id, 0, file.size)
    return await asyncio.to_thread(read_file, content)


async def from_text(work: UnitOfWork, course_id: UUID, text: str) -> Roster:
    await corpus_to_edit(work, course_id)
    return await asyncio.to_thread(read_pasted, text)


def read_file(content: bytes) -> Roster:
    roster = Roster()
    for rows in read_sheets(content):
        _read_table(rows, roster)
    if not roster.found:
        raise Invalid("We found no email address in this file.", field="fileId")
    return roster


def read_pasted(text: str) -> Roster:
    """Cells from a spreadsheet, or addresses as a mail program lists them."""
    roster, lines = Roster(), text.splitlines()
    if "\t" in text or any(_columns_named(row) for row in read_rows("\n".join(lines[:2]))):
        _read_table(read_rows("\n".join(lines)), roster)
        return roster
    for row, line in enumerate(map(tidy, lines), start=1):
        start, addresses = 0, list(_ADDRESS.finditer(line[: 300 * MAX_PEOPLE])) if "@" in line else []
        for address in addresses:
            before, start = line[start : address.start()], address.end()
            is_named = len(addresses) == 1 or before.endswith("<")
            roster.take(row, address[0], _given_first(_beside(line if len(addresses) == 1 else before)) * is_named)
            if not is_named and _beside(before):
                roster.take(row, _beside(before), "")
        if len(addresses) != 1 and _beside(line[start:]):
            roster.take(row, _beside(line[start:]), "")
    return roster


def too_many() -> Invalid:
    return Invalid("Invite up to {limit} people at a time.", limit=MAX_PEOPLE)


def _read_table(rows: Rows, roster: Roster) -> None:
    first = next((at for at, row in enumerate(rows) if any("@" in cell for cell in row) and _is_data(rows, at)), None)
    if first is None:
        return
    header = next((at for at in reversed(range(first)) if _columns_named(rows[at])), None)
    body = list(enumerate(rows, start=1))[first if header is None else header + 1 :]
    columns = _guessed_columns([row for _, row in body]) if header is None else _columns_named(rows[header])
    if "name" in columns and ("given" in columns) != ("family" in columns):  # as in "Name; Vorname"
        columns["family" if "given" in columns else "given"] = columns.pop("name")
    for number, row in body:
        cells = {role: row[at] for role, at in columns.items() if at < len(row) and row[at]}
        if not cells or (header is not None and row == rows[header]) or row[0].startswith("#"):
            continue
        parts = " ".join(cells[role] for role in ("given", "family") if role in cells)
        address = cells.get("email", "")
        if "@" not in address and len(strays := [cell for cell in row if "@" in cell]) == 1 and address:
            address, parts = strays[0], ""  # an unquoted comma in the name has shifted the row
            cells["name"] = ", ".join(row[columns.get("name", 0) : row.index(address)])
        roster.take(number, address, parts or _given_first(cells.get("name", "")), cells.get("group"))


def _is_data(rows: Rows, at: int) -> bool:
    """A title above the header may hold the teacher's address."""
    return not any(_columns_named(row) for row in rows[at + 1 : at + 6]) or any(map(_columns_named, rows[:at]))


def _columns_named(row: list[str]) -> dict[str, int]:
    """Empty unless the row is a header."""
    columns: dict[str, int] = {}
    for at, cell in enumerate(row):
        heading = " ".join(re.findall(r"[^\W_]+", cell[:80].lower()))
        role = next((role for role, words in _HEADINGS.items() if re.fullmatch(words, heading)), "other")
        columns.setdefault(role, at)
    columns.pop("other", None)
    return columns if "email" in columns and not any("@" in cell for cell in row) else {}


def _guessed_columns(rows: Rows) -> dict[str, int]:
    def having(pattern: str | re.Pattern[str]) -> Iterator[int]:
        return (at for row in rows for at, cell in enumerate(row) if re.fullmatch(pattern, cell[:300]))

    [(email, count)] = Counter(having(".*@.*")).most_common(1) or [(0, 0)]
    names = sorted(at for at, hits in Counter(having(_PERSON)).items() if at != email and 2 * hits > count)
    is_split = len(names) > 1 and 2 * sum(" " in row[names[0]] for row in rows if len(row) > names[0]) < count
    return {"email": email, **dict(zip(("given", "family") if is_split else ("name",), names, strict=False))}


def _email_in(cell: str, name: str) -> str:
    if not cell:
        raise Invalid("“{name}” has no email address.", name=name[:80])
    found = _ADDRESS.findall(cell[:500])
    try:
        if len(found) != 1 or (_beside(cell) and not re.search("[<(]", cell)):
            raise Invalid("That doesn't look like an email address.")
        return valid_email(found[0].strip("'").rstrip("."))
    except Invalid:
        raise Invalid("“{text}” isn't an email address.", text=cell[:80]) from None


def _beside(text: str) -> str:
    """What is left of it without its addresses and their punctuation."""
    return _ADDRESS.sub("", re.sub("(?i)mailto:", "", text[:500])).strip(" <>()[],;\"'")


def _given_first(name: str) -> str:
    family, _, given = (part.strip() for part in name.partition(","))
    return f"{given} {family}" if given and "," not in given and not _SUFFIX.fullmatch(given) else name
