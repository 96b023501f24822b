from typing import Any

import reflex as rx

from ui.components.browser import run_in_browser
from ui.components.care import OpenIncidents
from ui.components.consoles import AllowanceMark
from ui.components.frame import Bell, PaletteButton
from ui.components.i18n import t
from ui.components.layout import div, link, logo, text
from ui.components.navigation import PATH, sidebar_heading, sidebar_link
from ui.consoles.navigation import IS_IN_CONSOLE, console_links
from ui.courses.navigation import course_links, front_page
from ui.courses.state import CourseState
from ui.shell.state import ShellState

LANGUAGES = {"en": "English", "ru": "Русский"}


def sidebar(*, has_tools: bool = True) -> rx.Component:
    """On a phone the tools are in the header instead."""
    home = link("flex min-w-0 flex-1 items-center rounded-lg px-2 py-2", "/", logo())
    tools = div("-mr-1 flex items-center", home, Bell.create()), PaletteButton.create()
    is_in_course = (CourseState.course_id != "") & PATH.startswith(CourseState.root)
    return div(
        "flex h-full flex-col gap-3 p-3",
        *(tools if has_tools else [div("flex", home)]),
        rx.cond(ShellState.organizations.length() > 1, _switcher()),
        rx.el.nav(
            sidebar_link("layout-grid", t("nav.courses"), "/", PATH == "/"),
            sidebar_link("sun", t("today.title"), "/today", (PATH == "/today") | PATH.startswith("/plans/")),
            sidebar_link("notebook-pen", t("notebooks.title"), "/notebooks", PATH == "/notebooks"),
            sidebar_link("library-big", t("libraries.title"), "/libraries", PATH == "/libraries"),
            rx.cond(is_in_course, course_links(), rx.cond(IS_IN_CONSOLE, console_links(), _everywhere_else())),
            # Only hidden in a course, so that a new incident is still announced there.
            div(rx.cond(is_in_course, "hidden", "contents"), rx.foreach(ShellState.safeguarding, _safety_link)),
            aria_label=t("nav.label"),
            class_name="-m-1 flex min-h-0 flex-1 flex-col gap-0.5 overflow-y-auto p-1",
        ),
        rx.cond(ShellState.person_name, _account_menu()),
    )


def preference_items() -> list[rx.Component]:
    return [
        *(
            rx.menu.item(name, lang=tag, on_select=run_in_browser("setLanguage", tag))
            for tag, name in LANGUAGES.items()
        ),
        rx.menu.separator(),
        rx.menu.item(rx.color_mode_cond(t("nav.dark"), t("nav.light")), on_select=rx.toggle_color_mode),
    ]


def _everywhere_else() -> rx.Component:
    shell = ShellState
    teaches = shell.teaching_in.length() > 0
    return rx.fragment(
        sidebar_link("message-circle-heart", t("counsellor.title"), "/counsellor"),
        sidebar_link("store", t("catalogue.title"), "/catalogue"),
        rx.foreach(shell.recent_courses, lambda course: sidebar_link("book-open", course.title, front_page(course))),
        rx.cond(shell.is_platform_admin | teaches, sidebar_heading(t("nav.manage"))),
        rx.cond(teaches, sidebar_link("chart-column", t("reports.title"), "/reports")),
        rx.foreach(
            shell.administering,
            lambda each: sidebar_link(
                "building-2",
                each.name,
                f"/organizations/{each.id}",
                None,
                AllowanceMark.create(organization_id=each.id),
            ),
        ),
        rx.cond(shell.is_platform_admin, sidebar_link("server", t("nav.platform"), "/platform")),
        rx.cond(shell.is_platform_admin, sidebar_link("sparkles", t("nav.model"), "/settings/model")),
        rx.cond(shell.is_platform_admin, sidebar_link("mail", t("outbox.title"), "/settings/mail")),
    )


def _switcher() -> rx.Component:
    def choose(organization_id: Any) -> Any:
        return rx.call_function(
            rx.Var(f"() => window.coursewright.chooseOrganization({rx.Var.create(organization_id)!s})")
        )

    shell: Any = ShellState
    everything = t("nav.allOrganizations")
    trigger = rx.el.button(
        rx.el.span(
            rx.cond(shell.chosen_id, shell.organizations[0].name, everything), class_name="flex-1 truncate text-left"
        ),
        rx.icon("chevrons-up-down", size=14, class_name="shrink-0 text-(--gray-10)"),
        title=t("nav.switch"),
        class_name="flex h-10 shrink-0 cursor-pointer items-center gap-2 rounded-lg border border-(--gray-6) "
        "px-2.5 text-sm md:h-8",
    )
    return rx.menu.root(
        rx.menu.trigger(trigger),
        rx.menu.content(
            rx.menu.item(everything, on_select=choose("")),
            rx.foreach(shell.organizations, lambda each: rx.menu.item(each.name, on_select=choose(each.id))),
            variant="soft",
        ),
    )


def _safety_link(organization: Any) -> rx.Component:
    label = rx.cond(
        ShellState.safeguarding.length() > 1, f"{t('safety.title')}: {organization.name}", t("safety.title")
    )
    return sidebar_link(
        "shield", label, f"/safety/{organization.id}", None, OpenIncidents.create(organization_id=organization.id)
    )


def _account_menu() -> rx.Component:
    trigger = rx.el.button(
        rx.avatar(fallback=ShellState.person_name[0].upper(), size="2", radius="full", aria_hidden=True),
        div(
            "min-w-0 flex-1 text-left",
            text(ShellState.person_name, "truncate text-sm font-medium"),
            text(ShellState.person_email, "truncate text-xs text-(--gray-11)"),
        ),
        rx.icon("chevrons-up-down", size=14, class_name="shrink-0 text-(--gray-10)"),
        rx.el.span(t("nav.account"), class_name="sr-only"),
        class_name="relative flex cursor-pointer items-center gap-2.5 rounded-lg p-2 hover:bg-(--gray-a3)",
    )
    return rx.menu.root(
        rx.menu.trigger(trigger),
        rx.menu.content(
            rx.menu.item(t("profile.title"), on_select=rx.redirect("/profile")),
            rx.menu.item(t("account.title"), on_select=rx.redirect("/account")),
            rx.menu.separator(),
            *preference_items(),
            rx.menu.separator(),
            rx.menu.item(t("nav.signOut"), on_select=run_in_browser("closeSession")),
            variant="soft",
            min_width="200px",
        ),
    )
