from dataclasses import replace

import reflex as rx

from ui.chat import pages as chat
from ui.components.research import ActivityPage, AgentsPage, InboxPage, LibrariesPage, PapersPage, ProjectsPage
from ui.courses.state import CourseState
from ui.courses.tools import tool_page
from ui.grades.state import AssessmentState
from ui.search import pages as search
from ui.shell.frame import Page, page
from ui.study import pages as study
from ui.study.state import OwnPageState

_LIBRARY = "/libraries/[library_key]"


def _part(suffix: str, title_key: str, tool: type[rx.Component]) -> Page:
    return page(_LIBRARY + suffix, title_key, AssessmentState.load)(
        lambda: tool_page(tool, can_edit=CourseState.can_edit)
    )


@page("/libraries", "libraries.title", OwnPageState.load)
def libraries() -> rx.Component:
    return LibrariesPage.create()


papers = _part("", "libraries.papers", PapersPage)
projects = _part("/projects", "libraries.projects", ProjectsPage)
agents = _part("/agents", "libraries.agents", AgentsPage)
inbox = _part("/inbox", "libraries.inbox", InboxPage)
activity = _part("/activity", "libraries.activity", ActivityPage)
library_tutor = replace(chat.ask, route=f"{_LIBRARY}/ask")
library_search = replace(search.search, route=f"{_LIBRARY}/search")
library_study = replace(study.study, route=f"{_LIBRARY}/study")
