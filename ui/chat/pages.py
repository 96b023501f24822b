import reflex as rx

from ui.chat.messages import message
from ui.chat.state import ChatState
from ui.components.browser import Composer, SourcePane
from ui.components.forms import dialog, dialog_buttons
from ui.components.i18n import t
from ui.components.layout import div, empty_state, icon_button, show_more, text
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.shell.frame import page
from ui.sources.state import SourceState
from ui.sources.viewer import source_viewer

MAX_QUESTION = 2000

_HERE = f"/courses/{CourseState.course_id}/ask"


@page("/courses/[course_key]/ask", "course.ask", ChatState.load)
def ask() -> rx.Component:
    viewer = source_viewer(div("w-2.5"), icon_button("x", t("viewer.close"), on_click=ChatState.close_source))
    hint = empty_state("highlighter", t("viewer.emptyTitle"), t("viewer.emptyHint"))
    return rx.fragment(
        course_header(),
        div(
            "grid min-h-0 flex-1 grid-cols-1 grid-rows-1 lg:grid-cols-[minmax(0,5fr)_minmax(0,7fr)]",
            div("flex min-h-0 flex-col", _toolbar(), _conversation(), _composer()),
            rx.cond(
                SourceState.edition_id,
                SourcePane.create(viewer, on_close=ChatState.close_source),
                div("hidden place-items-center border-l border-(--gray-4) bg-(--gray-2) lg:grid", hint),
            ),
        ),
        dialog(
            ChatState.is_confirming,
            ChatState.set_confirming(False),
            t("chat.delete"),
            t("chat.deleteHint"),
            dialog_buttons(t("common.delete"), color_scheme="red", on_click=ChatState.delete),
        ),
    )


def _toolbar() -> rx.Component:
    history = rx.menu.root(
        rx.menu.trigger(icon_button("history", t("chat.history"))),
        rx.menu.content(
            rx.foreach(
                ChatState.history,
                lambda each: rx.menu.item(
                    rx.el.span(each.title, class_name="max-w-64 truncate"),
                    on_select=rx.redirect(f"{_HERE}?chat={each.id}"),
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
        "flex h-12 shrink-0 items-center border-b border-(--gray-4) pr-1.5 pl-4 sm:pl-6",
        text(t("chat.private"), "min-w-0 flex-1 truncate text-xs text-(--gray-11)"),
        rx.cond(ChatState.history.length() > 0, history),
        rx.cond(has_turns, icon_button("trash-2", t("chat.delete"), on_click=ChatState.set_confirming(True))),
        rx.cond(has_turns, icon_button("square-pen", t("chat.new"), on_click=rx.redirect(_HERE))),
    )


def _conversation() -> rx.Component:
    add = rx.button(rx.el.a(t("chat.addMaterials"), href=f"/courses/{CourseState.course_id}"), as_child=True)
    opening = rx.cond(
        CourseState.material_count > 0,
        empty_state("message-circle", t("chat.emptyTitle"), t("chat.emptyHint")),
        empty_state("files", t("materials.none"), t("chat.noMaterials"), rx.cond(CourseState.can_edit, add)),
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


def _composer() -> rx.Component:
    return Composer.create(
        rx.icon("arrow-up", size=18),
        max_length=MAX_QUESTION,
        is_waiting=ChatState.is_waiting,
        unsent=ChatState.unsent,
        focus_key=ChatState.conversation_id,
        on_send=ChatState.send,
    )
