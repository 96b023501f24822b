"""The runs that plan a course and write it. A repeat carries on after the lessons that are done."""

from collections.abc import Sequence
from uuid import NAMESPACE_OID, UUID, uuid5

from domain.ai import routing
from domain.ai.metering import Meter
from domain.core.errors import Conflict, Invalid
from domain.core.tables import blended
from domain.core.work import UnitOfWork
from domain.curriculum import draft
from domain.generation import lessons, merging, naming, outlines, planning, sections
from domain.generation.author import Author
from domain.generation.entities import Outline, PlannedLesson, PlannedModule
from domain.generation.sections import Source
from domain.materials import access
from domain.notifications import sending
from domain.notifications.entities import NotificationKind
from domain.runs import requests
from domain.runs.entities import Run
from domain.runs.leases import Lease

QUEUE = "generation"
PLAN, GENERATE = requests.RunKind("outline", QUEUE), requests.RunKind("generate", QUEUE)
PLANNING_SHARE = 0.15


async def request(
    work: UnitOfWork, course_id: UUID, kind: requests.RunKind, *, starts_over: bool = False, with_quizzes: bool = True
) -> Run:
    """Asking again while it is under way gives the same run."""
    course = await draft.lock(work, course_id)
    outline = await outlines.of_course(work, course_id)
    if outline.run_id and not (run := await requests.get(work, outline.run_id)).status.is_over:
        if run.kind != kind.name:
            raise Conflict("This course is being generated. Wait for that, or stop it.")
        return run
    has_any = await work.first(access.searchable(work.principal, course_id).limit(1))
    if not has_any and not await access.is_any_being_read(work, course_id):
        raise nothing_to_teach()
    run = await requests.start(
        work, kind, course.organization_id, corpus_id=course_id, starts_over=starts_over, with_quizzes=with_quizzes
    )
    outline.run_id, outline.notice = run.id, None
    await work.add(outline)
    return run


async def plan_course(lease: Lease) -> None:
    async with lease.runtime.work(lease.principal) as work:
        author, sources = await _prepare(lease, work)
        await _plan(lease, author, sources, share=1)
        await _note_fault(lease, author)


async def generate_course(lease: Lease) -> None:
    async with lease.runtime.work(lease.principal) as work:
        author, sources = await _prepare(lease, work)
        await _plan(lease, author, sources, share=PLANNING_SHARE)
        known = sections.by_key(sources)
        async with lease.work() as own:
            course = await draft.begin_change(own, _course_id(lease))
            plan = await outlines.in_force(own, await outlines.of_course(own, course.id), set(known))
            to_write = await merging.lay_out(own, course, plan)
        ids = [str(lesson.id) for lesson in to_write]
        last = lease.run.arguments.get("written_up_to")
        for at in range(ids.index(last) + 1 if last in ids else 0, len(ids)):
            await lease.report(PLANNING_SHARE + (1 - PLANNING_SHARE) * at / len(ids), "WRITING")
            taught = [known[key] for key in to_write[at].section_keys]
            script = await lessons.write(author, to_write[at], taught)
            if lease.run.arguments.get("with_quizzes", True):
                await lessons.set_questions(author, script, to_write[at], taught)
            await work.commit()
            async with lease.work() as own:
                await merging.fill(own, to_write[at].id, script)
            if author.route:  # quoting is quicker than keeping notes
                await lease.note(written_up_to=ids[at])
                await lease.note_headway()
        await _note_fault(lease, author)
    async with lease.work() as own:
        told, path = [lease.run.requested_by], f"/courses/{course.id}/edit"
        await sending.notify(own, told, NotificationKind.LESSONS_BUILT, course, course.id, path)


async def _prepare(lease: Lease, work: UnitOfWork) -> tuple[Author, list[Source]]:
    if await access.is_any_being_read(work, _course_id(lease)):
        await lease.wait_for_others()
    await lease.report(0, "PLANNING")
    sources = [each for each in await sections.sources_of(work, _course_id(lease)) if each.sections]
    if not sources:
        raise nothing_to_teach()
    organization_id = lease.run.organization_id
    author = Author(Meter(work, organization_id, "generate"), await routing.route_for(work, organization_id))
    return author, sources


async def _plan(lease: Lease, author: Author, sources: Sequence[Source], *, share: float) -> None:
    """An outline that an author has edited only gains modules for new materials."""
    work, course_id = author.meter.work, _course_id(lease)
    before = await outlines.of_course(work, course_id)
    revision, starts_over = before.revision, lease.run.arguments.get("starts_over")
    edition_ids = [str(each.edition.id) for each in sources]
    if edition_ids == before.edition_ids and not starts_over:
        return
    keeps = before.is_edited and not starts_over
    new = [each for each in sources if not keeps or str(each.material.id) not in before.material_ids]
    modules: list[PlannedModule] = []
    for done, source in enumerate(new):
        await lease.report(share * done / len(new), "PLANNING")
        modules += await _modules_for(author, source, is_alone=len(sources) == 1)
    _tell_apart(modules)
    await work.commit()
    async with lease.work() as own:
        await draft.lock(own, course_id)
        outline = await outlines.of_course(own, course_id)
        if outline.revision == revision:  # or an author's edit has overtaken us
            await own.add(_replanned(outline, modules, sources, keeps=keeps))
    await lease.note(starts_over=False)


def _replanned(outline: Outline, modules: list[PlannedModule], sources: Sequence[Source], *, keeps: bool) -> Outline:
    outline.modules = [*outline.modules, *modules] if keeps else modules
    outline.edition_ids = [str(each.edition.id) for each in sources]
    outline.material_ids = sorted(
        {*(outline.material_ids if keeps else ()), *(str(each.material.id) for each in sources)}
    )
    outline.revision, outline.is_edited = outline.revision + 1, keeps
    return outline


async def _modules_for(author: Author, source: Source, *, is_alone: bool) -> list[PlannedModule]:
    chapters = planning.chapters_of(source, is_alone=is_alone)
    runs = [run for chapter in chapters for run in chapter.lessons]
    titles = await naming.titles_for(author.meter, source, runs)
    planned = []
    for run, title, objectives in zip(runs, titles, naming.objectives_of(source, runs, titles), strict=True):
        title, objectives = await naming.reworded(author, source, run, title) or (title, objectives)
        lesson_id = _planned_id(source, "lesson", run[0].key)
        planned.append(PlannedLesson(id=lesson_id, title=title, objectives=objectives, sections=[s.key for s in run]))
    modules = []
    for at, chapter in enumerate(chapters):
        own, planned = planned[: len(chapter.lessons)], planned[len(chapter.lessons) :]
        module_id = _planned_id(source, "module", chapter.lessons[0][0].key if at else "")
        modules.append(PlannedModule(id=module_id, title=chapter.title or source.title, lessons=own))
    return modules


def _planned_id(source: Source, kind: str, section_key: str) -> str:
    """It follows from the section, so that planning again finds the same part, in a copy of the course too."""
    place = uuid5(NAMESPACE_OID, f"{kind} {section_key.partition(':')[2]}")
    return str(blended(place, source.material.id))


def _tell_apart(modules: Sequence[PlannedModule]) -> None:
    entries = [(module["title"], lesson) for module in modules for lesson in module["lessons"]]
    titles = naming.numbered_apart([lesson["title"] for _, lesson in entries], [owner for owner, _ in entries])
    for (_, lesson), title in zip(entries, titles, strict=True):
        lesson["title"] = title
    for module, title in zip(
        modules, naming.numbered_apart([m["title"] for m in modules], [""] * len(modules)), strict=True
    ):
        module["title"] = title


async def _note_fault(lease: Lease, author: Author) -> None:
    if author.fault:
        async with lease.work() as work:
            (await outlines.of_course(work, _course_id(lease))).notice = author.fault.stored()


def _course_id(lease: Lease) -> UUID:
    assert lease.run.corpus_id
    return lease.run.corpus_id


def nothing_to_teach() -> Invalid:
    return Invalid("Add a material that students may read first. Lessons are made from those.")
