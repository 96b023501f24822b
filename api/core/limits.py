"""Refuses an operation that is too deep or too costly, before any of it runs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import graphql as gql

from domain.core.errors import Invalid
from domain.core.paging import DEFAULT_PAGE, MAX_PAGE

MAX_DEPTH = 15
MAX_COST = 50_000
MAX_TOKENS = 5000
UNPAGED_LIST = 3  # items assumed in a list that has no `first`
QUERY_COST = 100  # a paged field or a mutation reaches the database each time, unlike a batched field
MODEL_COST = 5000
_CALLS_MODELS = {"search", "questionTopics", "previewGrading", "draftRubric", "assetCandidates"}
_CALLS_MODELS |= {"utterance", "transcribeSpeech", "prepareToListen", "answerStudyTurn"}
_CALLS_MODELS |= {"signIn", "signUp", "resetPassword", "eraseAccount"}  # which hash a password, as slowly
_READS_A_COURSE = {"materialSections", "compareVersions", "publishingWarnings", "courseReport", "previewRoster"}
_READS_A_COURSE |= {"importQuestions", "exportProblems", "quizAnalysis", "checkScene", "sceneHint", "sceneReplay"}
_READS_A_COURSE |= {"sceneEdit", "proposedSceneEdit", "arrangeScene", "practicalOffers", "mastery", "updateStudyPlan"}
_READS_A_COURSE |= {"changePapers", "deletePapers", "fetchPaperTexts", "seedCourse", "decideProposals"}

_READS_A_COURSE |= {"assignTeamCourse", "changeTeamPeople", "addIdentityProvider", "addLtiPlatform", "platformStatus"}


class Size(NamedTuple):
    depth: int
    cost: int


def check_limits(
    schema: gql.GraphQLSchema, document: gql.DocumentNode, operation_name: str | None, variables: Mapping[str, Any]
) -> None:
    """The document must be valid already, so it has no unknown fields and no fragment cycles."""
    operation = gql.get_operation_ast(document, operation_name)
    if operation is None:
        return
    defaults = {
        each.variable.name.value: gql.value_from_ast_untyped(each.default_value)
        for each in operation.variable_definitions or ()
        if each.default_value
    }
    size = _Measure(schema, document, {**defaults, **variables}).of(
        operation.selection_set, schema.get_root_type(operation.operation)
    )
    if size.depth > MAX_DEPTH:
        raise Invalid("This operation is nested deeper than the limit of {limit}.", limit=MAX_DEPTH)
    if size.cost > MAX_COST:
        raise Invalid(
            "This operation costs {cost}, and the limit is {limit}. Ask for less.", cost=size.cost, limit=MAX_COST
        )


class _Measure:
    def __init__(self, schema: gql.GraphQLSchema, document: gql.DocumentNode, variables: Mapping[str, Any]) -> None:
        self._schema, self._variables = schema, variables
        self._fragments = {d.name.value: d for d in document.definitions if isinstance(d, gql.FragmentDefinitionNode)}
        self._known: dict[str, Size] = {}  # so that fragments which double at each step are measured once

    def of(self, selections: gql.SelectionSetNode | None, parent: gql.GraphQLNamedType | None) -> Size:
        sizes = [self._selection(each, parent) for each in (selections.selections if selections else ())]
        return Size(max((size.depth for size in sizes), default=0), sum(size.cost for size in sizes))

    def _selection(self, node: gql.SelectionNode, parent: gql.GraphQLNamedType | None) -> Size:
        if isinstance(node, gql.FieldNode):
            return self._field(node, parent)
        if isinstance(node, gql.InlineFragmentNode):
            narrowed = self._schema.get_type(node.type_condition.name.value) if node.type_condition else parent
            return self.of(node.selection_set, narrowed)
        assert isinstance(node, gql.FragmentSpreadNode)
        name = node.name.value
        if name not in self._known:
            fragment = self._fragments[name]
            self._known[name] = self.of(
                fragment.selection_set, self._schema.get_type(fragment.type_condition.name.value)
            )
        return self._known[name]

    def _field(self, node: gql.FieldNode, parent: gql.GraphQLNamedType | None) -> Size:
        name = node.name.value
        field = getattr(parent, "fields", {}).get(name)
        if field is None:  # introspection: deep by nature, and bounded by a validation rule of its own
            return Size(1, 1 + self.of(node.selection_set, None).cost)
        inside = self.of(node.selection_set, gql.get_named_type(field.type))
        own, times = QUERY_COST if parent in (self._schema.query_type, self._schema.mutation_type) else 1, 1
        if "first" in field.args:
            own, times = QUERY_COST, self._page_size(node)
        elif gql.is_list_type(gql.get_nullable_type(field.type)) and name != "edges":
            times = UNPAGED_LIST
        return Size(
            inside.depth + 1, (MODEL_COST if name in _CALLS_MODELS | _READS_A_COURSE else own) + times * inside.cost
        )

    def _page_size(self, node: gql.FieldNode) -> int:
        given = next((argument.value for argument in node.arguments or () if argument.name.value == "first"), None)
        value = gql.value_from_ast_untyped(given, dict(self._variables)) if given else None
        if value in (None, gql.Undefined):
            return DEFAULT_PAGE
        return int(value) if value in range(MAX_PAGE) else MAX_PAGE
