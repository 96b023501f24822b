import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scene_dsl
from bench.fuzz_seeds import SCENE
from scene_dsl.problems import pointer
from tests.parsers.seeded import examples, share_accepted


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return [(path, value)]
    inner = value.items() if isinstance(value, dict) else enumerate(value)
    return [leaf for key, each in inner for leaf in leaves(each, (*path, key))]


def changed(changes):
    document = copy.deepcopy(SCENE)
    for (*path, last), value in changes.items():
        holder = document
        for key in path:
            holder = holder[key]
        holder[last] = value
    return document


def problems_with(path, value):
    return [(each.path, each.message) for each in scene_dsl.check(changed({path: value})).problems]


def proof_of(document):
    found = scene_dsl.check(document)
    assert found.problems == []
    return found.proof.score, [each["type"] for each in found.proof.walkthrough]


LEAVES = leaves(SCENE)
IDS = sorted({value for path, value in LEAVES if path[-1] == "id"})


@examples(15)
@given(st.permutations(IDS), st.permutations(SCENE["entities"]))
def test_the_proof_depends_on_neither_ids_nor_the_order_of_things(names, entities):
    new = dict(zip(IDS, names, strict=True))
    document = changed({path: new[value] for path, value in LEAVES if value in IDS})
    document["entities"] = [document["entities"][SCENE["entities"].index(each)] for each in entities]
    assert proof_of(document) == proof_of(SCENE)


@examples(15)
@given(st.integers(-90, 90), st.integers(-90, 90))
def test_a_scene_can_be_moved_as_a_whole(east, south):
    def is_on_the_plan(path):
        return len(path) > 2 and path[-2] in ("position", "min", "max", "from", "to") and path[:2] != ("entities", 2)

    def shift(path):
        return (east, 0, south)[path[-1]] if path[0] == "entities" else (east, south)[path[-1]]

    moved = changed({path: value + shift(path) for path, value in LEAVES if is_on_the_plan(path)})
    assert proof_of(moved) == proof_of(SCENE)


@examples(100)
@given(st.sampled_from(LEAVES), st.sampled_from([None, [], {}, "", float("nan"), float("inf"), 10**400]))
def test_a_wrong_value_is_pointed_at(leaf, value):
    assert {path for path, _ in problems_with(leaf[0], value)} == {pointer(*leaf[0])}


def test_a_damaged_scene_is_proven_or_refused_in_a_sentence():
    assert 0.1 < share_accepted("Scenes", 200) < 0.9


@pytest.mark.parametrize("character", ["\0", "\ud800"], ids=["NUL", "surrogate"])
def test_a_character_that_cannot_be_shown_is_refused_and_not_quoted_back(character):
    said = "This has a character that can't be shown."
    assert problems_with(("entities", 0, "name"), f"Key{character}") == [("/entities/0/name", said)]
    assert problems_with(("entities", 0, f"name{character}"), "Key") == [("/entities/0", said)]


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (("language",), "English", "Give a language code, such as en."),
        (("entities", 1, "model", "attachmentId"), "bell", "Give a UUID, in lower case."),
        (("entities", 1, "model", "pageUrl"), "example.org", "Give an address that begins with http://"),
        (("rules", 0, "then", 0, "to"), 5000, "Give the id of a state, or a whole number from -1000 to 1000."),
        (("rules", 0, "id"), "two words", "This isn't a valid id."),
    ],
)
def test_only_an_id_is_told_to_be_an_id(path, value, said):
    assert [(at, message[: len(said)]) for at, message in problems_with(path, value)] == [(pointer(*path), said)]
