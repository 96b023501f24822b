"""What a protocol consists of. `parsing` reads one from YAML and vouches for it."""

import re
from collections.abc import Set
from enum import StrEnum
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from domain.core.i18n import DEFAULT_LANGUAGE

END = "END"
MOST_STAGES, MOST_CRITERIA, MOST_TURNS = 20, 6, 10
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
PLACEHOLDERS = ("name", "goal", "occasion")


class Part(StrEnum):
    """Of the summary."""

    EVENT = "event"
    CHALLENGES = "challenges"
    STRATEGIES = "strategies"
    GOAL = "goal"
    SHARING = "sharing"


def _by_language(written: Any) -> Any:
    return {DEFAULT_LANGUAGE: written} if isinstance(written, str) else written


def _listed(written: Any) -> Any:
    return [each for each in map(str.strip, written.split(",")) if each] if isinstance(written, str) else written


Key = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,39}$")]
Keys = Annotated[list[Key], BeforeValidator(_listed)]
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}$")]
Wording = Annotated[dict[Language, Sentence], BeforeValidator(_by_language), Field(min_length=1)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Criterion(_Strict):
    key: Key
    description: Sentence  # for the language model
    probe: Wording | None = None
    cues: Annotated[list[Sentence], BeforeValidator(_listed)] = []  # for when there is none
    min_words: int = Field(default=5, ge=1, le=200)
    fills: Part | None = None
    optional: bool = False  # it can choose the way on, but holds nobody back


class Branch(_Strict):
    to: Key
    if_met: Keys = []
    if_unmet: Keys = []

    def applies(self, met: Set[str]) -> bool:
        return met >= set(self.if_met) and met.isdisjoint(self.if_unmet)


class Stage(_Strict):
    key: Key
    title: Wording
    question: Wording
    prompt: Sentence | None = None  # what the language model is told of the stage's aim
    follow_ups: list[Wording] = []
    min_turns: int = Field(default=1, ge=1, le=MOST_TURNS)
    max_turns: int | None = Field(default=None, ge=1, le=MOST_TURNS)  # `parsing` insists on it, in plainer words
    criteria: list[Criterion] = Field(default=[], max_length=MOST_CRITERIA)
    next: list[Branch] = Field(default=[], max_length=MOST_STAGES)

    def lacking(self, met: Set[str]) -> list[Criterion]:
        return [each for each in self.criteria if not each.optional and each.key not in met]


class Protocol(_Strict):
    opening: Wording
    recall: Wording | None = None  # said after the opening to someone who has set a goal before
    closing: Wording
    stages: list[Stage] = Field(min_length=1, max_length=MOST_STAGES)

    def stage(self, key: str) -> Stage:
        return next(each for each in self.stages if each.key == key)

    def after(self, stage: Stage, met: Set[str]) -> str:
        """By the first of its branches that applies, or else the stage below it."""
        keys = [*(each.key for each in self.stages), END]
        return next((each.to for each in stage.next if each.applies(met)), keys[keys.index(stage.key) + 1])


def in_language(wording: Wording, language: str) -> str:
    return wording.get(language) or wording.get(DEFAULT_LANGUAGE) or next(iter(wording.values()))


def said(wording: Wording, language: str, **values: str) -> str:
    return PLACEHOLDER.sub(lambda found: values.get(found[1], ""), in_language(wording, language))
