import reflex as rx

from ui.components.care import SafetyContacts
from ui.components.consoles import Members, RenameOrganization
from ui.components.i18n import t
from ui.components.layout import column, heading, section
from ui.invites.panel import invites_panel
from ui.organizations.state import OrganizationState
from ui.policy.panel import policy_panel
from ui.shell.frame import page
from ui.shell.state import ShellState


@page("/organizations/[organization_key]", "organization.title", OrganizationState.load)
def organization() -> rx.Component:
    state = OrganizationState
    return column(
        heading(
            state.name,
            t("organization.usage", count=state.tokens, cost=state.cost),
            RenameOrganization.create(current=state.name, on_changed=state.load),
        ),
        invites_panel(t("invites.people"), t("invites.peopleHint"), chooses_role=True),
        section(
            t("safety.contacts"),
            t("safety.contactsHint"),
            SafetyContacts.create(on_changed=ShellState.refresh, key=state.changes),
        ),
        Members.create(on_changed=state.note_change),
    )


@page("/organizations/[organization_key]/models", "console.models", OrganizationState.load_models)
def models() -> rx.Component:
    return column(heading(t("console.models")), policy_panel())
