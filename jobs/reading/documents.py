from collections.abc import Callable
from pathlib import Path

import py3langid

from domain.core.errors import Invalid
from domain.ingestion.reading import Reading
from domain.materials.entities import Format
from jobs.reading.decoding import decode_text
from jobs.reading.markdown import read_markdown
from jobs.reading.plain_text import read_plain_text

LANGUAGE_SAMPLE_BLOCKS = 200
HEAD_START = 10  # in log-likelihood, which a sentence or two of real evidence outweighs
_WIDESPREAD = {"ar", "de", "en", "es", "fr", "hi", "it", "ja", "ko", "pt", "ru", "zh"}


def read_document(path: Path, kind: Format, progress: Callable[[float], None] = lambda _share: None) -> Reading:
    if kind is Format.PDF:
        from jobs.reading.pdf.document import read_pdf  # Docling takes a second to import

        reading = read_pdf(path, progress)
    else:
        reading = (read_markdown if kind is Format.MARKDOWN else read_plain_text)(decode_text(path.read_bytes()))
    if not reading.blocks:
        raise Invalid("This file has no text in it.")
    spread = reading.blocks[:: max(1, len(reading.blocks) // LANGUAGE_SAMPLE_BLOCKS)]
    reading.language = _language(" ".join(block.text[:500] for block in spread))
    return reading


def _language(sample: str) -> str:
    """The detector holds all languages equally likely, so a short English note can pass for a rare one."""
    scores: dict[str, float] = dict(py3langid.rank(sample))
    return max(scores, key=lambda tag: scores[tag] + HEAD_START * (tag in _WIDESPREAD))
