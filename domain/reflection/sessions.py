"""Starting and finding reflections. Like its conversation, a reflection is its student's alone."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from domain.ai import routing
from domain.conversations import talking
from domain.conversations.entities import Conversation, ConversationKind
from domain.core.errors import NotFound
from domain.core.paging import Page, Slice, paginate
from domain.core.principal import Principal
from domain.core.settings import NO_MODEL
from domain.core.tables import among, blended
from domain.core.work import UnitOfWork
from domain.corpora import access as corpora
from domain.courses import catalogue
from domain.profiles import own
from domain.reflection import by_model, parsing, schedules, versions
from domain.reflection.entities import Reflection, Step
from domain.reflection.protocol import Part
from domain.reflection.script import Script

BY_RULE = "rules.v1"  # stands for `reading` and `script`, as a prompt's version does for a model


def visible(principal: Principal) -> SelectOfScalar[Reflection]:
    mine = select(Reflection).filter_by(user_id=principal.user_id)
    return mine.where(col(Reflection.course_id).in_(corpora.readable_ids(principal)))


async def get(work: UnitOfWork, reflection_id: UUID, *, lock: bool = False) -> Reflection:
    chosen = visible(work.principal).filter_by(id=reflection_id).execution_options(populate_existing=True)
    if reflection := await work.first(chosen.with_for_update(key_share=True) if lock else chosen):
        return reflection
    raise NotFound("This reflection doesn't exist, or it isn't yours.")


async def mine(work: UnitOfWork, course_id: UUID, wanted: Slice) -> Page[Reflection]:
    await corpora.corpus_to_read(work, course_id)
    return await paginate(work, visible(work.principal).filter_by(course_id=course_id), wanted, descending=True)


async def steps_of(work: UnitOfWork, reflection_ids: Sequence[UUID]) -> dict[UUID, list[Step]]:
    """The caller has checked access."""
    found: dict[UUID, list[Step]] = {each: [] for each in reflection_ids}
    for step in await work.all(
        select(Step).where(among(Step.reflection_id, reflection_ids)).order_by(col(Step.position))
    ):
        found[step.reflection_id].append(step)
    return found


async def start(work: UnitOfWork, course_id: UUID, schedule_id: UUID | None, *, language: str) -> Reflection:
    """Or return the one for the same occasion, or one that was opened and never answered."""
    course = await catalogue.course_to_read(work, course_id)
    await work.execute(sa.select(sa.func.pg_advisory_xact_lock(blended(course_id, work.principal.user_id).int >> 65)))
    version, earlier = await versions.current(work, course), visible(work.principal).filter_by(course_id=course_id)
    due = await schedules.occurrence_for_me(work, course, schedule_id) if schedule_id else None
    if due:
        same = earlier.filter_by(schedule_id=schedule_id, occurrence=due.occurrence)
    else:
        same = (
            earlier.filter_by(schedule_id=None, protocol_id=version.id, language=language)
            .join(Conversation)
            .filter_by(message_count=1)
        )
    if found := await work.first(same):
        return found

    last = await work.first(
        earlier.where(col(Reflection.completed_at).is_not(None)).order_by(col(Reflection.completed_at).desc()).limit(1)
    )
    conversation = await talking.start(work, course_id, ConversationKind.REFLECTION)
    protocol, profile = parsing.parse(version.source), await own.get(work)
    route = await routing.route_for(work, course.organization_id)
    reflection = Reflection(
        id=conversation.id,
        organization_id=course.organization_id,
        course_id=course_id,
        user_id=work.principal.user_id,
        protocol_id=version.id,
        schedule_id=schedule_id,
        occurrence=due.occurrence if due else None,
        occasion=due.schedule.title if due else course.title,
        called=await own.name_to_use(work),
        last_goal=(last.summary[Part.GOAL] or None) if last and last.summary else None,
        language=language,
        prompt_version=by_model.PROMPT_VERSION if route else BY_RULE,
        model_name=route[0].name if route else NO_MODEL,
        stage=protocol.stages[0].key,
    )
    opening = Script(protocol, reflection, profile.tone).opening()
    await talking.open_with(work, conversation, opening, stage=reflection.stage, model=NO_MODEL, prompt_version=BY_RULE)
    return await work.add(reflection)
