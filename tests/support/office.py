"""Sample office files, written for these tests."""

import io
import zipfile

import docx
from pptx import Presentation
from pptx.util import Inches

from tests.support.pictures import card, encoded

NOTE = "The old harbour master kept his tide tables in a biscuit tin."
BULLET = "Double the mooring lines before a storm"


def saved(document):
    document.save(output := io.BytesIO())
    return output.getvalue()


def report():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Harbour office, internal"
    document.add_heading("Harbour report", 0)
    document.add_heading("Dredging", 1)
    paragraph = document.add_paragraph("The channel was re")
    paragraph.add_run("dredged").bold = True
    paragraph.add_run(", and 900 m")
    paragraph.add_run("3").font.superscript = True
    paragraph.add_run(" of silt went to sea.")
    document.add_paragraph().add_run("The answer is 42.").font.hidden = True
    for step in ("Sound the channel", "Mark the shoals"):
        document.add_paragraph(step, style="List Number")
    table = document.add_table(3, 3)
    for row, cells in zip(
        table.rows, [("Berth", "Depth", "Fee"), ("East", "4 m", "18"), ("West", "2 m", "9")], strict=True
    ):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.text = text
    return saved(document)


def deck(*, linked_picture=None):
    """A title, a hidden slide, bullets with a note, and a slide that is only a picture."""
    presentation = Presentation()

    def slide(layout, title=None, body=None):
        made = presentation.slides.add_slide(presentation.slide_layouts[layout])
        if title:
            made.shapes.title.text, made.placeholders[1].text = title, body
        return made

    slide(0, "Seamanship", "Evening class")
    slide(1, "Answers", "The secret answer is port").element.set("show", "0")
    slide(1, "Storms", f"{BULLET}\nСнимите паруса").notes_slide.notes_text_frame.text = NOTE
    pictured = slide(6)
    picture = io.BytesIO(encoded(card("Lifejackets are worn on the pontoons.")))
    shape = pictured.shapes.add_picture(picture, 0, Inches(1), Inches(10))
    if linked_picture:
        blip = shape._element.xpath(".//a:blip")[0]
        kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        blip.attrib.clear()
        blip.set(f"{{{kind}}}link", pictured.part.relate_to(linked_picture, f"{kind}/image", is_external=True))
    return saved(presentation)


def zipped(parts):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return output.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        return {name: package.read(name) for name in package.namelist()}
