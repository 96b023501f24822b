from datetime import date
from typing import Self

import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.enrolments import GroupFilter
from domain.certificates.register import CertificateStatus
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.learning.assignments import DutyStatus
from domain.reports import summaries


@strawberry.type(description="How a course's students have done in one lesson.")
class LessonReport:
    lesson_id: strawberry.ID = about("The lesson.")
    title: str = about("Its title in the newest publication.")
    opened: int = about("Students who have opened it.")
    completed: int = about("Students who have finished it.")
    median_seconds: int = about("Among those who opened it.")


@strawberry.type(description="How a course's students have done in one assignment.")
class AssignmentReport:
    assignment_id: strawberry.ID = about("The assignment.")
    students: int = about("How many it is for.")
    done: int = about("Those who have finished it, on time or late.")
    overdue: int = about("Those who haven't, if it is past due.")


@strawberry.type(description="One day in a course's time zone.")
class DayReport:
    day: date = about("The day.")
    lessons_completed: int = about("By all its students.")


@strawberry.type(description="How a course's students are doing. `enrolments` gives each of them.")
class CourseReport:
    course_id: strawberry.ID = about("The course.")
    title: str = about("Its title.")
    students: int = about("How many it has.")
    started: int = about("Those who have opened a lesson.")
    completed: int = about("Those who have finished the course.")
    overdue: int = about("Those with an overdue assignment.")
    median_seconds: int = about("Time spent, among those who started.")
    valid_certificates: int = about("Students whose latest certificate holds.")
    lapsing_certificates: int = about("Students whose latest is expiring or has expired.")
    summary: strawberry.Private[summaries.Summary]

    @classmethod
    def of(cls, summary: summaries.Summary) -> Self:
        return cls(
            course_id=as_id(summary.course.id),
            title=summary.course.title,
            students=len(summary.standings),
            started=summary.started,
            completed=summary.completed,
            overdue=summary.overdue,
            median_seconds=summary.median_seconds,
            valid_certificates=summary.certificates(CertificateStatus.VALID, CertificateStatus.EXPIRING),
            lapsing_certificates=summary.certificates(CertificateStatus.EXPIRING, CertificateStatus.EXPIRED),
            summary=summary,
        )

    @strawberry.field(description="The lessons of the newest publication, in order.")
    def lessons(self) -> list[LessonReport]:
        return [
            LessonReport(
                lesson_id=as_id(each.step.lesson_id),
                title=each.step.title,
                opened=each.opened,
                completed=each.completed,
                median_seconds=each.median_seconds,
            )
            for each in self.summary.lessons()
        ]

    @strawberry.field(description="Soonest first.")
    def assignments(self) -> list[AssignmentReport]:
        return [
            AssignmentReport(
                assignment_id=as_id(key),
                students=own.total(),
                done=own[DutyStatus.DONE] + own[DutyStatus.DONE_LATE],
                overdue=own[DutyStatus.OVERDUE],
            )
            for key, own in self.summary.duties().items()
        ]

    @strawberry.field(description=f"The last {summaries.DAYS_SHOWN} days, oldest first.")
    def days(self) -> list[DayReport]:
        return [DayReport(day=day, lessons_completed=count) for day, count in self.summary.days()]


@strawberry.type
class Query:
    @strawberry.field(description="A course's report. For its authors.")
    async def course_report(self, info: Info, course_id: strawberry.ID, group_id: GroupFilter = None) -> CourseReport:
        async with info.context.work() as work:
            return CourseReport.of(await summaries.of_course(work, parse_id(course_id), parse_optional_id(group_id)))

    @strawberry.field(description="The reports of the courses that the caller authors or administers, newest first.")
    async def course_reports(
        self, info: Info, first: First = DEFAULT_PAGE, after: After = None, organization_id: strawberry.ID | None = None
    ) -> Connection[CourseReport]:
        async with info.context.work() as work:
            return connection(
                await summaries.of_my_courses(work, Slice(first, after), parse_optional_id(organization_id)),
                CourseReport.of,
            )
