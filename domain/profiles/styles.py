"""What each study style sets. A person who has chosen none is treated as structured."""

from enum import StrEnum
from typing import NamedTuple

from domain.profiles.entities import Profile, StudyStyle


class TopicOrder(StrEnum):
    IN_ORDER = "IN_ORDER"
    MIXED = "MIXED"
    WEAKEST_FIRST = "WEAKEST_FIRST"


class Depth(StrEnum):
    CHILD = "CHILD"
    BEGINNER = "BEGINNER"
    INTERMEDIATE = "INTERMEDIATE"
    ADVANCED = "ADVANCED"


class Defaults(NamedTuple):
    topic_order: TopicOrder
    round_length: int
    card_count: int
    new_cards_a_day: int
    retention: float
    daily_minutes: int
    depth: Depth


_DEFAULTS = {
    StudyStyle.STRUCTURED: Defaults(TopicOrder.IN_ORDER, 8, 20, 20, 0.9, 30, Depth.BEGINNER),
    StudyStyle.EXPLORING: Defaults(TopicOrder.MIXED, 5, 12, 12, 0.85, 20, Depth.BEGINNER),
    StudyStyle.EXAM_DRIVEN: Defaults(TopicOrder.WEAKEST_FIRST, 12, 30, 40, 0.95, 60, Depth.INTERMEDIATE),
}


def defaults_of(profile: Profile) -> Defaults:
    return _DEFAULTS[profile.style or StudyStyle.STRUCTURED]
