from typing import Any

import reflex as rx

from ui.components.care import NewAccounts, ResetPassword, SafetyContacts
from ui.components.i18n import t
from ui.components.layout import MUTED, column, div, heading, section, show_more, text
from ui.invites.panel import invites_panel
from ui.organizations.state import OrganizationState
from ui.policy.panel import policy_panel
from ui.shell.frame import page
from ui.shell.state import ShellState


@page("/organizations/[organization_key]", "organization.title", OrganizationState.load)
def organization() -> rx.Component:
    state = OrganizationState
    return column(
        heading(state.name, t("organization.usage", count=state.tokens, cost=state.cost)),
        invites_panel(t("invites.people"), t("invites.peopleHint"), chooses_role=True),
        policy_panel(),
        section(t("safety.contacts"), t("safety.contactsHint"), SafetyContacts.create(on_changed=ShellState.refresh)),
        section(
            t("organization.members"),
            t("organization.membersHint"),
            rx.el.ul(rx.foreach(state.members, _member), class_name="flex flex-col divide-y divide-(--gray-4)"),
            show_more(state.next_page, state.show_more),
            action=NewAccounts.create(on_made=state.reload_members),
        ),
    )


def _member(member: Any) -> rx.Component:
    return rx.el.li(
        rx.avatar(fallback=member.user.name[0].upper(), size="2", radius="full", aria_hidden=True),
        div(
            "min-w-0 flex-1",
            text(member.user.name, "truncate text-sm font-medium"),
            text(member.user.sign_in_name, f"{MUTED} truncate"),
        ),
        rx.cond(member.user.username, ResetPassword.create(user_id=member.user.id, person=member.user.name)),
        rx.badge(t(f"role.{member.role}"), color_scheme="gray"),
        class_name="flex items-center gap-3 py-2.5",
    )
