"""`released.graphql` is the schema of the last release. `make release-schema` renews it."""

from pathlib import Path

import graphql

RELEASED = Path(__file__).with_name("released.graphql").read_text()
CURRENT = (Path(__file__).parents[2] / "schema.graphql").read_text()


def breaks(earlier, later):
    """A changed default breaks no operation's validity, but does change what it means."""
    schemas = graphql.build_schema(earlier), graphql.build_schema(later)
    changed = [
        each for each in graphql.find_dangerous_changes(*schemas) if each.type.name == "ARG_DEFAULT_VALUE_CHANGE"
    ]
    return [each.description for each in graphql.find_breaking_changes(*schemas) + changed]


def test_no_operation_of_the_last_release_is_broken():
    assert breaks(RELEASED, CURRENT) == [], "deprecate, and don't remove"


def test_that_check_notices_a_removal_and_a_new_required_input():
    assert breaks(RELEASED, CURRENT.replace("  viewer: User\n", "  me: User\n"))
    assert breaks(RELEASED, CURRENT.replace("input SignInInput {", "input SignInInput { code: String!"))
