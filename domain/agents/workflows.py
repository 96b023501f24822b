"""The run: find, screen and read, and then what its workflow does with the papers."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from domain.agents import designing, finding, proposals, reading, screening, surveying
from domain.agents.agent import Agent
from domain.agents.entities import AgentRun, Proposal, Workflow
from domain.ai import routing
from domain.core.errors import Unavailable
from domain.core.i18n import translate
from domain.library import access, activity
from domain.library.entities import Happening, Paper
from domain.library.services.web import OpenWeb
from domain.notifications import sending
from domain.notifications.entities import NotificationKind
from domain.runs.leases import Lease

LONGEST_MINUTES = 60

_WORKFLOWS: dict[Workflow, Callable[[Agent, Sequence[reading.Source]], Awaitable[list[Proposal]]]] = {
    Workflow.LITERATURE_REVIEW: surveying.review,
    Workflow.MODEL_RESEARCH: surveying.compare,
    Workflow.EXPERIMENT_DESIGN: designing.design,
    Workflow.GAP_ANALYSIS: designing.find_gaps,
}


async def research(lease: Lease, open_web: OpenWeb) -> None:
    async with lease.runtime.work(lease.principal) as work, open_web(lease.runtime) as web:
        own = await access.to_read(work, AgentRun, lease.run.id)
        if own.report is not None:
            return
        agent = Agent(lease, work, own, await routing.route_for(work, own.organization_id), web)
        try:
            async with asyncio.timeout(60 * LONGEST_MINUTES):
                await _conclude(agent, await _carry_out(agent))
        except TimeoutError:
            raise Unavailable(
                "This run was stopped after {limit} minutes. Ask for fewer papers.", limit=LONGEST_MINUTES
            ) from None


async def _carry_out(agent: Agent) -> list[Proposal]:
    await agent.resume()
    await agent.lease.report(0.02, "SEARCHING")
    if not agent.route:
        await agent.notice(
            translate("There is no language model, so this quotes the papers' own words.", agent.language)
        )
    past = await proposals.past_of(agent.work, agent.own.library_id)
    chosen = await screening.screen(agent, await finding.candidates(agent), past)
    if not chosen:
        await agent.notice(
            translate("No paper on this was found. Try other words, or add papers to the library.", agent.language)
        )
        return []
    return await _WORKFLOWS[agent.own.workflow](agent, await reading.read(agent, chosen))


async def _conclude(agent: Agent, offered: Sequence[Proposal]) -> None:
    """In one transaction, against the library as it is by now."""
    await agent.work.commit()
    async with agent.lease.work() as work:
        own = await access.to_edit(work, AgentRun, agent.own.id)
        past = await proposals.past_of(work, own.library_id)
        papers = await access.by_id(work, Paper, [each.paper_id for each in offered if each.paper_id])
        for each in offered:
            each.collection_id, each.project_id = each.collection_id and own.collection_id, own.project_id
            each.paper_id = each.paper_id if each.paper_id in papers else None
        fresh = [each for each in offered if not past.has_like(each) and (each.project_id or not each.design)]
        await work.insert(fresh)
        own.report = agent.report.model_dump(mode="json", exclude_defaults=True)
        await activity.record(work, own, Happening.PROPOSED, own.topic, len(fresh), own.id)
        library, told = await access.library_to_read(work, own.library_id), [agent.lease.run.requested_by]
        path = f"/libraries/{library.id}/agents?run={own.id}"
        await sending.notify(work, told, NotificationKind.AGENT_FINISHED, library, own.id, path, own.topic)
    await agent.log(translate("Finished. New proposals: {count}.", agent.language, count=len(fresh)))
