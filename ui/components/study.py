"""Thin wrappers over the TypeScript of the study space, the voice and the avatar."""

import reflex as rx

from ui.build import MODULES
from ui.components.browser import Citing


class TodayPage(Citing):
    library = f"$/{MODULES}/study/TodayPage"
    tag = "TodayPage"


class PlanPage(Citing):
    library = f"$/{MODULES}/study/PlanPage"
    tag = "PlanPage"


class StudyPage(Citing):
    library = f"$/{MODULES}/study/StudyPage"
    tag = "StudyPage"

    course_id: rx.Var[str]


class NotebooksPage(rx.Component):
    library = f"$/{MODULES}/study/NotebooksPage"
    tag = "NotebooksPage"


class ProfilePage(rx.Component):
    library = f"$/{MODULES}/study/ProfilePage"
    tag = "ProfilePage"


class FoundInChats(rx.Component):
    library = f"$/{MODULES}/study/FoundInChats"
    tag = "FoundInChats"

    corpus_id: rx.Var[str]
    root: rx.Var[str]
    query: rx.Var[str]


class _Speaking(rx.Component):
    library = f"$/{MODULES}/avatar/Presenter"

    corpus_id: rx.Var[str]
    reply_id: rx.Var[str]
    words: rx.Var[str]


class Presenter(_Speaking):
    tag = "Presenter"

    is_open: rx.Var[bool]


class ReadAloud(_Speaking):
    tag = "ReadAloud"


class AvatarSwitch(rx.Component):
    library = f"$/{MODULES}/avatar/Presenter"
    tag = "AvatarSwitch"
