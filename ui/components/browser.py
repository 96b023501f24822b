"""Thin wrappers over the TypeScript components."""

import json
from typing import Any

import reflex as rx
from reflex.event import EventSpec, no_args_event_spec, passthrough_event_spec

from ui.build import MODULES


def run_in_browser(action: str, *arguments: str) -> EventSpec:
    """One of the actions in ui/browser/Setup.tsx."""
    return rx.call_script(f"window.coursewright.{action}(...{json.dumps(arguments)})")


class Setup(rx.Component):
    library = f"$/{MODULES}/browser/Setup"
    tag = "Setup"


class CopyField(rx.Component):
    library = f"$/{MODULES}/browser/CopyField"
    tag = "CopyField"

    value: rx.Var[str]
    label: rx.Var[str]


class Composer(rx.Component):
    library = f"$/{MODULES}/browser/Composer"
    tag = "Composer"

    max_length: rx.Var[int]
    is_waiting: rx.Var[bool]
    unsent: rx.Var[str]
    focus_key: rx.Var[str]
    on_send: rx.EventHandler[passthrough_event_spec(str)]  # type: ignore[valid-type,type-arg]


class Dropzone(rx.Component):
    library = f"$/{MODULES}/browser/Dropzone"
    tag = "Dropzone"

    input_id: rx.Var[str]
    is_authors_only: rx.Var[bool]
    destination: rx.Var[str]
    on_uploaded: rx.EventHandler[passthrough_event_spec(str, str, str, str, bool)]  # type: ignore[valid-type,type-arg]
    on_refused: rx.EventHandler[passthrough_event_spec(str, str, str)]  # type: ignore[valid-type,type-arg]


class FilePicker(rx.Component):
    library = f"$/{MODULES}/browser/FilePicker"
    tag = "FilePicker"

    accept: rx.Var[str]
    destination: rx.Var[str]
    subject: rx.Var[str]
    is_quiet: rx.Var[bool]
    on_picked: rx.EventHandler[no_args_event_spec]  # type: ignore[valid-type,type-arg]
    on_uploaded: rx.EventHandler[passthrough_event_spec(str, str, str)]  # type: ignore[valid-type,type-arg]
    on_refused: rx.EventHandler[passthrough_event_spec(str, str, str)]  # type: ignore[valid-type,type-arg]


class LitText(rx.Component):
    library = f"$/{MODULES}/viewer/LitText"
    tag = "LitText"

    text: rx.Var[str]
    scroll_key: rx.Var[int]


class SourcePane(rx.Component):
    library = f"$/{MODULES}/viewer/SourcePane"
    tag = "SourcePane"

    on_close: rx.EventHandler[no_args_event_spec]  # type: ignore[valid-type,type-arg]


class _Cited(rx.NoSSRComponent):
    """A viewer that opens at a span of an edition. Each is loaded on first use, since pdf.js is large."""

    edition_id: rx.Var[str]
    start: rx.Var[int]
    end: rx.Var[int]
    scroll_key: rx.Var[int]


class _Paged(_Cited):
    ocr_pages: rx.Var[list[int]]
    page: rx.Var[int]
    boxes: rx.Var[list[dict[str, Any]]]


class PdfViewer(_Paged):
    library = f"$/{MODULES}/viewer/PdfViewer"
    tag = "PdfViewer"

    is_picture: rx.Var[bool]


class SlideViewer(_Paged):
    library = f"$/{MODULES}/viewer/SlideViewer"
    tag = "SlideViewer"


class Player(_Cited):
    library = f"$/{MODULES}/viewer/Player"
    tag = "Player"

    view_type: rx.Var[str]
    source_url: rx.Var[str]
    language: rx.Var[str]
    seconds: rx.Var[float]


class Citing(rx.NoSSRComponent):
    """Loaded on first use, since the editor and its maths are large."""

    on_cite: rx.EventHandler[passthrough_event_spec(str, int, int)]  # type: ignore[valid-type,type-arg]


class Outline(Citing):
    library = f"$/{MODULES}/studio/Outline"
    tag = "Outline"

    course_id: rx.Var[str]
    has_materials: rx.Var[bool]


class Studio(Citing):
    library = f"$/{MODULES}/studio/Studio"
    tag = "Studio"

    course_id: rx.Var[str]
    has_model: rx.Var[bool]


class LessonBody(Citing):
    library = f"$/{MODULES}/richtext/LessonBody"
    tag = "LessonBody"

    blocks: rx.Var[list[dict[str, Any]]]
    course_id: rx.Var[str]
    version: rx.Var[int]
    preview_code: rx.Var[str]


class BankPage(Citing):
    library = f"$/{MODULES}/bank/BankPage"
    tag = "BankPage"

    course_id: rx.Var[str]


class QuizPage(Citing):
    library = f"$/{MODULES}/quizzes/QuizPage"
    tag = "QuizPage"

    course_id: rx.Var[str]
    is_author: rx.Var[bool]


class ScenePage(Citing):
    library = f"$/{MODULES}/scenes/ScenePage"
    tag = "ScenePage"

    course_id: rx.Var[str]
    is_author: rx.Var[bool]


class LibraryPage(rx.Component):
    library = f"$/{MODULES}/assets/LibraryPage"
    tag = "LibraryPage"

    course_id: rx.Var[str]


class GradesPage(Citing):
    library = f"$/{MODULES}/grades/GradesPage"
    tag = "GradesPage"

    course_id: rx.Var[str]
    is_author: rx.Var[bool]
    on_counted: rx.EventHandler[passthrough_event_spec(int)]  # type: ignore[valid-type,type-arg]


class Diff(rx.Component):
    library = f"$/{MODULES}/richtext/Diff"
    tag = "Diff"

    stretches: rx.Var[list[Any]]


class Pulse(rx.Component):
    library = f"$/{MODULES}/richtext/Pulse"
    tag = "Pulse"

    course_id: rx.Var[str]
    lesson_id: rx.Var[str]


class BarChart(rx.NoSSRComponent):
    library = f"$/{MODULES}/browser/BarChart"
    tag = "BarChart"

    title: rx.Var[str]
    bars: rx.Var[list[dict[str, Any]]]
    is_by_day: rx.Var[bool]
