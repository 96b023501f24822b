"""What is logged of an answer, for the usage report and for experiments."""

from dataclasses import dataclass, field
from time import monotonic
from typing import Any
from uuid import UUID

from domain.citations import citing
from domain.conversations.replying import Reply
from domain.core.work import UnitOfWork
from domain.experiments import answer_log
from domain.experiments.entities import AnswerLog
from domain.experiments.running import Treatment
from domain.search.hybrid import Passage

TOP = 3  # the passages of each search that precision is judged on


@dataclass
class Trace:
    treatment: Treatment
    searches: list[list[Passage]] = field(default_factory=list)
    began: float = field(default_factory=monotonic)

    async def measures(self, work: UnitOfWork, reply: Reply) -> dict[str, Any]:
        """Nobody labels passages, so one counts as relevant if the answer cites it."""
        cited_ids = [UUID(each) for claim in reply.claims for each in claim["citation_ids"]]
        cited = (await citing.by_id(work, cited_ids)).values()
        best = {each.chunk.id: each.chunk for search in self.searches for each in search[:TOP]}.values()
        used = sum(
            any(
                c.edition_id == chunk.edition_id and 0 <= c.start_offset - chunk.start_offset < len(chunk.text)
                for c in cited
            )
            for chunk in best
        )
        return {
            "retrievals": [[(str(each.chunk.id), round(each.score, 3)) for each in search] for search in self.searches],
            "model": reply.written.get("model"),
            "grounding": reply.written.get("grounding_score") or 0,
            "precision": used / len(best) if best else None,
        }

    async def log(self, work: UnitOfWork, reply: Reply, measures: dict[str, Any], *, is_cached: bool) -> None:
        row = AnswerLog(
            id=reply.lease.run.id,
            organization_id=reply.conversation.organization_id,
            user_id=work.principal.user_id,
            message_id=reply.message_id,
            experiment_id=self.treatment.experiment_id,
            variant=self.treatment.variant,
            tuning=self.treatment.tuning.stored(),
            seconds=monotonic() - self.began,
            is_cached=is_cached,
            **measures,
        )
        await answer_log.add(work, row)
