from typing import Any

import reflex as rx

from ui.components.browser import Dropzone
from ui.components.forms import dialog, dialog_buttons, field, form
from ui.components.i18n import date, t
from ui.components.layout import CARD, column, div, empty_state, icon_button, icon_tile, link, show_more, text
from ui.components.progress import run_progress
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.materials.state import MaterialsState
from ui.shell.frame import page
from ui.shell.state import ShellState

_SMALL = "text-xs text-(--gray-11)"


@page("/courses/[course_key]", "course.materials", MaterialsState.load)
def materials() -> rx.Component:
    state = MaterialsState
    ask = rx.el.a(rx.icon("message-circle", size=16), t("materials.ask"), href=f"/courses/{CourseState.course_id}/ask")
    listing = rx.fragment(
        div(
            "-mb-2 flex min-h-8 items-center justify-between gap-3",
            rx.el.h2(t("course.materials"), class_name="font-semibold"),
            rx.cond(state.is_any_ready, rx.button(ask, as_child=True)),
        ),
        rx.el.ul(
            rx.foreach(state.newest, _row),
            rx.foreach(state.older, _row),
            class_name=f"{CARD} divide-y divide-(--gray-4)",
        ),
        show_more(state.next_page, state.show_more),
    )
    nothing = empty_state(
        "files",
        t("materials.none"),
        rx.cond(CourseState.can_edit, t("materials.noneAuthor"), t("materials.noneStudent")),
    )
    return rx.fragment(
        course_header(),
        column(
            rx.cond(
                CourseState.can_edit, div("flex flex-col gap-2", _dropzone(), rx.foreach(state.refusals, _refusal))
            ),
            rx.cond(state.newest.length() > 0, listing, nothing),
        ),
        *_dialogs(),
    )


def _dropzone() -> rx.Component:
    return Dropzone.create(
        div(
            "flex flex-col items-center gap-1 text-center",
            icon_tile("upload", "mb-2 size-10"),
            text(t("upload.prompt"), "text-sm font-medium"),
            text(t("upload.hint", limit=ShellState.max_upload_megabytes), _SMALL),
        ),
        accept=".pdf,.md,.markdown,.txt,.text",
        max_megabytes=ShellState.max_upload_megabytes,
        destination=CourseState.course_id,
        on_uploaded=MaterialsState.add,
        on_refused=MaterialsState.refuse,
    )


def _refusal(refusal: Any, index: Any) -> rx.Component:
    notice = div(
        "flex items-center gap-3 rounded-xl bg-(--red-a3) py-2 pr-2 pl-4 text-(--red-11)",
        rx.icon("circle-alert", size=18, class_name="shrink-0"),
        div("min-w-0 flex-1", text(refusal.name, "truncate text-sm font-medium"), text(refusal.reason, "text-sm")),
        icon_button("x", t("common.dismiss"), on_click=MaterialsState.dismiss(index)),
        role="alert",
    )
    return rx.cond(refusal.course_id == CourseState.course_id, notice)


def _row(row: Any) -> rx.Component:
    title = "block truncate text-sm font-medium"
    size = rx.cond(row.pages > 0, f" · {t('materials.pages', count=row.pages)}", "")
    ready = rx.fragment(
        text(f"{t(f'format.{row.format}')}{size} · {date(row.added)}", _SMALL),
        rx.cond(
            row.unread_pages, text(t("materials.unread", pages=row.unread_pages), "mt-1 text-xs text-(--amber-11)")
        ),
    )
    stopped = div(
        "flex flex-col items-start gap-2",
        text(row.error | t("run.cancelled"), "text-sm text-(--red-11)", role="alert"),
        rx.button(t("common.retry"), size="1", variant="soft", on_click=MaterialsState.retry(row.run_id)),
    )
    return rx.el.li(
        icon_tile("file-text", "size-10 self-start max-sm:hidden"),
        div(
            "min-w-0 flex-1",
            rx.cond(
                row.edition_id,
                link(f"{title} hover:underline", f"/sources/{row.edition_id}", row.title),
                text(row.title, title),
            ),
            rx.match(
                row.status, ("SUCCEEDED", ready), ("FAILED", "CANCELLED", stopped), run_progress(row.stage, row.percent)
            ),
        ),
        div(
            "flex shrink-0 flex-col items-end gap-1 sm:flex-row",
            rx.cond(row.is_authors_only, rx.badge(t("materials.authorsOnly"), color_scheme="gray")),
            rx.cond(
                CourseState.can_edit & (row.status == "SUCCEEDED"), rx.badge(t("materials.ready"), color_scheme="green")
            ),
        ),
        rx.cond(CourseState.can_edit, _menu(row)),
        key=row.id,
        class_name="flex items-center gap-3 py-3 pr-2 pl-4",
    )


def _menu(row: Any) -> rx.Component:
    state = MaterialsState
    return rx.menu.root(
        rx.menu.trigger(icon_button("ellipsis", t("materials.actions", title=row.title))),
        rx.menu.content(
            rx.menu.item(t("common.rename"), on_select=state.ask_to("rename", row.id, row.title)),
            rx.menu.item(
                rx.cond(row.is_authors_only, t("materials.show"), t("materials.hide")),
                on_select=state.set_authors_only(row.id, ~row.is_authors_only),
            ),
            rx.cond(
                (row.status == "QUEUED") | (row.status == "RUNNING"),
                rx.menu.item(t("materials.stop"), on_select=state.cancel(row.run_id)),
            ),
            rx.menu.separator(),
            rx.menu.item(t("common.delete"), color_scheme="red", on_select=state.ask_to("delete", row.id, row.title)),
            variant="soft",
            align="end",
        ),
    )


def _dialogs() -> tuple[rx.Component, rx.Component]:
    state = MaterialsState
    rename = form(
        state.errors,
        state.rename,
        field("title", t("materials.name"), state.errors, default_value=state.subject_title, max_length=200),
        dialog_buttons(t("common.save"), type="submit"),
    )
    return (
        dialog(state.action == "rename", state.close_dialog, t("common.rename"), t("materials.renameHint"), rename),
        dialog(
            state.action == "delete",
            state.close_dialog,
            t("common.deleteNamed", name=state.subject_title),
            t("materials.deleteHint"),
            dialog_buttons(t("common.delete"), color_scheme="red", on_click=state.delete),
        ),
    )
