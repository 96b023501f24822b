import asyncio
import datetime
import io

import docx
import openpyxl
import pptx
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from pptx import Presentation
from starlette.responses import Response

from bench.servers import serving
from domain.core.errors import Invalid
from jobs.reading.office import libreoffice, package
from jobs.reading.office.cells import shown
from tests.support.office import BULLET, NOTE, deck, report, saved, unzipped, zipped
from tests.support.pictures import card, encoded
from tests.support.reading import require
from tests.support.servers import Site

REPORT = [
    ("HEADING", "Harbour report"),
    ("HEADING", "Dredging"),
    ("PARAGRAPH", "The channel was redredged, and 900 m³ of silt went to sea."),
    ("LIST_ITEM", "1. Sound the channel"),
    ("LIST_ITEM", "2. Mark the shoals"),
    ("TABLE_ROW", "Berth: East | Depth: 4 m | Fee: 18"),
    ("TABLE_ROW", "Berth: West | Depth: 2 m | Fee: 9"),
]


@pytest.fixture(params=["libreoffice", "drawn"])
def painter(request, monkeypatch):
    if request.param == "libreoffice":
        require("soffice")
    else:
        monkeypatch.setattr(libreoffice, "find", lambda: None)
    return request.param


@pytest.mark.parametrize("name", ["report.docx", "REPORT.PPTX", "report"])
def test_a_word_file_keeps_its_structure_and_its_sentences_whole_under_any_name(read, name):
    reading = read(name, report())
    assert (reading.format, reading.title, reading.kinds) == ("DOCX", "Harbour report", REPORT)


def test_a_workbook_reads_as_excel_shows_it(read):
    book = openpyxl.Workbook()
    book.active.title = "Fees"
    for row in (
        ["Winter tariff"],
        ["Berth", "From", "Discount", "Fee"],
        ["East", datetime.date(2026, 11, 1), 0.15, 0.1 + 0.2],
    ):
        book.active.append(row)
    book.active["C3"].number_format, book.active["D3"].number_format = "0%", "[$€-407]0.00"
    book.create_sheet("Key").append(["The secret answer"])
    book["Key"].sheet_state = "hidden"
    assert read("fees.xlsx", saved(book)).kinds == [
        ("HEADING", "Fees"),
        ("PARAGRAPH", "Winter tariff"),
        ("TABLE_ROW", "Berth: East | From: 2026-11-01 | Discount: 15% | Fee: €0.30"),
    ]


def test_a_deck_gives_text_notes_and_a_picture_of_each_slide_with_its_words_found(read, painter):
    reading = read("class.pptx", deck())
    assert [(block.words[0][2] if block.words else block.page, block.kind, block.text) for block in reading.blocks] == [
        (1, "HEADING", "Seamanship"),
        (1, "PARAGRAPH", "Evening class"),
        (3, "HEADING", "Storms"),
        (3, "LIST_ITEM", f"• {BULLET}"),
        (3, "LIST_ITEM", "• Снимите паруса"),
        (3, "SPEAKER_NOTE", NOTE),
        (4, "PARAGRAPH", "Lifejackets are worn on the pontoons."),
    ]
    assert ("libreoffice" in reading.reader, reading.ocr_pages) == (painter == "libreoffice", [4])
    assert [number for number in reading.pictures if reading.assignment.picture(number).exists()] == [1, 2, 3, 4]
    slides = pypdfium2.PdfDocument(reading.assignment.view)
    assert slides[1].get_textpage().get_text_range().strip() == ""
    width, height = slides[2].get_size()
    for block in reading.blocks[3:5]:
        under = [
            slides[2]
            .get_textpage()
            .get_text_bounded(left * width, (1 - bottom) * height, right * width, (1 - top) * height)
            .strip()
            for *_, left, top, right, bottom in block.words
        ]
        assert under == block.text.split()[1:]


def test_a_slide_show_file_is_a_deck_too(read, monkeypatch):
    monkeypatch.setattr(libreoffice, "find", lambda: None)
    parts = unzipped(deck())
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"presentation.main", b"slideshow.main")
    assert NOTE in read("class.ppsx", zipped(parts)).texts


@pytest.mark.parametrize("suffix", ["odt", "doc", "rtf"])
def test_older_formats_are_read_where_libreoffice_is_installed(read, tmp_path, monkeypatch, suffix):
    require("soffice")
    (tmp_path / "report.docx").write_bytes(report())
    content = libreoffice.convert(tmp_path / "report.docx", suffix).read_bytes()
    assert {REPORT[2], REPORT[6]} <= set(read(f"report.{suffix}", content).kinds)
    monkeypatch.setattr(libreoffice, "find", lambda: None)
    with pytest.raises(Invalid, match="Save the file as DOCX"):
        read(f"report.{suffix}", content)


@pytest.mark.parametrize("name", ["class.pptx", "notes.rtf", "notes.odt"])
async def test_a_file_cannot_make_the_server_fetch_a_picture(read, tmp_path, name):
    require("soffice")
    site = Site()
    site.pages["/a.png"] = Response(encoded(card("Private")))
    async with serving(site) as port:
        url = f"http://127.0.0.1:{port}/a.png"
        content = rf'{{\rtf1 Some words here. {{\field{{\*\fldinst INCLUDEPICTURE "{url}" \\d}}}}}}'.encode()
        if name == "notes.odt":
            (tmp_path / "notes.rtf").write_bytes(rb"{\rtf1 Some words here.}")
            parts = unzipped(libreoffice.convert(tmp_path / "notes.rtf", "odt").read_bytes())
            frame = f'<draw:frame svg:width="5cm" svg:height="5cm"><draw:image xlink:href="{url}" xlink:type="simple"/></draw:frame>'
            content = zipped(parts | {"content.xml": parts["content.xml"].replace(b"here.", b"here." + frame.encode())})
        assert (
            await asyncio.to_thread(read, name, deck(linked_picture=url) if name == "class.pptx" else content)
        ).texts
    assert site.visits == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (report()[:5000], "damaged"),
        (zipped(unzipped(report()) | {"word/document.xml": b"<w:document"}), "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(1020) + "EncryptedPackage".encode("utf-16-le"), "needs a password"),
        (zipped({"holiday.txt": b"Sunny"}), "type of file"),
        (zipped({"word/document.xml": bytes(3 * 2**20)}), "unpacks to more than the limit of 2 MB"),
    ],
    ids=["cut", "malformed", "locked", "archive", "bomb"],
)
def test_an_office_file_that_cannot_be_read_says_why(read, monkeypatch, content, cause):
    monkeypatch.setattr(package, "MAX_UNPACKED_MB", 2)
    with pytest.raises(Invalid, match=cause):
        read("report.docx", content)


def test_a_word_file_reads_as_it_looks_whatever_its_markup(read):
    document = docx.Document()
    paragraph = document.add_paragraph("Take 5 ")
    paragraph.add_run().element.append(parse_xml(f'<w:sym {nsdecls("w")} w:font="Symbol" w:char="F06D"/>'))
    paragraph.add_run("g on ")
    paragraph.add_run("3 May ").font.strike = True
    paragraph._p.append(parse_xml(f"<w:moveTo {nsdecls('w')}><w:r><w:t>10 May.</w:t></w:r></w:moveTo>"))
    label, value = document.add_table(1, 2).rows[0].cells
    label.text, value.text = "Avogadro", "6 x 10"
    value.paragraphs[0].add_run("23").font.superscript = True
    label.add_table(1, 1).cell(0, 0).text = "number"
    assert read("a.docx", saved(document)).texts == ["Take 5 µg on 10 May.", "Avogadro number | 6 x 10²³"]


def test_a_sheets_hidden_cells_are_left_out_and_a_spacer_row_ends_no_table(read):
    book = openpyxl.Workbook()
    for row in (
        ["Name", "Answer", "Group", "Mark"],
        ["Ann", "Lima", "Red", "A"],
        [],
        ["Bob", "Oslo", "Blue", "B"],
        ["Cy", "-", "-", "F"],
    ):
        book.active.append(row)
    book.active.column_dimensions["B"].hidden = book.active.row_dimensions[5].hidden = True
    assert read("a.xlsx", saved(book)).texts[1:] == [
        "Name: Ann | Group: Red | Mark: A",
        "Name: Bob | Group: Blue | Mark: B",
    ]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (50, '0"%"', "50%"),
        (0.125, "0%", "13%"),
        (10 / 3, "0", "3"),
        (501, "00000", "00501"),
        (-5, '0.0" kg";[Red]-0.0', "-5.0 kg"),
        (1234.5, "#,##0.00_₽", "1234.50"),
        (2_500_000, '0.0,,"M"', "2500000"),
        (6.02e23, "0.00E+00", "6.02e+23"),
        (0.5, "# ?/?", "0.5"),
    ],
)
def test_a_number_format_never_changes_what_a_value_means(value, number_format, text):
    assert shown(value, number_format) == text


def test_a_deck_keeps_its_powers_and_shows_nothing_that_its_audience_would_not_see(read, painter):
    presentation = Presentation(io.BytesIO(deck()))
    power = presentation.slides[0].placeholders[1].text_frame.paragraphs[0].add_run()
    power.text = "8"
    power.font._rPr.set("baseline", "30000")
    presentation.slides[0].shapes.add_textbox(-(10**7), 0, 10**6, 10**6).text_frame.text = "A secret reminder"
    hidden = presentation.slides[1]
    _, picture = hidden.part.get_or_add_image_part(io.BytesIO(encoded(card("The secret answer is starboard."))))
    fill = f'<a:blipFill><a:blip r:embed="{picture}"/><a:stretch><a:fillRect/></a:stretch></a:blipFill>'
    hidden.element.cSld.insert(
        0, pptx.oxml.parse_xml(f"<p:bg {pptx.oxml.ns.nsdecls('p', 'a', 'r')}><p:bgPr>{fill}</p:bgPr></p:bg>")
    )
    reading = read("class.pptx", saved(presentation))
    assert (reading.texts[1], "secret" in " ".join(reading.texts), reading.pages_without_text) == (
        "Evening class⁸",
        False,
        [],
    )
    assert Image.open(reading.assignment.picture(2)).convert("L").getextrema()[0] > 200
