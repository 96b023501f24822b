"""The engine's promises, for any protocol that can be saved and whatever is reported to it."""

from datetime import date

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.core.errors import Invalid
from domain.reflection import engine, parsing, reading, summaries
from domain.reflection.protocol import END
from tests.support.care import STAGES

DEFAULT = parsing.parse(parsing.DEFAULT_SOURCE)
OWN_KEYS = ["a", "b", "c"]
KEYS = [*OWN_KEYS, END, *STAGES, *(each.key for stage in DEFAULT.stages for each in stage.criteria)]
reports = st.lists(st.sampled_from(KEYS) | st.text(max_size=3), max_size=8)
thorough = settings(max_examples=400, deadline=None)


@st.composite
def sources(draw, *, anywhere):
    """With `anywhere`, a branch may lead back, so that many are refused."""
    names, stages = [f"S{number}" for number in range(draw(st.integers(1, 5)))], []
    for at, name in enumerate(names):
        own, least = OWN_KEYS[: draw(st.integers(0, 3))], draw(st.integers(1, 3))
        targets = st.sampled_from([*(names if anywhere else names[at + 1 :]), END])
        tested = own[: draw(st.integers(0, 2))]
        stages.append(
            {
                "key": name,
                "title": "Title",
                "question": "Why?",
                "min_turns": least,
                "max_turns": least + draw(st.integers(0, 2)),
                "criteria": [{"key": each, "description": "It does.", "optional": draw(st.booleans())} for each in own],
                "next": [
                    {"to": draw(targets), draw(st.sampled_from(["if_met", "if_unmet"])): [each]} for each in tested
                ],
            }
        )
    return yaml.safe_dump({"opening": "Hello.", "closing": "Goodbye.", "stages": stages})


def run_to_the_end(protocol, report):
    state, transitions = engine.begin(protocol), []
    for _ in range(sum(each.max_turns for each in protocol.stages)):
        transitions.append(engine.advance(protocol, state, report(protocol.stage(state.stage))))
        if (state := transitions[-1].after).is_over:
            return transitions
    pytest.fail("It has gone on for longer than all its stages together.")


def check_the_path(protocol, transitions):
    """Each stage is kept to its bounds, and left only by a way that it names or for the one below."""
    order, visited = [*(each.key for each in protocol.stages), END], [each.before.stage for each in transitions]
    for before, after, _ in transitions:
        stage = protocol.stage(before.stage)
        assert after.stage in (stage.key, order[order.index(stage.key) + 1], *(each.to for each in stage.next))
        assert stage.min_turns <= visited.count(stage.key) <= stage.max_turns
    return list(dict.fromkeys(visited))


@thorough
@given(st.data())
def test_nothing_that_a_model_reports_skips_a_stage_or_runs_for_ever(data):
    assert check_the_path(DEFAULT, run_to_the_end(DEFAULT, lambda _stage: data.draw(reports))) == STAGES


@thorough
@given(st.data())
def test_nor_does_anything_that_a_student_writes(data):
    words = st.lists(st.sampled_from([*KEYS, "because", "I", "will", "by", "Friday", "skip", "to", "idk", "потому"]))
    answers = st.text() | words.map(" ".join)
    assert (
        check_the_path(DEFAULT, run_to_the_end(DEFAULT, lambda stage: reading.met_by(stage, data.draw(answers))))
        == STAGES
    )


@thorough
@given(sources(anywhere=True) | sources(anywhere=False), st.data())
def test_any_protocol_is_refused_with_a_line_or_always_ends(source, data):
    try:
        protocol = parsing.parse(source)
    except Invalid as error:
        line = error.values["line"]
    else:
        check_the_path(protocol, run_to_the_end(protocol, lambda _stage: data.draw(reports)))
        return
    assert 1 <= line <= source.count("\n")


@thorough
@given(st.data())
def test_replaying_gives_the_same_transitions_from_any_point(data):
    record = []
    lived = run_to_the_end(DEFAULT, lambda _stage: record.append(data.draw(reports)) or record[-1])
    assert engine.replay(DEFAULT, [*record, *data.draw(st.lists(reports, max_size=2))]) == lived
    assert [engine.state_after(DEFAULT, record[:at]) for at in range(len(record))] == [each.before for each in lived]


SMALL = """\
opening: Hi {name}.
closing: Bye.
stages:
  - key: ONE
    title: One
    question: What happened?
    max_turns: 2
    criteria:
      - {key: clash, description: There was a clash., cues: "argu*", min_words: 1, optional: true}
    next:
      - {to: THREE, if_unmet: clash}
  - key: TWO
    title: Two
    question: Who with?
    max_turns: 1
  - key: THREE
    title: Three
    question: What next?
    max_turns: 1
"""


@pytest.mark.parametrize(("answer", "stage"), [("We argued.", "TWO"), ("It was calm.", "THREE")])
def test_a_branch_follows_its_criterion(answer, stage):
    protocol = parsing.parse(SMALL)
    assert engine.state_after(protocol, [reading.met_by(protocol.stages[0], answer)]).stage == stage


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        (", if_unmet: clash", "", 12, "nothing leads to the stage"),
        ("    max_turns: 2\n", "", 4, "for ever"),
        ("Who with?\n", "Who with?\n    next: [{to: ONE}]\n", 15, "for ever"),
        ("to: THREE", "to: FOUR", 11, "no stage called"),
        ("if_unmet: clash", "if_unmet: row", 11, "no criterion"),
        ("key: TWO", "key: ONE", 12, "already in use"),
        ("max_turns: 2", "max_turn: 2", 7, "no setting"),
        ("max_turns: 2", "max_turns: 99", 7, "over its limit"),
        ("{name}", "{name.__class__}", 1, "placeholder"),
        ("Who with?", "Tell me: who?", 14, "valid YAML"),
        ("closing: Bye.", "closing: &words Bye.\nrecall: *words", 3, "alias"),
    ],
)
def test_a_fault_is_refused_with_its_line(old, new, line, words):
    with pytest.raises(Invalid) as caught:
        parsing.parse(SMALL.replace(old, new))
    assert (caught.value.values["line"], words in caught.value.template) == (line, True)


@pytest.mark.parametrize(
    ("goal", "day"),
    [
        ("Do ten sums on Tuesday.", 5),
        ("Start tomorrow, done by Friday.", 8),
        ("К среде прочту главу.", 6),
        ("Read more.", 8),
        ("Ask tomorrow.", 2),
    ],
)
def test_a_goal_is_due_on_the_day_that_it_names(goal, day):
    assert summaries.due_day(goal, date(2027, 1, 1)) == date(2027, 1, day)
