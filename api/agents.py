"""Research agents' runs, and the proposals that they leave."""

from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Self

import strawberry
from strawberry.scalars import JSON

from api.agent_reports import AgentReport
from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about, as_id, optional_id
from api.core.watching import watch
from api.papers import FoundWork
from api.projects import ExperimentDesign
from api.runs import Run
from api.users import load_name
from domain.agents import entities, proposals, runs
from domain.agents.entities import Decision, ProposalKind, Workflow
from domain.agents.report import Report
from domain.core.work import UnitOfWork
from domain.library import access
from domain.references.record import Reference

strawberry.enum(Workflow, name="AgentWorkflow", description="What an agent does. The last two are for a project.")
strawberry.enum(ProposalKind, name="LibraryProposalKind", description="What a proposal would add.")
strawberry.enum(Decision, name="ProposalDecision", description="What became of an agent's proposal.")


@strawberry.type(description="A line of an agent's log. That of a tool call also has what went in and came out.")
class AgentStep:
    position: int = about("From 0.")
    created_at: datetime = about("When it ended.")
    text: str = about("In the language of whoever started the run.")
    tool: str | None = about("Such as `library.search`, `arxiv.search` or `model.screen.v1`.")
    arguments: JSON | None = about("What the tool was given.")
    result: JSON | None = about("What it returned.")
    has_failed: bool = about("If so, `text` says why.")
    seconds: float = about("How long the call took.")

    @classmethod
    def of(cls, row: entities.Step) -> Self:
        return cls(**row.model_dump(exclude={"id", "organization_id", "run_id"}))


@strawberry.type(description="One run of a research agent.")
class AgentRun:
    id: strawberry.ID = about("It is also for `cancelRun` and `retryRun`.")
    library_id: strawberry.ID = about("Its library.")
    workflow: Workflow = about("What it does.")
    topic: str = about("What it is about.")
    collection_id: strawberry.ID | None = about("Where its papers are proposed for.")
    project_id: strawberry.ID | None = about("The project that it is for.")
    token_budget: int = about("The most that the language model may read and write.")
    cost_budget: float = about("The most that it may cost, in US dollars.")
    tokens: int = about("Used so far.")
    cost: float = about("So far, in US dollars.")
    created_at: datetime = about("When it was started.")
    row: strawberry.Private[entities.AgentRun]

    @classmethod
    def of(cls, row: entities.AgentRun) -> Self:
        return cls(
            id=as_id(row.id),
            library_id=as_id(row.library_id),
            collection_id=optional_id(row.collection_id),
            project_id=optional_id(row.project_id),
            row=row,
            **row.model_dump(
                include={"workflow", "topic", "token_budget", "cost_budget", "tokens", "cost", "created_at"}
            ),
        )

    @strawberry.field(description="Its status and progress.")
    async def run(self, info: Info) -> Run:
        return Run.of(await info.context.load_required(runs.states, self.row.id))

    @strawberry.field(description="Its log, after that position.")
    async def steps(self, info: Info, after: int = -1) -> list[AgentStep]:
        async with info.context.work() as work:
            return [*map(AgentStep.of, await runs.steps(work, self.row.id, after))]

    @strawberry.field(description="Null until it has finished.")
    def report(self) -> AgentReport | None:
        return None if self.row.report is None else AgentReport.of(Report.model_validate(self.row.report))


@strawberry.type(description="Something that an agent would add, if a person agrees.")
class LibraryProposal:
    id: strawberry.ID = about("The proposal's id.")
    kind: ProposalKind = about("What it would add.")
    work: FoundWork = about("The paper, or the one that the experiment comes from, which is added with it.")
    design: ExperimentDesign | None = about("The experiment.")
    tasks: list[str] = about("The experiment's tasks.")
    reason: str = about("Why it is proposed.")
    quote: str = about("The paper's words that it rests on. Empty if there were none to read.")
    collection_id: strawberry.ID | None = about("The collection that the paper would go in.")
    project_id: strawberry.ID | None = about("The project that it is for.")
    paper_id: strawberry.ID | None = about("Set if the library has the paper.")
    decision: Decision = about("What became of it.")
    decided_at: datetime | None = about("When.")
    remark: str | None = about("Why, in the decider's words.")
    row: strawberry.Private[entities.Proposal]

    @classmethod
    def of(cls, row: entities.Proposal) -> Self:
        return cls(
            id=as_id(row.id),
            work=FoundWork.of(Reference.model_validate(row.reference)),
            design=ExperimentDesign.of(row.design) if row.design else None,
            collection_id=optional_id(row.collection_id),
            project_id=optional_id(row.project_id),
            paper_id=optional_id(row.paper_id),
            row=row,
            **row.model_dump(include={"kind", "tasks", "reason", "quote", "decision", "decided_at", "remark"}),
        )

    @strawberry.field(description="The run that proposed it.")
    async def origin(self, info: Info) -> AgentRun:
        return AgentRun.of(await info.context.load_required(runs.by_id, self.row.run_id))

    @strawberry.field(description="Who decided.")
    async def decider(self, info: Info) -> str | None:
        return await load_name(info, self.row.decided_by)


@strawberry.input(description="A brief for an agent. When its budget is spent, it goes on without the language model.")
class StartAgentInput:
    library_id: strawberry.ID = about("A library that the caller authors.")
    workflow: Workflow = about("What to do.")
    topic: str | None = about("Up to 500 characters. By default, the project's name and description.", default=None)
    collection_id: strawberry.ID | None = about("Where to propose papers for.", default=None)
    project_id: strawberry.ID | None = about("The project that it is for.", default=None)
    most_papers: int = about(f"How many to use, up to {runs.MOST_PAPERS}.", default=runs.USUAL_PAPERS)
    searches_outside: bool = about("Whether the topic's words may be sent to arXiv.", default=True)
    token_budget: int = about("For the language model.", default=runs.USUAL_TOKENS)
    cost_budget: float = about("In US dollars.", default=runs.USUAL_COST)


@strawberry.input(description="One decision on some of a library's proposals.")
class DecideProposalsInput:
    proposal_ids: list[strawberry.ID] = about("Up to 100.")
    decision: Decision = about("PENDING takes a rejection back.")
    remark: str | None = about("Why. A language model reads it when it next screens.", default=None)


@strawberry.type
class Query:
    @strawberry.field(description="An agent's run in one of the caller's libraries.")
    async def agent_run(self, info: Info, id: strawberry.ID) -> AgentRun:
        async with info.context.work() as work:
            return AgentRun.of(await access.to_read(work, entities.AgentRun, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Start a research agent.")
    async def start_agent(self, info: Info, input: StartAgentInput) -> AgentRun:
        given = {name: value for name, value in vars(input).items() if name != "library_id"}
        given |= {name: parse_optional_id(given[name]) for name in ("collection_id", "project_id")}
        brief = runs.Brief(**given)
        async with info.context.work() as work:
            return AgentRun.of(await runs.start(work, parse_id(input.library_id), brief, info.context.caller.language))

    @strawberry.mutation(description="Approve or reject proposals: all of them, or none.")
    async def decide_proposals(self, info: Info, input: DecideProposalsInput) -> list[LibraryProposal]:
        async with info.context.work() as work:
            decided = await proposals.decide(work, [*map(parse_id, input.proposal_ids)], input.decision, input.remark)
            return [*map(LibraryProposal.of, decided)]


@strawberry.type
class Subscription:
    @strawberry.subscription(description="An agent's run now, and after each step, until it is over.")
    async def agent_run_updated(self, info: Info, id: strawberry.ID) -> AsyncGenerator[AgentRun, None]:
        run_id, seen = parse_id(id), -1

        async def read(work: UnitOfWork) -> tuple[entities.AgentRun, object, bool]:
            nonlocal seen
            run = (await runs.states(work, [run_id])).get(run_id)
            own = await access.to_read(work, entities.AgentRun, run_id)
            seen = max((each.position for each in await runs.steps(work, run_id, seen)), default=seen)
            return own, (seen, run and run.outward_state), run is None or run.status.is_over

        async for own, _, _ in watch(info.context, run_id, read, state=lambda now: now[1], until=lambda now: now[2]):
            yield AgentRun.of(own)
