"""The inbox. Approving is the only way in which an agent's work changes a library."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select

from domain.agents.entities import Decision, Proposal, ProposalKind
from domain.core.errors import Conflict, Invalid
from domain.core.paging import MAX_PAGE, Page, Slice, paginate
from domain.core.tables import among, now
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.library import access, activity, browsing, imports, papers, projects, shelving
from domain.library.entities import ExperimentStatus, Happening, Library
from domain.references.record import Entry, Reference
from domain.references.sameness import is_same

REMEMBERED = 20  # of each decision, for the screening to lean on


@dataclass(frozen=True)
class Past:
    """A library's proposals so far, newest first."""

    rows: Sequence[tuple[Proposal, Reference]] = field(default_factory=list)

    def decided(self, decision: Decision) -> list[tuple[Proposal, Reference]]:
        return [each for each in self.rows if (each[0].kind, each[0].decision) == (ProposalKind.PAPER, decision)]

    def has_rejected(self, reference: Reference) -> bool:
        return any(is_same(own, reference) for _, own in self.decided(Decision.REJECTED))

    def has_like(self, fresh: Proposal) -> bool:
        reference = Reference.model_validate(fresh.reference)
        if fresh.kind is ProposalKind.PAPER and self.has_rejected(reference):
            return True
        return any(
            (old.kind, old.collection_id, old.project_id) == (fresh.kind, fresh.collection_id, fresh.project_id)
            and (old.decision is Decision.PENDING if old.kind is ProposalKind.PAPER else old.quote == fresh.quote)
            and is_same(own, reference)
            for old, own in self.rows
        )


async def past_of(work: UnitOfWork, library_id: UUID) -> Past:
    rows = await work.all(select(Proposal).filter_by(library_id=library_id).order_by(col(Proposal.created_at).desc()))
    return Past([(each, Reference.model_validate(each.reference)) for each in rows])


async def listed(
    work: UnitOfWork, library_id: UUID, decision: Decision | None, run_id: UUID | None, wanted: Slice
) -> Page[Proposal]:
    narrowed = {name: value for name, value in (("decision", decision), ("run_id", run_id)) if value}
    rows = access.visible(Proposal, work.principal).filter_by(library_id=library_id, **narrowed)
    return await paginate(work, rows, wanted, descending=decision is not Decision.PENDING)


async def waiting_counts(work: UnitOfWork, library_ids: Sequence[UUID]) -> dict[UUID, int]:
    key, rows = col(Proposal.library_id), access.visible(Proposal, work.principal).filter_by(decision=Decision.PENDING)
    counted = rows.with_only_columns(key, sa.func.count()).where(among(key, library_ids)).group_by(key)
    return {row[0]: row[1] for row in await work.execute(counted)}


async def decide(work: UnitOfWork, ids: Sequence[UUID], decision: Decision, remark: str | None) -> list[Proposal]:
    """Deciding the same again changes nothing. A rejection can be taken back, but not an approval."""
    if not 1 <= len(ids) <= MAX_PAGE:
        raise Invalid("Ask for between 1 and {limit} items at a time.", field="proposalIds", limit=MAX_PAGE)
    remark = optional_text(remark, field="remark", limit=500)
    library = await access.library_to_edit(work, (await access.to_read(work, Proposal, ids[0])).library_id, lock=True)
    chosen = select(Proposal).filter_by(library_id=library.id).where(among(Proposal.id, ids))
    rows = await work.all(chosen.order_by(col(Proposal.created_at)).execution_options(populate_existing=True))
    if len(rows) < len(set(ids)):
        raise access.missing()
    changed = [each for each in rows if each.decision is not decision]
    if any(each.decision is Decision.APPROVED for each in changed):
        raise Conflict("This has been approved already. Delete what it added instead.")
    for each in changed:
        each.decision, each.remark, each.decided_by, each.decided_at = decision, remark, work.principal.user_id, now()
    if changed and decision is Decision.APPROVED:
        await _carry_out(work, library, changed)
    if changed and decision is not Decision.PENDING:
        first = changed[0].design or changed[0].reference
        await activity.record(work, library, Happening(decision), first["title"], len(changed), changed[0].run_id)
    return [*rows]


async def _carry_out(work: UnitOfWork, library: Library, approved: Sequence[Proposal]) -> None:
    for each in approved:
        entry = Entry(reference=Reference.model_validate(each.reference))
        [(each.paper_id, _)] = await shelving.shelve(work, library, [entry], each.collection_id)
        if each.project_id:
            await papers.link(work, library, each.project_id, [each.paper_id])
        if each.project_id and each.design:
            made = await projects.add_experiment(
                work, each.project_id, each.design, ExperimentStatus.PLANNED, each.run_id
            )
            for title in each.tasks:
                await projects.add_task(work, each.project_id, title, experiment_id=made.id)
    added = papers.Selection(library.id, [each.paper_id for each in approved if each.paper_id], browsing.Filter())
    if any(each.material_id is None for each in await papers.chosen(work, added)):
        await imports.fetch_texts(work, added)
