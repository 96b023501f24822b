"""What the caller knows, by topic."""

from typing import Self
from uuid import UUID

import strawberry

from api.core.context import Info, parse_id
from api.core.fields import about
from api.materials import Material
from domain.materials import access
from domain.study import harvesting, mastery
from domain.study.entities import Origin
from domain.study.mastery import Standing

strawberry.enum(Standing, name="MasteryLevel", description="NEW means that nothing has been tried yet.")
strawberry.enum(Origin, name="EvidenceOrigin", description="Where evidence of mastery comes from.")


@strawberry.type(description="A stretch of a material under one heading, and how well the caller knows it.")
class TopicMastery:
    key: str = about("For `startStudyRound`. It stays the same in a new edition, while the headings do.")
    title: str = about("Its heading, or else its first words.")
    edition_id: strawberry.ID = about("The edition that it is in.")
    start_offset: int = about("Where it begins in the edition's text.")
    word_count: int = about("Its length.")
    level: Standing = about("From `knowledge`.")
    knowledge: float = about("From 0 to 1. Recent answers count most, and it fades without practice.")
    origins: list[Origin] = about("What it rests on.")
    answer_count: int = about("How many answers, steps and reviews those were.")
    accuracy: float | None = about("The mean share that they earned.")
    retries: int = about("Tries beyond the first, in rounds.")
    seconds: float = about("Spent on its cards and in rounds.")

    @classmethod
    def of(cls, known: mastery.Known) -> Self:
        topic, evidence = known.topic, known.evidence
        return cls(
            key=topic.key,
            title=topic.title,
            edition_id=strawberry.ID(topic.edition_id),
            start_offset=topic.start,
            word_count=topic.words,
            level=known.standing,
            knowledge=known.knowledge,
            origins=sorted({each.origin for each in evidence}),
            answer_count=len(evidence),
            accuracy=sum(each.share for each in evidence) / len(evidence) if evidence else None,
            retries=sum(max(each.tries - 1, 0) for each in evidence),
            seconds=sum(each.seconds for each in evidence),
        )

    @strawberry.field(description="The material that it is in.")
    async def material(self, info: Info) -> Material:
        return Material.of(await info.context.load_required(access.by_edition, UUID(self.edition_id)))


@strawberry.type
class Query:
    @strawberry.field(description="Every topic of a course or a notebook, in the order of its materials.")
    async def mastery(self, info: Info, corpus_id: strawberry.ID) -> list[TopicMastery]:
        async with info.context.work() as work:
            await harvesting.catch_up(work)
            return [*map(TopicMastery.of, await mastery.of_corpus(work, parse_id(corpus_id)))]
