import html

from domain.exchange import reading, reasons
from domain.exchange.bundle import QuizOutline
from tests.exchange.files import PNG, credits, losses, only, pairs, read, refused, zipped

BOX = '<response_str ident="r"><render_fib {}><response_label ident="a"/></render_fib></response_str>'


def material(text):
    return f'<material><mattext texttype="text/html">{html.escape(text)}</mattext></material>'


def facts(**fields):
    entry = "<qtimetadatafield><fieldlabel>{}</fieldlabel><fieldentry>{}</fieldentry></qtimetadatafield>"
    return f"<qtimetadata>{''.join(entry.format(*each) for each in fields.items())}</qtimetadata>"


def menu(name, labels, heading=None, cardinality="Single"):
    choices = "".join(f'<response_label ident="{n}">{material(t)}</response_label>' for n, t in enumerate(labels))
    head = "" if heading is None else material(heading)
    return f'<response_lid ident="{name}" rcardinality="{cardinality}">{head}<render_choice>{choices}</render_choice></response_lid>'


def equal(value, name="r"):
    return f'<varequal respident="{name}">{value}</varequal>'


def rule(condition, score=100):
    return (
        f'<respcondition><conditionvar>{condition}</conditionvar><setvar action="Set">{score}</setvar></respcondition>'
    )


def item(responses, rules="", text="Which?", name="i1", rest="", **fields):
    page = f"<presentation>{material(text)}{responses}</presentation><resprocessing>{rules}</resprocessing>"
    return f'<item ident="{name}" title="{name}"><itemmetadata>{facts(**fields)}</itemmetadata>{page}{rest}</item>'


def quiz(*items, **fields):
    return f'<questestinterop><assessment ident="z" title="Tides">{facts(**fields)}<section>{"".join(items)}</section></assessment></questestinterop>'


def bank(*items):
    return f'<questestinterop><objectbank ident="b">{facts(bank_title="Sea")}{"".join(items)}</objectbank></questestinterop>'


def choice(name, **more):
    return item(menu("r", ["Moon", "Sun", "Wind"]), rule(equal(0)) + rule(equal(1), 50), name=name, **more)


def test_a_cartridge_choice_keeps_its_credit_points_and_quiz():
    batch = read(
        quiz(choice("i1", cc_profile="cc.multiple_choice.v0p1", cc_weighting=3), qmd_timelimit=20, cc_maxattempts=2)
    )
    assert (credits(batch.questions[0].options), batch.questions[0].points) == ({"Moon": 1, "Sun": 0.5, "Wind": 0}, 3)
    assert batch.quizzes == [QuizOutline("Tides", [0], 2, 20)]


def test_several_right_options_and_an_order():
    ticks = item(
        menu("r", "abc", cardinality="Multiple"), rule(f"<and>{equal(0)}<not>{equal(1)}</not>{equal(2)}</and>")
    )
    assert credits(only(quiz(ticks)).options) == {"a": 0.5, "b": 0, "c": 0.5}
    order = item(menu("r", "abc", cardinality="Ordered"), rule(equal(2) + equal(0) + equal(1)))
    assert [each.text for each in only(quiz(order)).steps] == ["c", "a", "b"]


def test_typed_answers_patterns_numbers_and_essays():
    words = rule(equal("a*b") + '<varsubstring respident="r">tide</varsubstring>')
    assert credits(only(quiz(item(BOX.format(""), words))).options) == {"a\\*b": 1, "*tide*": 1}
    span = '<and><vargte respident="r">9.7</vargte><varlte respident="r">9.9</varlte></and>'
    number = only(quiz(item(BOX.format('fibtype="Decimal"'), rule(f"<or>{equal(9.8)}{span}</or>"))))
    assert [(each.value, each.tolerance) for each in number.ranges] == [(9.8, 0.1)]
    solution = f'<itemfeedback ident="solution"><solution>{material("The Moon.")}</solution></itemfeedback>'
    assert (
        only(quiz(item(BOX.format(""), rest=solution, cc_profile="cc.essay.v0p1"))).rubric.model_answer == "The Moon."
    )


def test_blanks_by_name_and_by_place():
    menus = menu("response_2", ["sea", "ocean"], "2") + menu("response_1", ["Moon"], "1")
    named = only(
        quiz(item(menus, rule(equal(0, "response_2")), "[2] and [1]", question_type="fill_in_multiple_blanks_question"))
    )
    assert (named.prompt, credits(named.blanks[0].options)) == ("[[1]] and [[2]]", {"sea": 1, "ocean": 1})
    placed = only(quiz(item(BOX.format("") + material("lifts it."), rule(equal("Moon")), "The")))
    assert (placed.prompt, credits(placed.blanks[0].options)) == ("The [[1]] lifts it.", {"Moon": 1})


def test_matching_merges_repeats_and_drops_empties():
    rows = [("", 0), ("A", 1), ("A", 1), ("B", 2)]
    menus = "".join(menu(f"r{n}", ["", "1", "2", "3"], left) for n, (left, _) in enumerate(rows))
    rules = "".join(rule(equal(right, f"r{n}"), 25) for n, (_, right) in enumerate(rows))
    batch = read(quiz(item(menus, rules, question_type="matching_question")))
    assert (pairs(batch.questions[0]), len(batch.questions[0].targets)) == ({"A": "1", "B": "2"}, 3)
    assert losses(batch) == [str(reasons.lost_entries())]


def test_a_canvas_export_gives_each_question_once_with_its_banks_and_pictures():
    text = 'Where? <img src="%24IMS-CC-FILEBASE%24/My%20Files/map.png?canvas_download=1">'
    draw = "<section><selection_ordering><selection><sourcebank_ref>b</sourcebank_ref><selection_number>1</selection_number></selection></selection_ordering></section>"
    formula = item(BOX.format(""), name="formula", question_type="calculated_question")
    resource = (
        '<resource type="imsqti_xmlv1p2/imscc_xmlv1p1/assessment"><file href="{}/assessment_qti.xml"/></resource>'
    )
    members = {
        "imsmanifest.xml": f"<manifest><resources>{resource.format('z')}{resource.format('gone')}</resources></manifest>",
        "non_cc_assessments/b.xml.qti": bank(choice("filed", text=text), choice("spare", text="Other?")),
        "z/assessment_qti.xml": quiz(choice("i1", text=text)),
        "non_cc_assessments/z.xml.qti": quiz(
            choice("i1", text=text, assessment_question_identifierref="filed"), formula, draw
        ),
        "web_resources/My Files/map.png": PNG,
    }
    batch = read(zipped({f"course/{path}": content for path, content in members.items()}))
    assert [(each.name, each.tags) for each in batch.questions] == [("i1", []), ("spare", ["Sea"])]
    assert batch.quizzes == [QuizOutline("Tides", [0, 1])]
    assert [each.name for each in batch.pictures.values()] == ["map.png"]
    assert [where for where, _, _ in refused(batch)] == ["gone/assessment_qti.xml", "formula"]
    assert ["at random" in each for each in losses(batch)] == [True]


def test_one_document_finds_its_pictures_and_names_a_missing_bank():
    content = quiz(choice("i1", text='<img src="$IMS-CC-FILEBASE$/map.png"> Where?'), '<itemref linkrefid="lost"/>')
    batch = reading.read_qti(content.encode(), {"web_resources/map.png": PNG}.get)
    assert (len(batch.questions[0].pictures), batch.quizzes[0].question_indexes) == (1, [0])
    assert refused(batch) == [("Tides", None, "It uses questions from a bank that isn't in this file.")]
