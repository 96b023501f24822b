"""The settings of a course. They take effect at once, whichever version a student is on."""

from dataclasses import dataclass
from functools import cache
from zoneinfo import available_timezones

from domain.core.errors import Invalid
from domain.core.text import required_line
from domain.courses.entities import Course, Moderation, Navigation, TutorMode

MAX_CERTIFICATE_MONTHS = 120

time_zones = cache(available_timezones)


@dataclass(frozen=True)
class Rules:
    """What is None stays as it is."""

    title: str | None = None
    tutor_mode: TutorMode | None = None
    allows_general_knowledge: bool | None = None
    navigation: Navigation | None = None
    moderation: Moderation | None = None
    time_zone: str | None = None
    awards_certificate: bool | None = None
    certificate_months: int | None = None

    def apply_to(self, course: Course) -> None:
        if self.time_zone is not None and self.time_zone not in time_zones():
            raise Invalid("Name a time zone as in Europe/Berlin or America/New_York.", field="timeZone")
        if not 0 <= (self.certificate_months or 0) <= MAX_CERTIFICATE_MONTHS:
            raise Invalid(
                "A certificate can last up to {limit} months.", field="certificateMonths", limit=MAX_CERTIFICATE_MONTHS
            )
        changes = {name: value for name, value in vars(self).items() if value is not None}
        if self.title is not None:
            changes["title"] = required_line(self.title, field="title")
        course.sqlmodel_update(changes)
