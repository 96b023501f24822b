import asyncio
from datetime import timedelta

import pypdfium2
import pytest

from cli.provision.fonts import ensure_fonts
from domain.learning import notices
from tests.support.courses import (
    complete,
    mail_to,
    publish,
    standing_of,
    write_lessons,
)
from tests.support.product import nodes, refusal

LOOK_UP = "query($code: String!) { certificate(code: $code) { studentName courseTitle status } }"


@pytest.fixture
async def lesson(author):
    await author.mutate("updateCourse", courseId=author.course, awardsCertificate=True, certificateMonths=12)
    [lesson] = await write_lessons(author, "Knots")
    await publish(author)
    return lesson


async def test_finishing_earns_one_certificate_that_anyone_can_check_and_that_outlives_the_course(
    product, author, student, lesson
):
    await asyncio.gather(*(complete(student, lesson) for _ in range(3)))
    [earned] = nodes(await student.query("{ certificates { edges { node { code } } } }"))
    [mail] = await mail_to(product, student.email)
    assert earned["code"] in mail["body"]
    await author.act_on("deleteCourse", author.course)
    as_typed = earned["code"].lower().replace("-", " ").replace("0", "o")
    assert await product.guest().query(LOOK_UP, code=as_typed) == {
        "studentName": "Test account",
        "courseTitle": "Seamanship",
        "status": "VALID",
    }
    assert (await refusal(product.guest().query(LOOK_UP, code="0000-0000"))).code == "NOT_FOUND"


@pytest.mark.parametrize(
    "name", ["Zoë Nguyễn", "Ярослава Щербак", "山田 花子", "김민준", "ليلى حداد", "נועה כהן", "कमल नयन", "สมชาย"]
)
async def test_the_pdf_draws_a_name_in_any_script(product, author, lesson, name, caplog):
    ensure_fonts(product.settings)
    link = await author.mutate("createInviteLink", "code", courseId=author.course)
    student = await product.person(name=name, inviteCode=link["code"])
    student.course = author.course
    code = (await complete(student, lesson))["certificate"]["code"]
    [page] = pypdfium2.PdfDocument((await product.http.get(f"/certificates/{code}/pdf")).content)
    printed = page.get_textpage().get_text_range()
    assert code in printed
    assert set(name) <= set(printed)
    assert "missing" not in caplog.text


async def test_a_certificate_expires_with_a_reminder_and_is_renewed_on_the_newest_version(
    product, author, student, lesson
):
    first = (await complete(student, lesson))["certificate"]

    def age(days):
        shift = timedelta(days=days)
        product.sql(
            "UPDATE certificates SET created_at = created_at - %s, expires_at = expires_at - %s WHERE id = %s",
            shift,
            shift,
            first["id"],
        )

    def recertify():
        return student.query(
            "mutation($id: ID!) { recertify(courseId: $id) { version completedCount } }", id=author.course
        )

    assert (await refusal(recertify())).code == "CONFLICT"
    age(350)
    for _ in range(2):
        await notices.send_reminders(product.runtime)
    assert sum("runs out" in mail["subject"] for mail in await mail_to(product, student.email)) == 1
    assert (await standing_of(student))["certificate"]["status"] == "EXPIRING"
    age(20)
    [tides] = await write_lessons(author, "Tides")
    await publish(author)
    assert await recertify() == {"version": 2, "completedCount": 0}
    second = (await complete(student, lesson, tides))["certificate"]
    statuses = [(await product.guest().query(LOOK_UP, code=each["code"]))["status"] for each in (first, second)]
    assert statuses == ["EXPIRED", "VALID"]


async def test_a_withdrawn_certificate_says_so_and_is_not_printed(product, author, student, lesson):
    earned = (await complete(student, lesson))["certificate"]
    assert (await refusal(student.act_on("revokeCertificate", earned["id"]))).code == "NOT_FOUND"
    await author.act_on("revokeCertificate", earned["id"])
    assert (await complete(student, lesson))["certificate"]["status"] == "REVOKED"
    assert (await product.http.get(f"/certificates/{earned['code']}/pdf")).status_code == 409


async def test_turning_certificates_on_awards_those_who_have_finished(author, student, lesson):
    await author.mutate("updateCourse", courseId=author.course, awardsCertificate=False)
    assert (await complete(student, lesson))["certificate"] is None
    await author.mutate("updateCourse", courseId=author.course, awardsCertificate=True, certificateMonths=0)
    assert (await standing_of(student))["certificate"]["expiresAt"] is None
