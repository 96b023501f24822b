"""Import after export gives a question that marks any answer alike, or else the export said that it wouldn't."""

import random

import pytest

from domain.core.documents import Picture
from domain.exchange import reasons, writing
from domain.exchange.writing import ExportFormat
from domain.items import kinds, scoring
from domain.items.kinds import QuestionKind
from domain.items.scoring import Response
from tests.exchange import random_questions
from tests.exchange.files import PNG, losses, read, refused

SEEDS = range(60)
NOT_IN_GIFT = {"ORDERING", "FILL_BLANK", "HOTSPOT", "DRAG_LABEL"}
CASES = [(f, k) for f in ExportFormat for k in QuestionKind if f != ExportFormat.GIFT or k not in NOT_IN_GIFT]


def exported(format, questions):
    return writing.write(format, questions, random_questions.pictures(), "Tides")


def translated(response, old, new):
    """Ids don't survive a file, so parts are found by their texts."""
    if isinstance(old, kinds.FillBlank):
        pairs = {}
        for before, after in zip(old.blanks, new.blanks, strict=True):
            given = response.pairs.get(before.id, "")
            pairs[after.id] = ids_by_text(before.options, after.options).get(given, "") if before.is_menu else given
        return Response(pairs=pairs)
    if isinstance(old, kinds.Matching | kinds.DragLabel):
        slots, targets = ids_by_text(old.slots, new.slots), ids_by_text(old.targets, new.targets)
        return Response(pairs={slots[slot]: targets[target] for slot, target in response.pairs.items()})
    ids = ids_by_text(kinds.choices_of(old), kinds.choices_of(new))
    return response.model_copy(update={"option_ids": [ids[each] for each in response.option_ids]})


def ids_by_text(before, after):
    ids = {each.text: each.id for each in after}
    assert ids.keys() == {each.text for each in before}
    return {each.id: ids[each.text] for each in before}


@pytest.mark.parametrize(("format", "kind"), CASES)
def test_a_question_comes_back_marking_alike(format, kind):
    compared = 0
    for seed in SEEDS:
        rng = random.Random(seed)
        old = random_questions.question(rng, kind)
        export = exported(format, [old])
        if refused(export):
            assert (format, kind) == ("GIFT", "SHORT_ANSWER"), seed
            assert any("->" in each.text for each in old.options), seed
            continue
        batch, lost = read(export.content), losses(export)
        assert set(losses(batch)) <= {str(reasons.changed_shape())}, seed
        (new,) = batch.questions
        assert (new.kind, new.name, new.prompt, new.explanation) == (kind, old.name, old.prompt, old.explanation), seed
        assert set(new.tags) - {"Tides"} == set(old.tags), seed
        assert new.points == old.points or any("points" in each for each in lost), seed
        loses_case = getattr(old, "is_case_sensitive", False) and any("exact case" in each for each in lost)
        if str(reasons.changed_marking()) in lost or (loses_case and format == ExportFormat.GIFT):
            assert format != ExportFormat.QTI, seed
            assert scoring.mark(new, translated(scoring.key_of(old), old, new)).share == pytest.approx(1), seed
            continue
        compared += 1
        for response in (random_questions.response(rng, old) for _ in range(20)):
            before, after = scoring.mark(old, response), scoring.mark(new, translated(response, old, new))
            assert after.share == pytest.approx(before.share, abs=1e-5), (seed, response)
            assert [*after.feedback] == [*before.feedback] or str(reasons.lost_feedback()) in lost, (seed, response)
    assert compared >= len(SEEDS) / 4


@pytest.mark.parametrize("format", ExportFormat)
def test_every_question_of_a_mixed_file_comes_back_in_order_or_is_named(format):
    rng = random.Random(1)
    questions = [random_questions.question(rng, rng.choice(list(QuestionKind))) for _ in range(120)]
    for n, question in enumerate(questions):
        question.name = f"Q{n}"
    export = exported(format, questions)
    left_out = {where for where, _, _ in refused(export)}
    assert bool(left_out) == (format == ExportFormat.GIFT)
    assert [q.name for q in read(export.content).questions] == [q.name for q in questions if q.name not in left_out]


@pytest.mark.parametrize("format", [ExportFormat.MOODLE_XML, ExportFormat.QTI])
def test_pictures_and_places_come_back(format):
    old = random_questions.question(random.Random(2), "DRAG_LABEL")
    old.pictures = [Picture(attachment_id=random_questions.PICTURE_ID, alt='A "map" & more')]
    batch = read(exported(format, [old]).content)
    (new,) = batch.questions
    assert [each.alt for each in new.pictures] == ['A "map" & more']
    assert new.pictures[0].attachment_id == new.picture.attachment_id != random_questions.PICTURE_ID
    assert {key: each.content for key, each in batch.pictures.items()} == {new.picture.attachment_id: PNG}
    assert [v for s in new.slots for v in (s.x, s.y)] == pytest.approx([v for s in old.slots for v in (s.x, s.y)])


def test_named_areas_stay_named_in_qti():
    old = random_questions.question(random.Random(5), "HOTSPOT")
    old.shows_spots = True
    (new,) = read(exported(ExportFormat.QTI, [old]).content).questions
    assert new.shows_spots
    assert {(s.text, s.credit, s.feedback) for s in new.spots} == {(s.text, s.credit, s.feedback) for s in old.spots}


@pytest.mark.parametrize("format", ExportFormat)
def test_code_keeps_its_indentation_and_a_question_may_be_worth_nothing(format):
    old = kinds.TrueFalse(prompt="if a < b:\n    print(a,  b)", is_true=False, points=0)
    (new,) = read(exported(format, [old]).content).questions
    assert (new.prompt, new.is_true, new.points) == (old.prompt, False, int(format == ExportFormat.GIFT))
