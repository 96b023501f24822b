import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from bench.fuzz_seeds import PROTOCOL
from domain.core.errors import Invalid
from domain.reflection import parsing
from tests.parsers.seeded import examples, share_accepted

# What YAML would take for a value of another type, or for its own syntax.
WORDS = st.sampled_from(["no", "null", "~", "010", "1:30", "a: b", "#", "- x", "*a", "&a", "'", '"', "\\", "я", "😀"])
SENTENCES = st.lists(WORDS | st.just("{name}"), min_size=1, max_size=3).map(" ".join)
WORDINGS = st.dictionaries(st.sampled_from(["en", "ru", "no"]), SENTENCES, min_size=1)
STAGES = st.fixed_dictionaries({"title": WORDINGS, "question": WORDINGS, "max_turns": st.integers(1, 10)})
LINES = PROTOCOL.splitlines()


def refusal_of(source):
    with pytest.raises(Invalid) as refused:
        parsing.parse(source)
    return refused.value


@examples(50)
@given(WORDINGS, st.lists(STAGES, min_size=1, max_size=3), st.sampled_from([None, '"', "'", "|", ">"]), st.booleans())
def test_a_protocol_comes_back_in_any_style_of_yaml(opening, stages, quotes, is_flow):
    stages = [each | {"key": f"S{at}"} for at, each in enumerate(stages)]
    data = json.loads(json.dumps({"opening": opening, "closing": {"en": "Bye."}, "stages": stages}))
    styled = yaml.safe_dump(data, default_style=quotes, default_flow_style=is_flow, width=30, allow_unicode=is_flow)
    for source in (styled, json.dumps(data, ensure_ascii=False)):
        assert parsing.parse(source).model_dump(exclude_unset=True) == data


@examples(40)
@given(
    st.sampled_from([at for at, line in enumerate(LINES) if line.startswith(("    title", "    max_turns"))]),
    st.sampled_from(["colour: red", "prompt: '{age}'", "prompt: *alias", "prompt: [a]", "prompt: @x", "key: AGAIN"]),
    st.lists(st.sampled_from(["", "# a comment"]), max_size=4),
)
def test_a_refusal_names_the_line_to_mend(at, fault, padding):
    source = "\n".join([*LINES[:at], *padding, f"    {fault}", *LINES[at:]])
    assert refusal_of(source).values["line"] == at + len(padding) + 1


def test_a_damaged_protocol_is_read_or_refused_in_a_sentence():
    assert 0.1 < share_accepted("Protocols", 300) < 0.9


@pytest.mark.parametrize(
    "line", ['a: "\\U00110000"', 'a: "\\UFFFFFFFF"', "%YAML 1." + "1" * 5000], ids=["beyond", "far beyond", "version"]
)
def test_what_breaks_the_yaml_scanner_is_refused_with_its_line(line):
    assert str(refusal_of(f"# A comment\n{line}\n")).startswith("Line 2: this isn't valid YAML.")


@pytest.mark.parametrize("key", ['"\\0"', '"\\ud800"'])
def test_a_key_that_cannot_be_shown_is_not_quoted_back(key):
    said = f"Line {len(LINES) + 1}: this has a character that can't be shown."
    assert str(refusal_of(f"{PROTOCOL}{key}: a\n{key}: b\n")) == said
