from typing import Any

import reflex as rx

from ui.components.dialogs import confirmation, form_dialog
from ui.components.forms import checkbox, field
from ui.components.i18n import t
from ui.components.layout import (
    CARD,
    actions_menu,
    column,
    div,
    empty_state,
    link_button,
    quiet_button,
    row,
    rows,
    section,
)
from ui.courses.header import course_header
from ui.courses.navigation import course_path
from ui.shell.frame import page
from ui.students.roll import group_filter, roll
from ui.students.state import StudentsState


@page("/courses/[course_key]/students", "course.students", StudentsState.load)
def students() -> rx.Component:
    state = StudentsState
    invite = link_button(course_path("/invite"), rx.icon("user-plus", size=16), t("invites.students"))
    search = rx.input(
        rx.input.slot(rx.icon("search", size=16)),
        type="search",
        size="3",
        default_value=state.search,
        placeholder=t("students.search"),
        aria_label=t("students.search"),
        max_length=200,
        on_change=lambda value: state.narrow("q", value).debounce(300),
        class_name="min-w-44 flex-1",
    )
    has_any = (state.students.length() > 0) | (state.search != "") | (state.group_id != "")
    listing = section(
        t("course.students"),
        t("students.hint"),
        div("flex flex-wrap gap-2", search, group_filter()),
        roll(),
        action=invite,
    )
    nobody = div(CARD, empty_state("users", t("students.none"), t("students.noneHint"), invite))
    return rx.fragment(course_header(), column(rx.cond(has_any, listing, nobody), _groups()))


def _groups() -> rx.Component:
    state = StudentsState
    name = field("name", t("group.name"), state.errors, default_value=state.subject_name, max_length=200)
    return section(
        t("group.all"),
        t("group.hint"),
        rows(state.groups, _group),
        form_dialog(
            state,
            "new group",
            t("group.new"),
            t("group.newHint"),
            state.save_group,
            t("common.create"),
            name,
            checkbox("isPilot", t("group.makePilot"), t("group.pilotHint")),
        ),
        form_dialog(state, "rename", t("group.rename"), t("group.hint"), state.save_group, t("common.save"), name),
        confirmation(
            state,
            "delete group",
            t("common.deleteNamed", name=state.subject_name),
            t("group.deleteHint"),
            state.delete_group,
            t("common.delete"),
        ),
        action=quiet_button(rx.icon("plus", size=16), t("group.new"), on_click=state.ask_to("new group", "", "")),
    )


def _group(group: Any) -> rx.Component:
    state = StudentsState
    return row(
        group.name,
        t("group.size", count=group.size),
        rx.cond(group.is_pilot, rx.badge(t("group.pilot"), color_scheme="violet")),
        actions_menu(
            group.name,
            rx.menu.item(t("group.rename"), on_select=state.ask_to("rename", group.id, group.name)),
            rx.menu.item(
                rx.cond(group.is_pilot, t("group.endPilot"), t("group.makePilot")),
                on_select=state.set_pilot(group.id, ~group.is_pilot),
            ),
            rx.menu.item(
                t("common.delete"), color_scheme="red", on_select=state.ask_to("delete group", group.id, group.name)
            ),
        ),
    )
