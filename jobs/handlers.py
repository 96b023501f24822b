"""Which function does each kind of run."""

from functools import partial

from domain.agents.runs import RESEARCH
from domain.agents.workflows import research
from domain.ai.model_check import CHECK_MODEL, check_model
from domain.assets import adding, packs, scouting
from domain.attempts import marking, reviewing
from domain.attempts.suggesting import suggest_grades
from domain.conversations.entities import ConversationKind
from domain.conversations.replying import write_reply
from domain.conversations.screening import screened
from domain.conversations.talking import REPLY
from domain.counsellor import counselling
from domain.demo import fire_safety
from domain.generation import extras
from domain.generation.copilot import propose
from domain.generation.pipeline import GENERATE, PLAN, generate_course, plan_course
from domain.generation.practicals.editing import EDIT_SCENE, interpret
from domain.generation.practicals.pipeline import WRITE_SCENE, add_scene
from domain.generation.proposals import PROPOSE
from domain.ingestion.adding import INGEST
from domain.ingestion.context_lines import WRITE_CONTEXT, write_context_lines
from domain.ingestion.pipeline import ingest
from domain.library import identifying, importing, imports
from domain.reflection import responding as reflection
from domain.runs.execution import Handler
from domain.study import commands
from domain.study.cards import writing
from domain.study.notes import keeping
from domain.study.plans import planning
from domain.study.rounds import preparing
from domain.study.videos import analysing
from domain.transfer.moving import TRANSFER, carry_out
from domain.tutor.answering import answer
from jobs.fetching import scholarly
from jobs.fetching.collections import open_web
from jobs.fetching.links import fetch_link
from jobs.modelling.normalising import normalise
from jobs.reading.first_page import first_page_text
from jobs.reading.isolation import read_in_subprocess

RESPONDERS = {
    ConversationKind.TUTOR: screened(commands.or_else(answer)),
    ConversationKind.REFLECTION: screened(reflection.respond, goes_on=True),
    ConversationKind.COUNSEL: screened(counselling.respond),
}

HANDLERS: dict[str, Handler] = {
    INGEST.name: partial(ingest, read=read_in_subprocess, fetch=fetch_link),
    WRITE_CONTEXT.name: write_context_lines,
    REPLY.name: partial(write_reply, responders=RESPONDERS),
    CHECK_MODEL.name: check_model,
    PLAN.name: plan_course,
    GENERATE.name: generate_course,
    PROPOSE.name: propose,
    extras.WRITE_QUESTIONS.name: extras.add_questions,
    extras.WRITE_WIDGET.name: extras.add_widget,
    WRITE_SCENE.name: add_scene,
    EDIT_SCENE.name: interpret,
    adding.PREPARE.name: partial(adding.prepare, normalise=normalise, open_web=open_web),
    packs.IMPORT.name: partial(packs.import_pack, normalise=normalise),
    scouting.SCOUT.name: partial(scouting.scout, open_web=open_web),
    writing.WRITE_CARDS.name: writing.write,
    keeping.WRITE_NOTE.name: keeping.write,
    preparing.PREPARE_ROUND.name: preparing.prepare,
    planning.MAKE_PLAN.name: planning.make,
    analysing.ANALYSE.name: analysing.analyse,
    marking.SUGGEST.name: partial(suggest_grades, read=read_in_subprocess),
    reviewing.REGRADE.name: reviewing.regrade,
    imports.FROM_FILE.name: partial(importing.from_file, open_web=scholarly.open_web),
    imports.FROM_LINES.name: partial(importing.from_lines, open_web=scholarly.open_web),
    imports.FROM_PDF.name: partial(identifying.identify, open_web=scholarly.open_web, first_page=first_page_text),
    imports.FETCH_TEXTS.name: partial(importing.fetch_texts, open_web=scholarly.open_web),
    RESEARCH.name: partial(research, open_web=scholarly.open_web),
    TRANSFER.name: carry_out,
    fire_safety.DEMO.name: fire_safety.build,
}
