from typing import Any

import reflex as rx

from ui.components.browser import Dropzone, FilePicker
from ui.components.forms import checkbox, dialog, dialog_actions, dialog_buttons, field, form
from ui.components.i18n import size, t
from ui.components.layout import (
    CARD,
    SMALL,
    column,
    div,
    empty_state,
    icon_button,
    icon_tile,
    link_button,
    show_more,
    text,
)
from ui.courses.header import course_header
from ui.courses.navigation import course_path
from ui.courses.state import CourseState
from ui.materials.rows import material_row
from ui.materials.state import MaterialsState
from ui.shell.frame import page
from ui.shell.state import ShellState

_FILE_INPUT = "material-files"


@page("/courses/[course_key]", "course.materials", MaterialsState.load)
def materials() -> rx.Component:
    state = MaterialsState
    onward = div(
        "flex flex-wrap gap-2",
        link_button(course_path("/ask"), rx.icon("message-circle", size=16), t("materials.ask"), variant="soft"),
        rx.cond(
            CourseState.can_edit & ~CourseState.is_notebook,
            link_button(course_path("/outline"), rx.icon("list-tree", size=16), t("materials.build")),
            link_button(course_path("/study"), rx.icon("brain", size=16), t("course.study")),
        ),
    )
    outdated = div(
        "flex flex-wrap items-center gap-3 rounded-xl bg-(--amber-a3) px-4 py-3",
        text(t("materials.outdated", count=CourseState.stale_lessons), "min-w-48 flex-1 text-sm"),
        link_button(course_path("/edit"), t("materials.review"), color_scheme="amber"),
        role="status",
    )
    listing = rx.fragment(
        div(
            "-mb-2 flex min-h-8 flex-wrap items-center justify-between gap-3",
            rx.el.h2(t("course.materials"), class_name="font-semibold"),
            rx.cond(state.is_any_ready, onward),
        ),
        rx.el.ul(
            rx.foreach(state.newest, material_row),
            rx.foreach(state.older, material_row),
            class_name=f"{CARD} divide-y divide-(--gray-4)",
        ),
        show_more(state.next_page, state.show_more),
    )
    in_a_course = rx.cond(CourseState.can_edit, t("materials.noneAuthor"), t("materials.noneStudent"))
    nothing = empty_state(
        "files",
        t("materials.none"),
        rx.cond(CourseState.is_notebook, t("notebooks.noMaterials"), in_a_course),
    )
    return rx.fragment(
        course_header(),
        column(
            rx.cond(
                CourseState.can_edit,
                div("flex flex-col gap-2", _dropzone(), _other_ways(), rx.foreach(state.refusals, _refusal)),
            ),
            rx.cond(CourseState.stale_lessons > 0, outdated),
            rx.cond(state.newest.length() > 0, listing, nothing),
        ),
        *_dialogs(),
    )


def _dropzone() -> rx.Component:
    limits = {"document": size(ShellState.max_upload_megabytes), "recording": size(ShellState.max_recording_megabytes)}
    return Dropzone.create(
        div(
            "flex flex-col items-center gap-1 text-center",
            icon_tile("upload", "mb-2 size-10"),
            text(t("upload.prompt"), "text-sm font-medium"),
            text(t("upload.kinds"), SMALL),
            text(t("upload.limits", **limits), SMALL),
        ),
        input_id=_FILE_INPUT,
        is_authors_only=MaterialsState.adds_for_authors,
        destination=CourseState.course_id,
        on_uploaded=MaterialsState.add,
        on_refused=MaterialsState.refuse,
    )


def _other_ways() -> rx.Component:
    opening = MaterialsState.ask_to("link", "", "")
    switch = rx.switch(checked=MaterialsState.adds_for_authors, on_change=MaterialsState.add_for_authors)
    return div(
        "flex flex-wrap items-center justify-between gap-x-4 gap-y-1",
        rx.button(rx.icon("link", size=16), t("link.add"), variant="soft", on_click=opening),
        rx.cond(
            ~CourseState.is_notebook,
            rx.el.label(
                switch, t("upload.forAuthors"), class_name="flex min-h-10 cursor-pointer items-center gap-2 text-sm"
            ),
        ),
    )


def _refusal(refusal: Any, index: Any) -> rx.Component:
    again = rx.el.label(
        t("upload.again"),
        html_for=_FILE_INPUT,
        class_name="inline-block cursor-pointer py-1 text-sm font-medium underline underline-offset-2",
    )
    notice = div(
        "flex items-center gap-3 rounded-xl bg-(--red-a3) py-2 pr-2 pl-4 text-(--red-11)",
        rx.icon("circle-alert", size=18, class_name="shrink-0"),
        div(
            "min-w-0 flex-1", text(refusal.name, "truncate text-sm font-medium"), text(refusal.reason, "text-sm"), again
        ),
        icon_button("x", t("common.dismiss"), on_click=MaterialsState.dismiss(index)),
        role="alert",
    )
    return rx.cond(refusal.course_id == CourseState.course_id, notice)


def _dialogs() -> tuple[rx.Component, ...]:
    state = MaterialsState
    rename = form(
        state.errors,
        state.rename,
        field("title", t("materials.name"), state.errors, default_value=state.subject_title, max_length=200),
        dialog_buttons(t("common.save"), type="submit"),
    )
    link = form(
        state.errors,
        state.add_link,
        field("url", t("link.address"), state.errors, placeholder="https://", custom_attrs={"inputMode": "url"}),
        dialog_buttons(t("link.submit"), type="submit"),
    )

    def picker(accept: str, on_uploaded: Any) -> rx.Component:
        return FilePicker.create(
            t("materials.captionsChoose"),
            accept=accept,
            destination=CourseState.course_id,
            subject=state.subject_id,
            on_picked=state.close_dialog,
            on_uploaded=on_uploaded,
            on_refused=state.refuse,
        )

    return (
        dialog(state.action == "link", state.close_dialog, t("link.add"), t("link.hint"), link),
        dialog(
            state.action == "captions",
            state.close_dialog,
            t("materials.captions"),
            t("materials.captionsHint", name=state.subject_title),
            dialog_actions(picker(".srt,.vtt", state.attach_captions)),
        ),
        dialog(
            state.action == "replace",
            state.close_dialog,
            t("materials.replace"),
            t("materials.replaceHint", name=state.subject_title),
            dialog_actions(picker("", state.replace_file)),
        ),
        dialog(state.action == "rename", state.close_dialog, t("common.rename"), t("materials.renameHint"), rename),
        dialog(
            state.action == "delete",
            state.close_dialog,
            t("common.deleteNamed", name=state.subject_title),
            t("materials.deleteHint"),
            form(
                state.errors,
                state.delete,
                rx.cond(CourseState.newest_version, checkbox("purges", t("materials.purge"), t("materials.purgeHint"))),
                dialog_buttons(t("common.delete"), color_scheme="red"),
            ),
        ),
    )
