"""What lies ahead of the caller, as lines to be read out."""

from zoneinfo import ZoneInfo

from sqlmodel import col

from domain.core.i18n import translate
from domain.core.work import UnitOfWork
from domain.learning import assignments
from domain.profiles import own
from domain.study.entities import Plan, Task
from domain.study.plans import planning, tasks

MOST_DEADLINES, MOST_TASKS = 4, 3


async def lines(work: UnitOfWork, language: str) -> list[str]:
    profile = await own.get(work)
    today = own.today_of(profile)
    deadlines = [
        (duty.due_at.astimezone(ZoneInfo(profile.time_zone)).date(), f"{duty.assignment.title}, {course.title}")
        for course, duty in await assignments.of_caller(work)
        if not duty.is_done
    ]
    exams = await work.all(planning.visible(work).where(Plan.exam_date >= today))
    deadlines += [(each.exam_date, translate("Exam: {title}", language, title=each.title)) for each in exams]
    nearest = sorted(sorted(deadlines, key=lambda each: abs(each[0] - today))[:MOST_DEADLINES])
    is_current = col(Task.plan_id).is_(None) | (col(Task.day) == today)
    undone = (
        tasks.visible(work).where(is_current, col(Task.done_at).is_(None)).order_by(col(Task.day), col(Task.created_at))
    )
    return [
        *(f"{title} ({_when((day - today).days, language)})" for day, title in nearest),
        *(
            translate("On your list: {title}", language, title=each.title)
            for each in await work.all(undone.limit(MOST_TASKS))
        ),
    ]


def _when(days: int, language: str) -> str:
    if days < 0:
        return translate("overdue", language)
    if days < 2:
        return translate("tomorrow", language) if days else translate("today", language)
    return translate("in {count} days", language, count=days)
