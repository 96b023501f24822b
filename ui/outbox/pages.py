from typing import Any

import reflex as rx

from ui.components.forms import notice
from ui.components.i18n import date, t
from ui.components.layout import CARD, PROSE, SMALL, column, div, empty_state, heading, show_more, text
from ui.outbox.state import OutboxState
from ui.shell.frame import page
from ui.shell.state import ShellState


@page("/settings/mail", "outbox.title", OutboxState.load)
def outbox() -> rx.Component:
    state = OutboxState
    return column(
        heading(t("outbox.title"), rx.cond(ShellState.sends_mail, t("outbox.sending"), t("outbox.holding"))),
        rx.cond(
            state.mails.length() > 0,
            div(f"{CARD} divide-y divide-(--gray-4)", rx.foreach(state.mails, _mail)),
            empty_state("mail", t("outbox.none"), t("outbox.noneHint")),
        ),
        show_more(state.next_page, state.show_more),
    )


def _mail(mail: Any) -> rx.Component:
    colour = rx.match(mail.status, ("SENT", "green"), ("FAILED", "red"), ("HELD", "amber"), "gray")
    summary = rx.el.summary(
        rx.icon("chevron-right", size=16, class_name="shrink-0 text-(--gray-10) group-open:rotate-90"),
        div(
            "min-w-0 flex-1",
            text(mail.subject, "text-sm font-medium wrap-anywhere"),
            text(f"{mail.recipient} · {date(mail.created_at)}", f"{SMALL} wrap-anywhere"),
        ),
        rx.badge(t(f"outbox.status.{mail.status}"), color_scheme=colour),
        class_name="flex cursor-pointer items-center gap-3 p-4",
    )
    body = div(
        "flex flex-col gap-3 px-4 pb-4 sm:pl-11",
        rx.cond(mail.error, notice(mail.error, "red")),
        rx.cond(mail.body, text(mail.body, PROSE), text(t("outbox.notKept"))),
    )
    return rx.el.details(summary, body, class_name="group")
