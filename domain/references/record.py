"""One work's details, in the terms of CSL, which the other formats are mapped to."""

import re
import textwrap
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from domain.core.errors import DomainError
from domain.core.text import storable
from domain.references.identifiers import arxiv_id_in, doi_in, repository_in
from domain.references.markup import folded, one_line

DEEPEST_COLLECTION = 8
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

Short = Annotated[str, AfterValidator(one_line), Field(max_length=2000)]
Long = Annotated[str, AfterValidator(one_line), Field(max_length=100_000)]
Lines = Annotated[str, AfterValidator(storable), Field(max_length=100_000)]
Title = Annotated[str, AfterValidator(one_line), Field(min_length=1, max_length=200)]

_ERRATUM = re.compile(
    r"^(?:(?:author|publisher) )?(?:errat(?:um|a)|corrigend(?:um|a)|correction|retraction(?: note| notice)?|addendum)"
    r"\s*(?:$|[:\[(“\"–—-]|to\b|for:)|[(\[](?:erratum|corrigendum|vol \d+, pg )|^(?:исправлени[ея]|поправка) к\b",
    re.IGNORECASE,
)


class ItemKind(StrEnum):
    PAPER = "PAPER"
    WEBSITE = "WEBSITE"
    REPOSITORY = "REPOSITORY"


class ReadingStatus(StrEnum):
    UNREAD = "UNREAD"
    READING = "READING"
    READ = "READ"


class _Strict(BaseModel):
    model_config = ConfigDict(extra="ignore", frozen=True)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Name(_Strict):
    """An organisation has only a `family`."""

    family: Short
    given: Short = ""
    suffix: Short = ""

    @classmethod
    def read(cls, written: str) -> Self:
        """From "Family, Given, Suffix", from PubMed's "Family GI", or else from "Given Family"."""
        parts = [each.strip() for each in written.split(",", 2)]
        if len(parts) > 1 and parts[0]:
            return cls(**dict(zip(("family", "given", "suffix"), parts, strict=False)))
        words = written.replace(",", " ").split()
        if len(words) > 1 and not written.isupper() and re.fullmatch(r"(?:[A-ZА-ЯЁ][.-]*){1,3}", words[-1]):
            return cls(family=" ".join(words[:-1]), given=words[-1])
        cut = next((at for at, word in enumerate(words) if at and word.islower()), len(words) - 1)
        return cls(family=" ".join(words[cut:]), given=" ".join(words[:cut]))

    @property
    def shown(self) -> str:
        return " ".join(filter(None, (self.given, self.family, self.suffix)))

    @property
    def inverted(self) -> str:
        return ", ".join([self.family, self.given, *filter(None, [self.suffix])]).strip()

    @property
    def surname(self) -> str:
        """Its last word, since tools disagree on where a "van der" belongs."""
        return folded(self.family).rpartition(" ")[2]

    @property
    def key(self) -> str:
        return (f"{self.surname} {folded(self.given)[:1]}" if self.given else folded(self.family))[:100]


class Reference(_Strict):
    title: Short
    type: Short = "document"
    authors: list[Name] = []
    editors: list[Name] = []
    year: int | None = Field(default=None, ge=0, le=9999)
    month: int | None = Field(default=None, ge=1, le=12)
    day: int | None = Field(default=None, ge=1, le=31)
    container: Short = ""
    publisher: Short = ""
    place: Short = ""
    series: Short = ""
    edition: Short = ""
    volume: Short = ""
    issue: Short = ""
    pages: Short = ""
    doi: Short = ""
    arxiv_id: Short = ""
    url: Short = ""
    isbn: Short = ""
    issn: Short = ""
    language: Short = ""
    abstract: Long = ""
    note: Long = ""
    key: Short = ""  # the one that it is cited by
    corrects: bool = False  # its publisher says that it is an erratum
    extra: dict[Short, Long] = {}  # what else its file said, by "format:field"

    @model_validator(mode="before")
    @classmethod
    def _find_identifiers(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        doi, url, eprint = (one_line(str(values.get(name) or "")) for name in ("doi", "url", "arxiv_id"))
        doi = doi_in(doi) or (doi_in(url) if "doi.org/" in url else "")
        places = eprint, doi, url, str(values.get("container") or "")
        arxiv_id = next(filter(None, map(arxiv_id_in, places)), "")
        pages = re.sub(" ?[-–—][-–— ]*", "-", one_line(str(values.get("pages") or "")))
        return values | {"doi": "" if arxiv_id_in(doi) else doi, "arxiv_id": arxiv_id, "pages": pages}

    def but(self, **changes: Any) -> Self:
        return self.model_validate(self.as_json() | changes)

    @property
    def kind(self) -> ItemKind:
        if self.type == "software" or (
            self.type == "webpage" and "github.com/" in self.url and repository_in(self.url)
        ):
            return ItemKind.REPOSITORY
        return ItemKind.WEBSITE if self.type in ("webpage", "post", "post-weblog") else ItemKind.PAPER

    @property
    def people(self) -> list[Name]:
        return self.authors or self.editors

    @property
    def is_erratum(self) -> bool:
        return self.corrects or bool(_ERRATUM.search(self.title))

    @property
    def link(self) -> str | None:
        """Fit to put in a page."""
        if self.doi or self.arxiv_id:
            return f"https://doi.org/{self.doi}" if self.doi else f"https://arxiv.org/abs/{self.arxiv_id}"
        return self.url if re.match(r"https?://", self.url, re.IGNORECASE) else None

    @property
    def label(self) -> str:
        """As it is cited in a sentence."""
        opening = textwrap.wrap(self.title, 50, max_lines=1, placeholder="…")
        who = self.people[0].family + " et al." * (len(self.people) > 1) if self.people else "".join(opening)
        return f"{who}, {self.year}" if self.year else who


class Remark(_Strict):
    markdown: Lines = ""
    quote: Lines = ""


class Entry(_Strict):
    """A reference with what a library knows of it."""

    reference: Reference
    tags: list[Short] = []
    status: ReadingStatus = ReadingStatus.UNREAD
    collections: list[Annotated[list[Title], Field(min_length=1, max_length=DEEPEST_COLLECTION)]] = []
    notes: list[Remark] = []


class Fault(NamedTuple):
    line: int
    error: DomainError


def distinct_tags(tags: Iterable[str]) -> list[str]:
    return [*{tag.casefold(): tag for tag in reversed([*filter(None, map(one_line, tags))])}.values()][::-1]


def split_tags(written: str) -> list[str]:
    return distinct_tags(written.split(";" if ";" in written else ","))


def date_in(written: str) -> dict[str, int]:
    """From a date that begins with its year, or else whatever year is in it."""
    found = re.search(r"(?<!\d)(\d{4})(?!\d)(?:[-/ ](\d\d?|[A-Za-z]{3,9})(?!\d)(?:[-/ ](\d\d?)(?!\d))?)?", written)
    if found is None:
        return {}
    month, day = month_in(found[2] or ""), int(found[3] or 0)
    parts = {"year": int(found[1]), "month": month, "day": day if month and day <= 31 else 0}
    return {name: value for name, value in parts.items() if value}


def month_in(written: str) -> int:
    if re.fullmatch("0?[1-9]|1[0-2]", written):
        return int(written)
    return MONTHS.index(written[:3].lower()) + 1 if written[:3].lower() in MONTHS else 0
