from typing import Any

import reflex as rx

from ui.components.forms import dialog, dialog_buttons, field, form, radio, select, switch
from ui.components.i18n import t
from ui.components.layout import (
    CARD,
    MUTED,
    column,
    div,
    empty_state,
    heading,
    icon_tile,
    link,
    section,
    show_more,
    text,
)
from ui.courses.header import course_header
from ui.courses.state import CourseListState, CourseSettingsState, CourseState
from ui.invites.panel import invites_panel
from ui.shell.frame import page
from ui.shell.state import ShellState

_TEACHES = ShellState.teaching_in.length() > 0


@page("/", "courses.title", CourseListState.load)
def course_list() -> rx.Component:
    has_courses = CourseListState.courses.length() > 0
    return column(
        heading(
            t("courses.title"),
            t("courses.subtitle"),
            rx.cond(
                ShellState.may_create_organization & _TEACHES, _new_organization(variant="soft", color_scheme="gray")
            ),
            rx.cond(_TEACHES & has_courses, _new_course()),
        ),
        rx.cond(
            has_courses,
            div("grid gap-4 sm:grid-cols-2 xl:grid-cols-3", rx.foreach(CourseListState.courses, _card)),
            _no_courses(),
        ),
        show_more(CourseListState.next_page, CourseListState.show_more),
        _course_dialog(),
        _organization_dialog(),
    )


@page("/courses/[course_key]/settings", "course.settings", CourseSettingsState.load)
def course_settings() -> rx.Component:
    state = CourseSettingsState
    rename = form(
        state.errors,
        state.rename,
        field("title", t("courses.name"), state.errors, default_value=CourseState.title, max_length=200),
        div("", rx.button(t("common.save"), type="submit", variant="soft")),
    )
    delete = rx.button(t("course.delete"), color_scheme="red", variant="soft", on_click=state.set_confirming(True))
    return rx.fragment(
        course_header(),
        column(
            invites_panel(t("invites.students"), t("invites.studentsHint"), chooses_role=False),
            _tutoring(),
            section(t("course.details"), t("course.detailsHint"), rename),
            section(t("course.delete"), t("course.deleteHint"), div("", delete)),
        ),
        dialog(
            state.is_confirming,
            state.set_confirming(False),
            t("common.deleteNamed", name=CourseState.title),
            t("course.deleteHint"),
            dialog_buttons(t("common.delete"), color_scheme="red", on_click=state.delete),
        ),
    )


def _card(course: Any) -> rx.Component:
    return link(
        f"{CARD} flex min-w-0 flex-col gap-4 p-4 transition hover:border-(--accent-7) hover:shadow-sm",
        rx.cond(course.viewer_can_edit, f"/courses/{course.id}", f"/courses/{course.id}/ask"),
        icon_tile("book-open"),
        div(
            "flex-1",
            rx.el.h2(course.title, class_name="line-clamp-2 font-semibold wrap-anywhere"),
            text(course.organization.name, f"{MUTED} truncate"),
        ),
        text(t("courses.materials", count=course.material_count), "text-xs text-(--gray-11)"),
    )


def _no_courses() -> rx.Component:
    return rx.cond(
        _TEACHES,
        empty_state("book-open", t("courses.firstTitle"), t("courses.firstHint"), _new_course()),
        rx.cond(
            ShellState.may_create_organization,
            empty_state(
                "building-2", t("courses.noOrganization"), t("courses.noOrganizationHint"), _new_organization()
            ),
            empty_state("book-open", t("courses.noneTitle"), t("courses.noneHint")),
        ),
    )


def _tutoring() -> rx.Component:
    state, course = CourseSettingsState, CourseState
    modes = (
        radio("mode", t(f"tutoring.{m}"), t(f"tutoring.hint.{m}"), course.tutor_mode == m, state.set_mode(m))
        for m in ("DIRECT", "SOCRATIC")
    )
    hint = rx.cond(course.has_language_model, t("tutoring.generalHint"), t("tutoring.generalNeedsModel"))
    return section(
        t("course.ask"),
        t("tutoring.about"),
        div("grid gap-2 sm:grid-cols-2", *modes, role="radiogroup", aria_label=t("tutoring.about")),
        switch(t("tutoring.general"), hint, course.allows_general_knowledge, state.allow_general_knowledge),
    )


def _new_course() -> rx.Component:
    return rx.button(rx.icon("plus", size=16), t("courses.new"), on_click=CourseListState.ask_for("course"))


def _new_organization(**props: Any) -> rx.Component:
    return rx.button(t("organization.new"), on_click=CourseListState.ask_for("organization"), **props)


def _course_dialog() -> rx.Component:
    state = CourseListState
    options = rx.foreach(ShellState.teaching_in, lambda each: rx.el.option(each.name, value=each.id))
    return dialog(
        state.creating == "course",
        state.ask_for(""),
        t("courses.new"),
        t("courses.newHint"),
        form(
            state.errors,
            state.create_course,
            field("title", t("courses.name"), state.errors, max_length=200),
            div(
                rx.cond(ShellState.teaching_in.length() > 1, "", "hidden"),
                select("organizationId", t("organization.title"), options),
            ),
            dialog_buttons(t("common.create"), type="submit"),
        ),
    )


def _organization_dialog() -> rx.Component:
    state = CourseListState
    return dialog(
        state.creating == "organization",
        state.ask_for(""),
        t("organization.new"),
        t("organization.newHint"),
        form(
            state.errors,
            state.create_organization,
            field("name", t("setup.organization"), state.errors, max_length=200),
            dialog_buttons(t("common.create"), type="submit"),
        ),
    )
