from typing import Any

import reflex as rx

from ui.components.dialogs import confirmation, form_dialog
from ui.components.forms import checkbox, field, select
from ui.components.i18n import date, t
from ui.components.layout import PROSE, icon_button, row, rows, show_more, text
from ui.discussions.state import AnnouncementsState


def announcement_list(*, may_delete: bool) -> rx.Component:
    state = AnnouncementsState

    def announcement(each: Any) -> rx.Component:
        delete = icon_button("trash-2", t("common.delete"), on_click=state.ask_to("delete", each.id, each.title))
        detail = rx.fragment(
            f"{each.writer | t('post.nobody')} · {date(each.created_at)}",
            text(each.text, f"{PROSE} mt-1 text-(--gray-12)", dir="auto"),
        )
        group = rx.cond(each.group, rx.badge(each.group.name, color_scheme="gray"))
        return row(each.title, detail, *([group, delete] if may_delete else []))

    return rx.fragment(
        rows(state.announcements, announcement, t("announcement.none")), show_more(state.next_page, state.show_more)
    )


def announcement_dialogs() -> tuple[rx.Component, ...]:
    state = AnnouncementsState
    groups = rx.foreach(state.groups, lambda group: rx.el.option(group.name, value=group.id))
    return (
        form_dialog(
            state,
            "new",
            t("announcement.new"),
            t("announcement.hint"),
            state.announce,
            t("post.send"),
            field("title", t("assignment.title"), state.errors, max_length=200),
            field("text", t("announcement.text"), state.errors, rows="5"),
            rx.cond(
                state.groups.length() > 0,
                select("groupId", t("assignment.for"), rx.el.option(t("group.everyone"), value=""), groups),
            ),
            checkbox("sendsMail", t("announcement.mail"), t("announcement.mailHint"), default_checked=True),
        ),
        confirmation(
            state,
            "delete",
            t("common.deleteNamed", name=state.subject_name),
            t("announcement.deleteHint"),
            state.delete,
            t("common.delete"),
        ),
    )
