"""Sample materials, written for these tests."""

import io
import textwrap

from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 600, 800
LEFT_COLUMN, RIGHT_COLUMN, LEADING = 60, 315, 13

NOTES = b"""# Harbour handbook

## Mooring

Visiting boats tie up at the eastern pontoon. The mooring fee is 18 euros a night. Boats must not anchor in the channel.

## Fuel

Diesel is sold at the fuel dock between 8 and 17 o'clock. The dock is run by Marlin Services.

## Storms

Before a storm, every skipper must:

- double the mooring lines
- take down the sails
"""

MOORING = (
    "Visiting boats tie up at the eastern pontoon, where the water is deepest at low tide. "
    "Skippers report to the harbour office within an hour of arriving and show their papers."
)
FUEL = (
    "Diesel is sold at the fuel dock beside the slipway. Engines stay off while the hose is aboard, "
    "and nobody may smoke on the dock. Spills are reported at once to the duty officer."
)
LIGHTHOUSE = (
    "The lighthouse stands on the outer breakwater and is looked after by volunteers. "
    "Its lamp flashes three times every twelve seconds and is visible for nine nautical miles."
)


def pdf(*pages, **options):
    """Each page is a function that draws on the canvas."""
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=(WIDTH, HEIGHT), **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def write(canvas, left, top, text, *, size=10, font="Times-Roman"):
    """`top` is the first baseline, down from the top. A list is drawn line by line, and a string is wrapped."""
    canvas.setFont(font, size)
    for number, line in enumerate(textwrap.wrap(text, 52) if isinstance(text, str) else text):
        canvas.drawString(left, HEIGHT - top - number * LEADING, line)


def heading(canvas, left, top, text, size=13):
    write(canvas, left, top, [text], size=size, font="Times-Bold")


def handbook(filler_pages=0):
    """Two columns under a running header. The lighthouse is at the top of page 2's right column."""

    def page(number, left, right):
        def draw(canvas):
            write(canvas, LEFT_COLUMN, 40, ["Harbour handbook, winter edition"], size=8)
            write(canvas, 295, 770, [str(number + 40)], size=8)
            for column, (title, paragraphs) in ((LEFT_COLUMN, left), (RIGHT_COLUMN, right)):
                heading(canvas, column, 110, title)
                for at, paragraph in enumerate(paragraphs):
                    write(canvas, column, 130 + 70 * at, paragraph)

        return draw

    def log(number, side):
        entry = (
            "On day {} the tide gauge at berth {} was read at dawn. The reading was entered in the ledger and checked."
        )
        return f"Tide log {number}{side}", [entry.format(number, at) for at in range(8)]

    waste = "Used oil goes in the red tank behind the workshop. Glass and cans go in the green bins by the gate."
    return pdf(
        page(1, ("1 Mooring", [MOORING]), ("2 Fuel", [FUEL])),
        page(2, ("3 Waste", [waste]), ("4 The lighthouse", [LIGHTHOUSE])),
        *(page(number, log(number, "a"), log(number, "b")) for number in range(3, 3 + filler_pages)),
    )


FEE, FEE_QUOTE = "How much is the mooring fee?", "The mooring fee is 18 euros a night."
FUEL_HOURS = "Diesel is sold at the fuel dock between 8 and 17 o'clock."
FUEL_FIRM = "The dock is run by Marlin Services."
