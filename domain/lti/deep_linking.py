"""An instructor, sent here by their platform, chooses one of the organisation's published lessons or activities."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from joserfc import jwt
from sqlmodel import col, select

from domain.blocks.kinds import BlockKind
from domain.core import tickets
from domain.core.errors import Forbidden, Invalid, NotFound
from domain.core.settings import is_web_address
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.courses.entities import Course
from domain.curriculum import contents
from domain.curriculum.entities import Block, Publication
from domain.lti import platforms, scores
from domain.lti.claims import CLAIM, DEEP_LINKING, VERSION, is_instructor, part_of
from domain.lti.entities import LtiLink, LtiPlatform
from domain.sso.id_tokens import stale

PARAMETER = "coursewright_link"
CHOOSING_SECONDS, REPLY_SECONDS = 1800, 300
_PAGES = {BlockKind.QUIZ: "quiz", BlockKind.SCENE: "scene"}


class Choice(NamedTuple):
    lesson_id: UUID
    block_id: UUID | None
    kind: BlockKind | None
    title: str
    path: str


async def begin(work: UnitOfWork, platform: LtiPlatform, claims: dict[str, Any]) -> tuple[str, str]:
    """A ticket for choosing, and the address to return to."""
    wishes = part_of(claims, DEEP_LINKING + "deep_linking_settings")
    return_url = str(wishes.get("deep_link_return_url"))
    if not is_instructor(claims):
        raise Forbidden("Only an instructor can select content.")
    if not is_web_address(return_url) or "ltiResourceLink" not in str(wishes.get("accept_types")):
        raise Invalid("This kind of LTI message isn't supported.")
    kept = {"platform": str(platform.id), "deployment": claims[CLAIM + "deployment_id"], "wishes": wishes}
    return await tickets.issue(work.runtime, "lti-choice", kept, CHOOSING_SECONDS), return_url


async def courses(work: UnitOfWork, ticket: str) -> Sequence[Course]:
    platform, _ = await _open(work, ticket)
    is_published = select(Publication.id).filter_by(course_id=Course.id, is_pilot=False).exists()
    async with work.reaching(platform.organization_id):
        own = select(Course).filter_by(organization_id=platform.organization_id)
        return await work.all(own.where(is_published).order_by(col(Course.title)))


async def choices(work: UnitOfWork, ticket: str, course_id: UUID) -> list[Choice]:
    if (course := next((each for each in await courses(work, ticket) if each.id == course_id), None)) is None:
        raise NotFound("This course doesn't exist, or you don't have access to it.")
    async with work.reaching(course.organization_id):
        published = select(Publication.number).filter_by(course_id=course.id, is_pilot=False)
        version = contents.Version(course.id, await work.first(published.order_by(col(Publication.number).desc())) or 0)
        lessons = (await contents.tree(work, version)).lessons
        activities = await work.all(contents.parts(Block, version).where(col(Block.kind).in_(_PAGES)))
    found, root = [], f"/courses/{course.id}"
    for lesson in lessons:
        found.append(Choice(lesson.id, None, None, lesson.title, f"{root}/lesson?lesson={lesson.id}"))
        found += [
            Choice(lesson.id, each.id, each.kind, each.document["title"], f"{root}/{_PAGES[each.kind]}?block={each.id}")
            for each in activities
            if each.lesson_id == lesson.id
        ]
    return found


async def choose(work: UnitOfWork, ticket: str, course_id: UUID, part_id: UUID) -> tuple[str, str]:
    """The address to post to, and the signed message to post."""
    chosen = next(
        (each for each in await choices(work, ticket, course_id) if (each.block_id or each.lesson_id) == part_id), None
    )
    if chosen is None:
        raise NotFound("This doesn't exist, or you don't have access to it.")
    (platform, kept), keys = await _open(work, ticket, spend=True), work.runtime.keys
    link = LtiLink(
        organization_id=platform.organization_id, platform_id=platform.id, course_id=course_id,
        lesson_id=chosen.lesson_id, block_id=chosen.block_id, path=chosen.path,
    )  # fmt: skip
    async with work.reaching(platform.organization_id):
        await work.add(link)
    wishes, moment = kept["wishes"], int(now().timestamp())
    item: dict[str, Any] = {
        "type": "ltiResourceLink",
        "title": chosen.title,
        "custom": {PARAMETER: keys.code("lti-link", link.id)},
    }
    item["url"] = platforms.our_url(work.runtime.settings, platform.id, "launch")
    if wishes.get("accept_lineitem", True):
        item["lineItem"] = {"scoreMaximum": scores.FULL_MARKS, "label": chosen.title}
    message = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "iat": moment,
        "exp": moment + REPLY_SECONDS,
        "nonce": secrets.token_urlsafe(24),
        CLAIM + "deployment_id": kept["deployment"],
        CLAIM + "message_type": "LtiDeepLinkingResponse",
        CLAIM + "version": VERSION,
        DEEP_LINKING + "content_items": [item],
        **({DEEP_LINKING + "data": wishes["data"]} if "data" in wishes else {}),
    }
    key = platforms.key_of(keys, platform)
    return wishes["deep_link_return_url"], jwt.encode({"alg": "RS256", "kid": key.kid}, message, key)


async def _open(work: UnitOfWork, ticket: str, *, spend: bool = False) -> tuple[LtiPlatform, dict[str, Any]]:
    if (kept := await tickets.read(work.runtime, "lti-choice", ticket, spend=spend)) is None:
        raise stale()
    return await platforms.find(work, UUID(kept["platform"])), kept
