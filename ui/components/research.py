"""Thin wrappers over the TypeScript of research libraries."""

import reflex as rx

from ui.build import MODULES
from ui.components.browser import Citing


class LibrariesPage(rx.Component):
    library = f"$/{MODULES}/library/LibrariesPage"
    tag = "LibrariesPage"


class _OfLibrary(Citing):
    course_id: rx.Var[str]
    can_edit: rx.Var[bool]


class PapersPage(_OfLibrary):
    library = f"$/{MODULES}/library/PapersPage"
    tag = "PapersPage"


class ActivityPage(_OfLibrary):
    library = f"$/{MODULES}/library/ActivityPage"
    tag = "ActivityPage"


class ProjectsPage(_OfLibrary):
    library = f"$/{MODULES}/projects/ProjectsPage"
    tag = "ProjectsPage"


class AgentsPage(_OfLibrary):
    library = f"$/{MODULES}/agents/AgentsPage"
    tag = "AgentsPage"


class InboxPage(_OfLibrary):
    library = f"$/{MODULES}/agents/InboxPage"
    tag = "InboxPage"


class PendingProposals(rx.Component):
    library = f"$/{MODULES}/library/marks"
    tag = "PendingProposals"

    library_id: rx.Var[str]


class AskedOf(rx.Component):
    library = f"$/{MODULES}/library/marks"
    tag = "AskedOf"

    library_id: rx.Var[str]
    conversation_id: rx.Var[str]


class FoundPapers(rx.Component):
    library = f"$/{MODULES}/library/FoundPapers"
    tag = "FoundPapers"

    library_id: rx.Var[str]
    query: rx.Var[str]
