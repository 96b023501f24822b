from typing import Any

import strawberry
from strawberry.extensions import MaxTokensLimiter, ParserCache, ValidationCache
from strawberry.tools import merge_types
from strawberry.types import ExecutionResult
from strawberry.types.graphql import OperationType

from api import (
    accommodations,
    accounts,
    activities,
    agents,
    analysis,
    asset_search,
    assets,
    assignments,
    attempts,
    bank,
    blocks,
    certificates,
    conversations,
    counsellor,
    courses,
    digests,
    discussions,
    drafts,
    enrolments,
    escalations,
    feedback,
    flashcards,
    generation,
    gradebook,
    groups,
    invites,
    libraries,
    marking,
    mastery,
    materials,
    models,
    notebooks,
    organizations,
    outbox,
    paper_editing,
    paper_imports,
    papers,
    policies,
    previews,
    profiles,
    projects,
    proposals,
    publications,
    question_files,
    questions,
    reflection_protocols,
    reflection_research,
    reflection_schedules,
    reflections,
    reports,
    rosters,
    runs,
    safeguarding,
    scene_attempts,
    scene_coaching,
    scene_generation,
    scenes,
    search,
    study_notes,
    study_plans,
    study_rounds,
    study_tasks,
    transfers,
    trials,
    usernames,
    videos,
    voice,
)
from api.core.errors import present_errors
from api.core.extension import Operations
from api.core.limits import MAX_TOKENS

_FEATURES = (
    accounts,
    organizations,
    invites,
    courses,
    materials,
    blocks,
    drafts,
    generation,
    proposals,
    publications,
    previews,
    enrolments,
    groups,
    assignments,
    rosters,
    feedback,
    certificates,
    discussions,
    bank,
    question_files,
    trials,
    attempts,
    marking,
    accommodations,
    activities,
    scenes,
    scene_attempts,
    scene_coaching,
    scene_generation,
    assets,
    asset_search,
    gradebook,
    analysis,
    reports,
    transfers,
    outbox,
    search,
    digests,
    conversations,
    escalations,
    questions,
    flashcards,
    mastery,
    notebooks,
    profiles,
    study_notes,
    study_plans,
    study_rounds,
    study_tasks,
    videos,
    voice,
    reflections,
    reflection_protocols,
    reflection_schedules,
    reflection_research,
    counsellor,
    safeguarding,
    usernames,
    libraries,
    papers,
    paper_editing,
    paper_imports,
    projects,
    agents,
    runs,
    models,
    policies,
)


class _Schema(strawberry.Schema):
    async def execute(self, query: str | None, *args: Any, **kwargs: Any) -> ExecutionResult:
        allowed = set(kwargs.get("allowed_operation_types") or OperationType)
        kwargs["allowed_operation_types"] = allowed - {OperationType.SUBSCRIPTION}  # those need a socket
        result = await super().execute(query, *args, **kwargs)
        present_errors(result, kwargs["context_value"].caller.language)
        return result

    def process_errors(self, *args: Any, **kwargs: Any) -> None:
        """Strawberry would log each refusal as a crash. Real crashes are logged when they are presented."""


def _root(name: str) -> type:
    return merge_types(name, tuple(getattr(feature, name) for feature in _FEATURES if hasattr(feature, name)))


schema = _Schema(
    query=_root("Query"),
    mutation=_root("Mutation"),
    subscription=_root("Subscription"),
    extensions=[
        Operations,
        lambda: MaxTokensLimiter(MAX_TOKENS),
        lambda: ParserCache(maxsize=256),
        lambda: ValidationCache(maxsize=256),
    ],
)
