from dataclasses import replace

import reflex as rx

from ui.chat import pages as chat
from ui.components.layout import div
from ui.components.study import NotebooksPage, PlanPage, ProfilePage, StudyPage, TodayPage
from ui.courses.tools import tool_page
from ui.grades.state import AssessmentState
from ui.materials import pages as materials
from ui.search import pages as search
from ui.shell.frame import page
from ui.sources.beside import sharing_with_source
from ui.sources.state import SourceState
from ui.study.state import OwnPageState

_NOTEBOOK = "/notebooks/[notebook_key]"


def _with_source(tool: type[rx.Component]) -> rx.Component:
    return sharing_with_source(div("flex min-h-0 min-w-0 flex-col", tool.create(on_cite=SourceState.open_beside)))


@page("/today", "today.title", OwnPageState.load)
def today() -> rx.Component:
    return _with_source(TodayPage)


@page("/plans/[plan_key]", "today.plans", OwnPageState.load)
def plan() -> rx.Component:
    return _with_source(PlanPage)


@page("/notebooks", "notebooks.title", OwnPageState.load)
def notebooks() -> rx.Component:
    return NotebooksPage.create()


@page("/profile", "profile.title", OwnPageState.load)
def profile() -> rx.Component:
    return ProfilePage.create()


@page("/courses/[course_key]/study", "course.study", AssessmentState.load)
def study() -> rx.Component:
    return tool_page(StudyPage)


notebook_materials = replace(materials.materials, route=_NOTEBOOK)
notebook_tutor = replace(chat.ask, route=f"{_NOTEBOOK}/ask")
notebook_search = replace(search.search, route=f"{_NOTEBOOK}/search")
notebook_study = replace(study, route=f"{_NOTEBOOK}/study")
