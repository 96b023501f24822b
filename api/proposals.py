from typing import Self

import strawberry
from strawberry.scalars import JSON

from api.blocks import Block, Stretch
from api.core.context import Info, parse_id
from api.core.fields import about, as_id
from api.runs import Run, load_run
from domain.blocks.kinds import BlockKind
from domain.generation import entities, proposals
from domain.generation.entities import Action, ProposalStatus

strawberry.enum(
    Action, name="CopilotAction", description="WRITE and EXPAND can quote. The others need a language model."
)
strawberry.enum(ProposalStatus, description="Whether an author has decided on a proposal.")


@strawberry.type(description="A change to a block that the co-pilot suggests.")
class Proposal:
    id: strawberry.ID = about("The proposal's id.")
    status: ProposalStatus = about("Whether it has been decided.")
    document: JSON | None = about("What the block would become. Null until its run has succeeded.")
    is_unverified: bool = about("Whether accepting it marks the block as unverified against the materials.")
    dropped_sentences: int = about("How many of the model's sentences no quote backed.")
    row: strawberry.Private[entities.Proposal]

    @classmethod
    def of(cls, row: entities.Proposal) -> Self:
        shown = row.model_dump(include={"status", "is_unverified", "dropped_sentences"})
        return cls(id=as_id(row.id), document=JSON(row.after) if row.after else None, row=row, **shown)

    @strawberry.field(description="From the block's text to the proposed one.")
    def diff(self) -> list[Stretch]:
        return Stretch.between(BlockKind.TEXT, self.row.before, self.row.after) if self.row.after else []

    @strawberry.field(description="The run that writes it.")
    async def run(self, info: Info) -> Run | None:
        return await load_run(info, self.row.run_id)


@strawberry.input(description="A request to the co-pilot.")
class ProposeChangeInput:
    block_id: strawberry.ID = about("A text block of a draft.")
    action: Action = about("What to do with it.")
    instruction: str | None = about("The topic to write on, or how to rework it.", default=None)
    language: str | None = about("For TRANSLATE: a language's name or tag.", default=None)
    allows_general_knowledge: bool = about("Keep what no quote backs, and mark the block unverified.", default=False)


@strawberry.type
class Query:
    @strawberry.field(description="A proposal. For the authors of its course.")
    async def proposal(self, info: Info, id: strawberry.ID) -> Proposal:
        async with info.context.work() as work:
            return Proposal.of(await proposals.get(work, parse_id(id)))


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Ask the co-pilot. The block stays as it is until `acceptProposal`.")
    async def propose_change(self, info: Info, input: ProposeChangeInput) -> Proposal:
        asked = parse_id(input.block_id), input.action, input.instruction, input.language
        async with info.context.work() as work:
            return Proposal.of(await proposals.request(work, *asked, is_general=input.allows_general_knowledge))

    @strawberry.mutation(description="Apply a proposal. A CONFLICT if its block has changed since it was asked for.")
    async def accept_proposal(self, info: Info, id: strawberry.ID) -> Block:
        async with info.context.work() as work:
            return await Block.in_draft(work, await proposals.accept(work, parse_id(id)))

    @strawberry.mutation(description="Turn a proposal down, and stop its run.")
    async def reject_proposal(self, info: Info, id: strawberry.ID) -> Proposal:
        async with info.context.work() as work:
            return Proposal.of(await proposals.reject(work, parse_id(id)))
