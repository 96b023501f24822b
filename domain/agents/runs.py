"""Starting an agent, and reading what it has done."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from sqlmodel import col, select

from domain.agents.entities import AgentRun, Step, Workflow
from domain.core.errors import Invalid
from domain.core.paging import Page, Slice, paginate
from domain.core.tables import among
from domain.core.text import required_line
from domain.core.work import UnitOfWork
from domain.library import access, activity
from domain.library.entities import Collection, Happening, Project
from domain.runs import requests
from domain.runs.entities import Run

QUEUE = "agents"
RESEARCH = requests.RunKind("research", QUEUE)
USUAL_PAPERS, MOST_PAPERS = 10, 30
USUAL_TOKENS, MOST_TOKENS = 100_000, 2_000_000
USUAL_COST, MOST_COST = 1.0, 100.0


@dataclass(frozen=True)
class Brief:
    workflow: Workflow
    topic: str | None
    collection_id: UUID | None
    project_id: UUID | None
    most_papers: int
    searches_outside: bool
    token_budget: int
    cost_budget: float


async def start(work: UnitOfWork, library_id: UUID, brief: Brief, language: str) -> AgentRun:
    library = await access.library_to_edit(work, library_id)
    if brief.collection_id:
        await access.to_read(work, Collection, brief.collection_id, library_id=library_id)
    project = brief.project_id and await access.to_read(work, Project, brief.project_id, library_id=library_id)
    if brief.workflow.needs_a_project and not project:
        raise Invalid("Choose the project that this is for.", field="projectId")
    for field, value, least, most in (
        ("mostPapers", brief.most_papers, 1, MOST_PAPERS),
        ("tokenBudget", brief.token_budget, 0, MOST_TOKENS),
        ("costBudget", brief.cost_budget, 0, MOST_COST),
    ):
        if not least <= value <= most:
            raise Invalid("Give a number from {least} to {most}.", field=field, least=least, most=most)
    implied = f"{project.title}. {project.description}"[:500].removesuffix(". ") if project else ""
    topic = required_line((brief.topic or "").strip() or implied, field="topic", limit=500)
    run = await requests.start(work, RESEARCH, library.organization_id, corpus_id=library.id)
    await activity.record(work, library, Happening.AGENT_STARTED, topic, run_id=run.id)
    return await work.add(
        AgentRun(id=run.id, **access.place_of(library), **vars(replace(brief, topic=topic)), language=language)
    )


async def of_library(work: UnitOfWork, library_id: UUID, wanted: Slice) -> Page[AgentRun]:
    rows = access.visible(AgentRun, work.principal).filter_by(library_id=library_id)
    return await paginate(work, rows, wanted, descending=True)


async def by_id(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, AgentRun]:
    return await access.by_id(work, AgentRun, ids)


async def states(work: UnitOfWork, ids: Sequence[UUID]) -> dict[UUID, Run]:
    """A library's readers may watch its runs, though only its authors can stop them."""
    readable = access.libraries(work.principal).filter_by(id=Run.corpus_id).exists()
    return {row.id: row for row in await work.all(select(Run).where(among(Run.id, ids), readable))}


async def steps(work: UnitOfWork, run_id: UUID, after: int = -1) -> Sequence[Step]:
    await access.to_read(work, AgentRun, run_id)
    return await work.all(
        select(Step).filter_by(run_id=run_id).where(Step.position > after).order_by(col(Step.position))
    )
