from uuid import uuid4

import pytest
from openpyxl import Workbook

from domain.core.errors import Invalid
from domain.invites import rosters
from tests.support.courses import (
    about_course,
    code_in,
    complete,
    draft_of,
    listed,
    mail_to,
    publish,
    standing_of,
    write_lessons,
)
from tests.support.office import saved
from tests.support.product import refusal

PEOPLE = [("anais@example.org", "Anaïs Côté", "7B"), ("bo@example.org", "Bo O'Hara", "7C")]
CLEAN = "Name,Email,Class\n" + "".join(f"{name},{email},{group}\n" for email, name, group in PEOPLE)


def workbook():
    book = Workbook()
    book.active.append(["Autumn intake"])
    sheet = book.create_sheet()
    for row in (["Class list"], [], ["Surname", "First name", "E-mail address", "Form"]):
        sheet.append(row)
    for email, name, group in PEOPLE:
        sheet.append([*reversed(name.split()), email, group])
    return saved(book)


def entries(roster):
    return [(each.email, each.name, each.group) for each in roster.found.values()]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(",", ";").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        f"sep=;\n{CLEAN.replace(',', ';')}".encode(),
        f"Autumn intake,,\n,,\n{CLEAN},,\n\n".encode(),
        CLEAN.replace("bo@example.org", " BO@Example.org\u00a0").replace("Anaïs Côté", '"Côté, Anaïs"').encode(),
        workbook(),
    ],
    ids=["clean", "excel", "old mac", "semicolons", "unicode text", "sep line", "title and gaps", "untidy", "workbook"],
)
def test_a_roster_reads_the_same_however_it_was_saved(content):
    roster = rosters.read_file(content)
    assert (entries(roster), roster.problems) == (PEOPLE, [])


def test_bad_rows_are_named_and_the_rest_are_kept():
    roster = rosters.read_file(f"{CLEAN}Cy,cy.example.org,7B\nDee,,7B\nBo again,bo@example.org,7B\n".encode())
    assert entries(roster) == PEOPLE
    assert [(each.row, each.fault.sentence("en")) for each in roster.problems] == [
        (4, "“cy.example.org” isn't an email address."),
        (5, "“Dee” has no email address."),
        (6, "bo@example.org is already in row 3."),
    ]


ANN, BO = ("ann@example.org", "Ann Lee", None), ("bo@example.org", "Bo Ng", None)
UNNAMED = [(email, "", None) for email, _, _ in (ANN, BO)]


@pytest.mark.parametrize(
    ("text", "people", "bad_rows"),
    [
        ("Name,Email,Parent email\nAnn Lee,n/a,p@example.org\nBo Ng,bo@example.org,", [BO], [2]),
        ("Name,Reviewer email,Email verified,Email\nAnn Lee,p@example.org,yes,ann@example.org", [ANN], []),
        ("Name,Email,Group\nLee, Ann,ann@example.org,7A", [(*ANN[:2], "7A")], []),
        ("Ann Lee,ann@example.org\nCy Do,no email\nDi Wu,di.mail.ru\nBo Ng,bo@example.org", [ANN, BO], [2, 3]),
        ("Cy Do,cy.example.org\nAnn Lee,ann@example.org", [ANN], [1]),
        ("ann@example.org,bo@example.org", UNNAMED, []),
        ("PK,Name of student,Email\n#101,Ann Lee,\u200eann@example.org", [ANN], []),
        ('Student,SIS Login ID,Section\n"Lee, Ann",ann@example.org,7A', [(*ANN[:2], "7A")], []),
        ("Taught by,t@example.org\nName,Email\nAnn Lee,ann@example.org", [ANN], []),
        ("Name,Email\nAnn Lee,ann@@example", [], [2]),
    ],
)
def test_nobody_is_mistaken_or_dropped_unseen(text, people, bad_rows):
    roster = rosters.read_file(text.encode())
    assert (entries(roster), [each.row for each in roster.problems]) == (people, bad_rows)


@pytest.mark.parametrize(
    ("text", "people", "bad_rows"),
    [
        ("To: Ann Lee (ann@example.org), Bo Ng (bo@example.org)", [ANN, BO], []),
        ("1. Ann Lee,ann@example.org,7A\n• bo@example.org Bo Ng", [ANN, BO], []),
        ("ann@example.org, cy.example.org\ndi wu@example.org\ned.example.org; bo@example.org", UNNAMED, [1, 2, 3]),
        ("x" * 100_000 + "@", [], [1]),
    ],
    ids=range(4),
)
def test_a_pasted_typo_is_never_taken_for_a_name(text, people, bad_rows):
    roster = rosters.read_pasted(text)
    assert (entries(roster), [each.row for each in roster.problems]) == (people, bad_rows)


def test_addresses_are_pasted_as_a_mail_program_lists_them():
    roster = rosters.read_pasted(
        '"Côté, Anaïs" <anais@example.org>; Bo <bo@example.org>\ncy@example.org, dee@example.org\nnobody'
    )
    assert [name for _, name, _ in entries(roster)] == ["Anaïs Côté", "Bo", "", ""]
    assert [each.row for each in roster.problems] == [3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Name\nBo\n", "no email address"),
        (b"PK\x03\x04 cut short", "couldn't be read"),
        ("".join(f"p{n}@example.org\n" for n in range(2001)).encode(), "up to 2"),
    ],
    ids=["no addresses", "damaged", "too many"],
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(content, cause):
    with pytest.raises(Invalid) as refused:
        rosters.read_file(content)
    assert cause in refused.value.sentence("en")


async def invite(product, author, email, role="STUDENT", **more):
    await author.mutate("invitePeople", "invited", courseId=author.course, people=[{"email": email, **more}], role=role)
    return code_in((await mail_to(product, email))[0]["body"])


async def test_a_personal_invitation_is_for_its_address_and_brings_its_group(product, author):
    email = f"{uuid4().hex}@example.org"
    file_id = await author.upload("class.csv", CLEAN.encode())
    preview = await about_course(author, "previewRoster", "entries { email }", f'fileId: "{file_id}"')
    assert (len(preview["entries"]), await listed(author, "personalInvites")) == (2, [])
    code = await invite(product, author, email, name="Bo", group="7C")
    assert email in (await refusal(product.person(inviteCode=code))).message
    student = await product.person(email=email, inviteCode=code)
    assert await listed(author, "enrolments", "student { email isVerified } groups { name }") == [
        {"student": {"email": student.email, "isVerified": True}, "groups": [{"name": "7C"}]}
    ]
    again = await author.mutate("invitePeople", "invited alreadyIn", courseId=author.course, people=[{"email": email}])
    assert (again, await listed(author, "personalInvites")) == ({"invited": 0, "alreadyIn": 1}, [])


async def test_a_removed_student_returns_only_by_name_and_with_their_progress(product, author, student):
    knots, _ = await write_lessons(author, "Knots", "Tides")
    await publish(author)
    await author.act_on("removeEnrolment", (await complete(student, knots))["id"])
    assert (await refusal(student.get("course", author.course))).code == "NOT_FOUND"
    link = await author.mutate("createInviteLink", "code", courseId=author.course)
    assert "were removed" in (await refusal(student.mutate("acceptInvite", "course { id }", code=link["code"]))).message
    await student.mutate("acceptInvite", "course { id }", code=await invite(product, author, student.email))
    assert (await standing_of(student))["completedCount"] == 1


async def test_a_co_author_edits_that_course_alone(product, author):
    helper, private = await product.person(), await author.new_course("Private")
    await helper.mutate("acceptInvite", "course { id }", code=await invite(product, author, helper.email, "EDUCATOR"))
    helper.course = author.course
    assert await write_lessons(helper, "Knots")
    assert (await refusal(helper.get("course", private))).code == "NOT_FOUND"
    ids = {each["email"]: each["id"] for each in await about_course(author, "courseAuthors", "id email")}
    for attempt in (
        helper.act_on("deleteCourse", author.course),
        helper.mutate("removeAuthor", courseId=author.course, userId=ids[author.email]),
    ):
        assert (await refusal(attempt)).code == "FORBIDDEN"
    await author.mutate("removeAuthor", courseId=author.course, userId=ids[helper.email])
    assert (await refusal(draft_of(helper))).code == "NOT_FOUND"
    last = author.mutate("removeAuthor", courseId=author.course, userId=ids[author.email])
    assert "at least one author" in (await refusal(last)).message
