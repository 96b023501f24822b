"""Thin wrappers over the TypeScript of reflection, the counsellor, safeguarding and accounts without email."""

import reflex as rx
from reflex.event import no_args_event_spec

from ui.build import MODULES


class ReflectPage(rx.Component):
    library = f"$/{MODULES}/reflection/ReflectPage"
    tag = "ReflectPage"

    course_id: rx.Var[str]
    is_author: rx.Var[bool]


class DueReflections(rx.Component):
    library = f"$/{MODULES}/reflection/Due"
    tag = "DueReflections"

    course_id: rx.Var[str]
    moment: rx.Var[str]


class CounsellorPage(rx.Component):
    library = f"$/{MODULES}/counsellor/CounsellorPage"
    tag = "CounsellorPage"


class Care(rx.Component):
    library = f"$/{MODULES}/talk/Care"
    tag = "Care"

    words: rx.Var[str]


class WhoCanSee(rx.Component):
    library = f"$/{MODULES}/talk/WhoCanSee"
    tag = "WhoCanSee"

    usually: rx.Var[str]
    corpus_id: rx.Var[str]
    conversation_id: rx.Var[str]


class SafetyPage(rx.Component):
    library = f"$/{MODULES}/safety/SafetyPage"
    tag = "SafetyPage"


class OpenIncidents(rx.Component):
    library = f"$/{MODULES}/safety/OpenIncidents"
    tag = "OpenIncidents"

    organization_id: rx.Var[str]


class SafetyContacts(rx.Component):
    library = f"$/{MODULES}/safety/Contacts"
    tag = "SafetyContacts"

    on_changed: rx.EventHandler[no_args_event_spec]  # type: ignore[valid-type,type-arg]
