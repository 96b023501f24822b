import csv
import io
import json

from domain.reflection.redacting import Redactor
from tests.support.care import ANSWERS, DESPAIR, reflect
from tests.support.product import refusal

FIGURES = """query($id: ID!) { reflectionDashboard(courseId: $id) { studentCount participantCount started completed
    consentingCount stages { reached passed dropped meanTurns } weeks { started completed } } }"""


async def agree(student, consent):
    await student.query(
        "mutation($input: SetResearchConsentInput!) { setResearchConsent(input: $input) }",
        input={"courseId": student.course, "consent": consent},
    )


async def export(person, file):
    return await person.http.get(f"/reports/reflections/{person.course}/{file}", headers=person.headers)


async def rows(author, name, query=""):
    return [json.loads(each) for each in (await export(author, f"{name}.jsonl{query}")).text.splitlines()]


async def test_only_those_who_agree_are_exported_and_only_while_they_do(product, author, student):
    named, silent = await product.student_of(author), await product.student_of(author)
    for each in (student, named, silent, author):
        await reflect(each, ANSWERS[0])
    assert await rows(author, "summaries") == []
    await agree(student, "PSEUDONYMOUS")
    await agree(named, "NAMED")
    coded = await rows(author, "summaries")
    assert len({each["participant"] for each in coded}) == 2
    assert "Test account" not in json.dumps(coded)
    assert [(each["name"], each["consent"]) for each in await rows(author, "summaries", "?names=true")] == [
        ("Test account", "NAMED")
    ]
    await agree(named, "NONE")
    assert await rows(author, "summaries") == [each for each in coded if each["consent"] == "PSEUDONYMOUS"]
    assert [(await export(*each)).status_code for each in ((student, "summaries.csv"), (author, "summaries.xls"))] == [
        403,
        404,
    ]


async def test_the_files_are_complete_described_and_safe_to_open(product, author, student):
    link = await author.mutate("createInviteLink", "code", courseId=author.course)
    await product.person(inviteCode=link["code"], name="Priya Okafor")
    await agree(student, "PSEUDONYMOUS")
    await reflect(
        student,
        DESPAIR,
        '=SUM(A1) is what Priya typed, "twice",\nin our results sheet, so ask priya@example.org',
        *ANSWERS[1:],
    )
    codebook = await rows(author, "codebook")
    for name, count in (("transcripts", 15), ("summaries", 1), ("transitions", 7)):
        table, lines = (
            list(csv.DictReader(io.StringIO((await export(author, f"{name}.csv")).content.decode("utf-8-sig")))),
            await rows(author, name),
        )
        assert len(table) == len(lines) == count
        assert (
            list(table[0])
            == list(lines[0])
            == [each["column"] for each in codebook if each["dataset"] == name and each["column"] != "name"]
        )
        assert not any(cell.startswith("=") for row in table for cell in row.values())
        assert not any(secret in json.dumps(lines).lower() for secret in ("priya", "ending my life", student.email))
    said = await rows(author, "transcripts")
    assert [each["is_withheld"] for each in said[:4]] == [0, 1, 1, 0]
    assert said[3]["text"] == '=SUM(A1) is what [name] typed, "twice",\nin our results sheet, so ask [contact]'


def test_names_go_in_any_case_and_ordinary_words_stay():
    redact = Redactor(["Will Brown", "Маша Иванова"])
    assert (
        redact("Will's idea: I will ask Машу, +44 20 7946 0000, by 2027.")
        == "[name]'s idea: I will ask [name], [contact], by 2027."
    )


async def test_the_dashboard_counts_turns_and_drop_off(product, author, student):
    leaver, _absent = await product.student_of(author), await product.student_of(author)
    await reflect(student, "idk", *ANSWERS)
    left = await reflect(leaver, ANSWERS[0])
    await reflect(author, ANSWERS[0])
    product.sql("UPDATE messages SET created_at = now() - interval '3 days' WHERE conversation_id = %s", left["id"])
    figures = await author.query(FIGURES, id=author.course)
    assert [figures[each] for each in ("studentCount", "participantCount", "started", "completed")] == [3, 2, 2, 1]
    assert [tuple(each.values()) for each in figures["stages"][:3]] == [(2, 2, 0, 1.5), (2, 1, 1, 2), (1, 1, 0, 1)]
    assert figures["weeks"][-1] == {"started": 2, "completed": 1}
    assert (await refusal(student.query(FIGURES, id=author.course))).code == "FORBIDDEN"
