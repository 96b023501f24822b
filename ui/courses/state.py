import reflex as rx

from ui.client.connection import api
from ui.shell.state import ShellState, id_in_path


class CourseState(rx.State):
    """The course that the page is about. A notebook passes for one, and a library for a notebook, to share pages."""

    course_id: rx.Field[str] = rx.field("")
    root: rx.Field[str] = rx.field("")  # of its pages' addresses
    is_notebook: rx.Field[bool] = rx.field(False)
    is_library: rx.Field[bool] = rx.field(False)
    title: rx.Field[str] = rx.field("")
    organization_name: rx.Field[str] = rx.field("")
    can_edit: rx.Field[bool] = rx.field(False)
    material_count: rx.Field[int] = rx.field(0)
    tutor_mode: rx.Field[str] = rx.field("DIRECT")
    allows_general_knowledge: rx.Field[bool] = rx.field(False)
    has_language_model: rx.Field[bool] = rx.field(False)
    navigation: rx.Field[str] = rx.field("FREE")
    moderation: rx.Field[str] = rx.field("AFTERWARDS")
    time_zone: rx.Field[str] = rx.field("UTC")
    awards_certificate: rx.Field[bool] = rx.field(False)
    certificate_months: rx.Field[int] = rx.field(0)
    newest_version: rx.Field[int] = rx.field(0)
    has_unpublished_changes: rx.Field[bool] = rx.field(False)
    open_escalations: rx.Field[int] = rx.field(0)
    posts_to_review: rx.Field[int] = rx.field(0)
    answers_to_review: rx.Field[int] = rx.field(0)
    stale_lessons: rx.Field[int] = rx.field(0)


async def load_course(state: rx.State) -> CourseState:
    if state.router.url.path.startswith("/notebooks/"):
        return await _load_notebook(state)
    if state.router.url.path.startswith("/libraries/"):
        return await _load_library(state)
    course = await api(state).course(id_in_path(state))
    shown = await state.get_state(CourseState)
    shown.root, shown.is_notebook, shown.is_library = f"/courses/{course.id}", False, False
    shown.course_id, shown.title, shown.organization_name = course.id, course.title, course.organization.name
    shown.can_edit, shown.material_count = course.viewer_can_edit, course.material_count
    shown.tutor_mode, shown.allows_general_knowledge = course.tutor_mode.value, course.allows_general_knowledge
    shown.has_language_model, shown.open_escalations = course.has_language_model, course.open_escalation_count
    shown.navigation, shown.moderation = course.navigation.value, course.moderation.value
    shown.time_zone, shown.posts_to_review = course.time_zone, course.posts_to_review
    shown.awards_certificate, shown.certificate_months = course.awards_certificate, course.certificate_months
    shown.newest_version, shown.has_unpublished_changes = course.newest_version or 0, course.has_unpublished_changes
    shown.stale_lessons, shown.answers_to_review = course.stale_lesson_count, course.answers_to_review
    return shown


async def reads_on(state: rx.State) -> bool:
    """Whether a student has gone between a course's contents and a lesson, so that what surrounds both can stay."""
    shell, course = await state.get_state(ShellState), await state.get_state(CourseState)
    is_between = {shell.opened_path, state.router.url.path} == {f"{course.root}/learn", f"{course.root}/lesson"}
    return is_between and not (shell.problem or course.can_edit)


async def _load_notebook(state: rx.State) -> CourseState:
    notebook, shown = await api(state).one_notebook(id_in_path(state)), await state.get_state(CourseState)
    shown.reset()  # type: ignore[no-untyped-call]
    shown.course_id, shown.root, shown.title = notebook.id, f"/notebooks/{notebook.id}", notebook.title
    shown.is_notebook = shown.can_edit = True
    shown.material_count, shown.has_language_model = notebook.material_count, notebook.has_language_model
    return shown


async def _load_library(state: rx.State) -> CourseState:
    library, shown = await api(state).one_library(id_in_path(state)), await state.get_state(CourseState)
    shown.reset()  # type: ignore[no-untyped-call]
    shown.course_id, shown.root, shown.title = library.id, f"/libraries/{library.id}", library.title
    shown.is_notebook, shown.is_library, shown.can_edit = True, True, library.viewer_can_edit
    shown.material_count, shown.has_language_model = library.material_count, library.has_language_model
    return shown
