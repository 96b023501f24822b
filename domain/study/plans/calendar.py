"""A student's tasks, assignments and exams as an iCalendar feed, at an address that is its own password."""

from collections.abc import Callable
from datetime import date, timedelta
from uuid import UUID, uuid4
from zoneinfo import ZoneInfo

from sqlmodel import col

from domain.core.errors import NotFound
from domain.core.i18n import translate
from domain.core.keys import same_secret
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.identity import accounts, sign_ins
from domain.learning import assignments
from domain.profiles import own
from domain.profiles.entities import Profile
from domain.study.entities import Task, TaskKind
from domain.study.plans import planning, tasks

DAYS_BEHIND, MOST_EVENTS = 14, 3000


async def code_for(work: UnitOfWork, *, is_renewed: bool = False) -> str:
    profile = await own.stored(work)
    profile.feed_salt = uuid4() if is_renewed else profile.feed_salt
    return _code(work, profile)


async def feed(work: UnitOfWork, code: str, link: Callable[[str], str]) -> bytes:
    """For a guest who has the code."""
    from icalendar import Calendar, Event

    profile = await _admit(work, code)
    await planning.catch_up(work)
    language, calendar = (await accounts.me(work)).language, Calendar()
    for name, value in (
        ("prodid", "-//Coursewright//Study plans//EN"),
        ("version", "2.0"),
        ("x-wr-calname", "Coursewright"),
    ):
        calendar.add(name, value)

    def add(name: str, day: date, summary: str, path: str) -> None:
        event, facts = Event(), {"uid": f"{name}@coursewright", "dtstamp": now(), "summary": summary, "url": link(path)}
        for field, value in (facts | {"dtstart": day, "dtend": day + timedelta(1), "transp": "TRANSPARENT"}).items():
            event.add(field, value)
        calendar.add_component(event)

    for plan in await work.all(planning.visible(work)):
        add(str(plan.id), plan.exam_date, translate("Exam: {title}", language, title=plan.title), f"/plans/{plan.id}")
    for course, duty in await assignments.of_caller(work):
        due = duty.due_at.astimezone(ZoneInfo(profile.time_zone))
        values = {"time": f"{due:%H:%M}", "title": duty.assignment.title, "course": course.title}
        summary = "✓ " * duty.is_done + translate("Due at {time}: {title} ({course})", language, **values)
        add(str(duty.assignment.id), due.date(), summary, f"/courses/{course.id}/learn")
    recent = tasks.visible(work).where(
        col(Task.day).between(own.today_of(profile) - timedelta(DAYS_BEHIND), date.max - timedelta(1))
    )
    for task in await work.all(recent.order_by(col(Task.day), col(Task.created_at)).limit(MOST_EVENTS)):
        assert task.day
        add(
            str(task.id),
            task.day,
            "✓ " * bool(task.done_at) + _summary(task, language),
            f"/plans/{task.plan_id}" if task.plan_id else "/today",
        )
    return bytes(calendar.to_ical())


def _summary(task: Task, language: str) -> str:
    values = {"title": task.title, "minutes": task.minutes}
    if task.kind is TaskKind.REVIEW:
        return translate("Review: {title} ({minutes} min)", language, **values)
    return translate("Learn: {title} ({minutes} min)", language, **values) if task.plan_id else task.title


def _code(work: UnitOfWork, profile: Profile) -> str:
    return work.runtime.keys.code(f"calendar:{profile.feed_salt}", work.principal.user_id)


async def _admit(work: UnitOfWork, code: str) -> Profile:
    missing = NotFound("This calendar's address is wrong, or has been replaced.")
    try:
        principal = await sign_ins.principal_of(work, UUID(code[:32]))
    except ValueError:
        raise missing from None
    await work.act_as(principal)
    if principal.is_guest or not same_secret(code, _code(work, profile := await own.get(work))):
        raise missing
    return profile
