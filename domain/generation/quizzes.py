"""The practice quiz at the end of a generated lesson."""

from collections import Counter
from collections.abc import Sequence
from uuid import NAMESPACE_OID, UUID, uuid5

from sqlmodel import col, select

from domain.bank.entities import BankQuestion
from domain.blocks.kinds import Document
from domain.core.i18n import LANGUAGES, translate
from domain.core.tables import among, blended
from domain.core.work import UnitOfWork
from domain.courses.entities import Course
from domain.curriculum import questions
from domain.curriculum.entities import Lesson
from domain.items.quiz import Entry, Quiz


def block_id_in(lesson: Lesson) -> UUID:
    return blended(uuid5(NAMESPACE_OID, "quiz"), lesson.id)


async def keep(
    work: UnitOfWork, course: Course, lesson: Lesson, contents: Sequence[Document], language: str | None
) -> Document | None:
    """Brings the lesson's questions in the bank up to date, around an author's changes. Returns their quiz."""
    wanted = dict(zip(_ids(lesson, contents), contents, strict=True))
    own = select(BankQuestion).where((col(BankQuestion.lesson_id) == lesson.id) | among(BankQuestion.id, wanted))
    rows = {row.id: row for row in await work.all(own.filter_by(course_id=course.id).order_by(col(BankQuestion.id)))}
    changed = []
    for row in (each for each in rows.values() if not each.is_edited):
        content, is_gone = wanted.get(row.id, row.content), row.id not in wanted
        if (content, is_gone) != (row.content, row.is_deleted):
            row.is_deleted = is_gone
            questions.revise(work, course, row, content)
            changed.append(row.id)
    if fresh := [key for key in wanted if key not in rows]:
        origins = [questions.Origin(key, lesson.id, is_edited=False) for key in fresh]
        await questions.add_all(work, course, [wanted[key] for key in fresh], origins)
    if changed:
        await questions.update_quizzes(work, course.id, changed)
    title = translate("Check yourself", language if language in LANGUAGES and language else "en")
    quiz = Quiz(title=f"{title}: {lesson.title}", entries=[Entry(question_id=key) for key in {**wanted, **rows}])
    document = await questions.filled(work, course.id, quiz.as_json())
    return document if document["entries"] else None


def _ids(lesson: Lesson, contents: Sequence[Document]) -> list[UUID]:
    """They follow from the wording, so that writing a lesson again finds the same questions, in a copy too."""
    seen: Counter[str] = Counter()
    ids = []
    for content in contents:
        seen[name := f"{content['kind']} {content['prompt']}"] += 1
        ids.append(blended(uuid5(NAMESPACE_OID, f"{name} {seen[name]}"), lesson.id))
    return ids
