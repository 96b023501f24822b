from datetime import timedelta
from pathlib import Path
from uuid import UUID, uuid5

from domain.bank import shelves
from domain.blocks.kinds import BlockKind
from domain.core.principal import Role
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.courses import catalogue
from domain.courses.entities import Course, Navigation
from domain.courses.rules import Rules
from domain.curriculum import contents, editing, publishing, scene_blocks
from domain.discussions import announcements
from domain.files import keeping
from domain.generation import outlines, pipeline
from domain.identity import organizations
from domain.ingestion import adding
from domain.items.quiz import Draw, Quiz
from domain.learning import assignments, releases
from domain.materials.entities import Material
from domain.runs import requests
from domain.runs.leases import Lease
from scene_dsl.catalogue import example

DEMO = requests.RunKind("demo", pipeline.QUEUE)
TITLE = "Workplace fire safety and evacuation"

FINAL_QUESTIONS = 8

_MATERIALS = Path(__file__).parent / "materials"
_WELCOME = (
    "Every paragraph in this course ends with a small number. Choose it to see the words that it came from. "
    "The course is a sample: follow your own workplace's plan and your local rules."
)


async def install(work: UnitOfWork, organization_id: UUID) -> Course:
    """An educator gets it once in each organisation. Asking again gives the same course."""
    await organizations.get(work, organization_id, needs=Role.EDUCATOR)
    course_id = uuid5(organization_id, f"demo {work.principal.user_id}")
    if existing := (await catalogue.by_id(work, [course_id])).get(course_id):
        return existing
    files = [await keeping.store(work, path, organization_id, path.name) for path in sorted(_MATERIALS.glob("*.md"))]
    rules = Rules(title=TITLE, navigation=Navigation.LINEAR, certificate_months=12)
    course = await catalogue.create(work, organization_id, rules, course_id=course_id)
    for file in files:
        title = file.name.partition("-")[2].removesuffix(".md").replace("-", " ").capitalize()
        material = Material(organization_id=organization_id, corpus_id=course.id, title=title)
        await adding.add_held_file(work, material, await work.add(keeping.copy_of(file, organization_id)))
    outline = await outlines.of_course(work, course.id)
    outline.run_id = (await requests.start(work, DEMO, organization_id, corpus_id=course.id)).id
    await work.add(outline)
    return course


async def build(lease: Lease) -> None:
    await pipeline.generate_course(lease)
    course_id = lease.run.corpus_id
    assert course_id
    async with lease.work() as work:
        if await publishing.newest(work, course_id) is None:
            await _add_final_test(work, course_id)
            await scene_blocks.create(work, course_id, None, example("office-fire") | {"isGraded": True})
            await releases.publish(work, course_id, note=None, is_pilot=False, moves_all=True)
            terms = assignments.Terms("Complete your fire safety training", (now() + timedelta(days=30)).date())
            await assignments.create(work, course_id, terms)
            await announcements.announce(work, course_id, "Welcome", _WELCOME, group_id=None, sends_mail=False)


async def _add_final_test(work: UnitOfWork, course_id: UUID) -> None:
    if count := min(FINAL_QUESTIONS, (await shelves.tag_counts(work, course_id))[0]):
        quiz = Quiz(title="Final test", draws=[Draw(count=count)], is_graded=True, time_limit_minutes=15, pass_mark=75)
        last = (await contents.tree(work, contents.Version(course_id))).lessons[-1]
        await editing.add(work, last.id, BlockKind.QUIZ, quiz.as_json(), None)
