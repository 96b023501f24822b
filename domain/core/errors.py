from typing import Any, ClassVar

from domain.core.i18n import DEFAULT_LANGUAGE, translate


class DomainError(Exception):
    """A refusal with a sentence fit to show a person. The sentence is translated when it is shown."""

    code: ClassVar[str]
    http_status: ClassVar[int]

    def __init__(self, template: str, /, *, field: str | None = None, **values: Any) -> None:
        self.template, self.field, self.values = template, field, values
        super().__init__(self.sentence(DEFAULT_LANGUAGE))

    def sentence(self, language: str) -> str:
        return translate(self.template, language, **self.values)

    def stored(self) -> dict[str, Any]:
        return {"template": self.template, "values": self.values}


def stored_sentence(stored: dict[str, Any], language: str) -> str:
    return translate(stored["template"], language, **stored["values"])


class Unauthenticated(DomainError):
    code, http_status = "UNAUTHENTICATED", 401


class Forbidden(DomainError):
    code, http_status = "FORBIDDEN", 403


class NotFound(DomainError):
    """Also what the caller may not see, so that hidden and missing fail alike."""

    code, http_status = "NOT_FOUND", 404


class Invalid(DomainError):
    code, http_status = "INVALID", 400


class TooLarge(Invalid):
    http_status = 413


class TimedOut(Invalid):
    http_status = 408


class Conflict(DomainError):
    code, http_status = "CONFLICT", 409


class RateLimited(DomainError):
    """Carries `seconds`, the time to wait."""

    code, http_status = "RATE_LIMITED", 429


class QuotaExceeded(DomainError):
    code, http_status = "QUOTA_EXCEEDED", 402


class Unavailable(DomainError):
    code, http_status = "UNAVAILABLE", 503


class Internal(DomainError):
    code, http_status = "INTERNAL", 500
