"""Chooses the reader for a file, and writes down what it yields.

Each reader is imported only when it is needed, since some take seconds to load.
"""

from collections.abc import Iterator

from domain.core.errors import Invalid
from domain.core.languages import language_of
from domain.ingestion.decoding import decode_text
from domain.ingestion.formats import MAX_TEXT_MB, too_much_text
from domain.ingestion.reading import ReadBlock, Reading
from domain.ingestion.text_formats import text_format
from domain.materials.kinds import BlockKind, Format
from jobs.reading.desk import Desk

LANGUAGE_SAMPLE_BLOCKS = 200
TITLE_WITHIN_BLOCKS = 3
MAX_TITLE = 200


def read_material(desk: Desk) -> Reading:
    reading, length = desk.reading, 0
    sample: list[str] = []
    title: ReadBlock | None = None
    stride = 1
    with desk.assignment.blocks.open("w", encoding="utf-8") as output:
        for count, block in enumerate(block for block in _blocks(desk) if block.text or block.picture):
            if (length := length + len(block.text)) > MAX_TEXT_MB * 2**20:
                raise too_much_text()
            output.write(block.model_dump_json(exclude_defaults=True) + "\n")
            if count % stride == 0:
                sample.append(block.text[:500])
            if len(sample) > LANGUAGE_SAMPLE_BLOCKS:
                sample, stride = sample[::2], 2 * stride
            # A title is an opening heading that no other equals in rank.
            if block.kind is BlockKind.HEADING and title is None and count < TITLE_WITHIN_BLOCKS:
                title = block
            elif block.kind is BlockKind.HEADING and title and block.level <= title.level:
                title = ReadBlock(kind=BlockKind.HEADING, text="")
    if not sample:
        raise Invalid("This file has no text in it.")
    reading.title = (reading.title or (title.text if title else ""))[:MAX_TITLE] or None
    reading.language = reading.language or (language_of(" ".join(sample)) if length else None)
    return reading


def _blocks(desk: Desk) -> Iterator[ReadBlock]:
    match desk.assignment.format:
        case Format.PDF:
            from jobs.reading.pdf.opening import read_pdf

            return read_pdf(desk, desk.assignment.source)
        case Format.IMAGE:
            from jobs.reading.images import read_image

            return read_image(desk)
        case Format.DOCX | Format.PPTX | Format.XLSX:
            from jobs.reading.office.package import read_office_file

            return read_office_file(desk)
        case Format.AUDIO | Format.VIDEO:
            from jobs.reading.recordings.recording import read_recording

            return read_recording(desk)
        case _:
            return _text_blocks(desk, decode_text(desk.assignment.source.read_bytes()))


def _text_blocks(desk: Desk, text: str) -> Iterator[ReadBlock]:
    kind = text_format(text)
    if (kind, desk.reading.format) != (Format.TEXT, Format.MARKDOWN):  # plain text is Markdown too
        desk.reading.format = kind
    match kind:
        case Format.HTML:
            from jobs.reading.web_pages import read_html

            return read_html(desk, text)
        case Format.CAPTIONS:
            from jobs.reading.recordings.captions import read_captions

            return read_captions(desk, text)
        case Format.MARKDOWN:
            from jobs.reading.markdown import read_markdown

            desk.reading.reader = "markdown"
            return read_markdown(text)
        case _:
            from jobs.reading.plain_text import read_plain_text

            desk.reading.reader = "plain-text"
            return iter(read_plain_text(text))
