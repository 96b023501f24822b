from typing import Any

import reflex as rx

from ui.components.browser import CopyField
from ui.components.dialogs import form_dialog
from ui.components.forms import checkbox, field, notice, select
from ui.components.i18n import date, t
from ui.components.layout import (
    PROSE,
    SMALL,
    column,
    div,
    empty_state,
    icon_button,
    link_button,
    quiet_button,
    row,
    rows,
    section,
    show_more,
    text,
)
from ui.courses.header import course_header
from ui.courses.navigation import course_path
from ui.courses.state import CourseState
from ui.publishing.state import PublishingState
from ui.publishing.versions import comparison, history, version_options
from ui.shell.frame import page


@page("/courses/[course_key]/publish", "course.versions", PublishingState.load)
def publishing() -> rx.Component:
    state = PublishingState
    is_published = CourseState.newest_version > 0
    nothing = empty_state(
        "send",
        t("publish.nothing"),
        t("publish.nothingHint"),
        link_button(course_path("/outline"), t("course.outline")),
    )
    sections = rx.fragment(
        _draft(),
        rx.cond(is_published, rx.fragment(history(), comparison())),
        _links(),
        rx.cond(is_published, _feedback()),
    )
    return rx.fragment(
        course_header(), column(rx.cond(is_published | (state.lesson_count > 0), sections, nothing)), _dialog()
    )


def _draft() -> rx.Component:
    state, course = PublishingState, CourseState
    standing = rx.cond(
        course.newest_version == 0,
        t("publish.never", count=state.lesson_count),
        rx.cond(course.has_unpublished_changes, t("publish.changed"), t("publish.current")),
    )
    publish = rx.button(
        rx.icon("send", size=16),
        t("publish.action"),
        on_click=state.ask_to("publish", "", ""),
        disabled=~course.has_unpublished_changes,
    )
    invite = link_button(course_path("/invite"), t("invites.students"), variant="soft")
    buttons = div("flex flex-wrap gap-2", rx.cond(course.newest_version > 0, invite), publish)
    review = rx.cond(
        course.stale_lessons > 0,
        div("", link_button(course_path("/edit"), t("materials.review"), color_scheme="amber")),
    )
    return section(t("version.draft"), standing, _cautions(), review, action=buttons)


def _cautions() -> rx.Component:
    def about_a_quiz(each: Any) -> rx.Component:
        lesson = rx.el.a(
            t("publish.openLesson"), href=course_path(f"/edit?lesson={each.lesson_id}"), class_name="underline"
        )
        return notice(
            rx.fragment(each.message, " ", lesson), rx.cond(each.forbids_publishing, "red", "amber"), "triangle-alert"
        )

    counted = rx.foreach(
        PublishingState.cautions,
        lambda each: notice(t(f"publish.caution.{each.kind}", count=each.number), "amber", "triangle-alert"),
    )
    return rx.fragment(rx.foreach(PublishingState.quiz_warnings, about_a_quiz), counted)


def _dialog() -> rx.Component:
    state = PublishingState
    return form_dialog(
        state,
        "publish",
        t("publish.title", number=CourseState.newest_version + 1),
        t("publish.hint"),
        state.publish,
        t("publish.action"),
        _cautions(),
        field("note", t("publish.note"), state.errors, hint=t("publish.noteHint"), required=False, max_length=200),
        rx.cond(CourseState.newest_version > 0, checkbox("movesStudents", t("publish.move"), t("publish.moveHint"))),
        checkbox(
            "forPilot",
            t("publish.pilot"),
            rx.cond(state.has_pilot_group, t("publish.pilotHint"), t("publish.noPilot")),
            disabled=~state.has_pilot_group,
        ),
    )


def _links() -> rx.Component:
    state = PublishingState
    terms = (rx.el.option(t("preview.days", count=days), value=days) for days in (1, 7, 30))
    return section(
        t("preview.links"),
        t("preview.linksHint"),
        rx.el.form(
            select("version", t("version.label"), *version_options()),
            select("days", t("preview.term"), *terms, default_value="7"),
            quiet_button(rx.icon("link", size=16), t("invites.create"), type="submit", height="40px"),
            on_submit=state.create_link.throttle(1000),  # type: ignore[attr-defined]
            class_name="flex flex-wrap items-end gap-3",
        ),
        rx.foreach(state.links, _link),
    )


def _link(shared: Any) -> rx.Component:
    version = rx.cond(shared.version > 0, t("version.number", number=shared.version), t("version.draft"))
    return div(
        "flex flex-col gap-1",
        div(
            "flex gap-1",
            div("min-w-0 flex-1", CopyField.create(value=shared.url, label=t("preview.link"))),
            icon_button("trash-2", t("invites.revoke"), on_click=PublishingState.revoke_link(shared.id)),
        ),
        text(f"{version} · {t('certificate.until', date=date(shared.expires_at))}", SMALL),
    )


def _feedback() -> rx.Component:
    def remark(given: Any) -> rx.Component:
        source = f"{given.student_name | t('post.nobody')} · {t('version.number', number=given.version)}"
        detail = rx.fragment(source, rx.cond(given.comment, text(given.comment, f"{PROSE} mt-1 text-(--gray-12)")))
        stars = rx.badge(rx.icon("star", size=12), t("feedback.outOf", rating=given.rating), color_scheme="amber")
        return row(given.lesson_title, detail, stars)

    state = PublishingState
    return section(
        t("feedback.title"),
        t("feedback.about"),
        rows(state.feedback, remark, t("feedback.none")),
        show_more(state.feedback_page, state.show_more_feedback),
    )
