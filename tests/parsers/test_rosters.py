import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.core.errors import Invalid
from domain.invites import rosters, tables
from tests.parsers.seeded import examples, share_accepted

NAMES = st.lists(st.sampled_from(["Ann", "Côté", "O'Neil", "Иван", "李", "Lee-Smith", "van"]), min_size=1, max_size=3)
MAILBOXES = st.lists(st.sampled_from(["ann", "bo.li", "o'neil", "x+y", "7"]), min_size=1, max_size=2).map("_".join)
GROUPS = st.sampled_from(["7A", "Mon, 9:00", 'The "B" team', "a;b", "x|y", "Группа 1"])
PEOPLE = st.lists(
    st.tuples(NAMES.map(" ".join), MAILBOXES.map("{}@example.org".format), GROUPS),
    min_size=1,
    max_size=5,
    unique_by=lambda each: each[1],
)


def people_in(roster):
    return [(each.name, each.email, each.group) for each in roster.found.values()]


def table(people, order):
    return [[row[at] for at in order] for row in [("Name", "Email", "Group"), *people]]


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def saved(book):
    book.save(packed := io.BytesIO())
    return packed.getvalue()


@examples(100)
@given(
    PEOPLE,
    st.permutations(range(3)),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_the_people_are_the_same_however_the_table_was_saved(people, order, mark, quoting, line_end, encoding):
    text = as_csv(table(people, order), delimiter=mark, quoting=quoting, lineterminator=line_end)
    for roster in (rosters.read_file(text.encode(encoding)), rosters.read_pasted(text)):
        assert (people_in(roster), roster.problems) == (people, [])


@examples(10)
@given(PEOPLE, st.permutations(range(3)), st.integers(0, 3))
def test_a_workbook_gives_the_people_and_the_rows_that_its_author_sees(people, order, gap):
    book = openpyxl.Workbook()
    for row in [*[[]] * gap, *table(people, order)]:
        book.active.append(row)
    roster = rosters.read_file(saved(book))
    assert (people_in(roster), roster.problems) == (people, [])
    assert [each.row for each in roster.found.values()] == [gap + 2 + at for at in range(len(people))]


@examples(50)
@given(PEOPLE, st.sampled_from(["{} <{}>", '"{}" <{}>', "{} (mailto:{})"]), st.sampled_from([", ", "; ", "\n"]))
def test_a_mail_programs_list_gives_its_people(people, form, joint):
    roster = rosters.read_pasted(joint.join(form.format(name, email.upper()) for name, email, _ in people))
    assert (people_in(roster), roster.problems) == ([(name, email, None) for name, email, _ in people], [])


@examples(50)
@given(st.lists(st.sampled_from(["a@example.org", "A@example.org", "b@example.org", "b.example.org", "c@", ""])))
def test_every_row_is_a_person_or_a_problem(addresses):
    rows = [("Ann", each, "7A") for each in ["z@example.org", *addresses]]
    roster = rosters.read_file(as_csv(table(rows, range(3))).encode())
    assert sorted(each.row for each in [*roster.found.values(), *roster.problems]) == list(range(2, len(rows) + 2))
    assert roster.found.keys() == {email.lower() for _, email, _ in rows if "@example" in email}


@pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")
@pytest.mark.parametrize("name", ["Roster files", "Pasted rosters"])
def test_a_damaged_roster_is_read_or_refused_in_a_sentence(name):
    assert 0.1 < share_accepted(name, 300) < 0.9


def test_the_header_settles_which_mark_divides_the_cells():
    for text, group in (("Email,Group\nann@example.org,a;b", "a;b"), ("Email;Group\nann@example.org;a,b", "a,b")):
        assert people_in(rosters.read_file(text.encode())) == [("", "ann@example.org", group)]


def test_a_name_stays_with_its_mailto_link():
    roster = rosters.read_pasted("Ann <mailto:ann@example.org>; Bo <mailto:bo@example.org>")
    assert ([name for name, _, _ in people_in(roster)], roster.problems) == (["Ann", "Bo"], [])


def test_mailto_inside_a_word_is_a_problem_of_its_row():
    roster = rosters.read_pasted("annmailto:lee ann@example.org\nbo@example.org")
    assert (list(roster.found), [each.row for each in roster.problems]) == (["bo@example.org"], [1])


def test_a_name_in_the_cell_of_its_address_has_the_same_limit():
    roster = rosters.read_file(f"{'N' * 201} <ann@example.org>\n{'N' * 200} <bo@example.org>".encode())
    assert list(roster.found) == ["bo@example.org"]
    assert [str(each.fault) for each in roster.problems] == ["The name or group of ann@example.org is too long."]


def test_nobody_below_the_last_row_is_dropped_unseen():
    start = b"Ann,ann@example.org" + b"\n" * (tables.MAX_ROWS + 5)
    assert list(rosters.read_file(start + b",,\n").found) == ["ann@example.org"]
    with pytest.raises(Invalid, match="more than 20000 rows"):
        rosters.read_file(start + b"bo@example.org")
    book = openpyxl.Workbook()
    book.active["A1"], book.active[f"A{tables.MAX_ROWS + 5}"] = "ann@example.org", "bo@example.org"
    with pytest.raises(Invalid, match="more than 20000 rows"):
        rosters.read_file(saved(book))


@pytest.mark.parametrize(
    ("text", "sentence"),
    [('"' + "a" * 140_000, "This list couldn't be read"), ("a@example.org\tAnn" + "\nx" * 20_000, "Invite up to")],
    ids=["endless cell", "many rows"],
)
def test_a_pasted_list_is_not_refused_as_a_file(text, sentence):
    with pytest.raises(Invalid, match=sentence):
        rosters.read_pasted(text)


def test_the_empty_rows_of_all_sheets_count_together(monkeypatch):
    monkeypatch.setattr(tables, "MAX_WORKBOOK_ROWS", 250)
    book = openpyxl.Workbook()
    for name in ("ann", "bo"):
        book.create_sheet()["A100"] = f"{name}@example.org"
    assert len(rosters.read_file(saved(book)).found) == 2
    book.create_sheet()["A100"] = "cy@example.org"
    with pytest.raises(Invalid, match="more than 250 rows"):
        rosters.read_file(saved(book))
