from datetime import datetime
from typing import Self

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import about, as_id
from api.courses import Course
from api.runs import Run, load_run
from domain.demo import fire_safety
from domain.transfer import entities, moving
from domain.transfer.entities import TransferKind

strawberry.enum(TransferKind, description="Which way a course moved.")


@strawberry.type(description="Something that did not come along.")
class Omission:
    name: str = about("What it was.")
    reason: str = about("Why not.")


@strawberry.type(description="A copy, import or export of a course.")
class Transfer:
    id: strawberry.ID = about("The transfer's id.")
    kind: TransferKind = about("Which way it went.")
    course_id: strawberry.ID = about("The course that it makes, or exports.")
    created_at: datetime = about("When it was asked for.")
    row: strawberry.Private[entities.Transfer]

    @classmethod
    def of(cls, row: entities.Transfer) -> Self:
        return cls(id=as_id(row.id), kind=row.kind, course_id=as_id(row.course_id), created_at=row.created_at, row=row)

    @strawberry.field(description="The run that does it.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.row.run_id)

    @strawberry.field(description="Complete once its run has succeeded.")
    def left_out(self, info: Info) -> list[Omission]:
        return [Omission(name=each["name"], reason=info.context.sentence(each["reason"])) for each in self.row.left_out]

    @strawberry.field(description="A finished export's archive. It takes the same credentials as this API.")
    def url(self, info: Info) -> str | None:
        is_ready = self.kind is TransferKind.EXPORT and self.row.is_done
        return info.context.link(f"/exports/{self.id}") if is_ready else None


@strawberry.input(description="A course to copy for a new term, without its students or publications.")
class CopyCourseInput:
    course_id: strawberry.ID = about("The course.")
    title: str = about("The copy's title.")
    shift_days: int = about("How far to move its due dates.", default=0)


@strawberry.input(description="An uploaded Coursewright archive or Common Cartridge.")
class ImportCourseInput:
    organization_id: strawberry.ID = about("An organisation in which the caller is an educator or admin.")
    file_id: strawberry.ID = about("The upload.")


@strawberry.input(description="Where to put the demo course.")
class InstallDemoInput:
    organization_id: strawberry.ID = about("An organisation in which the caller is an educator or admin.")


@strawberry.type
class Query:
    @strawberry.field(description="A transfer. For the authors of its course.")
    async def transfer(self, info: Info, id: strawberry.ID) -> Transfer:
        async with info.context.work() as work:
            return Transfer.of(await moving.get(work, parse_id(id)))

    @strawberry.field(description="The copy or import that made a course, and its latest export. For its authors.")
    async def transfers(self, info: Info, course_id: strawberry.ID) -> list[Transfer]:
        async with info.context.work() as work:
            return list(map(Transfer.of, await moving.of_course(work, parse_id(course_id))))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Copy a course within its organisation. For its authors who are educators there.")
    async def copy_course(self, info: Info, input: CopyCourseInput) -> Transfer:
        async with info.context.work() as work:
            return Transfer.of(await moving.start_copy(work, parse_id(input.course_id), input.title, input.shift_days))

    @strawberry.mutation(description="Make a new course from an archive or a cartridge.")
    async def import_course(self, info: Info, input: ImportCourseInput) -> Transfer:
        async with info.context.work() as work:
            return Transfer.of(
                await moving.start_import(work, parse_id(input.organization_id), parse_id(input.file_id))
            )

    @strawberry.mutation(description="Pack a course's draft, materials and settings as one archive. For its authors.")
    async def export_course(self, info: Info, id: strawberry.ID) -> Transfer:
        async with info.context.work() as work:
            return Transfer.of(await moving.start_export(work, parse_id(id)))

    @strawberry.mutation(description="Add the sample course. Its `outline.run` reads, writes and publishes it.")
    async def install_demo(self, info: Info, input: InstallDemoInput) -> Course:
        async with info.context.work() as work:
            return Course.of(await fire_safety.install(work, parse_id(input.organization_id)))
