"""The run that turns a description into a proven practical."""

import asyncio
from typing import NamedTuple
from uuid import UUID, uuid4

import scene_dsl
from domain.ai import routing
from domain.ai.metering import Meter
from domain.assets import using
from domain.core.errors import Invalid
from domain.core.text import required_text
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.curriculum import contents, draft, scene_blocks
from domain.curriculum.entities import Block, Lesson
from domain.generation import sections
from domain.generation.author import Author
from domain.generation.pipeline import QUEUE
from domain.generation.practicals import by_model, by_rule, forms, procedures, resolving
from domain.generation.practicals.procedures import FEWEST_STEPS, MOST_SENTENCES, Procedure
from domain.materials import access
from domain.runs import requests
from domain.runs.entities import Run
from domain.runs.leases import Lease
from scene_dsl.composing import Plan, Prohibition, Step, compose
from scene_dsl.schema import Json

WRITE_SCENE = requests.RunKind("write-scene", QUEUE)
MAX_PROMPT = 4000


class Staged(NamedTuple):
    document: Json
    asset_ids: list[UUID]
    by_model: int  # how many of the procedure's sentences


async def request(work: UnitOfWork, course_id: UUID, lesson_id: UUID | None, prompt: str) -> tuple[UUID, Run]:
    """With the id that the scene will have. Nothing is added to the draft unless it is proven."""
    corpus, scene_id = await corpus_to_edit(work, course_id), uuid4()
    if lesson_id and (await draft.find(work, Lesson, lesson_id)).course_id != course_id:
        raise draft.missing()
    asked: Json = {"prompt": required_text(prompt, field="prompt", limit=MAX_PROMPT), "scene_id": str(scene_id)}
    place: Json = {"corpus_id": course_id, "lesson_id": lesson_id and str(lesson_id)}
    return scene_id, await requests.start(work, WRITE_SCENE, corpus.organization_id, **asked, **place)


async def add_scene(lease: Lease) -> None:
    asked, course_id, organization_id = lease.run.arguments, lease.run.corpus_id, lease.run.organization_id
    assert course_id
    scene_id = UUID(asked["scene_id"])
    async with lease.runtime.work(lease.principal) as work:
        await corpus_to_edit(work, course_id)
        if await work.first(contents.parts(Block, contents.Version(course_id)).where(Block.id == scene_id)):
            return
        if await access.is_any_being_read(work, course_id):
            await lease.wait_for_others()
        await lease.report(0, "READING")
        author = Author(Meter(work, organization_id, "generate"), await routing.route_for(work, organization_id))
        procedure = await _procedure_for(author.meter, course_id, asked["prompt"])
        await work.commit()
        document, asset_ids, by_model = await _scene_of(lease, author, procedure)
    await lease.note(sentences_by_model=by_model)
    async with lease.work() as work:
        for asset_id in sorted(set(asset_ids)):
            await using.attach(work, course_id, asset_id)
        lesson_id = asked["lesson_id"] and UUID(asked["lesson_id"])
        await scene_blocks.create(work, course_id, lesson_id, document, scene_id)


async def _procedure_for(meter: Meter, course_id: UUID, prompt: str) -> Procedure:
    found = procedures.typed_in(prompt)
    if found is None:
        written = await asyncio.to_thread(procedures.written_in, await sections.sources_of(meter.work, course_id))
        found = await procedures.nearest(meter, prompt, written)
    if found is None:
        raise Invalid("No procedure in the materials matches that. Add one, or type its steps as a numbered list.")
    if len(found.sentences) > MOST_SENTENCES:
        raise Invalid("A procedure can have up to {limit} sentences. Split it in two.", limit=MOST_SENTENCES)
    return found


async def _scene_of(lease: Lease, author: Author, procedure: Procedure) -> Staged:
    """A model gets one more try, told of its faults. The last resort is the rules' own plan."""
    await lease.report(0.2, "PLANNING")
    failure, faults = None, list[str]()
    for is_last in (False, True) if author.can_write else ():
        if (planned := await by_model.plan_of(author, procedure, faults)) is None:
            break
        faults = planned.faults
        is_worth_staging = is_last or 3 * len(faults) <= len(procedure.sentences)
        try:
            if planned.by_model and is_worth_staging:
                return await _staged(lease, author.meter, procedure, planned.plan, planned.by_model)
        except Invalid as error:
            failure, faults = error, [*faults, str(error)]
        if not faults:
            break
        await lease.report(0.4, "REPAIRING")
    if procedure.language in by_rule.GRAMMARS:
        plan = await asyncio.to_thread(by_rule.plan_of, *procedure[:3])
        if bodiless := await forms.bodiless_in(author.meter, plan):
            plan = await asyncio.to_thread(by_rule.plan_of, *procedure[:3], bodiless=bodiless)
        return await _staged(lease, author.meter, procedure, plan, 0)
    if author.route:
        raise (
            failure
            or author.fault
            or Invalid("The language model's plan didn't match the procedure. Try again, or use another model.")
        )
    raise Invalid("Without a language model, only procedures in English and Russian can be staged.")


async def _staged(lease: Lease, meter: Meter, procedure: Procedure, plan: Plan, by_model: int) -> Staged:
    assert lease.run.corpus_id
    await lease.report(0.6, "RESOLVING")
    asset_ids = await resolving.resolve(meter, lease.run.corpus_id, plan)
    await meter.work.commit()
    if not _needs_a_room(plan):
        raise Invalid(
            "Little in this procedure is done with objects in a room. A timeline widget would suit it better."
        )
    cited: list[Step | Prohibition] = [*plan.steps, *plan.prohibitions]
    for each in () if procedure.is_quotable else cited:
        each.quote = None
    await lease.report(0.8, "COMPILING")
    try:
        document, found = await asyncio.to_thread(compose, plan)
    except scene_dsl.Unplayable as error:
        found = scene_dsl.Check(list(error.problems))
    if found.problems:
        raise Invalid("The practical couldn't be proven completable. {reason}", reason=found.problems[0].message)
    return Staged(document, asset_ids, by_model)


def _needs_a_room(plan: Plan) -> bool:
    is_real = (each.prop or each.model or each.is_door for each in plan.items.values())
    return len(plan.steps) >= FEWEST_STEPS and (any(is_real) or any(each.deed.thing for each in plan.steps))
