from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops

from domain.core.errors import Invalid
from jobs.reading import ocr
from tests.support.documents import FUEL, LEFT_COLUMN, LIGHTHOUSE, MOORING, handbook, pdf, write
from tests.support.pictures import card, encoded, pasted, photographed

RUSSIAN = ["Гостевые суда швартуются у восточного причала.", "Плата взимается за каждую ночь стоянки."]
GERMAN = ["Gäste müssen ihre Boote am östlichen Steg festmachen.", "Die Gebühr für größere Schiffe ist höher."]


def page_of(text):
    return lambda canvas: write(canvas, LEFT_COLUMN, 120, text)


def edges(block):
    _, _, _, lefts, tops, rights, bottoms = zip(*block.words, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def test_only_the_pages_that_lack_text_are_given_to_ocr(read, monkeypatch):
    def stamped(canvas):
        pasted(photographed(pdf(page_of(LIGHTHOUSE))))(canvas)
        write(canvas, LEFT_COLUMN, 780, ["Scanned with a telephone, 3 March"])

    def illustrated(canvas):
        pasted(card("These words are only decoration"))(canvas)
        page_of(MOORING)(canvas)

    seen, real = [], ocr.Ocr.read
    monkeypatch.setattr(ocr.Ocr, "read", lambda self, image: seen.append(image) or real(self, image))
    reading = read("mixed.pdf", pdf(illustrated, pasted(photographed(pdf(page_of(FUEL)))), lambda _: None, stamped))
    assert (len(seen), reading.ocr_pages, reading.pages_without_text) == (2, [2, 4], [3])
    assert (reading.reader, reading.texts[:3]) == ("docling-native+tesseract", [MOORING, FUEL, LIGHTHOUSE])


def test_a_scans_columns_are_read_in_order_and_its_boxes_lie_where_the_originals_do(read):
    original = read("original.pdf", handbook())
    scan = read("scan.pdf", pdf(*(pasted(photographed(handbook(), page)) for page in (1, 2))))
    long = [[block for block in each.blocks if len(block.text) > 60] for each in (scan, original)]
    assert "winter edition" not in " ".join(scan.texts)
    for scanned, printed in zip(*long, strict=True):
        assert (scanned.text, scanned.words[0][2]) == (printed.text, printed.words[0][2])
        assert edges(scanned) == pytest.approx(edges(printed), abs=0.008)


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_page_scanned_the_wrong_way_up_is_read_and_lit_where_it_is_shown(read, angle):
    upright = photographed(pdf(lambda canvas: write(canvas, LEFT_COLUMN, 120, f"{MOORING} {FUEL}", size=12)))
    turned = upright.rotate(angle, expand=True)
    [block] = read("scan.png", encoded(turned)).blocks
    left, top, right, bottom = turned.point(lambda level: level < 128).getbbox()
    assert block.text == f"{MOORING} {FUEL}"
    ink = left / turned.width, top / turned.height, right / turned.width, bottom / turned.height
    assert edges(block) == pytest.approx(ink, abs=0.01)


@pytest.mark.parametrize(("lines", "language"), [(RUSSIAN, "ru"), (GERMAN, "de")])
def test_the_language_of_a_scan_is_found_unasked(read, lines, language):
    reading = read("photo.png", encoded(card(*lines, size=(1100, 400))))
    assert (" ".join(reading.texts), reading.language) == (" ".join(lines), language)


def as_people_save_it():
    picture, sideways = card("Fire doors stay shut."), Image.Exif()
    sideways[0x0112] = 6
    see_through = Image.merge(
        "LA", (Image.new("L", picture.size), picture.convert("L").point(lambda level: 255 - level))
    )
    return {
        "jpeg": encoded(picture, "JPEG"),
        "phone": encoded(picture.rotate(90, expand=True), "JPEG", exif=sideways),
        "cmyk": encoded(picture.convert("CMYK"), "JPEG"),
        "transparent": encoded(see_through),
        "dark": encoded(card("Fire doors stay shut.", paper="navy", ink="white")),
        "deep": encoded(picture.convert("I").point(lambda level: level * 200 + 9000).convert("I;16")),
        "webp": encoded(picture, "WEBP"),
        "fax": encoded(picture.convert("1", dither=None), "TIFF", compression="group4"),
    }


@pytest.mark.parametrize("form", as_people_save_it())
def test_a_picture_reads_the_same_however_it_was_saved(read, form):
    reading = read("IMG_0001", as_people_save_it()[form])
    assert (reading.format, reading.texts, reading.view_type) == ("IMAGE", ["Fire doors stay shut."], "application/pdf")


def test_each_frame_of_a_tiff_is_a_page(read):
    content = encoded(
        card("The first sheet is here."), "TIFF", save_all=True, append_images=[card("Another sheet follows.")]
    )
    assert [(block.words[0][2], block.text) for block in read("scans.tif", content).blocks] == [
        (1, "The first sheet is here."),
        (2, "Another sheet follows."),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (encoded(card("Cut short"))[:900], "damaged"),
        (encoded(Image.linear_gradient("L")), "no text that we can read"),
        (encoded(Image.new("1", (13_000, 13_000))), "150 megapixels"),
    ],
    ids=["cut", "wordless", "huge"],
)
def test_a_picture_that_cannot_be_read_says_why(read, content, cause):
    with pytest.raises(Invalid, match=cause):
        read("picture.png", content)


@pytest.mark.parametrize("tilt", [0, 7, -10])
def test_a_page_photographed_askew_and_half_in_shadow_is_read_whole_and_lit_where_it_lies(read, tilt):
    text = f"{MOORING} {FUEL} {LIGHTHOUSE}"
    page = photographed(pdf(lambda canvas: write(canvas, 150, 330, text, size=12))).rotate(
        tilt, Image.Resampling.BICUBIC, fillcolor=255
    )
    light = Image.linear_gradient("L").rotate(90).resize(page.size).point(lambda level: 255 - 0.7 * level)
    reading = read("photo.jpg", encoded(ImageChops.multiply(page, light), "JPEG"))
    assert " ".join(reading.texts) == text
    left, top, right, bottom = page.point(lambda level: level < 128).getbbox()
    lit = edges(SimpleNamespace(words=[word for block in reading.blocks for word in block.words]))
    assert lit == pytest.approx(
        (left / page.width, top / page.height, right / page.width, bottom / page.height), abs=0.012
    )
