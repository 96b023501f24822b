from typing import Any

import reflex as rx

from ui.components.dialogs import confirmation
from ui.components.forms import form
from ui.components.i18n import date, t
from ui.components.layout import CARD, MUTED, PROSE, SMALL, div, quiet_button, show_more, text
from ui.courses.state import CourseState
from ui.discussions.state import PostsState

MAX_POST = 5000


def lesson_discussion() -> rx.Component:
    state = PostsState
    is_open = CourseState.moderation != "CLOSED"
    hint = rx.cond(
        (CourseState.moderation == "APPROVAL") & ~CourseState.can_edit, t("post.needsApproval"), t("post.hint")
    )
    body = rx.el.section(
        div(
            "",
            rx.el.h2(t("course.discussion"), class_name="font-semibold"),
            text(rx.cond(is_open, hint, t("post.closed"))),
        ),
        rx.cond(is_open & (state.doing != "reply"), _writer(t("post.write"), t("post.send"))),
        rx.foreach(state.posts, lambda thread: _thread(thread, is_open)),
        show_more(state.next_page, state.show_more),
        deletion(),
        aria_label=t("course.discussion"),
        class_name="flex flex-col gap-4 border-t border-(--gray-4) pt-6",
    )
    return rx.cond(is_open | (state.posts.length() > 0), body)


def post(each: Any, *actions: rx.Component) -> rx.Component:
    state, moderates = PostsState, CourseState.can_edit
    is_visible = each.status == "VISIBLE"
    byline = div(
        "flex flex-wrap items-center gap-x-2 gap-y-1",
        text(each.writer | t("post.nobody"), "text-sm font-medium wrap-anywhere"),
        rx.cond(each.is_by_author, rx.badge(t("role.EDUCATOR"))),
        text(date(each.created_at), SMALL),
        rx.cond(
            ~is_visible,
            rx.badge(rx.cond(each.status == "PENDING", t("post.pending"), t("post.hidden")), color_scheme="amber"),
        ),
        rx.cond(each.is_reported, rx.badge(t("post.reported"), color_scheme="red")),
    )
    buttons = div(
        "-ms-2 flex flex-wrap",
        *actions,
        rx.cond(
            moderates & (~is_visible | each.is_reported), _action(t("post.approve"), state.moderate(each.id, "VISIBLE"))
        ),
        rx.cond(
            moderates & ~each.is_mine & (each.status != "HIDDEN"),
            _action(t("post.hide"), state.moderate(each.id, "HIDDEN")),
        ),
        rx.cond(~moderates & ~each.is_mine & ~each.is_reported, _action(t("post.report"), state.report(each.id))),
        rx.cond(each.is_mine, _action(t("common.delete"), state.ask_to("delete", each.id, ""))),
    )
    gone = (each.status == "DELETED") | (each.text == "")
    return rx.cond(
        gone,
        text(t("post.removed"), f"{MUTED} italic"),
        div("flex flex-col gap-1", byline, text(each.text, PROSE, dir="auto"), buttons),
    )


def deletion() -> rx.Component:
    return confirmation(
        PostsState, "delete", t("post.delete"), t("post.deleteHint"), PostsState.delete, t("common.delete")
    )


def _thread(thread: Any, is_open: Any) -> rx.Component:
    state = PostsState
    reply = rx.cond(
        is_open & (thread.status == "VISIBLE"), _action(t("post.reply"), state.ask_to("reply", thread.id, ""))
    )
    replying = _writer(
        t("post.writeReply"),
        t("post.reply"),
        rx.el.input(type="hidden", name="parentId", value=thread.id),
        quiet_button(t("common.cancel"), on_click=state.close),
        auto_focus=True,
    )
    return div(
        f"{CARD} flex flex-col gap-3 px-4 pt-4 pb-3",
        post(thread, reply),
        rx.foreach(thread.replies, lambda each: div("border-s-2 border-(--gray-5) ps-4", post(each))),
        rx.cond((state.doing == "reply") & (state.subject_id == thread.id), replying),
    )


def _writer(prompt: Any, label: Any, *more: rx.Component, **props: Any) -> rx.Component:
    state = PostsState
    return form(
        state.errors,
        state.write,
        rx.text_area(
            name="text", placeholder=prompt, aria_label=prompt, size="3", required=True, max_length=MAX_POST, **props
        ),
        rx.el.input(type="hidden", name="written", value=state.written),
        div("flex justify-end gap-2", *more, rx.button(label, type="submit", variant="soft")),
        key=state.written,
    )


def _action(label: Any, on_click: Any) -> rx.Component:
    return rx.el.button(
        label,
        type="button",
        on_click=on_click,
        class_name="h-8 cursor-pointer rounded-md px-2 text-xs font-medium text-(--gray-11) hover:bg-(--gray-a3)",
    )
