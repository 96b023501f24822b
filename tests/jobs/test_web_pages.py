import pytest

from domain.core.errors import Invalid
from tests.support.documents import FUEL, LIGHTHOUSE, MOORING

PAGE = """<!DOCTYPE html>
<html><head><meta charset="{charset}"><title>Гавань &amp; причал</title><style>p {{ color: red }}</style></head>
<body><nav><a href="/">Главная</a></nav><p>Вступление
до заголовка.</p><h1>При<i>чал</i></h1>
<p>Гостевые суда швартуются у <a href="/map">восточного причала</a>, где глубина 4&nbsp;м<sup class="reference">[1]</sup>.</p>
<script>alert("нет")</script><p hidden>Скрыто.</p><p style="display: none">Тоже скрыто.</p>
<ol start="3"><li>Залейте H<sub>2</sub>O<ul><li>не <b>больше</b> 10<sup>3</sup> л</li></ul></li></ol>
<table><tr><th>Место</th><th>Глубина</th><th>Плата</th></tr><tr><td><b>Вос</b>ток</td><td>4</td><td>18</td></tr></table>
<pre>if a &lt; b:
    moor()</pre><footer>Все права защищены</footer></body></html>
"""
EXPECTED = [
    ("PARAGRAPH", "Вступление до заголовка."),
    ("HEADING", "Причал"),
    ("PARAGRAPH", "Гостевые суда швартуются у восточного причала, где глубина 4 м."),
    ("LIST_ITEM", "3. Залейте H₂O"),
    ("LIST_ITEM", "• не больше 10³ л"),
    ("TABLE_ROW", "Место: Восток | Глубина: 4 | Плата: 18"),
    ("CODE", "if a < b:\n    moor()"),
]


@pytest.mark.parametrize(
    ("name", "encoding", "declared", "line_end"),
    [
        ("page.html", "utf-8", "utf-8", "\n"),
        ("Страница (1).HTM", "cp1251", "windows-1251", "\r\n"),
        ("page.txt", "cp1251", "utf-8", "\r"),
        ("page", "utf-16", "windows-1251", "\r\n"),
        ("page.md", "iso8859-5", "iso-8859-5", "\n"),
        ("page.doc", "utf-8-sig", "koi8-r", "\n"),
    ],
)
def test_a_page_is_the_words_a_reader_would_see_however_it_was_saved(read, name, encoding, declared, line_end):
    reading = read(name, PAGE.format(charset=declared).replace("\n", line_end).encode(encoding))
    assert (reading.format, reading.title, reading.kinds) == ("HTML", "Гавань & причал", EXPECTED)


@pytest.mark.parametrize("tag", ["main", "article", "div"])
def test_a_sites_menus_are_left_out_whether_or_not_it_marks_them(read, tag):
    menu = "".join(f'<li><a href="/{number}">Section number {number}</a></li>' for number in range(20))
    story = "".join(f"<p>{text}</p>" for text in (MOORING, FUEL, LIGHTHOUSE))
    page = f"""<html><body><div class="menu"><ul>{menu}</ul></div><{tag} class="content"><h1>The harbour</h1>{story}</{tag}>
        <div class="footer">We use cookies. <a href="/ok">Accept them all</a></div></body></html>"""
    assert read("page.html", page.encode()).texts == ["The harbour", MOORING, FUEL, LIGHTHOUSE]


def test_marks_stay_as_they_were_typed(read):
    text = "“Ahoy” – it’s 👩\u200d💻… می\u200cروم"
    assert read("a.html", f"<p>{text}&nbsp;</p>".encode()).texts == [text]


def test_a_table_used_for_layout_keeps_its_paragraphs(read):
    page = f"<table><tr><td><h1>Fuel</h1><p>{FUEL}</p><p>{MOORING}</p></td></tr></table>"
    assert read("old.htm", page.encode()).kinds == [("HEADING", "Fuel"), ("PARAGRAPH", FUEL), ("PARAGRAPH", MOORING)]


def test_a_page_that_only_a_script_would_fill_has_no_text(read):
    with pytest.raises(Invalid, match="no text"):
        read("app.html", b"<!doctype html><div id=root></div><script>start()</script>")


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<p>2<sup>n-1</sup>, 9<sup>0.5</sup> and the 1<sup>st</sup></p>", "2ⁿ⁻¹, 9^(0.5) and the 1st"),
        ("<p><math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math> here</p>", "1/(x²) here"),
        ('<p>Then <span style="display: none"><math><msqrt><mn>2</mn></msqrt></math></span><img></p>', "Then √2"),
        ('<h3><button aria-expanded="false">When is it?</button></h3>', "When is it?"),
        ("<div>Run `ls`.<i hidden>Secret</i></div>", "Run `ls`."),
        ('<div hidden="until-found">In August.</div>', "In August."),
        ("<center>Physics &amp; more</center>", "Physics & more"),
        (
            'From: <Saved by a browser>\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
            "Content-Transfer-Encoding: quoted-printable\n\n<p>Caf=C3=A9 hou=\nrs</p>\n--b--\n",
            "Café hours",
        ),
    ],
)
def test_less_usual_markup_keeps_its_meaning(read, content, text):
    assert read("saved", content.encode()).texts == [text]
