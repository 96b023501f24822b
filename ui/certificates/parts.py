from typing import Any

import reflex as rx

from ui.components.i18n import day, t
from ui.components.layout import download_button, link, row


def status_badge(certificate: Any, **props: Any) -> rx.Component:
    colour = rx.match(certificate.status, ("VALID", "green"), ("EXPIRING", "amber"), "red")
    return rx.badge(t(f"certificate.status.{certificate.status}"), color_scheme=colour, **props)


def download(certificate: Any, **props: Any) -> rx.Component:
    button = download_button(f"/certificates/{certificate.code}/pdf", t("certificate.download"), **props)
    return rx.cond(certificate.status != "REVOKED", button)


def validity(certificate: Any) -> Any:
    issued = t("certificate.issued", date=day(certificate.issued_at))
    return rx.cond(
        certificate.expires_at, f"{issued} · {t('certificate.until', date=day(certificate.expires_at))}", issued
    )


def certificate_row(certificate: Any) -> rx.Component:
    title = link("hover:underline", f"/certificates/{certificate.code}", certificate.course_title)
    return row(title, validity(certificate), status_badge(certificate), download(certificate))
