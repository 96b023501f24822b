from typing import Any

import reflex as rx

from ui.certificates.parts import certificate_row
from ui.components.browser import FilePicker
from ui.components.dialogs import form_dialog
from ui.components.forms import dialog, dialog_actions, field, form, select
from ui.components.i18n import own_time_zone, t
from ui.components.layout import (
    CARD,
    MUTED,
    SMALL,
    column,
    div,
    empty_state,
    heading,
    icon_tile,
    link,
    link_button,
    quiet_button,
    rows,
    section,
    show_more,
    text,
)
from ui.components.progress import lesson_progress
from ui.courses.navigation import front_page
from ui.home.state import HomeState
from ui.shell.frame import page
from ui.shell.state import ShellState

_TEACHES = ShellState.teaching_in.length() > 0
_ORGANIZATION = ShellState.teaching_in.pluck("id")[0]


@page("/", "courses.title", HomeState.load)
def home() -> rx.Component:
    state = HomeState
    has_courses = state.courses.length() > 0
    more = rx.menu.root(
        rx.menu.trigger(quiet_button(t("common.more"), rx.icon("chevron-down", size=14))),
        rx.menu.content(
            rx.menu.item(t("import.title"), on_select=state.ask_to("import", _ORGANIZATION, "")),
            rx.menu.item(t("demo.add"), on_select=state.install_demo(_ORGANIZATION)),
            rx.cond(
                ShellState.may_create_organization,
                rx.menu.item(t("organization.new"), on_select=state.ask_to("organization", "", "")),
            ),
            variant="soft",
            align="end",
        ),
    )
    return column(
        heading(
            t("courses.title"), t("courses.subtitle"), rx.cond(_TEACHES, more), rx.cond(_TEACHES & has_courses, _new())
        ),
        rx.cond(ShellState.sends_mail & ~ShellState.is_verified, _unverified()),
        rx.cond(ShellState.has_issued_password, _issued_password()),
        rx.foreach(state.unfinished, _continuation),
        rx.cond(
            has_courses,
            div("grid gap-4 sm:grid-cols-2 xl:grid-cols-3", rx.foreach(state.courses, _card)),
            _no_courses(),
        ),
        show_more(state.next_page, state.show_more),
        rx.cond(
            state.certificates.length() > 0,
            section(t("certificate.mine"), t("certificate.mineHint"), rows(state.certificates, certificate_row)),
        ),
        *_dialogs(),
    )


def _unverified() -> rx.Component:
    return _request(t("verify.ask", email=ShellState.person_email), t("verify.send"), HomeState.send_verification)


def _issued_password() -> rx.Component:
    return _request(t("password.issued"), t("password.change"), rx.redirect("/profile"))


def _request(words: Any, action: Any, on_click: Any) -> rx.Component:
    return div(
        "flex flex-wrap items-center gap-3 rounded-xl bg-(--amber-a3) px-4 py-3",
        text(words, "min-w-48 flex-1 text-sm wrap-anywhere"),
        quiet_button(action, on_click=on_click),
    )


def _continuation(own: Any) -> rx.Component:
    return div(
        "flex flex-wrap items-center gap-4 rounded-xl border border-(--accent-6) bg-(--accent-2) p-4 sm:p-5",
        div(
            "flex min-w-48 flex-1 flex-col gap-1",
            text(own.course_title, f"{SMALL} wrap-anywhere"),
            rx.el.h2(own.next_lesson_title, class_name="text-lg font-semibold tracking-tight wrap-anywhere"),
            div("max-w-sm", lesson_progress(own)),
        ),
        link_button(
            f"/courses/{own.course_id}/lesson?lesson={own.next_lesson_id}",
            rx.cond(own.last_seen_at, t("common.continue"), t("learn.start")),
            size="3",
        ),
    )


def _card(course: Any) -> rx.Component:
    published = rx.badge(t("version.number", number=course.newest_version), color_scheme="green")
    status = rx.cond(course.newest_version, published, rx.badge(t("version.draft"), color_scheme="gray"))
    finished = rx.cond(course.enrolment.completed_at, rx.badge(t("learn.completed"), color_scheme="green"))
    return link(
        f"{CARD} flex min-w-0 flex-col gap-4 p-4 transition hover:border-(--accent-7) hover:shadow-sm",
        front_page(course),
        div(
            "flex items-start justify-between",
            icon_tile("book-open"),
            rx.cond(course.viewer_can_edit, status, finished),
        ),
        div(
            "flex-1",
            rx.el.h2(course.title, class_name="line-clamp-2 font-semibold wrap-anywhere"),
            text(course.organization.name, f"{MUTED} truncate"),
        ),
        rx.cond(
            course.enrolment.version,
            lesson_progress(course.enrolment),
            text(t("courses.materials", count=course.material_count), SMALL),
        ),
    )


def _no_courses() -> rx.Component:
    demo = quiet_button(t("demo.try"), on_click=HomeState.install_demo(_ORGANIZATION))
    found = rx.button(t("organization.new"), on_click=HomeState.ask_to("organization", "", ""))
    own = link_button("/notebooks", t("notebooks.start"), variant="soft")
    return rx.cond(
        _TEACHES,
        empty_state("book-open", t("courses.firstTitle"), t("courses.firstHint"), _new(), demo),
        rx.cond(
            ShellState.may_create_organization,
            empty_state("building-2", t("courses.noOrganization"), t("courses.noOrganizationHint"), found, own),
            empty_state("book-open", t("courses.noneTitle"), t("courses.noneHint"), own),
        ),
    )


def _new() -> rx.Component:
    return rx.button(rx.icon("plus", size=16), t("courses.new"), on_click=HomeState.ask_to("course", _ORGANIZATION, ""))


def _dialogs() -> tuple[rx.Component, ...]:
    state = HomeState
    options = rx.foreach(ShellState.teaching_in, lambda each: rx.el.option(each.name, value=each.id))
    where = rx.cond(
        ShellState.teaching_in.length() > 1,
        select("organization", t("organization.title"), options, on_change=state.choose_organization),
    )
    picker = FilePicker.create(
        t("materials.captionsChoose"),
        accept=".zip,.imscc",
        destination="",
        subject=state.subject_id,
        on_uploaded=state.import_course,
        on_refused=state.refuse_import,
    )
    return (
        form_dialog(
            state,
            "course",
            t("courses.new"),
            t("courses.newHint"),
            state.create_course,
            t("common.create"),
            field("title", t("courses.name"), state.errors, max_length=200),
            rx.el.input(type="hidden", name="timeZone", value=own_time_zone()),
            where,
        ),
        form_dialog(
            state,
            "organization",
            t("organization.new"),
            t("organization.newHint"),
            state.create_organization,
            t("common.create"),
            field("name", t("setup.organization"), state.errors, max_length=200),
        ),
        dialog(
            state.doing == "import",
            state.close,
            t("import.title"),
            t("import.hint"),
            form(state.errors, state.close, where, dialog_actions(picker)),
        ),
    )
