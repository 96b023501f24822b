"""What a recording is about."""

from typing import Self
from uuid import UUID

import strawberry

from api.citations import Citation, load_citations
from api.core.context import Info, parse_id
from api.core.fields import about
from api.study_notes import NoteLine
from domain.core.i18n import translate
from domain.runs.entities import RunStatus
from domain.study.videos import analysing


@strawberry.type(description="A chapter or a concept.")
class VideoMoment:
    title: str = about("Its name.")
    citation_id: strawberry.Private[str]

    @strawberry.field(description="Where it begins, or first comes up.")
    async def citation(self, info: Info) -> Citation | None:
        return next(iter(await load_citations(info, [UUID(self.citation_id)])), None)


@strawberry.type(
    description="It is made once for each edition, from what is said and shown, and shared by all readers."
)
class VideoAnalysis:
    status: RunStatus | None = about("Null if nobody has asked for it.")
    run_id: strawberry.ID | None = about("Of its run, which only whoever asked first can follow.")
    error: str | None = about("Why it FAILED.")
    summary: list[NoteLine] = about("The main points, in order.")
    concepts: list[VideoMoment] = about("The most telling first.")
    chapters: list[VideoMoment] = about("In order.")
    subjects: list[str] = about("Up to three school subjects that it may belong to, likeliest first.")

    @classmethod
    def of(cls, info: Info, state: analysing.State) -> Self:
        found, run = state.findings or {}, state.run
        return cls(
            status=RunStatus.SUCCEEDED if found else run.status if run else None,
            run_id=strawberry.ID(str(run.id)) if run else None,
            error=info.context.sentence(run.error) if run and run.error else None,
            summary=[*map(NoteLine.of, found.get("summary", ()))],
            concepts=[VideoMoment(**each) for each in found.get("concepts", ())],
            chapters=[VideoMoment(**each) for each in found.get("chapters", ())],
            subjects=[translate(each, info.context.caller.language) for each in found.get("subjects", ())],
        )


@strawberry.type
class Query:
    @strawberry.field(description="Of a video, a recording or captions, by the material's id.")
    async def video_analysis(self, info: Info, id: strawberry.ID) -> VideoAnalysis:
        async with info.context.work() as work:
            return VideoAnalysis.of(info, await analysing.state_of(work, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Analyse a material, unless that has been done or begun. Any of its readers may.")
    async def analyse_video(self, info: Info, id: strawberry.ID) -> VideoAnalysis:
        async with info.context.work() as work:
            return VideoAnalysis.of(info, await analysing.request(work, parse_id(id)))
