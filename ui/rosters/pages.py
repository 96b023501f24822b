from typing import Any

import reflex as rx

from ui.components.browser import FilePicker
from ui.components.dialogs import confirmation, form_dialog
from ui.components.forms import field, form, notice
from ui.components.i18n import date, t
from ui.components.layout import column, div, icon_button, quiet_button, row, rows, section, show_more, text
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.invites.panel import invites_panel
from ui.rosters.state import RosterState
from ui.shell.frame import page
from ui.shell.state import ShellState


@page("/courses/[course_key]/invite", "invites.students", RosterState.load)
def invite() -> rx.Component:
    state = RosterState
    pending = section(
        t("roster.pending"),
        t("roster.pendingHint"),
        rows(state.pending, _pending),
        show_more(state.next_page, state.show_more),
    )
    return rx.fragment(
        course_header(),
        column(
            invites_panel(t("roster.byLink"), t("invites.studentsHint"), chooses_role=False),
            _by_address(),
            rx.cond(state.pending.length() > 0, pending),
            _authors(),
        ),
    )


def _by_address() -> rx.Component:
    state = RosterState
    picker = FilePicker.create(
        t("roster.choose"),
        accept=".csv,.tsv,.txt,.xlsx",
        destination="",
        subject=CourseState.course_id,
        is_quiet=True,
        on_uploaded=state.preview_file,
        on_refused=state.refuse_file,
    )
    pasting = form(
        rx.cond(state.doing, {}, state.errors).to(dict[str, str]),
        state.preview_addresses,
        field("text", t("roster.addresses"), state.errors, hint=t("roster.addressesHint"), rows="4"),
        div("flex flex-wrap gap-2", rx.button(t("roster.check"), type="submit", size="3", variant="soft"), picker),
        key=state.rounds,
    )
    unsent = notice(rx.cond(ShellState.is_platform_admin, t("roster.heldForYou"), t("roster.held")), "amber", "mail")
    return section(
        t("roster.byAddress"),
        t("roster.byAddressHint"),
        rx.cond(~ShellState.sends_mail, unsent),
        pasting,
        rx.cond(state.roster, _preview(state.roster)),
    )


def _preview(roster: Any) -> rx.Component:
    def problem(each: Any) -> rx.Component:
        return rx.el.li(rx.el.b(t("roster.row", row=each.row), class_name="font-medium"), " ", each.message)

    def entry(each: Any) -> rx.Component:
        return row(
            each.name | each.email,
            rx.cond(each.name, each.email, ""),
            rx.cond(each.group, rx.badge(each.group, color_scheme="gray")),
        )

    entries = roster["entries"]  # as an attribute, it would be the variable's own method
    count = entries.length()
    problems = div(
        "rounded-xl bg-(--amber-a3) p-4 text-sm",
        text(t("roster.problems", count=roster.problems.length()), "mb-1 font-medium"),
        rx.el.ul(
            rx.foreach(roster.problems, problem), tab_index=0, class_name="max-h-40 overflow-y-auto wrap-anywhere"
        ),
    )
    return div(
        "flex flex-col gap-4 border-t border-(--gray-4) pt-4",
        rx.cond(roster.problems.length() > 0, problems),
        div("max-h-72 overflow-y-auto py-2", rows(entries, entry, t("roster.nobody")), tab_index=0),
        div(
            "flex flex-wrap gap-2",
            rx.button(
                t("roster.invite", count=count), size="3", disabled=count == 0, on_click=RosterState.invite_students
            ),
            quiet_button(t("common.cancel"), size="3", on_click=RosterState.discard),
        ),
        role="region",
        aria_label=t("roster.preview"),
    )


def _pending(invite: Any) -> rx.Component:
    terms = t("invites.terms", role=t(f"role.{invite.role}"), date=date(invite.expires_at))
    return row(
        invite.email,
        terms,
        icon_button("trash-2", t("roster.revoke", email=invite.email), on_click=RosterState.revoke(invite.id)),
    )


def _authors() -> rx.Component:
    state = RosterState

    def author(each: Any) -> rx.Component:
        remove = icon_button(
            "user-minus", t("authors.remove", name=each.name), on_click=state.ask_to("remove", each.id, each.name)
        )
        return row(each.name, each.email, rx.cond(state.authors.length() > 1, remove))

    return section(
        t("authors.title"),
        t("authors.hint"),
        rows(state.authors, author),
        form_dialog(
            state,
            "author",
            t("authors.add"),
            t("authors.hint"),
            state.invite_author,
            t("authors.send"),
            field("email", t("account.email"), state.errors, type="email"),
        ),
        confirmation(
            state,
            "remove",
            t("students.removeNamed", name=state.subject_name),
            t("authors.removeHint"),
            state.remove_author,
            t("common.remove"),
        ),
        action=quiet_button(rx.icon("user-plus", size=16), t("authors.add"), on_click=state.ask_to("author", "", "")),
    )
