import asyncio
import datetime

import openpyxl
import pypdfium2
import pytest
from starlette.responses import Response

from domain.core.errors import Invalid
from jobs.reading.office import libreoffice, package
from tests.support.office import BULLET, NOTE, deck, report, saved, unzipped, zipped
from tests.support.pictures import card, encoded
from tests.support.reading import require
from tests.support.servers import Site, serving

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
        ("TABLE_ROW", "Berth: East | From: 2026-11-01 | Discount: 15% | Fee: 0.30 €"),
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
