"""What a research agent has written."""

from typing import Self
from uuid import UUID

import strawberry

from api.citations import Citation, load_citations
from api.core.context import Info
from api.core.fields import about, optional_id
from api.papers import FoundWork
from domain.agents import report
from domain.verifying.statements import Check


@strawberry.type(description="One statement of a report, with the words that back it.")
class ReportLine:
    text: str = about("With no language model it is the quote itself.")
    source: int = about("Its place in `considered`, from 1.")
    quote: str = about("The source's own words.")
    check: Check = about("How it was checked.")
    citation_id: strawberry.Private[UUID | None]

    @classmethod
    def of(cls, line: report.Line) -> Self:
        return cls(**line.model_dump())

    @strawberry.field(description="Where the quote stands. Null if it is from the record's abstract.")
    async def citation(self, info: Info) -> Citation | None:
        return next(iter(await load_citations(info, filter(None, [self.citation_id]))), None)


@strawberry.type(description="A theme, an experiment or a gap.")
class ReportSection:
    title: str = about("Its heading.")
    remark: str = about("A hypothesis, which nothing backs yet. Often empty.")
    lines: list[ReportLine] = about("What the sources say.")


@strawberry.type(description="One method in a comparison.")
class ReportRow:
    name: str = about("As its paper names it, or else the paper's label.")
    source: int = about("Its place in `considered`, from 1.")
    cells: list[ReportLine | None] = about("One for each column. Null where the source says nothing.")


@strawberry.type(description="A work that a tool returned, and what the screening made of it.")
class ScreenedWork:
    work: FoundWork = about("Its record.")
    paper_id: strawberry.ID | None = about("Null if it came from arXiv.")
    is_included: bool = about("Whether the report uses it.")
    reason: str = about("The screening's opinion, which is not checked as a claim is.")


@strawberry.type(description="A run's findings.")
class AgentReport:
    sections: list[ReportSection] = about("Empty for a comparison.")
    columns: list[str] = about("Of a comparison.")
    rows: list[ReportRow] = about("Of a comparison.")
    considered: list[ScreenedWork] = about("The sources, and then those that were screened out.")
    notices: list[str] = about("What it had to do without.")
    dropped_claims: int = about("How many of the model's sentences failed the check.")

    @classmethod
    def of(cls, own: report.Report) -> Self:
        return cls(
            sections=[
                ReportSection(title=each.title, remark=each.remark, lines=[*map(ReportLine.of, each.lines)])
                for each in own.sections
            ],
            rows=[
                ReportRow(
                    name=each.name, source=each.source, cells=[ReportLine.of(e) if e else None for e in each.cells]
                )
                for each in own.rows
            ],
            considered=[
                ScreenedWork(
                    work=FoundWork.of(each.reference),
                    paper_id=optional_id(each.paper_id),
                    is_included=each.is_included,
                    reason=each.reason,
                )
                for each in own.considered
            ],
            **own.model_dump(include={"columns", "notices", "dropped_claims"}),
        )
