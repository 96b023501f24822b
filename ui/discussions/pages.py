from typing import Any

import reflex as rx

from ui.components.i18n import t
from ui.components.layout import column, link, rows, section, show_more
from ui.courses.header import course_header
from ui.courses.navigation import course_path
from ui.courses.state import CourseState
from ui.discussions.announcements import announcement_dialogs, announcement_list
from ui.discussions.posts import deletion, post
from ui.discussions.state import AnnouncementsState, PostsState
from ui.shell.frame import page


@page("/courses/[course_key]/discussion", "course.discussion", PostsState.load)
def discussion() -> rx.Component:
    state = PostsState
    announce = rx.button(
        rx.icon("megaphone", size=16), t("announcement.new"), on_click=AnnouncementsState.ask_to("new", "", "")
    )
    only = rx.el.label(
        rx.switch(checked=state.only_to_review, on_change=state.set_filter),
        t("post.onlyToReview"),
        class_name="flex cursor-pointer items-center gap-2 text-sm",
    )
    return rx.fragment(
        course_header(),
        column(
            section(t("announcement.all"), t("announcement.hint"), announcement_list(may_delete=True), action=announce),
            section(
                t("post.all"),
                t(f"moderation.hint.{CourseState.moderation}"),
                rows(
                    state.posts, _in_its_lesson, rx.cond(state.only_to_review, t("post.noneToReview"), t("post.none"))
                ),
                show_more(state.next_page, state.show_more),
                action=only,
            ),
        ),
        deletion(),
        *announcement_dialogs(),
    )


def _in_its_lesson(each: Any) -> rx.Component:
    lesson = link(
        "text-xs text-(--accent-11) hover:underline", course_path(f"/lesson?lesson={each.lesson_id}"), each.lesson_title
    )
    return rx.el.li(lesson, post(each), class_name="flex flex-col gap-1.5 py-3")
