from typing import Any

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADE_SERVICE = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
VERSION = "1.3.0"

_ROLES = "http://purl.imsglobal.org/vocab/lis/v2/"
_STAFF = {f"membership#{each}" for each in ("Instructor", "ContentDeveloper", "Administrator")}
_STAFF |= {"institution/person#Administrator", "system/person#Administrator", "Instructor"}


def part_of(claims: dict[str, Any], name: str) -> dict[str, Any]:
    return own if isinstance(own := claims.get(name), dict) else {}


def is_instructor(claims: dict[str, Any]) -> bool:
    roles = claims.get(CLAIM + "roles")
    return isinstance(roles, list) and any(str(each).removeprefix(_ROLES) in _STAFF for each in roles)
