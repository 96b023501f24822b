"""Which column of a roster is which: by its header, or failing that, by what the columns hold."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from domain.invites.tables import Rows

# In the order in which a heading is tried.
_HEADINGS = {
    "other": r".*\b(?:(?:parent|guardian|teacher|tutor|manager|supervisor|mentor|mother|father)s?|emergency|verified"
    r"|confirmed|user ?name|middle|nick ?name|родител\w+|отчество)\b.*",
    "email": r".*(?:\b(?:\w*e ?)?mail|почт|эл адрес|correo|courriel|[ée]lectronique|邮箱).*",
    "group": r"(?:(?:group|cohort|section|team)s?|class|form|gruppe|klasse|groupe|classe|grupo|группа|класс|班级)"
    r"(?: ?(?:name|1))?",
    "given": r".*(?:first ?name|given ?names?|forename)|first|vorname|pr[eé]nom|voornaam|имя",
    "family": r".*(?:last ?name|family ?name|surname)|last|nachname"
    r"|familienname|nom(?: de famille)?|apellidos?|фамилия",
    "name": r"(?:(?:full|student s?|students?|display|employee|learner|participant) ?)?name(?: of \w+)?|student|learner"
    r"|participant|nombre(?: completo)?|nome|naam|фио|ф и о|студент|ученик|姓名",
}
_PERSON = r"[^\W\d_][^\d@]+"
TITLE_ROWS = 5  # that may stand between a title which holds the teacher's address, and the header


@dataclass(frozen=True)
class Layout:
    header: list[str]  # empty if there is none
    start: int  # the first row of people
    columns: dict[str, int]

    def cells_of(self, row: list[str]) -> dict[str, str]:
        name, email = self.columns.get("name", len(row)), self.columns["email"]
        is_shifted = name < email < len(row) - 1 and "@" not in row[email] and "@" in row[email + 1]
        if is_shifted and len(row) > len(self.header):  # by an unquoted comma in the name
            row = [*row[:name], f"{row[name]}, {row[name + 1]}", *row[name + 2 :]]
        return {role: row[at] for role, at in self.columns.items() if at < len(row) and row[at]}


def layout_of(rows: Rows) -> Layout | None:
    """None if it has no address at all."""
    first = next((at for at, row in enumerate(rows) if "@" in "".join(row) and not _is_title(rows, at)), None)
    if first is None:
        return None
    above = next((at for at in reversed(range(first)) if named(rows[at])), None)
    if above is None:
        width, start = sum(map(bool, rows[first])), first
        while start and sum(map(bool, rows[start - 1])) == width:  # people whose addresses are mistyped
            start -= 1
        return Layout([], start, _guessed(rows[first:]))
    guessed, columns = _guessed(rows[first:]), named(rows[above])
    if "name" in columns and ("given" in columns) != ("family" in columns):  # as in "Name; Vorname"
        columns["family" if "given" in columns else "given"] = columns.pop("name")
    is_nameless = not columns.keys() & {"name", "given", "family"}
    names = {role: at for role, at in guessed.items() if is_nameless and at not in columns.values()}
    return Layout(rows[above], above + 1, {"email": guessed["email"]} | names | columns)


def named(row: list[str]) -> dict[str, int]:
    """Empty unless the row is a header. Of several columns of addresses, the most plainly named is the person's own."""
    if "@" in "".join(row):
        return {}
    columns: dict[str, int] = {}
    for at, cell in enumerate(row):
        heading = " ".join(re.findall(r"[^\W_]+", cell[:80].lower()))
        role = next((role for role, words in _HEADINGS.items() if re.fullmatch(words, heading)), "other")
        if role == "email" and re.search(r"^no |\w\.[a-z]{2,3}$", cell.lower()):  # someone's missing or mistyped one
            continue
        if role not in columns or (role == "email" and len(cell) < len(row[columns[role]])):
            columns[role] = at
    columns.pop("other", None)
    return columns if "email" in columns or len(columns) > 1 else {}


def _is_title(rows: Rows, at: int) -> bool:
    below = next((row for row in rows[at + 1 : at + 1 + TITLE_ROWS] if named(row) or "@" in "".join(row)), [])
    return bool(named(below)) and not any(map(named, rows[:at]))


def _guessed(rows: Rows) -> dict[str, int]:
    def having(pattern: str) -> Iterator[int]:
        return (at for row in rows for at, cell in enumerate(row) if re.fullmatch(pattern, cell[:300]))

    [(email, count)] = Counter(having(".*@.*")).most_common(1) or [(0, 0)]
    names = sorted(at for at, hits in Counter(having(_PERSON)).items() if at != email and 2 * hits > count)
    are_neighbours = len(names) > 1 and names[1] == names[0] + 1
    is_split = are_neighbours and 2 * sum(" " in row[names[0]] for row in rows if len(row) > names[0]) < count
    return {"email": email, **dict(zip(("given", "family") if is_split else ("name",), names, strict=False))}
