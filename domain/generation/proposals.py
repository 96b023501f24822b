"""The co-pilot's proposals: asked for, shown as a diff, and applied only when an author accepts."""

from uuid import UUID

from sqlmodel import col, select

from domain.ai import routing
from domain.blocks import kinds
from domain.blocks.kinds import BlockKind
from domain.core.errors import Conflict, Invalid, NotFound, Unavailable
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.curriculum import contents, draft, editing
from domain.curriculum.entities import Block
from domain.generation.entities import Action, Proposal, ProposalStatus
from domain.runs import requests

PROPOSE = requests.RunKind("propose", "interactive")
MAX_INSTRUCTION = 1000
MAX_REWORKED = 12_000  # characters
QUOTING = (Action.WRITE, Action.EXPAND)  # what can be done with no model


async def request(
    work: UnitOfWork, block_id: UUID, action: Action, instruction: str | None, language: str | None, *, is_general: bool
) -> Proposal:
    block = await draft.find(work, Block, block_id)
    if block.kind is not BlockKind.TEXT:
        raise Invalid("The co-pilot works on text blocks.", field="blockId")
    if (is_general or action not in QUOTING) and not await routing.route_for(work, block.organization_id):
        raise Unavailable("This needs a language model. An admin can connect one in the organisation's settings.")
    text = kinds.text_of(block.kind, block.document).strip()
    if not text and action is not Action.WRITE:
        raise Invalid("This block is empty. Choose Write instead.", field="action")
    if action not in QUOTING and len(text) > MAX_REWORKED:
        raise Invalid("This block is too long. Split it into several.", field="blockId")
    language = optional_text(language, field="language", limit=40)
    if action is Action.TRANSLATE and not language:
        raise Invalid("Name the language to translate into.", field="language")
    [sourced] = await contents.with_sources(work, block.course_id, [block])
    proposal = Proposal(
        organization_id=block.organization_id,
        course_id=block.course_id,
        block_id=block.id,
        revision=block.revision,
        action=action,
        instruction=optional_text(instruction, field="instruction", limit=MAX_INSTRUCTION),
        language=language,
        allows_general_knowledge=is_general,
        before=sourced.document,
    )
    run = await requests.start(
        work, PROPOSE, block.organization_id, corpus_id=block.course_id, proposal_id=str(proposal.id)
    )
    proposal.run_id = run.id
    return await work.add(proposal)


async def get(work: UnitOfWork, proposal_id: UUID) -> Proposal:
    own = select(Proposal).where(col(Proposal.course_id).in_(corpora.editable_ids(work.principal)))
    if (proposal := await work.first(own.where(Proposal.id == proposal_id))) is None:
        raise NotFound("This proposal doesn't exist, or you don't have access to it.")
    return proposal


async def accept(work: UnitOfWork, proposal_id: UUID) -> Block:
    proposal = await get(work, proposal_id)
    if proposal.status is not ProposalStatus.OPEN or proposal.after is None:
        raise Conflict("This proposal isn't ready, or has been decided.")
    _, block = await draft.to_change(work, Block, proposal.block_id)
    if block.revision != proposal.revision:
        raise Conflict("The block has changed since this was proposed. Ask again.")
    await editing.write(work, block, kinds.checked(block.kind, proposal.after))
    block.is_unverified |= proposal.is_unverified
    proposal.status = ProposalStatus.ACCEPTED
    return block


async def reject(work: UnitOfWork, proposal_id: UUID) -> Proposal:
    proposal = await get(work, proposal_id)
    if proposal.status is ProposalStatus.OPEN:
        proposal.status = ProposalStatus.REJECTED
        if proposal.run_id:
            await requests.cancel(work, proposal.run_id)
    return proposal
