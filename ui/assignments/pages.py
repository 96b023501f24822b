from typing import Any

import reflex as rx

from ui.assignments.state import AssignmentsState
from ui.components.dialogs import confirmation, form_dialog
from ui.components.forms import field, select
from ui.components.i18n import due, t
from ui.components.layout import actions_menu, column, div, empty_state, row, rows, section
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.shell.frame import page


@page("/courses/[course_key]/assignments", "course.assignments", AssignmentsState.load)
def assignments() -> rx.Component:
    state = AssignmentsState
    new = rx.button(rx.icon("plus", size=16), t("assignment.new"), on_click=state.edit(""))
    zone = t("assignment.zone", zone=CourseState.time_zone)
    return rx.fragment(
        course_header(),
        column(
            rx.cond(
                state.assignments.length() > 0,
                section(t("course.assignments"), zone, rows(state.assignments, _assignment), action=new),
                empty_state("calendar-clock", t("assignment.none"), t("assignment.noneHint"), new),
            )
        ),
        _editor(zone),
        confirmation(
            state,
            "delete",
            t("common.deleteNamed", name=state.subject_name),
            t("assignment.deleteHint"),
            state.delete,
            t("common.delete"),
        ),
    )


def _assignment(each: Any) -> rx.Component:
    state = AssignmentsState
    part = rx.cond(each.part_id, state.part_titles[each.part_id.to(str)] | t("assignment.gone"), t("assignment.whole"))
    tally: Any = state.tallies[each.id]
    done = t("assignment.doneBy", done=tally["done"], all=tally["students"])
    return row(
        each.title,
        rx.fragment(
            div("", f"{part} · {rx.cond(each.group, each.group.name, t('group.everyone'))}"),
            div("", f"{t('assignment.due', moment=due(each.due_date, each.due_time))} · {done}"),
        ),
        rx.cond(tally["overdue"] > 0, rx.badge(t("assignment.overdue", number=tally["overdue"]), color_scheme="red")),
        actions_menu(
            each.title,
            rx.menu.item(t("common.edit"), on_select=state.edit(each.id)),
            rx.menu.item(t("common.delete"), color_scheme="red", on_select=state.ask_to("delete", each.id, each.title)),
        ),
    )


def _editor(zone: Any) -> rx.Component:
    def parts_of(module: Any) -> rx.Component:
        lessons = rx.foreach(module.lessons, lambda lesson: rx.el.option(lesson.title, value=lesson.id))
        return rx.el.optgroup(
            rx.el.option(t("assignment.module", title=module.title), value=module.id), lessons, label=module.title
        )

    state: Any = AssignmentsState
    errors, values = state.errors, state.values
    groups = rx.foreach(state.groups, lambda group: rx.el.option(group.name, value=group.id))
    return form_dialog(
        state,
        "edit",
        rx.cond(state.subject_id, t("assignment.edit"), t("assignment.new")),
        zone,
        state.save,
        t("common.save"),
        field("title", t("assignment.title"), errors, default_value=values["title"], max_length=200),
        select(
            "partId",
            t("assignment.part"),
            rx.el.option(t("assignment.whole"), value=""),
            rx.foreach(state.modules, parts_of),
            default_value=values["partId"],
        ),
        select(
            "groupId",
            t("assignment.for"),
            rx.el.option(t("group.everyone"), value=""),
            groups,
            default_value=values["groupId"],
        ),
        div(
            "grid gap-4 sm:grid-cols-2",
            field(
                "dueDate", t("assignment.day"), errors, type="date", default_value=values["dueDate"], max="9999-12-31"
            ),
            field("dueTime", t("assignment.time"), errors, type="time", default_value=values["dueTime"]),
        ),
    )
