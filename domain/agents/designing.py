"""The experiment designer and the gap analyser. Both propose experiments for a project."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from domain.agents import cues, reading
from domain.agents.agent import Agent
from domain.agents.entities import Proposal, ProposalKind
from domain.agents.reading import Source
from domain.agents.report import Line, Section
from domain.ai import encoders, gateway
from domain.core.errors import NotFound
from domain.core.i18n import translate
from domain.library import access, projects
from domain.library.entities import Experiment, ExperimentStatus, Project
from domain.library.projects import Design, Metric
from domain.references.markup import folded
from domain.verifying.statements import Statement

MOST_PROPOSED = 5
LIMITS_FROM_A_PAPER = 2
SAME_LIMIT, TAKEN_UP = 0.7, 0.55  # cosines

_NAMES = {"type": "array", "items": {"type": "string", "maxLength": 120}, "maxItems": 4}
_DESIGN = gateway.Task(
    Path(__file__).parent / "prompts" / "design.v1.md",
    gateway.object_with(
        title={"type": "string", "maxLength": 120},
        hypothesis={"type": "string", "maxLength": 400},
        **dict.fromkeys(("baselines", "variables", "metrics", "tasks"), _NAMES),
    ),
    max_tokens=600,
    patience_seconds=120,
)


class _Bench:
    """The project as it stands."""

    def __init__(self, project: Project, experiments: Sequence[Experiment]) -> None:
        self.project = project
        self.tried = [Design.model_validate(each.design) for each in experiments]
        done = [own for own, each in zip(self.tried, experiments, strict=True) if each.status is ExperimentStatus.DONE]
        self.baselines = [each.title for each in done[-2:]]
        self.metrics = [*dict.fromkeys(metric.name for each in self.tried for metric in each.metrics)]
        self.settings = [*dict.fromkeys(setting.name for each in self.tried for setting in each.configuration)]

    def has_tried(self, method: str) -> bool:
        return any(f" {folded(method)} " in f" {folded(str(each.as_json()))} " for each in self.tried)


async def design(agent: Agent, sources: Sequence[Source]) -> list[Proposal]:
    bench, language = await _bench(agent), agent.language
    proposals: list[Proposal] = []
    for source in sources:
        method = cues.method_of(source.reference)
        if bench.has_tried(method):
            await agent.log(translate("The project has already tried {method}.", language, method=method))
        elif len(proposals) < MOST_PROPOSED and source.sentences():
            await agent.lease.report(0.5 + 0.45 * len(proposals) / MOST_PROPOSED, "WRITING")
            pools = source.sentences(cues.APPROACH) or source.sentences(), source.sentences(cues.RESULT)
            quotes = [*dict.fromkeys([q for each in pools for q in await reading.best(agent, each, agent.own.topic)])]
            lines = await reading.stated(agent, source, quotes, "What was tried, and with what result?")
            named = {"method": method, "project": bench.project.title}
            title = translate("Try the approach of {method}", language, method=method)
            hypothesis = translate(
                "For “{project}”, the approach of {method} does better than the baselines.", language, **named
            )
            proposals.append(await _proposal(agent, bench, source, lines, title, hypothesis))
            made = proposals[-1].design or {}
            agent.report.sections.append(Section(title=made["title"], remark=made["hypothesis"], lines=lines))
    return proposals


async def find_gaps(agent: Agent, sources: Sequence[Source]) -> list[Proposal]:
    bench, language = await _bench(agent), agent.language
    stated: list[tuple[Source, Line]] = []
    for source in sources:
        await agent.lease.report(0.5 + 0.2 * source.number / len(sources), "READING")
        # A paper's last such sentences are its own limits. Its first are those that it set out to remove.
        for quote in source.sentences(cues.LIMIT)[-LIMITS_FROM_A_PAPER:]:
            stated.append((source, await reading.line_of(agent, source, Statement(quote.text, quote))))
    if not stated:
        await agent.notice(
            translate(
                "None of these papers states a limit or an open question in what could be read. Full texts usually do.",
                language,
            )
        )
        return []
    tried = [f"{each.title}. {each.hypothesis}"[:1500] for each in bench.tried]
    vectors: Any = np.array(await encoders.embed_passages(agent.meter, [*(line.text for _, line in stated), *tried]))
    alike, proposals, taken_up = vectors @ vectors.T, list[Proposal](), []
    for group in _groups(alike[: len(stated), : len(stated)]):
        source, lines = stated[group[0]][0], [stated[at][1] for at in group]
        nearness = alike[group, len(stated) :].max(axis=0)
        if tried and nearness.max() >= TAKEN_UP:
            title = translate("Taken up by “{title}”", language, title=bench.tried[nearness.argmax()].title)
            taken_up.append(Section(title=title, lines=lines))
            continue
        title = translate("Untried: what {source} leaves open", language, source=source.reference.label)
        agent.report.sections.append(Section(title=title, lines=lines))
        if len(proposals) < MOST_PROPOSED:
            await agent.lease.report(0.7 + 0.25 * len(proposals) / MOST_PROPOSED, "WRITING")
            title = translate(
                "Look into: {question}", language, question=textwrap.shorten(lines[0].text, 110, placeholder="…")
            )
            hypothesis = translate(
                "“{project}” can settle what {source} leaves open: “{quote}”",
                language,
                project=bench.project.title,
                source=source.reference.label,
                quote=lines[0].text,
            )
            proposals.append(await _proposal(agent, bench, source, lines[:1], title, hypothesis))
    agent.report.sections += taken_up
    return proposals


def _groups(alike: Any) -> list[list[int]]:
    """Those that most papers share come first."""
    groups: list[list[int]] = []
    for at in range(len(alike)):
        if near := next((each for each in groups if alike[each[0], at] >= SAME_LIMIT), None):
            near.append(at)
        else:
            groups.append([at])
    return sorted(groups, key=len, reverse=True)


async def _bench(agent: Agent) -> _Bench:
    if agent.own.project_id is None:
        raise NotFound("The project that this was for has been deleted.")
    project = await access.to_read(agent.work, Project, agent.own.project_id)
    return _Bench(project, await projects.parts(agent.work, Experiment, project.id))


async def _proposal(
    agent: Agent, bench: _Bench, source: Source, lines: Sequence[Line], title: str, hypothesis: str
) -> Proposal:
    language, evidence = agent.language, [each.quote for each in lines]
    asked = {
        "project": f"{bench.project.title}. {bench.project.description}"[:600],
        "tried": [each.title for each in bench.tried[-8:]],
        "metrics": bench.metrics[:8],
        "evidence": evidence,
        "language": language,
    }
    told = translate("Designed an experiment from “{title}”.", language, title=source.reference.title)
    written = await agent.ask(_DESIGN, asked, told) or {}
    listed = {name: [*filter(None, written.get(name, []))] for name in ("baselines", "variables", "metrics", "tasks")}
    # A baseline is a reference of sorts, so the model may name only one that the paper or the project does.
    known = folded(" ".join([source.reference.abstract, *evidence, *(each.title for each in bench.tried)]))
    baselines = [*bench.baselines, *(each for each in listed["baselines"] if folded(each) and folded(each) in known)]
    metrics = [
        *bench.metrics[:4],
        *(listed["metrics"] or cues.metrics_in(" ".join([source.reference.abstract, *evidence]))),
    ]
    made = Design(
        title=(written.get("title") or title)[:300],
        hypothesis=written.get("hypothesis") or hypothesis,
        baselines=_once(baselines) or [translate("The project's present approach", language)],
        variables=_once(listed["variables"] or [translate("Method", language), *bench.settings[:3]]),
        metrics=[Metric(name=each) for each in _once(metrics) or [translate("Main outcome", language)]],
    )
    tasks = listed["tasks"] or [
        translate("Read {source}", language, source=source.reference.label),
        translate("Run the baselines: {names}", language, names="; ".join(made.baselines)),
        translate(
            "Run the experiment, and record: {names}", language, names=", ".join(each.name for each in made.metrics)
        ),
    ]
    return Proposal(
        **access.place_of(agent.own),
        run_id=agent.own.id,
        kind=ProposalKind.EXPERIMENT,
        reference=source.reference.as_json(),
        design=made.as_json(),
        tasks=[each[:300] for each in tasks],
        reason=translate("No experiment of the project covers this.", language),
        quote=evidence[0],
        project_id=bench.project.id,
        paper_id=source.paper_id,
    )


def _once(names: Sequence[str]) -> list[str]:
    return [*{each.casefold(): each for each in names}.values()][:8]
