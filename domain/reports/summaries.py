from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median
from uuid import UUID
from zoneinfo import ZoneInfo

from sqlmodel import col

from domain.certificates import register
from domain.certificates.register import CertificateStatus
from domain.core.paging import Page, Slice, paginate
from domain.core.tables import among, now
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses import catalogue
from domain.courses.entities import Course
from domain.curriculum import publishing
from domain.learning import assignments, enrolments, standing
from domain.learning.assignments import DutyStatus
from domain.learning.entities import Assignment, Enrolment
from domain.learning.standing import Standing, Step

DAYS_SHOWN = 30


@dataclass(frozen=True)
class LessonFigures:
    step: Step
    opened: int
    completed: int
    median_seconds: int


@dataclass(frozen=True)
class Summary:
    course: Course
    standings: Sequence[Standing]
    steps: Sequence[Step]  # of the newest publication
    assignments: Sequence[Assignment]

    @property
    def started(self) -> int:
        return sum(bool(own.efforts) for own in self.standings)

    @property
    def completed(self) -> int:
        return sum(own.enrolment.completed_at is not None for own in self.standings)

    @property
    def overdue(self) -> int:
        return sum(overdue_count(own, self.assignments) > 0 for own in self.standings)

    @property
    def median_seconds(self) -> int:
        return round(median([own.seconds for own in self.standings if own.efforts] or [0]))

    def certificates(self, *statuses: CertificateStatus) -> int:
        return sum(register.status_of(own.certificate) in statuses for own in self.standings if own.certificate)

    def lessons(self) -> list[LessonFigures]:
        figures = []
        for step in self.steps:
            efforts = [own.efforts[step.lesson_id] for own in self.standings if step.lesson_id in own.efforts]
            completed, seconds = sum(bool(each.completed_at) for each in efforts), [each.seconds for each in efforts]
            figures.append(LessonFigures(step, len(efforts), completed, round(median(seconds or [0]))))
        return figures

    def duties(self) -> dict[UUID, Counter[DutyStatus]]:
        """For each assignment, how it stands among those whom it binds."""
        found = {each.id: Counter[DutyStatus]() for each in self.assignments}
        for duty in (each for own in self.standings for each in assignments.duties(own, self.assignments)):
            found[duty.assignment.id][duty.status] += 1
        return found

    def days(self) -> list[tuple[date, int]]:
        """Lessons completed on each of the last days, in the course's time zone."""
        zone = ZoneInfo(self.course.time_zone)
        ends = (each.completed_at for own in self.standings for each in own.efforts.values())
        counts, today = Counter(end.astimezone(zone).date() for end in ends if end), now().astimezone(zone).date()
        return [(day, counts[day]) for day in (today - timedelta(back) for back in reversed(range(DAYS_SHOWN)))]


def overdue_count(own: Standing, set_work: Sequence[Assignment]) -> int:
    return sum(duty.status is DutyStatus.OVERDUE for duty in assignments.duties(own, set_work))


async def of_course(work: UnitOfWork, course_id: UUID, group_id: UUID | None = None) -> Summary:
    course = await catalogue.course_to_edit(work, course_id)
    return (await _summaries(work, [course], await work.all(enrolments.in_course(course_id, group_id))))[0]


async def of_my_courses(work: UnitOfWork, wanted: Slice, organization_id: UUID | None = None) -> Page[Summary]:
    taught = catalogue.visible(work.principal).where(col(Course.id).in_(corpora.editable_ids(work.principal)))
    taught = taught.filter_by(organization_id=organization_id) if organization_id else taught
    page = await paginate(work, taught, wanted, descending=True)
    students = await work.all(enrolments.active().where(among(Enrolment.course_id, [row.id for row in page.rows])))
    return Page(await _summaries(work, page.rows, students), page.cursors, page.has_next, page.has_previous)


async def _summaries(work: UnitOfWork, courses: Sequence[Course], students: Sequence[Enrolment]) -> list[Summary]:
    ids, standings = [each.id for each in courses], (await standing.of_all(work, students)).values()
    newest = {key: row.number for key, row in (await publishing.newest_by_course(work, ids)).items()}
    steps, set_work = await standing.steps_of(work, set(newest.items())), await assignments.by_course(work, ids)
    return [
        Summary(
            course,
            [own for own in standings if own.course.id == course.id],
            steps[course.id, newest.get(course.id, -1)],
            set_work[course.id],
        )
        for course in courses
    ]
