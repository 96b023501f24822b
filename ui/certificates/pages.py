from typing import Any

import reflex as rx

from ui.certificates.parts import download, status_badge
from ui.certificates.state import CertificateState
from ui.components.forms import notice
from ui.components.i18n import day, t
from ui.components.layout import CARD, SMALL, div, icon_tile, text
from ui.shell.frame import page


@page("/certificates/[certificate_key]", "certificate.title", CertificateState.load, has_sidebar=False)
def verification() -> rx.Component:
    shown: Any = CertificateState.certificate
    stands = (shown.status == "VALID") | (shown.status == "EXPIRING")
    facts = {
        "certificate.issuedBy": shown.organization_name,
        "certificate.issuedOn": day(shown.issued_at),
        "certificate.validUntil": rx.cond(shown.expires_at, day(shown.expires_at), t("certificate.forEver")),
        "certificate.code": shown.code,
    }
    listed = (
        div("", rx.el.dt(t(key), class_name=SMALL), rx.el.dd(value, class_name="text-sm font-medium wrap-anywhere"))
        for key, value in facts.items()
    )
    return div(
        f"{CARD} flex flex-col gap-6 p-5 shadow-sm sm:p-8",
        div("flex items-start justify-between", icon_tile("award", "size-12"), status_badge(shown, size="2")),
        div(
            "flex flex-col gap-1",
            rx.el.h1(shown.student_name, dir="auto", class_name="text-2xl font-semibold tracking-tight wrap-anywhere"),
            text(t("certificate.completed")),
            text(shown.course_title, "text-lg font-medium wrap-anywhere", dir="auto"),
        ),
        rx.el.dl(*listed, class_name="grid grid-cols-2 gap-4 border-t border-(--gray-4) pt-5"),
        rx.cond(
            stands,
            notice(t("certificate.genuine"), "green", "badge-check"),
            notice(rx.cond(shown.status == "REVOKED", t("certificate.withdrawn"), t("certificate.lapsed")), "red"),
        ),
        download(shown, size="3"),
    )
