import textwrap
from functools import partial

import pypdfium2
import pytest
from docling_core.types.doc import BoundingBox, DoclingDocument, ProvenanceItem
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.platypus import Paragraph, Table

from domain.core.errors import Invalid
from jobs.reading.models import COMPLETE, layout_folder
from tests.support.documents import (
    FUEL,
    HEIGHT,
    LEADING,
    LEFT_COLUMN,
    LIGHTHOUSE,
    MOORING,
    RIGHT_COLUMN,
    WIDTH,
    handbook,
    heading,
    pdf,
    write,
)


@pytest.fixture
def read(read):
    return partial(read, "file.pdf")


def texts(reading):
    return [block.text for block in reading.blocks]


def test_columns_are_read_in_order_without_headers_and_page_numbers(read):
    reading = read(handbook())
    assert texts(reading)[:4] == ["1 Mooring", MOORING, "2 Fuel", FUEL]
    assert [block.kind for block in reading.blocks] == ["HEADING", "PARAGRAPH"] * 4


@pytest.mark.parametrize("drawing", ["row by row", "right column first"])
def test_the_order_in_which_a_file_draws_its_columns_does_not_matter(read, drawing):
    lines = [
        (column, 120 + LEADING * row, [line])
        for column, text in ((RIGHT_COLUMN, FUEL), (LEFT_COLUMN, MOORING))
        for row, line in enumerate(textwrap.wrap(text, 52))
    ]
    if drawing == "row by row":
        lines.sort(key=lambda line: (line[1], line[0]))
    assert texts(read(pdf(lambda canvas: [write(canvas, *line) for line in lines]))) == [MOORING, FUEL]


def test_a_sentence_cut_by_a_page_break_and_a_footnote_is_whole_again(read):
    lines = textwrap.wrap(LIGHTHOUSE, 52)

    def first(canvas):
        write(canvas, LEFT_COLUMN, 600, lines[:2])
        write(canvas, LEFT_COLUMN, 680, ["The lamp was replaced in spring."], size=7)

    paragraph, note = read(pdf(first, lambda canvas: write(canvas, LEFT_COLUMN, 120, lines[2:]))).blocks
    assert (paragraph.text, note.kind) == (LIGHTHOUSE, "NOTE")
    pages = {paragraph.text[start:end]: page for start, end, page, *_ in paragraph.words}
    assert (pages["lighthouse"], pages["miles."]) == (1, 2)


def test_line_end_hyphens_are_mended_and_real_ones_kept(read):
    lines = [
        "The deep-water berth is close to the old break-",
        "water, and a boat that has to lie in a deep-",
        "water berth needs a permit from the har-",
        "bour office, which is next to the Anglo-",
        "French club and is open to both pre-",
        "and post-season visitors of the breakwater.",
    ]
    assert texts(read(pdf(lambda canvas: write(canvas, LEFT_COLUMN, 120, lines)))) == [
        "The deep-water berth is close to the old breakwater, and a boat that has to lie in a deep-water berth needs a "
        "permit from the harbour office, which is next to the Anglo-French club and is open to both pre- and "
        "post-season visitors of the breakwater."
    ]


def test_a_dash_at_a_lines_end_stays_a_dash(read):
    lines = ["The choice for a skipper was simple—", "wait for the tide or stay the night."]
    assert texts(read(pdf(lambda canvas: write(canvas, LEFT_COLUMN, 120, lines)))) == ["".join(lines)]


def test_a_top_line_goes_only_if_it_recurs_or_carries_the_page_number(read):
    def page(top_line, number):
        def draw(canvas):
            write(canvas, LEFT_COLUMN, 30, [str(number)])
            write(canvas, 400, 30, [f"Chapter on {'abc'[number % 3]}"])
            write(canvas, LEFT_COLUMN, 70, [top_line])
            write(canvas, LEFT_COLUMN, 200, FUEL)

        return draw

    tops = ["Gate code 4471", "Gate code 9020", "Gate code 1356"]
    found = texts(read(pdf(*(page(top, number) for number, top in enumerate(tops, start=11)))))
    assert [text for text in found if text != FUEL] == tops


def test_a_footnote_mark_does_not_change_a_number(read):
    def draw(canvas):
        write(canvas, LEFT_COLUMN, 120, ["The quay was built in 1868"])
        write(canvas, LEFT_COLUMN + canvas.stringWidth("The quay was built in 1868"), 116, ["2"], size=6)

    assert texts(read(pdf(draw))) == ["The quay was built in 1868²"]


def test_lists_tables_and_heading_levels_are_told_apart(read):
    def draw(canvas):
        heading(canvas, LEFT_COLUMN, 120, "Fees", size=18)
        heading(canvas, LEFT_COLUMN, 150, "Visitors")
        write(canvas, LEFT_COLUMN, 170, ["1. Pay at the office", "2. Show the receipt"])
        for row, cells in enumerate((["Length", "Fee"], ["10 m", "18 euros"])):
            for left, cell in zip((LEFT_COLUMN, 200), cells, strict=True):
                write(canvas, left, 220 + row * LEADING, [cell])

    assert [(block.kind, block.level, block.text) for block in read(pdf(draw)).blocks] == [
        ("HEADING", 1, "Fees"),
        ("HEADING", 2, "Visitors"),
        ("LIST_ITEM", 0, "1. Pay at the office"),
        ("LIST_ITEM", 0, "2. Show the receipt"),
        ("TABLE_ROW", 0, "Length | Fee"),
        ("TABLE_ROW", 0, "10 m | 18 euros"),
    ]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("margin", [0, 40])
def test_boxes_lie_on_the_words_of_rotated_and_cropped_pages(read, rotation, margin):
    def draw(canvas):
        canvas.setPageRotation(rotation)
        canvas.setCropBox((margin, 2 * margin, WIDTH - 2 * margin, WIDTH - margin))
        write(canvas, 100, HEIGHT - 400, MOORING)

    content = pdf(draw)
    [block] = read(content).blocks
    assert block.text == MOORING
    picture = pypdfium2.PdfDocument(content)[0].render().to_pil().convert("L")
    ink = picture.point(lambda shade: 255 * (shade < 200)).getbbox()
    lefts, tops, rights, bottoms = zip(*(word[3:] for word in block.words), strict=True)
    boxed = (
        min(lefts) * picture.width,
        min(tops) * picture.height,
        max(rights) * picture.width,
        max(bottoms) * picture.height,
    )
    assert boxed == pytest.approx(ink, abs=4)


def test_pages_without_text_are_reported_and_an_owner_password_is_no_obstacle(read):
    pages = (lambda canvas: canvas.rect(9, 9, 99, 99)), (lambda canvas: write(canvas, LEFT_COLUMN, 120, FUEL))
    reading = read(pdf(*pages, encrypt=StandardEncryption("", ownerPassword="owner", canCopy=0)))
    assert (reading.pages_without_text, texts(reading)) == ([1], [FUEL])


@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE"])
def test_a_wrapped_cell_stays_in_its_row(read, alignment):
    rows = [
        ["Class", "Burning material", "Use"],
        ["A", "Wood, paper, textiles and most other solid things", "Water or foam"],
        ["Kitchen fires of any size", "Cooking oil", "Wet chemical, from a safe distance of two metres"],
    ]

    def draw(canvas):
        write(canvas, LEFT_COLUMN, 110, MOORING)
        table = Table(
            [[Paragraph(cell) for cell in row] for row in rows], 100, style=[("VALIGN", (0, 0), (-1, -1), alignment)]
        )
        table.drawOn(canvas, LEFT_COLUMN - 6, HEIGHT - 158 - table.wrapOn(canvas, WIDTH, HEIGHT)[1])
        write(canvas, LEFT_COLUMN, 290, FUEL)

    assert texts(read(pdf(draw))) == [MOORING, *(" | ".join(row) for row in rows), FUEL]


@pytest.mark.parametrize("marker", ["•", "1.", "[7]"])
def test_a_list_with_hanging_markers_is_not_a_table(read, marker):
    def draw(canvas):
        for top, text in ((120, FUEL), (175, MOORING)):
            write(canvas, LEFT_COLUMN, top, [marker])
            write(canvas, LEFT_COLUMN + 30, top, text)

    assert read(pdf(draw)).kinds == [("LIST_ITEM", f"{marker} {text}") for text in (FUEL, MOORING)]


def test_a_paragraph_is_mended_and_furniture_known_across_the_batches_of_a_long_file(read):
    def page(number):
        def draw(canvas):
            write(canvas, LEFT_COLUMN, 40, ["Harbour handbook"], size=8)
            write(
                canvas,
                LEFT_COLUMN,
                120,
                [f"stands at berth {number}.", f"The next boat, which is number {number + 1}, now"],
            )

        return draw

    whole = " ".join(texts(read(pdf(*map(page, range(1, 20))))))
    assert whole == " ".join(f"stands at berth {n}. The next boat, which is number {n + 1}, now" for n in range(1, 20))


def test_the_layout_models_reading_is_lit_on_the_page_and_gives_way_if_it_fails_or_loses_text(
    read, tmp_path, monkeypatch
):
    (folder := layout_folder(tmp_path)).mkdir(parents=True)
    (folder / COMPLETE).touch()
    content = pdf(lambda canvas: (heading(canvas, LEFT_COLUMN, 100, "Fuel"), write(canvas, LEFT_COLUMN, 120, FUEL)))
    native = read(content, pdf_models=True, cache=tmp_path)  # the folder has no models in it
    assert native.reader == "docling-native"

    def modelled_as(text):
        document = DoclingDocument(name="a")
        place = ProvenanceItem(page_no=1, bbox=BoundingBox(l=0, t=1, r=1, b=0), charspan=(0, 1))
        document.add_heading("Fuel", prov=place)
        document.add_text("text", text, prov=place)
        monkeypatch.setattr("jobs.reading.pdf.modelled.convert", lambda *_: [document])
        return read(content, pdf_models=True, cache=tmp_path)

    whole = modelled_as(FUEL)
    assert (whole.reader, whole.kinds) == ("docling-layout", native.kinds)
    assert [[word[2:] for word in block.words] for block in whole.blocks] == [
        [word[2:] for word in block.words] for block in native.blocks
    ]
    assert modelled_as(FUEL[:40]).reader == "docling-native"


def test_too_many_pages_are_refused(read):
    with pytest.raises(Invalid, match="2001 pages, and the limit is 2000"):
        read(pdf(*[lambda canvas: None] * 2001))
