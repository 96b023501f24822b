from typing import Any, NamedTuple

import reflex as rx

from ui.components.consoles import AllowanceMark
from ui.components.i18n import t
from ui.components.navigation import PATH, sidebar_heading, sidebar_link
from ui.shell.state import ShellState


class Part(NamedTuple):
    suffix: str
    icon: str
    title_key: str
    module: str = ""  # of its TypeScript, unless Reflex draws it
    tag: str = ""


OF_ORGANIZATION = (
    Part("", "users", "console.people"),
    Part("/teams", "boxes", "teams.title", "TeamsPage"),
    Part("/progress", "chart-column", "training.title", "TrainingPage"),
    Part("/usage", "gauge", "usage.title", "UsagePage"),
    Part("/models", "sparkles", "console.models"),
    Part("/experiments", "flask-conical", "tests.title", "ExperimentsPage"),
    Part("/billing", "credit-card", "billing.title", "Plan", "BillingPage"),
    Part("/sales", "store", "sales.title", "SalesPage"),
    Part("/sign-in", "key-round", "sso.title", "SignInPage"),
    Part("/api", "webhook", "partners.title", "PartnersPage"),
    Part("/records", "scroll-text", "records.title", "RecordsPage"),
)
OF_PLATFORM = (
    Part("", "activity", "status.title", "StatusPage"),
    Part("/organizations", "building-2", "console.customers", "CustomersPage"),
    Part("/sales", "store", "sales.title", "SalesPage", "AllSalesPage"),
    Part("/flags", "flag", "flags.title", "FlagsPage"),
    Part("/records", "scroll-text", "records.title", "RecordsPage", "AllRecordsPage"),
)

IS_IN_CONSOLE = PATH.startswith("/organizations/") | PATH.startswith("/platform")


def console_links() -> rx.Component:
    def of_organization(each: Any) -> rx.Component:
        root = f"/organizations/{each.id}"
        return rx.cond(
            PATH.startswith(root),
            _links(each.name, root, OF_ORGANIZATION, AllowanceMark.create(organization_id=each.id)),
        )

    return rx.fragment(
        rx.foreach(ShellState.administering, of_organization),
        rx.cond(PATH.startswith("/platform"), _links(t("nav.platform"), "/platform", OF_PLATFORM)),
    )


def _links(heading: Any, root: str, parts: tuple[Part, ...], *on_usage: rx.Component) -> rx.Component:
    def link(part: Part) -> rx.Component:
        after = on_usage if part.suffix == "/usage" else ()
        return sidebar_link(part.icon, t(part.title_key), root + part.suffix, root + part.suffix == PATH, *after)

    return rx.fragment(sidebar_heading(heading), *map(link, parts))
