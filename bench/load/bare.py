"""The baseline: Strawberry over the same tables, with no sign-in, access rules, limits or progress.

Run as: python -m bench.load.bare DATABASE_URL PORT
"""

import sys
from uuid import UUID

import strawberry
import uvicorn
from sqlalchemy.ext.asyncio import create_async_engine
from sqlmodel import col, select
from sqlmodel.ext.asyncio.session import AsyncSession
from strawberry.asgi import GraphQL
from strawberry.extensions import ParserCache, ValidationCache
from strawberry.scalars import JSON

from domain.citations import entities as citations
from domain.core.tables import all_tables
from domain.curriculum import entities
from domain.curriculum.contents import Version, parts

QUERY = """query($id: ID!, $lessonId: ID!) { course(id: $id) { published {
    modules { id title lessons { id title } }
    lesson(id: $lessonId) { objectives blocks { id kind document
        citations { id quote startOffset endOffset } } } } } }"""
PUBLICATION = 2  # the one that the school's students are on


@strawberry.type
class Citation:
    id: strawberry.ID
    quote: str
    start_offset: int
    end_offset: int


@strawberry.type
class Block:
    id: strawberry.ID
    kind: str
    document: JSON
    citations: list[Citation]


@strawberry.type
class Lesson:
    id: strawberry.ID
    title: str
    objectives: list[str]

    @strawberry.field
    async def blocks(self) -> list[Block]:
        async with AsyncSession(ENGINE) as session:
            own = select(entities.Block).filter_by(lesson_id=self.id, version=PUBLICATION, is_deleted=False)
            rows = (await session.exec(own.order_by(col(entities.Block.position)))).all()
            wanted = col(citations.Citation.id).in_([each for row in rows for each in row.citation_ids])
            cited = {each.id: each for each in await session.exec(select(citations.Citation).where(wanted))}
        return [
            Block(
                id=strawberry.ID(str(row.id)),
                kind=row.kind,
                document=JSON(row.document),
                citations=[cited[each] for each in row.citation_ids],  # type: ignore[misc]
            )
            for row in rows
        ]


@strawberry.type
class Module:
    id: strawberry.ID
    title: str
    lessons: list[Lesson]


@strawberry.type
class Contents:
    modules: list[Module]

    @strawberry.field
    def lesson(self, id: strawberry.ID) -> Lesson:
        return next(lesson for module in self.modules for lesson in module.lessons if lesson.id == id)


@strawberry.type
class Course:
    published: Contents


@strawberry.type
class Query:
    @strawberry.field
    async def course(self, id: strawberry.ID) -> Course:
        version = Version(UUID(id), PUBLICATION)
        async with AsyncSession(ENGINE) as session:
            modules = (await session.exec(parts(entities.Module, version))).all()
            lessons = (await session.exec(parts(entities.Lesson, version))).all()

        def lessons_of(module: entities.Module) -> list[Lesson]:
            own = (each for each in lessons if each.module_id == module.id)
            return [
                Lesson(id=strawberry.ID(str(each.id)), title=each.title, objectives=each.objectives) for each in own
            ]

        listed = [
            Module(id=strawberry.ID(str(each.id)), title=each.title, lessons=lessons_of(each)) for each in modules
        ]
        return Course(published=Contents(modules=listed))


if __name__ == "__main__":
    all_tables()
    ENGINE = create_async_engine(sys.argv[1])
    schema = strawberry.Schema(Query, extensions=[ParserCache, ValidationCache])
    uvicorn.run(GraphQL(schema), port=int(sys.argv[2]), log_level="error")
