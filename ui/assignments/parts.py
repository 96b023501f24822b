from typing import Any

import reflex as rx

from ui.components.i18n import due, t
from ui.components.layout import row


def duty_row(duty: Any, *after: rx.Component) -> rx.Component:
    work = duty.assignment
    colour = rx.match(duty.status, ("DONE", "green"), ("OVERDUE", "red"), ("DONE_LATE", "amber"), "gray")
    status = rx.badge(t(f"assignment.status.{duty.status}"), color_scheme=colour)
    return row(work.title, t("assignment.due", moment=due(work.due_date, work.due_time)), status, *after)
