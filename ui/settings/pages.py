from typing import Any

import reflex as rx

from ui.components.dialogs import confirmation
from ui.components.forms import field, form, radio, select, switch
from ui.components.i18n import t
from ui.components.layout import column, div, section
from ui.courses.header import course_header
from ui.courses.state import CourseState
from ui.settings.state import SettingsState
from ui.shell.frame import page
from ui.transfers.pages import transfers_panel

_MONTHS = (3, 6, 12, 24, 36, 60)
_ZONES = rx.Var("['UTC', ...Intl.supportedValuesOf('timeZone')]").to(list[str])


@page("/courses/[course_key]/settings", "course.settings", SettingsState.load)
def course_settings() -> rx.Component:
    state, course = SettingsState, CourseState
    delete = rx.button(t("course.delete"), color_scheme="red", variant="soft", on_click=state.ask_to("delete", "", ""))
    general = rx.cond(course.has_language_model, t("tutoring.generalHint"), t("tutoring.generalNeedsModel"))
    orders = {each: (t(f"navigation.{each}"), t(f"navigation.hint.{each}")) for each in ("FREE", "LINEAR")}
    modes = {each: (t(f"tutoring.{each}"), t(f"tutoring.hint.{each}")) for each in ("DIRECT", "SOCRATIC")}
    rules = {
        each: (t(f"moderation.{each}"), t(f"moderation.hint.{each}")) for each in ("AFTERWARDS", "APPROVAL", "CLOSED")
    }
    return rx.fragment(
        course_header(),
        column(
            section(t("course.details"), t("course.detailsHint"), _details()),
            section(t("course.edit"), t("navigation.about"), _choice("navigation", course.navigation, orders)),
            section(t("certificate.title"), t("certificate.about"), *_certificate()),
            section(t("course.discussion"), t("moderation.about"), _choice("moderation", course.moderation, rules)),
            section(
                t("course.ask"),
                t("tutoring.about"),
                _choice("tutorMode", course.tutor_mode, modes),
                switch(t("tutoring.general"), general, course.allows_general_knowledge, _set("allowsGeneralKnowledge")),
            ),
            transfers_panel(),
            section(t("course.delete"), t("course.deleteHint"), div("", delete)),
        ),
        confirmation(
            state,
            "delete",
            t("common.deleteNamed", name=course.title),
            t("course.deleteHint"),
            state.delete,
            t("common.delete"),
        ),
    )


def _details() -> rx.Component:
    state, zone = SettingsState, CourseState.time_zone
    others = rx.foreach(_ZONES, lambda each: rx.cond(each != zone, rx.el.option(each)))
    return form(
        state.errors,
        state.save_details,
        div(
            "grid gap-4 sm:grid-cols-[2fr_1fr]",
            field("title", t("courses.name"), state.errors, default_value=CourseState.title, max_length=200),
            select("timeZone", t("course.timeZone"), rx.el.option(zone), others, key=zone),
        ),
        div("", rx.button(t("common.save"), type="submit", variant="soft")),
    )


def _certificate() -> tuple[rx.Component, ...]:
    months = CourseState.certificate_months
    terms = (rx.el.option(t("certificate.months", count=each), value=each) for each in _MONTHS)
    is_unusual = ~rx.Var.create([0, *_MONTHS]).contains(months)
    validity = select(
        "certificateMonths",
        t("certificate.validity"),
        rx.el.option(t("certificate.forEver"), value=0),
        *terms,
        rx.cond(is_unusual, rx.el.option(t("certificate.months", count=months), value=months)),
        value=months.to_string(),
        on_change=_set("certificateMonths"),
    )
    is_on = CourseState.awards_certificate
    return (
        switch(t("certificate.award"), t("certificate.awardHint"), is_on, _set("awardsCertificate")),
        rx.cond(is_on, div("max-w-xs", validity)),
    )


def _choice(setting: str, chosen: Any, options: dict[str, tuple[Any, Any]]) -> rx.Component:
    radios = (
        radio(setting, label, hint, chosen == value, SettingsState.choose(setting, value))
        for value, (label, hint) in options.items()
    )
    return div("grid gap-2 sm:auto-cols-fr sm:grid-flow-col", *radios, role="radiogroup")


def _set(setting: str) -> Any:
    return lambda value: SettingsState.choose(setting, value)
