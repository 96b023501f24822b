"""The literature reviewer and the model researcher. Both propose the papers that they used."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from domain.agents import cues, reading, words
from domain.agents.agent import Agent
from domain.agents.entities import Proposal, ProposalKind
from domain.agents.reading import Source
from domain.agents.report import Line, Row, Section
from domain.ai import encoders
from domain.core.i18n import translate
from domain.library import access, collections

PAPERS_IN_A_THEME, MOST_THEMES = 3, 6


async def review(agent: Agent, sources: Sequence[Source]) -> list[Proposal]:
    topic, lines = agent.own.topic, dict[int, list[Line]]()
    for source in sources:
        await agent.lease.report(0.5 + 0.45 * len(lines) / len(sources), "WRITING")
        telling = dict.fromkeys([*source.sentences(cues.APPROACH)[:4], *source.sentences(cues.RESULT)[:8]])
        quotes = await reading.best(agent, [*telling] or source.sentences(), topic, 2)
        lines[source.number] = await reading.stated(agent, source, quotes, topic)
    themes = await _themes(agent, [each for each in sources if lines[each.number]])
    names = words.names_of([[each.reference.title for each in theme] for theme in themes])
    for name, theme in zip(names, themes, strict=True):
        in_time = sorted(theme, key=lambda each: each.reference.year or 0)
        own = [line for each in in_time for line in lines[each.number]]
        agent.report.sections.append(Section(title=name if len(themes) > 1 and name else topic, lines=own))
    return await _paper_proposals(agent, sources, lines)


async def compare(agent: Agent, sources: Sequence[Source]) -> list[Proposal]:
    language, lines = agent.language, dict[int, list[Line]]()
    aspects = (
        (translate("Approach", language), cues.APPROACH, "What method or model does it propose?"),
        (translate("Tested on", language), cues.EVALUATION, "What data was it evaluated on?"),
        (translate("Results", language), cues.RESULT, "How well does it perform?"),
        (translate("Limits", language), cues.LIMIT, "What are its limitations?"),
    )
    agent.report.columns = [title for title, _, _ in aspects]
    for source in sources:
        await agent.lease.report(0.5 + 0.45 * len(lines) / len(sources), "WRITING")
        cells: list[Line | None] = []
        for _, cue, question in aspects:
            matching, used = source.sentences(cue), {each.quote for each in cells if each}
            quotes = await reading.best(
                agent, [each for each in matching if each.text not in used] or matching, question
            )
            cells.append(next(iter(await reading.stated(agent, source, quotes, question)), None))
        lines[source.number] = [each for each in cells if each]
        agent.report.rows.append(Row(name=cues.method_of(source.reference), source=source.number, cells=cells))
    return await _paper_proposals(agent, sources, lines)


async def _themes(agent: Agent, sources: Sequence[Source]) -> list[list[Source]]:
    from scipy.cluster.hierarchy import fcluster, linkage

    if (count := min(len(sources) // PAPERS_IN_A_THEME, MOST_THEMES)) < 2:
        return [[*sources]] if sources else []
    texts = [f"{each.reference.title}. {each.reference.abstract}"[:1500] for each in sources]
    vectors: Any = np.array(await encoders.embed_passages(agent.meter, texts))
    labels = fcluster(linkage(vectors, "ward"), count, "maxclust")
    return [
        [each for each, own in zip(sources, labels, strict=True) if own == label] for label in dict.fromkeys(labels)
    ]


async def _paper_proposals(agent: Agent, sources: Sequence[Source], lines: dict[int, list[Line]]) -> list[Proposal]:
    """Those from outside, and those of the library that the target collection lacks."""
    own, filed = agent.own, None
    if own.collection_id:
        held = await collections.paper_ids(agent.work, own.library_id, own.collection_id)
        filed = set(await agent.work.all(held))
    return [
        Proposal(
            **access.place_of(own),
            run_id=own.id,
            kind=ProposalKind.PAPER,
            reference=each.reference.as_json(),
            reason=agent.report.considered[each.number - 1].reason,
            quote=next((line.quote for line in lines[each.number]), ""),
            collection_id=own.collection_id,
            project_id=own.project_id,
            paper_id=each.paper_id,
        )
        for each in sources
        if each.paper_id is None or (filed is not None and each.paper_id not in filed)
    ]
