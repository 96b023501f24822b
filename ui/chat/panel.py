"""The tutor, on its own page or beside a lesson."""

from typing import Any

import reflex as rx

from ui.chat.actions import reply_dialogs, small_button
from ui.chat.messages import message
from ui.chat.state import ChatState
from ui.components.browser import Composer
from ui.components.care import WhoCanSee
from ui.components.forms import dialog, dialog_buttons
from ui.components.i18n import t
from ui.components.layout import div, empty_state, icon_button, show_more, text
from ui.components.research import AskedOf
from ui.components.study import AvatarSwitch, Presenter
from ui.courses.state import CourseState

MAX_QUESTION = 2000


def tutor_panel(classes: Any = "", **composing: Any) -> rx.Component:
    deleting = dialog(
        ChatState.is_confirming,
        ChatState.set_confirming(False),
        t("chat.delete"),
        t("chat.deleteHint"),
        dialog_buttons(t("common.delete"), color_scheme="red", on_click=ChatState.delete),
    )
    presenter = Presenter.create(
        corpus_id=CourseState.course_id,
        reply_id=ChatState.latest_id,
        words=ChatState.latest_words,
        is_open=ChatState.is_waiting,
    )
    focus = AskedOf.create(library_id=CourseState.course_id, conversation_id=ChatState.conversation_id)
    parts = (
        _toolbar(),
        presenter,
        _conversation(),
        rx.cond(CourseState.is_library, focus),
        _composer(**composing),
        reply_dialogs(),
        deleting,
    )
    return rx.el.section(*parts, aria_label=t("course.ask"), class_name=f"flex min-h-0 flex-col {classes}")


def _toolbar() -> rx.Component:
    history = rx.menu.root(
        rx.menu.trigger(icon_button("history", t("chat.history"))),
        rx.menu.content(
            rx.foreach(
                ChatState.history,
                lambda each: rx.menu.item(
                    rx.el.span(each.title, class_name="max-w-64 truncate"),
                    on_select=ChatState.open_chat(each.id),
                ),
            ),
            rx.cond(
                ChatState.history_page,
                rx.menu.item(t("common.showMore"), on_select=ChatState.show_more_history.prevent_default),
            ),
            variant="soft",
            align="end",
        ),
    )
    has_turns = ChatState.turns.length() > 0
    return div(
        "flex min-h-12 shrink-0 flex-wrap items-center justify-end border-b border-(--gray-4) pr-1.5 pl-4 sm:pl-6",
        WhoCanSee.create(
            usually=rx.cond(CourseState.is_notebook, t("chat.yoursAlone"), t("chat.private")),
            corpus_id=CourseState.course_id,
            conversation_id=ChatState.conversation_id,
        ),
        div(
            "flex",
            AvatarSwitch.create(),
            rx.cond(ChatState.history.length() > 0, history),
            rx.cond(has_turns, icon_button("trash-2", t("chat.delete"), on_click=ChatState.set_confirming(True))),
            rx.cond(has_turns, icon_button("square-pen", t("chat.new"), on_click=ChatState.open_chat(""))),
        ),
    )


def _conversation() -> rx.Component:
    add = rx.button(rx.el.a(t("chat.addMaterials"), href=CourseState.root), as_child=True)
    sum_up = small_button("list", t("chat.sumUp"), ChatState.send(t("chat.sumUp")))
    commands = text(t("chat.commands"), "basis-full pt-2 text-xs text-(--gray-11)")
    opening = rx.cond(
        CourseState.material_count > 0,
        empty_state(
            "message-circle", t("chat.emptyTitle"), t(f"chat.emptyHint.{CourseState.tutor_mode}"), sum_up, commands
        ),
        empty_state(
            "files",
            t("materials.none"),
            rx.cond(CourseState.is_library, t("libraries.noTexts"), t("chat.noMaterials")),
            rx.cond(CourseState.can_edit, add),
        ),
    )
    log = div(
        "mb-auto flex flex-col gap-6 p-4 sm:p-6",
        show_more(ChatState.earlier_page, ChatState.show_earlier, "common.showEarlier"),
        rx.foreach(ChatState.turns, message),
        role="log",
        aria_label=t("chat.log"),
    )
    # A reversed column stays scrolled to its end as it grows.
    return div(
        "flex min-h-0 flex-1 flex-col-reverse overflow-y-auto",
        rx.cond(ChatState.turns.length() > 0, log, div("my-auto", opening)),
    )


def _composer(**props: Any) -> rx.Component:
    return Composer.create(
        rx.icon("arrow-up", size=18),
        max_length=MAX_QUESTION,
        is_waiting=ChatState.is_waiting,
        unsent=ChatState.unsent,
        on_send=ChatState.send,
        **props,
    )
