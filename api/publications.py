from collections.abc import AsyncGenerator, Sequence
from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

import strawberry

from api.blocks import Stretch
from api.core.context import Info, parse_id
from api.core.fields import After, Connection, First, about, as_id, connection
from api.core.watching import SELDOM_SECONDS, watch
from api.courses import Course
from api.lessons import CourseVersion
from api.users import load_name
from domain.core.paging import DEFAULT_PAGE, Slice
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.courses import entities as courses
from domain.curriculum import comparing, contents, entities, publishing
from domain.curriculum.comparing import Difference
from domain.curriculum.contents import Version
from domain.curriculum.quizzes import Trouble
from domain.learning import reading, releases

strawberry.enum(Difference, name="LessonDifference", description="RESTYLED has the same words, in another form.")

Number = Annotated[int | None, strawberry.argument(description="A publication's number. Left out, the draft.")]


@strawberry.type(description="A numbered version of a course, which never changes.")
class Publication:
    id: strawberry.ID = about("The publication's id.")
    number: int = about("From 1.")
    created_at: datetime = about("When it was published.")
    note: str | None = about("What its publisher said of it.")
    is_pilot: bool = about("Whether it went only to the pilot groups.")
    repeats: int | None = about("The earlier publication whose content it has, after a rollback or a pilot's release.")
    row: strawberry.Private[entities.Publication]

    @classmethod
    def of(cls, row: entities.Publication) -> Self:
        shown = row.model_dump(include={"number", "created_at", "note", "is_pilot", "repeats"})
        return cls(id=as_id(row.id), row=row, **shown)

    @strawberry.field(description="The name of its publisher.")
    async def published_by(self, info: Info) -> str | None:
        return await load_name(info, self.row.published_by)

    @strawberry.field(description="How many students are pinned to it.")
    async def student_count(self, info: Info) -> int:
        return await info.context.load(releases.student_counts, UUID(self.id)) or 0

    @strawberry.field(description="Its modules and lessons.")
    def content(self, info: Info) -> CourseVersion:
        return CourseVersion.of(info.context, reading.Seat(Version(self.row.course_id, self.number)))


@strawberry.type(description="How one lesson differs between two versions.")
class LessonChange:
    lesson_id: strawberry.ID = about("The lesson.")
    title: str = about("Its later title.")
    module_title: str = about("That of its module.")
    difference: Difference = about("What happened to it.")
    diff: list[Stretch] = about("Over its title, objectives and blocks. Empty if the words are the same.")


@strawberry.type(description="A quiz that nobody could take, or that gives away another's answers.")
class QuizWarning:
    lesson_id: strawberry.ID = about("The lesson that it is in.")
    message: str = about("In the caller's language.")
    forbids_publishing: bool = about("Whether it must be mended first.")


@strawberry.type(description="What an author should know before publishing. None of the counts forbids that.")
class PublishingWarnings:
    stale_blocks: int = about("Blocks whose quotes have changed or gone.")
    unverified_blocks: int = about("Blocks with text that was not checked against the materials.")
    blocks_citing_hidden_materials: int = about("Blocks that cite a material which is now for authors only.")
    empty_lessons: int = about("Lessons with no block.")
    questions_given_away: int = about("Questions of exams or held-back quizzes that a practice quiz also asks.")
    troubles: strawberry.Private[Sequence[Trouble]]

    @strawberry.field(description="In the order of the lessons.")
    def quizzes(self, info: Info) -> list[QuizWarning]:
        return [
            QuizWarning(
                lesson_id=as_id(lesson_id),
                message=reason.sentence(info.context.caller.language),
                forbids_publishing=forbids,
            )
            for lesson_id, reason, forbids in self.troubles
        ]


@strawberry.input(description="An earlier version to publish again.")
class RollBackCourseInput:
    course_id: strawberry.ID = about("The course.")
    number: int = about("The publication. Naming a pilot releases it.")


@strawberry.input(description="Students to move to the newest version.")
class MoveStudentsUpInput:
    course_id: strawberry.ID = about("The course.")
    enrolment_ids: list[strawberry.ID] | None = about("Left out, everyone.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="A course's publications, newest first. For its authors.")
    async def publications(
        self, info: Info, course_id: strawberry.ID, first: First = DEFAULT_PAGE, after: After = None
    ) -> Connection[Publication]:
        async with info.context.work() as work:
            return connection(await publishing.history(work, parse_id(course_id), Slice(first, after)), Publication.of)

    @strawberry.field(description="The lessons that differ between two versions. For authors.")
    async def compare_versions(
        self, info: Info, course_id: strawberry.ID, before: Number = None, after: Number = None
    ) -> list[LessonChange]:
        async with info.context.work() as work:
            changes = await comparing.compare(work, parse_id(course_id), before, after)
        return [
            LessonChange(
                lesson_id=as_id(each.lesson.id),
                title=each.lesson.title,
                module_title=each.module_title,
                difference=each.difference,
                diff=[Stretch(**stretch._asdict()) for stretch in each.stretches],
            )
            for each in changes
        ]

    @strawberry.field(description="About a course's draft. For its authors.")
    async def publishing_warnings(self, info: Info, course_id: strawberry.ID) -> PublishingWarnings:
        async with info.context.work() as work:
            return PublishingWarnings(**vars(await publishing.warnings(work, parse_id(course_id))))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Freeze the draft as the next version. Students who have one stay on theirs.")
    async def publish_course(
        self,
        info: Info,
        id: strawberry.ID,
        note: Annotated[str | None, strawberry.argument(description="For the other authors.")] = None,
        for_pilot: Annotated[bool, strawberry.argument(description="Only the pilot groups get it.")] = False,
        moves_students: Annotated[bool, strawberry.argument(description="Move everyone up to it at once.")] = False,
    ) -> Course:
        async with info.context.work() as work:
            await releases.publish(work, parse_id(id), note=note, is_pilot=for_pilot, moves_all=moves_students)
            return Course.of(await catalogue.course_to_read(work, parse_id(id)))

    @strawberry.mutation(description="Publish a version again, for all who are on it or a later one. The draft stays.")
    async def roll_back_course(self, info: Info, input: RollBackCourseInput) -> Course:
        async with info.context.work() as work:
            await releases.roll_back(work, parse_id(input.course_id), input.number)
            return Course.of(await catalogue.course_to_read(work, parse_id(input.course_id)))

    @strawberry.mutation(
        description="Move students to the newest version, with their progress. Returns how many moved."
    )
    async def move_students_up(self, info: Info, input: MoveStudentsUpInput) -> int:
        chosen = None if input.enrolment_ids is None else list(map(parse_id, input.enrolment_ids))
        async with info.context.work() as work:
            return await releases.move_up(work, parse_id(input.course_id), chosen)


@strawberry.type
class Subscription:
    @strawberry.subscription(description="A course now, and after each publication or change of the caller's version.")
    async def course_updated(self, info: Info, id: strawberry.ID) -> AsyncGenerator[Course, None]:
        async def read(work: UnitOfWork) -> tuple[courses.Course, object]:
            course, seat = await catalogue.course_to_read(work, parse_id(id)), await reading.seat_in(work, parse_id(id))
            newest = await publishing.newest(work, course.id, counts_pilots=False)
            settings = course.model_dump(exclude={"draft_revision", "is_rearranged"})
            return course, (settings, seat and seat.version, newest and newest.number)

        async for course, _ in watch(
            info.context, parse_id(id), read, state=lambda found: found[1], patience=SELDOM_SECONDS
        ):
            yield Course.of(course)

    @strawberry.subscription(description="A course now, and whenever its draft changes or goes stale. For authors.")
    async def draft_updated(self, info: Info, id: strawberry.ID) -> AsyncGenerator[Course, None]:
        async def read(work: UnitOfWork) -> tuple[courses.Course, object]:
            course = await catalogue.course_to_edit(work, parse_id(id))
            return course, (course.draft_revision, await contents.stale_counts(work, Version(course.id)))

        async for course, _ in watch(info.context, parse_id(id), read, state=lambda found: found[1]):
            yield Course.of(course)
