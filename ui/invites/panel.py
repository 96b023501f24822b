from typing import Any

import reflex as rx

from ui.client.generated.enums import Role
from ui.components.browser import CopyField
from ui.components.forms import select
from ui.components.i18n import date, t
from ui.components.layout import div, icon_button, section, text
from ui.invites.state import InvitesState


def invites_panel(title: Any, hint: Any, *, chooses_role: bool) -> rx.Component:
    roles = (
        rx.el.option(t(f"role.{role.value}"), value=role.value) for role in (Role.EDUCATOR, Role.STUDENT, Role.ADMIN)
    )
    return section(
        title,
        hint,
        rx.el.form(
            *([select("role", t("invites.role"), *roles)] if chooses_role else []),
            rx.button(rx.icon("link", size=16), t("invites.create"), type="submit", height="40px"),
            on_submit=InvitesState.create.throttle(1000),  # type: ignore[attr-defined]
            class_name="flex flex-wrap items-end gap-3",
        ),
        rx.foreach(InvitesState.links, _link),
    )


def _link(link: Any) -> rx.Component:
    return div(
        "flex flex-col gap-1",
        div(
            "flex gap-1",
            div("min-w-0 flex-1", CopyField.create(value=link.url, label=t("invites.link"))),
            icon_button("trash-2", t("invites.revoke"), on_click=InvitesState.revoke(link.id)),
        ),
        text(t("invites.terms", role=t(f"role.{link.role}"), date=date(link.expires_at)), "text-xs text-(--gray-11)"),
    )
