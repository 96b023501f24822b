from hypothesis import given
from hypothesis import strategies as st

from tests.exchange.files import credits, read, refused
from tests.parsers.seeded import examples, share_accepted

WORDS = st.sampled_from(["tide", "прилив", "A", "B.", "2+2=4", "{x}", "<b>", "&amp;", "answer", "50%", "潮", "\\n"])
TEXTS = st.lists(WORDS, max_size=3).map(lambda words: " ".join(["The", *words]))


@st.composite
def questions(draw):
    options = draw(st.lists(TEXTS, min_size=2, max_size=5, unique=True))
    right = draw(st.sets(st.sampled_from(options), min_size=1))
    return draw(TEXTS), {each: float(each in right) for each in options}


def lines_of(question, letters="ABCDE", mark="{}. ", key="ANSWER: ", joint=", "):
    prompt, options = question
    lettered = list(zip(letters, options, strict=False))
    right = joint.join(letter for letter, text in lettered if options[text])
    return [prompt, *(mark.format(letter) + text for letter, text in lettered), key + right]


def questions_in(batch):
    return [(each.prompt, credits(each.options)) for each in batch.questions]


STYLES = st.fixed_dictionaries(
    {
        "letters": st.sampled_from(["ABCDE", "abcde", "АБВГД"]),
        "mark": st.sampled_from(["{}. ", "{}) ", "({}) ", "  {}: ", "{})"]),
        "key": st.sampled_from(["ANSWER: ", "answer:", "Correct answers = ", "Ответ: "]),
        "joint": st.sampled_from([", ", ";", " and ", " и ", " "]),
    }
)


@examples(80)
@given(
    st.lists(questions(), min_size=1, max_size=3),
    STYLES,
    st.sampled_from(["\n", "\r\n", "\r", " \n\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_questions_come_back_however_they_were_typed_and_saved(asked, style, line_end, encoding):
    batch = read(line_end.join(line for each in asked for line in lines_of(each, **style)).encode(encoding))
    assert (questions_in(batch), batch.problems) == (asked, [])
    assert [each.kind == "SINGLE_CHOICE" for each in batch.questions] == [sum(o.values()) == 1 for _, o in asked]


@examples(40)
@given(questions(), questions(), questions(), st.sampled_from([[], ["ANSWER: Z"], ["ANSWER:"]]))
def test_a_missing_or_wrong_key_costs_only_its_question(first, broken, last, key):
    batch = read("\n".join([*lines_of(first), *lines_of(broken)[:-1], *key, *lines_of(last)]))
    assert questions_in(batch) == [first, last]
    assert [line for _, line, _ in refused(batch)] == [len(lines_of(first)) + 1]


def test_a_damaged_file_is_read_or_refused_in_a_sentence():
    assert 0.1 < share_accepted("Aiken", 400) < 0.9
