from collections.abc import Sequence
from typing import Self

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import about, as_id
from api.runs import Run, load_run
from domain.core.work import UnitOfWork
from domain.generation import entities, outlines, pipeline, sections
from domain.generation.entities import PlannedLesson, PlannedModule

OPENING = 90  # characters


@strawberry.type(description="A paragraph, list item or table row in a section.")
class SectionGap:
    start_offset: int = about("Where it begins in the edition.")
    end_offset: int = about("Where it ends.")


@strawberry.type(description="A stretch of a material under one heading. A long one is cut into several.")
class MaterialSection:
    id: strawberry.ID = about("It stays the same in a new edition, while the headings do.")
    title: str = about("Its heading. Empty if it has none.")
    opening: str = about("Its first words.")
    material_title: str = about("The title of its material.")
    edition_id: strawberry.ID = about("The material's current edition.")
    start_offset: int = about("Where its first paragraph begins in that edition.")
    end_offset: int = about("Where that paragraph ends.")
    page: int | None = about("The page or slide on which it begins.")
    start_seconds: float | None = about("The second at which it begins.")
    words: int = about("Its length.")
    is_apparatus: bool = about("Whether it looks like a cover, contents, references or answers, which are not planned.")
    coverage: float = about("The share of its text that the draft cites, from 0 to 1.")
    gaps: list[SectionGap] = about("Its passages of which the draft cites nothing, such as a new edition's additions.")

    @classmethod
    def of(cls, covered: outlines.Covered) -> Self:
        section, first = covered.section, covered.section.pieces[0]
        return cls(
            id=strawberry.ID(section.key),
            title=section.title,
            opening=" ".join(first.text[:OPENING].split()) + "…" * (len(first.text) > OPENING),
            material_title=covered.source.material.title,
            edition_id=as_id(covered.source.edition.id),
            start_offset=first.start,
            end_offset=first.end,
            page=first.row.page,
            start_seconds=first.row.start_seconds,
            words=section.words,
            is_apparatus=section.is_apparatus,
            coverage=round(covered.share, 3),
            gaps=[SectionGap(start_offset=each.start, end_offset=each.end) for each in covered.gaps],
        )


@strawberry.type(description="A lesson to be written.")
class OutlineLesson:
    id: strawberry.ID = about("The draft's lesson takes the same id.")
    title: str = about("Its title.")
    objectives: list[str] = about("What a student can do after it.")
    section_ids: list[strawberry.ID] = about("The `materialSections` that it teaches, in order.")


@strawberry.type(description="A module to be written.")
class OutlineModule:
    id: strawberry.ID = about("The draft's module takes the same id.")
    title: str = about("Its title.")
    lessons: list[OutlineLesson] = about("In order.")


@strawberry.type(description="The plan from which lessons are generated. Empty until one has been made.")
class Outline:
    revision: int = about("Name it when changing the outline.")
    is_edited: bool = about("Whether an author has changed it. If so, planning only adds modules for new materials.")
    row: strawberry.Private[entities.Outline]

    @classmethod
    def of(cls, row: entities.Outline) -> Self:
        return cls(revision=row.revision, is_edited=row.is_edited, row=row)

    @strawberry.field(description="Without the lessons that an author has deleted from the draft.")
    async def modules(self, info: Info) -> list[OutlineModule]:
        async with info.context.work() as work:
            plan = await _in_force(work, self.row)
        return [
            OutlineModule(id=strawberry.ID(m["id"]), title=m["title"], lessons=_lessons(m["lessons"])) for m in plan
        ]

    @strawberry.field(description="The latest run that planned or wrote the course.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.row.run_id)

    @strawberry.field(description="Why that run quoted the materials in places, though there is a language model.")
    def notice(self, info: Info) -> str | None:
        return info.context.sentence(self.row.notice) if self.row.notice else None


@strawberry.input(description="A course to plan.")
class GenerateOutlineInput:
    course_id: strawberry.ID = about("The course.")
    starts_over: bool = about("Discard the authors' changes to the outline. The draft keeps theirs.", default=False)


@strawberry.input(description="A course to write.")
class GenerateCourseInput:
    course_id: strawberry.ID = about("The course.")
    with_quizzes: bool = about("Whether each lesson ends with a practice quiz, where its text gives one.", default=True)


@strawberry.input(description="A lesson of an outline.")
class OutlineLessonInput:
    id: strawberry.ID | None = about("Left out for a new one.", default=None)
    title: str = about("Up to 200 characters.")
    objectives: list[str] = about("What a student can do after it.")
    section_ids: list[strawberry.ID] = about("A section can be in only one lesson.")


@strawberry.input(description="A module of an outline.")
class OutlineModuleInput:
    id: strawberry.ID | None = about("Left out for a new one.", default=None)
    title: str = about("Up to 200 characters.")
    lessons: list[OutlineLessonInput] = about("In order.")


@strawberry.input(description="A whole new outline.")
class UpdateOutlineInput:
    course_id: strawberry.ID = about("The course.")
    revision: int = about("The revision that was edited. If it is no longer current, the change is a CONFLICT.")
    modules: list[OutlineModuleInput] = about("In order.")


@strawberry.type
class Query:
    @strawberry.field(description="A course's outline. For its authors.")
    async def outline(self, info: Info, course_id: strawberry.ID) -> Outline:
        async with info.context.work() as work:
            return Outline.of(await outlines.of_course(work, parse_id(course_id)))

    @strawberry.field(description="Every section of the materials that students may read, with the draft's coverage.")
    async def material_sections(self, info: Info, course_id: strawberry.ID) -> list[MaterialSection]:
        async with info.context.work() as work:
            return list(map(MaterialSection.of, await outlines.coverage(work, parse_id(course_id))))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Plan a course's outline, once its materials have been read.")
    async def generate_outline(self, info: Info, input: GenerateOutlineInput) -> Run:
        async with info.context.work() as work:
            return Run.of(
                await pipeline.request(work, parse_id(input.course_id), pipeline.PLAN, starts_over=input.starts_over)
            )

    @strawberry.mutation(
        description="Write the draft from the outline, planning that first if need be. Edits are kept."
    )
    async def generate_course(self, info: Info, input: GenerateCourseInput) -> Run:
        async with info.context.work() as work:
            course_id = parse_id(input.course_id)
            return Run.of(await pipeline.request(work, course_id, pipeline.GENERATE, with_quizzes=input.with_quizzes))

    @strawberry.mutation(description="Replace a course's outline. The draft follows at the next `generateCourse`.")
    async def update_outline(self, info: Info, input: UpdateOutlineInput) -> Outline:
        plan = [
            PlannedModule(id=m.id or "", title=m.title, lessons=list(map(_planned, m.lessons))) for m in input.modules
        ]
        async with info.context.work() as work:
            return Outline.of(await outlines.save(work, parse_id(input.course_id), input.revision, plan))


async def _in_force(work: UnitOfWork, row: entities.Outline) -> list[PlannedModule]:
    return await outlines.in_force(work, row, set(sections.by_key(await sections.sources_of(work, row.course_id))))


def _lessons(planned: Sequence[PlannedLesson]) -> list[OutlineLesson]:
    return [
        OutlineLesson(
            id=strawberry.ID(each["id"]),
            title=each["title"],
            objectives=each["objectives"],
            section_ids=list(map(strawberry.ID, each["sections"])),
        )
        for each in planned
    ]


def _planned(given: OutlineLessonInput) -> PlannedLesson:
    return PlannedLesson(
        id=given.id or "", title=given.title, objectives=given.objectives, sections=[*given.section_ids]
    )
