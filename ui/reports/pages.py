from typing import Any

import reflex as rx

from ui.components.browser import BarChart
from ui.components.i18n import duration, t
from ui.components.layout import (
    CARD,
    SMALL,
    column,
    div,
    download_button,
    empty_state,
    heading,
    link,
    link_button,
    section,
    show_more,
)
from ui.courses.header import course_header
from ui.courses.navigation import course_path
from ui.courses.state import CourseState
from ui.reports.state import ReportState
from ui.shell.frame import page
from ui.students.roll import group_filter, roll
from ui.students.state import StudentsState


@page("/courses/[course_key]/report", "course.report", ReportState.load)
def course_report() -> rx.Component:
    state = ReportState
    figures: Any = state.figures
    spreadsheet = f"/reports/students.csv?course={CourseState.course_id}&group={StudentsState.group_id}"
    charts = rx.fragment(
        _chart(t("report.activity"), t("report.activityHint"), state.activity, is_by_day=True),
        div(
            "grid gap-6 xl:grid-cols-2 *:min-w-0",
            _chart(t("report.completions"), t("report.completionsHint"), state.completions),
            _chart(t("report.minutes"), t("report.minutesHint"), state.minutes),
        ),
    )
    report = rx.fragment(
        div(
            "flex flex-wrap items-center gap-2",
            group_filter(),
            div("flex-1"),
            download_button(spreadsheet, t("report.csv")),
        ),
        _tiles(figures),
        rx.cond(figures.started > 0, charts),
        section(t("course.students"), t("students.hint"), roll()),
    )
    invite = link_button(course_path("/invite"), t("invites.students"))
    nothing = empty_state("chart-column", t("students.none"), t("report.noneHint"), invite)
    return rx.fragment(
        course_header(), column(rx.cond((figures.students > 0) | (StudentsState.group_id != ""), report, nothing))
    )


@page("/reports", "reports.title", ReportState.load_courses)
def reports() -> rx.Component:
    def course(figures: Any) -> rx.Component:
        title = link(
            "self-start font-semibold wrap-anywhere hover:underline",
            f"/courses/{figures.course_id}/report",
            figures.title,
        )
        return div("flex flex-col gap-2", title, _tiles(figures))

    state = ReportState
    has_courses = state.courses.length() > 0
    downloads = rx.fragment(
        download_button("/reports/courses.csv", t("reports.courses")),
        download_button("/reports/students.csv", t("reports.students")),
    )
    return column(
        heading(t("reports.title"), t("reports.hint"), rx.cond(has_courses, downloads)),
        rx.cond(
            has_courses,
            rx.foreach(state.courses, course),
            empty_state("chart-column", t("reports.none"), t("reports.noneHint")),
        ),
        show_more(state.next_page, state.show_more),
    )


def _tiles(figures: Any) -> rx.Component:
    def tile(label: Any, value: Any, detail: Any) -> rx.Component:
        return div(
            f"{CARD} flex flex-col gap-0.5 p-4",
            rx.el.dt(label, class_name=SMALL),
            rx.el.dd(value, class_name="text-2xl font-semibold tracking-tight tabular-nums"),
            rx.el.dd(detail, class_name=SMALL),
        )

    return rx.el.dl(
        tile(t("course.students"), figures.students, t("report.started", number=figures.started)),
        tile(t("report.completed"), figures.completed, t("report.overdue", number=figures.overdue)),
        tile(t("report.time"), duration(figures.median_seconds), t("report.timeHint")),
        tile(
            t("report.certificates"),
            figures.valid_certificates,
            t("report.lapsing", number=figures.lapsing_certificates),
        ),
        class_name="grid grid-cols-2 gap-3 lg:grid-cols-4",
    )


def _chart(title: Any, hint: Any, bars: Any, **props: Any) -> rx.Component:
    return section(title, hint, BarChart.create(title=title, bars=bars, **props))
