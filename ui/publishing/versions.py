from typing import Any

import reflex as rx

from ui.components.browser import Diff
from ui.components.forms import select
from ui.components.i18n import date, t
from ui.components.layout import PROSE, SMALL, div, link_button, quiet_button, row, rows, section, show_more, text
from ui.courses.navigation import course_path
from ui.courses.state import CourseState
from ui.publishing.state import DRAFT, PublishingState


def version_options() -> tuple[rx.Component, ...]:
    published = rx.foreach(
        PublishingState.history, lambda each: rx.el.option(t("version.number", number=each.number), value=each.number)
    )
    return rx.el.option(t("version.draft"), value=DRAFT), published


def history() -> rx.Component:
    state = PublishingState
    move = rx.button(t("version.moveUp", count=state.students_behind), variant="soft", on_click=state.move_everyone_up)
    return section(
        t("version.history"),
        t("version.historyHint"),
        rows(state.history, _publication),
        show_more(state.history_page, state.show_more_history),
        action=rx.cond(state.students_behind > 0, move),
    )


def comparison() -> rx.Component:
    state = PublishingState
    before = select(
        "before",
        t("version.from"),
        *version_options(),
        value=state.before,
        on_change=lambda value: state.compare(value, state.after),
    )
    after = select(
        "after",
        t("version.to"),
        *version_options(),
        value=state.after,
        on_change=lambda value: state.compare(state.before, value),
    )
    return section(
        t("version.changes"),
        t("version.changesHint"),
        div("grid max-w-sm grid-cols-2 gap-3", before, after),
        rows(state.changes, _change, t("version.same")),
    )


def _publication(each: Any) -> rx.Component:
    is_newest = each.number == CourseState.newest_version
    again, release = (
        PublishingState.roll_back(each.number, to_all, CourseState.newest_version) for to_all in (False, True)
    )
    title = div(
        "flex flex-wrap items-center gap-2",
        t("version.number", number=each.number),
        rx.cond(
            each.is_pilot,
            rx.badge(t("group.pilot"), color_scheme="violet"),
            rx.cond(each.number == PublishingState.current, rx.badge(t("version.current"), color_scheme="green")),
        ),
        rx.cond(each.repeats, rx.badge(t("version.repeats", number=each.repeats), color_scheme="gray")),
    )
    size = t("group.size", count=each.student_count)
    facts = f"{date(each.created_at)} · {each.published_by | t('post.nobody')} · {size}"
    results = link_button(
        course_path("/report?group=pilot"), t("version.pilotResults"), variant="soft", color_scheme="gray"
    )
    return row(
        title,
        rx.fragment(facts, rx.cond(each.note, text(each.note, f"{PROSE} mt-0.5 text-(--gray-12)"))),
        rx.cond(
            is_newest,
            rx.cond(each.is_pilot, rx.fragment(results, rx.button(t("version.release"), on_click=release))),
            quiet_button(
                rx.icon("undo-2", size=16),
                rx.cond(each.number == PublishingState.current, t("version.endPilot"), t("version.rollBack")),
                on_click=again,
            ),
        ),
    )


def _change(change: Any) -> rx.Component:
    colour = rx.match(change.difference, ("ADDED", "green"), ("REMOVED", "red"), ("EDITED", "blue"), "gray")
    has_words = change.diff.length() > 0
    summary = rx.el.summary(
        rx.icon(
            "chevron-right", size=16, class_name=f"shrink-0 group-open:rotate-90 {rx.cond(has_words, '', 'invisible')}"
        ),
        div(
            "min-w-0 flex-1", text(change.title, "text-sm font-medium wrap-anywhere"), text(change.module_title, SMALL)
        ),
        rx.badge(t(f"version.difference.{change.difference}"), color_scheme=colour),
        class_name="flex cursor-pointer items-center gap-2 py-2.5",
    )
    words = rx.cond(has_words, div("mb-3 rounded-lg bg-(--gray-2) p-3", Diff.create(stretches=change.diff)))
    return rx.el.li(rx.el.details(summary, words, open=change.difference == "EDITED", class_name="group"))
