"""Which of the papers that were found belong in the report, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from domain.agents import words
from domain.agents.agent import Agent
from domain.agents.entities import Decision
from domain.agents.finding import Candidate
from domain.agents.proposals import REMEMBERED, Past
from domain.agents.report import Considered
from domain.ai import encoders, gateway
from domain.ai.models import Tier
from domain.core.i18n import translate
from domain.references.markup import folded

# Scores are in the reranker's logits.
LIKENESS_WEIGHT, USUAL_LIKENESS = 10.0, 0.4
PASS_MARK, MODELS_DISCRETION = -1.0, 3.0
ASIDE = 1.0  # what a match in the body is worth less than one in the abstract
LEANING_WEIGHT, ALIKE = 15.0, 0.55

_SCREEN = gateway.Task(
    Path(__file__).parent / "prompts" / "screen.v1.md",
    gateway.object_with(reason={"type": "string", "maxLength": 300}, relevant={"type": "boolean"}),
    max_tokens=150,
    tier=Tier.SMALL,
    patience_seconds=120,
)


@dataclass
class _Rated:
    candidate: Candidate
    score: float
    leaning: float = 0  # above none, towards what was approved
    like: str = ""  # the title of the decided paper that it is nearest


async def screen(agent: Agent, found: Sequence[Candidate], past: Past) -> list[Candidate]:
    """The chosen, best first. The report lists them in that order, and then the rest."""
    chosen: list[tuple[Candidate, str]] = []
    passed_over: list[tuple[Candidate, str]] = []
    rated, asked = await _rate(agent, found, past), 0
    for at, each in enumerate(rated):
        own = each.candidate
        is_in, reason = each.score >= PASS_MARK or own.is_linked, _reason(agent, each)
        if own.paper_id is None and past.has_rejected(own.reference):
            is_in, reason = False, translate("It was rejected before.", agent.language)
        elif len(chosen) >= agent.own.most_papers:
            is_in, reason = False, translate("Others are closer to the topic.", agent.language) if is_in else reason
        elif each.score >= PASS_MARK - MODELS_DISCRETION and not own.is_linked and asked < 2 * agent.own.most_papers:
            asked += 1
            await agent.lease.report(0.25 + 0.25 * at / len(rated), "SCREENING")
            if opinion := await _opinion(agent, own, past):
                is_in, reason = opinion["relevant"], opinion["reason"] or reason
        (chosen if is_in else passed_over).append((own, reason))
    agent.report.considered = [
        Considered(reference=own.reference, paper_id=own.paper_id, is_included=group is chosen, reason=reason)
        for group in (chosen, passed_over)
        for own, reason in group
    ]
    counts = {"count": len(found), "kept": len(chosen)}
    await agent.log(translate("Papers screened: {count}. Kept: {kept}.", agent.language, **counts))
    return [own for own, _ in chosen]


async def _rate(agent: Agent, found: Sequence[Candidate], past: Past) -> list[_Rated]:
    if not found:
        return []
    await agent.lease.report(0.2, "SCREENING")
    gists = [each.gist for each in found]
    vectors = np.array(await encoders.embed_passages(agent.meter, gists))
    likeness = vectors @ np.array(await encoders.embed_query(agent.meter, agent.own.topic))
    logits = await _rerank(agent, gists)
    # A paper may treat the topic in its body, and leave it out of its abstract.
    deeper = [at for at, each in enumerate(found) if each.passage and each.reference.abstract]
    for at, logit in zip(deeper, await _rerank(agent, [found[at].passage for at in deeper]), strict=True):
        logits[at] = max(logits[at], logit - ASIDE)
    scores = np.array(logits) + LIKENESS_WEIGHT * (likeness - USUAL_LIKENESS)
    rated = [_Rated(each, float(score)) for each, score in zip(found, scores, strict=True)]
    decided = [
        (sign, reference)
        for sign, decision in ((1, Decision.APPROVED), (-1, Decision.REJECTED))
        for _, reference in past.decided(decision)[:REMEMBERED]
    ]
    if decided:
        theirs = np.array(await encoders.embed_passages(agent.meter, [Candidate(each).gist for _, each in decided]))
        for each, alike in zip(rated, vectors @ theirs.T, strict=True):
            sign, nearest = decided[int(alike.argmax())]
            each.leaning, each.like = sign * LEANING_WEIGHT * max(float(alike.max()) - ALIKE, 0), nearest.title
            each.score += each.leaning
    return sorted(rated, key=lambda each: (not each.candidate.is_linked, -each.score))


async def _rerank(agent: Agent, texts: Sequence[str]) -> list[float]:
    logits: list[float] = []
    for start in range(0, len(texts), 8):  # a few at a time, so that a student's question can come between
        logits += await encoders.rerank(agent.meter, agent.own.topic, texts[start : start + 8])
    return logits


def _reason(agent: Agent, rated: _Rated) -> str:
    language, own = agent.language, rated.candidate
    text = f" {folded(own.gist + ' ' + own.passage)}"
    wanted = words.key_words(agent.own.topic)[:12]
    had = [each for each in wanted if f" {words.stem(each) or each + ' '}" in text]
    if own.is_linked:
        return translate("It is linked to the project.", language)
    if rated.score >= PASS_MARK:
        said = translate("It is close to the topic.", language)
        said += " " + translate("It speaks of: {words}.", language, words=", ".join(had)) if had else ""
    else:
        lacked = ", ".join(each for each in wanted if each not in had)
        said = translate("It is mainly about something else.", language)
        said += (
            " " + translate("What was read of it doesn't mention: {words}.", language, words=lacked) if lacked else ""
        )
    if abs(rated.leaning) >= 1 and rated.like != own.reference.title:
        said += " " + (
            translate("It is like “{title}”, which was approved.", language, title=rated.like)
            if rated.leaning > 0
            else translate("It is like “{title}”, which was rejected.", language, title=rated.like)
        )
    return said


async def _opinion(agent: Agent, own: Candidate, past: Past) -> dict[str, Any] | None:
    earlier = {
        decision.lower(): [{"title": each.title} | ({"why": row.remark} if row.remark else {}) for row, each in rows]
        for decision in (Decision.APPROVED, Decision.REJECTED)
        if (rows := past.decided(decision)[:5])
    }
    asked = {"topic": agent.own.topic, **earlier, "paper": own.gist[:1000], "language": agent.language}
    return await agent.ask(_SCREEN, asked, translate("Screened “{title}”.", agent.language, title=own.reference.title))
