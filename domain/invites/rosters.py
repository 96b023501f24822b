"""Who a roster file or a pasted list names, and what is wrong with its other rows."""

import asyncio
import re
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
from domain.invites import columns
from domain.invites.tables import MAX_ROWS, Rows, read_rows, read_sheets
from domain.learning.groups import MAX_NAME as MAX_GROUP

MAX_PEOPLE = 2000
MAX_FILE_MB = 5
MAX_NAME = 200

_IN_ADDRESS = r"[^\s<>()\[\],;:\"\u200e\u200f\u202a-\u202e]"
_ADDRESS = re.compile(rf"(?<!{_IN_ADDRESS}){_IN_ADDRESS}{{1,254}}@{_IN_ADDRESS}{{1,254}}")
_MISTYPED = re.compile(r"[\w.+-]+\.[a-z]{2,}|[a-z.]+")  # an address without its @, or the start of one with a space
_LIST_MARK = re.compile(r"^(?:\d{1,4}[.)]|[-*•]|(?i:to|cc|bcc|кому):)\s+")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|phd|md)\.?", re.IGNORECASE)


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
            name = name or _given_first(_beside(address))
            if len(name) > MAX_NAME or len(group or "") > MAX_GROUP:
                raise Invalid("The name or group of {email} is too long.", email=email)
        except Invalid as fault:
            self.problems.append(Problem(row, fault))
        else:
            self.found[email] = Entry(email, name, group, row)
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
    if not roster.found and not roster.problems:
        raise Invalid("We found no email address in this file.", field="fileId")
    return roster


def read_pasted(text: str) -> Roster:
    """Cells from a spreadsheet, or addresses as a mail program lists them."""
    if len(text) > 300 * MAX_PEOPLE:
        raise too_many()
    roster, lines = Roster(), text.splitlines()
    if any(map(str.strip, lines[MAX_ROWS:])):
        raise too_many()
    del lines[MAX_ROWS:]
    if "\t" in text or any(map(columns.named, _pasted_rows(lines[:2]))):
        _read_table(_pasted_rows(lines), roster)
    else:
        for row, line in enumerate(lines, start=1):
            _read_line(row, _LIST_MARK.sub("", tidy(line)), roster)
    return roster


def checked_address(typed: str) -> str:
    try:
        return valid_email(typed)
    except Invalid:
        raise _no_address(typed) from None


def too_many() -> Invalid:
    return Invalid("Invite up to {limit} people at a time.", limit=MAX_PEOPLE)


def _pasted_rows(lines: list[str]) -> Rows:
    try:
        return read_rows("\n".join(lines))
    except Invalid:  # its sentence is about a file
        raise Invalid("This list couldn't be read. Put each person on a line of their own.", field="text") from None


def _read_line(row: int, line: str, roster: Roster) -> None:
    addresses, start = list(_ADDRESS.finditer(line)), 0
    is_alone, after = len(addresses) == 1, _beside(line[addresses[-1].end() :] if addresses else line)
    for address in addresses:
        lead, start = line[start : address.start()], address.end()
        before, is_bracketed = _beside(lead), lead.lower().removesuffix("mailto:").endswith(("<", "("))
        is_mistyped = not is_bracketed and bool(_MISTYPED.fullmatch(before))
        if is_mistyped and not re.search("[,;]", lead.partition(before)[2]):
            roster.take(row, f"{before} {address[0]}", "")
        elif before and not is_bracketed and (is_mistyped or not is_alone):
            roster.take(row, before, "")
            roster.take(row, address[0], "")
        else:
            roster.take(row, address[0], _given_first(before or after * (is_alone and not _MISTYPED.fullmatch(after))))
    if after and (not is_alone or _MISTYPED.fullmatch(after)):
        roster.take(row, after, "")


def _read_table(rows: Rows, roster: Roster) -> None:
    if (layout := columns.layout_of(rows)) is None:
        return
    for number, row in list(enumerate(rows, start=1))[layout.start :]:
        filled = [cell for cell in row if cell]
        if not filled or row == layout.header or re.match(r"#(?!\d)", row[0]):
            continue
        if not layout.header and all("@" in cell for cell in filled):
            for cell in filled:
                roster.take(number, cell, "")
        elif cells := layout.cells_of(row):
            parts = " ".join(cells[role] for role in ("given", "family") if role in cells)
            roster.take(
                number, cells.get("email", ""), parts or _given_first(cells.get("name", "")), cells.get("group")
            )


def _email_in(cell: str, name: str) -> str:
    if not cell:
        raise Invalid("“{name}” has no email address.", name=name[:80])
    found = _ADDRESS.findall(cell[:500])
    try:
        if len(found) != 1 or (_beside(cell) and not re.search("[<(]", cell)):
            raise Invalid("That doesn't look like an email address.")
        return valid_email(found[0].strip("'").rstrip("."))
    except Invalid:
        raise _no_address(cell) from None


def _no_address(text: str) -> Invalid:
    return Invalid("“{text}” isn't an email address.", field="email", text=text[:80])


def _beside(text: str) -> str:
    """What is left of it without its addresses and their punctuation."""
    return _ADDRESS.sub("", re.sub("(?i)mailto:", "", text[:500])).strip(" <>()[],;\"'\u200e\u200f\u202a\u202b\u202c")


def _given_first(name: str) -> str:
    family, _, given = (part.strip() for part in name.partition(","))
    is_suffix = _SUFFIX.fullmatch(given) or (given.isupper() and " " in family and not family.isupper())
    return f"{given} {family}" if given and "," not in given and not is_suffix else name
