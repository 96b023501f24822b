from typing import Any

import reflex as rx

from ui.assignments.parts import duty_row
from ui.certificates.parts import download, status_badge, validity
from ui.components.care import DueReflections
from ui.components.forms import dialog, dialog_buttons, notice
from ui.components.i18n import duration, t
from ui.components.layout import CARD, SMALL, column, div, empty_state, link, link_button, rows, section, text
from ui.components.progress import lesson_mark, lesson_progress
from ui.courses.header import course_header
from ui.courses.navigation import course_path
from ui.courses.state import CourseState
from ui.discussions.announcements import announcement_list
from ui.discussions.state import AnnouncementsState
from ui.learning.state import LearningState
from ui.shell.frame import page


@page("/courses/[course_key]/learn", "course.learn", LearningState.load)
def learn() -> rx.Component:
    state = LearningState
    own: Any = state.own
    is_published = state.modules.length() > 0
    news = section(t("announcement.all"), t("announcement.fromAuthors"), announcement_list(may_delete=False))
    return rx.fragment(
        course_header(),
        column(
            rx.cond(
                is_published,
                rx.cond(
                    own, _standing(own), notice(t("learn.asAuthor", number=CourseState.newest_version), "gray", "eye")
                ),
            ),
            rx.cond(
                own,
                rx.fragment(
                    rx.cond(own.certificate, _certificate(own)), rx.cond(own.duties.length() > 0, _duties(own))
                ),
            ),
            rx.cond(own, DueReflections.create(course_id=CourseState.course_id)),
            rx.cond(AnnouncementsState.announcements.length() > 0, news),
            rx.cond(is_published, rx.foreach(state.modules, _module), _unpublished()),
        ),
        dialog(
            state.doing == "recertify",
            state.close,
            t("learn.recertify"),
            t("learn.recertifyHint"),
            dialog_buttons(t("learn.start"), on_click=state.recertify),
        ),
    )


def _lesson_path(lesson_id: Any) -> str:
    return course_path(f"/lesson?lesson={lesson_id}")


def _standing(own: Any) -> rx.Component:
    onward = link_button(
        _lesson_path(own.next_lesson_id), rx.cond(own.last_seen_at, t("common.continue"), t("learn.start")), size="3"
    )
    return div(
        "flex flex-wrap items-center gap-4 rounded-xl border border-(--accent-6) bg-(--accent-2) p-4 sm:p-5",
        div(
            "flex min-w-48 flex-1 flex-col gap-1",
            text(rx.cond(own.next_lesson_id, t("learn.next"), t("learn.spent", time=duration(own.seconds))), SMALL),
            rx.el.h2(
                own.next_lesson_title | t("learn.finished"),
                class_name="text-lg font-semibold tracking-tight wrap-anywhere",
            ),
            div("max-w-sm", lesson_progress(own)),
        ),
        rx.cond(own.next_lesson_id, onward),
    )


def _certificate(own: Any) -> rx.Component:
    earned = own.certificate
    renew = rx.button(t("learn.recertify"), on_click=LearningState.ask_to("recertify", "", ""))
    return section(
        t("certificate.yours"),
        validity(earned),
        div(
            "flex flex-wrap gap-2",
            rx.cond(own.may_recertify, renew),
            download(earned),
            link_button(f"/certificates/{earned.code}", t("certificate.public"), variant="soft", color_scheme="gray"),
        ),
        action=status_badge(earned),
    )


def _duties(own: Any) -> rx.Component:
    def duty(each: Any) -> rx.Component:
        return duty_row(
            each,
            rx.cond(
                each.next_lesson_id, link_button(_lesson_path(each.next_lesson_id), t("common.open"), variant="soft")
            ),
        )

    return section(t("course.assignments"), t("assignment.zone", zone=CourseState.time_zone), rows(own.duties, duty))


def _module(module: Any, at: Any) -> rx.Component:
    def lesson(each: Any) -> rx.Component:
        look = "flex min-h-11 items-center gap-3 px-4 py-2 text-sm wrap-anywhere"
        parts = lesson_mark(each.is_completed, each.is_locked), rx.el.span(each.title, dir="auto")
        return rx.el.li(
            rx.cond(
                each.is_locked,
                div(f"{look} text-(--gray-11)", *parts),
                link(f"{look} hover:bg-(--gray-a2)", _lesson_path(each.id), *parts),
            )
        )

    return rx.el.section(
        rx.el.h2(
            rx.el.span(at + 1, class_name="text-(--gray-11) tabular-nums"),
            module.title,
            class_name="flex gap-2.5 font-semibold wrap-anywhere",
        ),
        rx.el.ol(rx.foreach(module.lessons, lesson), class_name=f"{CARD} divide-y divide-(--gray-4) overflow-hidden"),
        class_name="flex flex-col gap-2",
    )


def _unpublished() -> rx.Component:
    return rx.cond(
        CourseState.can_edit,
        empty_state(
            "graduation-cap",
            t("learn.unpublished"),
            t("learn.unpublishedHint"),
            link_button(course_path("/publish"), t("course.versions")),
        ),
        empty_state(
            "graduation-cap", t("learn.none"), t("learn.noneHint"), link_button(course_path("/ask"), t("course.ask"))
        ),
    )
