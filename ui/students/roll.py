from typing import Any

import reflex as rx

from ui.assignments.parts import duty_row
from ui.certificates.parts import status_badge, validity
from ui.components.dialogs import confirmation
from ui.components.forms import dialog
from ui.components.i18n import date, duration, t
from ui.components.layout import SMALL, div, link, quiet_button, row, rows, show_more, text
from ui.components.progress import lesson_mark, lesson_progress
from ui.courses.state import CourseState
from ui.students.state import StudentsState


def group_filter() -> rx.Component:
    state = StudentsState
    chooser = rx.el.select(
        rx.el.option(t("group.everyone"), value=""),
        rx.foreach(state.groups, lambda group: rx.el.option(group.name, value=group.id)),
        value=state.group_id,
        on_change=lambda value: state.narrow("group", value),
        aria_label=t("group.label"),
        class_name="h-10 max-w-56 rounded-lg border border-(--gray-7) bg-(--color-surface) px-2.5",
    )
    return rx.cond(state.groups.length() > 0, chooser)


def roll() -> rx.Component:
    """The students, each opening their record."""
    state = StudentsState
    return rx.fragment(
        rows(state.students, _student, t("students.noMatch")),
        show_more(state.next_page, state.show_more),
        rx.cond(state.record, _record(state.record)),
        confirmation(
            state,
            "remove",
            t("students.removeNamed", name=state.subject_name),
            t("students.removeHint"),
            state.remove,
            t("common.remove"),
        ),
        confirmation(
            state,
            "revoke",
            t("certificate.revoke"),
            t("certificate.revokeHint"),
            state.revoke_certificate,
            t("certificate.revoke"),
        ),
    )


def _student(own: Any) -> rx.Component:
    opener = rx.el.button(
        own.student.name,
        type="button",
        on_click=StudentsState.open_record(own.id),
        class_name="cursor-pointer text-start after:absolute after:inset-0",
    )
    name = div(
        "flex flex-wrap items-center gap-1.5",
        opener,
        rx.foreach(own.groups, lambda group: rx.badge(group.name, color_scheme="gray")),
    )
    standing = rx.cond(
        own.certificate,
        status_badge(own.certificate),
        rx.cond(own.completed_at, rx.badge(t("learn.completed"), color_scheme="green")),
    )
    return rx.el.li(
        div(
            "min-w-0 max-sm:col-span-3",
            div("text-sm font-medium wrap-anywhere", name),
            text(own.student.email, f"{SMALL} wrap-anywhere"),
        ),
        rx.cond(own.version, lesson_progress(own), text(t("students.waiting"), SMALL)),
        text(rx.cond(own.last_seen_at, duration(own.seconds), "–"), f"{SMALL} text-end tabular-nums"),
        div("flex justify-end", standing),
        class_name="relative -mx-2 grid grid-cols-[1fr_auto_auto] items-center gap-x-3 gap-y-1 px-2 py-2.5 "
        "hover:bg-(--gray-a2) sm:grid-cols-[1fr_13rem_4rem_7rem]",
    )


def _record(own: Any) -> rx.Component:
    state = StudentsState
    seen = rx.cond(own.last_seen_at, t("students.seen", date=date(own.last_seen_at)), t("students.unseen"))
    is_behind = own.version & (own.version.to(int) < CourseState.newest_version)
    revoke = quiet_button(t("certificate.revoke"), size="1", on_click=state.ask_to("revoke", own.certificate.id, ""))
    certificate = row(
        link("hover:underline", f"/certificates/{own.certificate.code}", own.certificate.code),
        validity(own.certificate),
        status_badge(own.certificate),
        rx.cond(own.certificate.status != "REVOKED", revoke),
    )
    body = div(
        "flex flex-col gap-5",
        rx.cond(
            state.groups.length() > 0,
            _part(t("group.all"), rx.foreach(state.groups, lambda group: _membership(own, group))),
        ),
        rx.cond(own.external_id, _part(t("students.externalId"), div("text-sm wrap-anywhere", own.external_id))),
        rx.cond(own.certificate, _part(t("certificate.title"), rx.el.ul(certificate, class_name="-my-2"))),
        rx.cond(own.duties.length() > 0, _part(t("course.assignments"), rows(own.duties, lambda duty: duty_row(duty)))),
        rx.cond(own.version, _part(t("version.number", number=own.version), rx.foreach(own.lessons, _effort))),
        div(
            "flex flex-wrap justify-end gap-2",
            rx.button(
                t("common.remove"),
                variant="soft",
                color_scheme="red",
                on_click=state.ask_to("remove", own.id, own.student.name),
            ),
            rx.cond(is_behind, quiet_button(t("students.moveUp"), on_click=state.move_up(own.id))),
            rx.dialog.close(rx.button(t("common.close"))),
        ),
    )
    return dialog(state.doing == "record", state.close, own.student.name, f"{own.student.email} · {seen}", body)


def _part(title: Any, content: rx.Component) -> rx.Component:
    return div("flex flex-col gap-2", rx.el.h3(title, class_name="text-xs font-medium text-(--gray-11)"), content)


def _membership(own: Any, group: Any) -> rx.Component:
    box = rx.checkbox(
        aria_label=group.name,
        checked=own.groups.pluck("id").contains(group.id),
        on_change=lambda is_member: StudentsState.set_member(own.id, group.id, is_member),
    )
    return rx.el.label(box, group.name, class_name="flex cursor-pointer items-center gap-2 text-sm wrap-anywhere")


def _effort(lesson: Any) -> rx.Component:
    return div(
        "flex items-center gap-2 text-sm",
        lesson_mark(lesson.completed_at, False),
        rx.el.span(lesson.title, class_name="min-w-0 flex-1 wrap-anywhere"),
        rx.cond(lesson.seconds > 0, text(duration(lesson.seconds), f"{SMALL} tabular-nums")),
    )
