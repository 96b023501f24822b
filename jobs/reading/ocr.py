"""Tesseract, with the language and the way up worked out from the page."""

import io
import math
import os
import re
import shutil
import statistics
import subprocess
from collections import Counter

import lxml.html
from PIL import Image, ImageOps, ImageStat
from pydantic import BaseModel, TypeAdapter

from domain.core.errors import Unavailable
from domain.core.languages import language_of
from domain.ingestion.decoding import tidy
from jobs.reading.photographs import evenly_lit, tilt_of

SURE = 78  # mean confidence, of 100
LEGIBLE = 55
NEAR_ENOUGH = 4
BEST_SIZE = 36  # pixels to a line; much larger letters are misread
MIN_LENGTH = 10  # fewer doubtful characters are a picture's noise
TELLING_LENGTH = 60  # characters from which a language can be told

# fmt: off
_MODELS = {
    "af": "afr", "ar": "ara", "be": "bel", "bg": "bul", "bn": "ben", "ca": "cat", "cs": "ces", "cy": "cym", "da": "dan",
    "de": "deu", "el": "ell", "en": "eng", "es": "spa", "et": "est", "eu": "eus", "fa": "fas", "fi": "fin", "fr": "fra",
    "ga": "gle", "he": "heb", "hi": "hin", "hr": "hrv", "hu": "hun", "hy": "hye", "id": "ind", "is": "isl", "it": "ita",
    "ja": "jpn", "ka": "kat", "kk": "kaz", "ko": "kor", "lt": "lit", "lv": "lav", "mk": "mkd", "nl": "nld", "no": "nor",
    "pl": "pol", "pt": "por", "ro": "ron", "ru": "rus", "sk": "slk", "sl": "slv", "sq": "sqi", "sr": "srp", "sv": "swe",
    "ta": "tam", "te": "tel", "th": "tha", "tr": "tur", "uk": "ukr", "ur": "urd", "vi": "vie", "zh": "chi_sim",
}
_SCRIPTS = {
    "Latin": "eng", "Cyrillic": "rus", "Arabic": "ara", "Greek": "ell", "Hebrew": "heb", "Devanagari": "hin",
    "Han": "chi_sim", "Japanese": "jpn", "Korean": "kor", "Hangul": "kor", "Thai": "tha",
    "Bengali": "ben", "Tamil": "tam",
}
# fmt: on


class ScannedLine(BaseModel):
    paragraph: int
    size: float
    words: list[tuple[str, int, int, int, int]]  # with its left, top, right and bottom

    @property
    def text(self) -> str:
        return " ".join(word[0] for word in self.words)


class Scan(BaseModel):
    """Lengths are pixels of the picture once it is upright."""

    width: int
    height: int
    turn: int  # the quarter turns, clockwise, that made it so
    tilt: int = 0  # the degrees, anticlockwise, by which it was levelled before that
    lines: list[ScannedLine] = []
    confidence: float = 0
    length: int = 0  # of all that was seen, with the lines that were too doubtful to keep
    sideways: int = 0  # the further turns that most lines seem to need

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def usual_size(self) -> float:
        return statistics.median([line.size for line in self.lines for _ in line.words] or [1])

    @property
    def merit(self) -> float:
        return math.pow(len(self.text), 0.25) * self.confidence


SCAN = TypeAdapter(Scan)


class Ocr:
    """It keeps to the language that last worked, so that most pages are read once."""

    def __init__(self, fixed_languages: str | None, likely_tag: str | None = None) -> None:
        self._is_fixed = fixed_languages is not None
        self._model = fixed_languages or _MODELS.get(likely_tag or "", "eng")

    def read(self, image: Image.Image, *, is_upright: bool = False) -> Scan:
        image = ImageOps.grayscale(image)
        if ImageStat.Stat(image).median[0] < 100:
            image = ImageOps.invert(image)
        if is_upright:
            return self._read(image, is_upright)
        image = evenly_lit(image)
        tilt = tilt_of(image)
        level = image.rotate(tilt, Image.Resampling.BICUBIC, fillcolor=255)
        return self._read(level, is_upright).model_copy(update={"tilt": tilt})

    def _read(self, image: Image.Image, is_upright: bool) -> Scan:
        tried: dict[tuple[str, int], Scan] = {}

        def attempt(model: str, turn: int) -> tuple[str, Scan]:
            key = (self._model if self._is_fixed else model, turn)
            if key not in tried:
                tried[key] = _recognise(image, *key)
            best = max(tried, key=lambda each: tried[each].merit * (0.5 if tried[each].sideways else 1))
            return best[0], tried[best]

        model, scan = attempt(self._model, 0)
        if (size := scan.usual_size) > 2 * BEST_SIZE:
            image = image.reduce(round(size / BEST_SIZE))
            tried.clear()
            model, scan = attempt(self._model, 0)
        if scan.sideways and not is_upright:
            model, scan = attempt(model, scan.sideways)
        if scan.confidence < SURE and scan.length >= MIN_LENGTH:
            turn, script = _orientation(image)
            turn = scan.turn if is_upright or turn is None else turn
            # With few words the script cannot be told, so our other language is tried too.
            for other in dict.fromkeys([_SCRIPTS.get(script, model), model, "eng" if model == "rus" else "rus"]):
                if scan.confidence < SURE:
                    model, scan = attempt(other, turn)
        if len(scan.text) >= TELLING_LENGTH and scan.confidence >= LEGIBLE:
            # A wrong model is as sure of "Gebuhr" as the right one is of "Gebühr", so the right one need not be surer.
            own = model if self._is_fixed else _MODELS.get(language_of(scan.text), model)
            attempt(own, scan.turn)
            if tried[own, scan.turn].confidence > scan.confidence - NEAR_ENOUGH:
                model, scan = own, tried[own, scan.turn]
        if scan.confidence >= SURE:
            self._model = model
        return scan if scan.confidence >= LEGIBLE else scan.model_copy(update={"lines": []})


def _recognise(image: Image.Image, model: str, turn: int) -> Scan:
    upright = image.rotate(-90 * turn, expand=True)
    # Texts in other scripts are strewn with Latin names and terms.
    models = f"{model}+eng" if model in ("rus", "ukr", "bul", "chi_sim", "jpn", "kor", "ell") else model
    scan = Scan(width=upright.width, height=upright.height, turn=turn)
    for layout in ("3", "11"):  # a page of columns; failing that, scattered words
        page = lxml.html.fromstring(_tesseract(upright, "-l", models, "--psm", layout, "hocr", check=True))
        if _fill(scan, page):
            break
    return scan


def _fill(scan: Scan, page: lxml.html.HtmlElement) -> bool:
    angles: Counter[int] = Counter()
    weighted = 0.0
    for number, paragraph in enumerate(page.find_class("ocr_par")):
        for line in paragraph:
            found = [(tidy(word.text_content()), word.get("title")) for word in line.find_class("ocrx_word")]
            words = [(text, _numbers(facts, "bbox")) for text, facts in found if text]
            length = sum(len(text) for text, _ in found)
            certainty = sum(len(text) * _numbers(facts, "x_wconf")[0] for text, facts in found)
            angles[_turns_needed(words)] += length
            weighted += certainty
            # Pictures yield scraps of nonsense.
            if (
                words
                and certainty / length >= (LEGIBLE - 15 if length > 12 else SURE)
                and re.search(r"\w", line.text_content())
            ):
                size = max(1.0, sum(_numbers(line.get("title"), "x_size")))
                scan.lines.append(
                    ScannedLine.model_validate(
                        {"paragraph": number, "size": size, "words": [(text, *box) for text, box in words]}
                    )
                )
    if angles.total():
        scan.confidence, scan.sideways = max(1, weighted / angles.total()), angles.most_common(1)[0][0]
        scan.length = angles.total()
    return angles.total() > 0


def _turns_needed(words: list[tuple[str, list[float]]]) -> int:
    """Tesseract reads a line that runs up or down the page, but gives its boxes as they lie."""
    if len(words) < 2:
        return 0
    across, down = (words[-1][1][side] - words[0][1][side] for side in (0, 1))
    return 0 if abs(across) >= abs(down) else 3 if down > 0 else 1


def _numbers(facts: str, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([-\d. ]+)", facts)
    return [float(each) for each in found[1].split()] if found else []


def _orientation(image: Image.Image) -> tuple[int | None, str]:
    report = _tesseract(image, "--psm", "0", "-c", "min_characters_to_try=15").decode()
    found = re.search(r"Rotate: (\d+).*Script: (\w+)", report, re.DOTALL)
    return (int(found[1]) // 90, found[2]) if found else (None, "")


def _tesseract(image: Image.Image, *options: str, check: bool = False) -> bytes:
    if not shutil.which("tesseract"):
        raise Unavailable("This file needs OCR, but the server has no Tesseract. Ask its administrator.")
    image.save(picture := io.BytesIO(), "PPM")
    done = subprocess.run(
        ["tesseract", "stdin", "stdout", "--dpi", "250", *options],
        input=picture.getvalue(),
        capture_output=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its threads cost more than they save; pages run side by side
    )
    if check and done.returncode:
        raise Unavailable("OCR failed on the server. Its administrator should check COURSEWRIGHT_OCR_LANGUAGES.")
    return done.stdout
