"""Reading and changing the caller's profile."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from sqlalchemy.dialects.postgresql import insert
from sqlmodel import select

from domain.core.errors import Invalid
from domain.core.i18n import LANGUAGES
from domain.core.tables import now
from domain.core.text import optional_text
from domain.core.work import UnitOfWork
from domain.identity import accounts
from domain.profiles.entities import AvatarKind, Profile, StudyStyle, Tone

LONGEST_NAME, LONGEST_PRONOUNS = 60, 30

_zones = cache(available_timezones)


@dataclass(frozen=True)
class Changes:
    """None leaves a thing as it is."""

    style: StudyStyle | None = None
    display_name: str | None = None
    pronouns: str | None = None
    tone: Tone | None = None
    language: str | None = None
    time_zone: str | None = None
    reads_aloud: bool | None = None
    avatar: AvatarKind | None = None


async def get(work: UnitOfWork) -> Profile:
    workspace = work.principal.workspace_id
    return await work.first(select(Profile).filter_by(organization_id=workspace)) or Profile(organization_id=workspace)


async def stored(work: UnitOfWork) -> Profile:
    """Locked, and made if need be."""
    blank = Profile(organization_id=work.principal.workspace_id)
    await work.execute(insert(Profile).values(blank.model_dump()).on_conflict_do_nothing())
    own = select(Profile).filter_by(organization_id=blank.organization_id).with_for_update()
    return (await work.session.exec(own.execution_options(populate_existing=True))).one()


async def update(work: UnitOfWork, changes: Changes) -> Profile:
    profile = await stored(work)
    if changes.time_zone is not None and changes.time_zone not in _zones():
        raise Invalid("That isn't a time zone that we know. Use a name such as Europe/Berlin.", field="timeZone")
    if changes.avatar is AvatarKind.UPLOADED and not profile.avatar_file_id:
        raise Invalid("Upload a VRM file first.", field="avatar")
    if changes.language is not None:
        if changes.language not in LANGUAGES:
            raise Invalid("The language must be one of: {choices}.", field="language", choices=", ".join(LANGUAGES))
        (await accounts.me(work)).language = changes.language
    if changes.display_name is not None:
        profile.display_name = _line(changes.display_name, "displayName", LONGEST_NAME)
    if changes.pronouns is not None:
        profile.pronouns = _line(changes.pronouns, "pronouns", LONGEST_PRONOUNS)
    plain = {name: getattr(changes, name) for name in ("style", "tone", "time_zone", "reads_aloud", "avatar")}
    profile.sqlmodel_update({name: each for name, each in plain.items() if each is not None})
    return profile


async def name_to_use(work: UnitOfWork) -> str:
    """What an agent calls the caller."""
    return (await get(work)).display_name or (await accounts.me(work)).name.split()[0]


def today_of(profile: Profile) -> date:
    return now().astimezone(ZoneInfo(profile.time_zone)).date()


def day_began(profile: Profile) -> datetime:
    return datetime.combine(today_of(profile), datetime.min.time(), ZoneInfo(profile.time_zone))


def for_a_model(profile: Profile) -> dict[str, str]:
    """Only what differs from the usual, so that most students share cached replies. A name is never sent."""
    tone = {} if profile.tone is Tone.NEUTRAL else {"tone": profile.tone.lower()}
    return tone | ({"pronouns": profile.pronouns} if profile.pronouns else {})


def _line(typed: str, field: str, limit: int) -> str:
    return optional_text(" ".join(typed.split()), field=field, limit=limit) or ""
