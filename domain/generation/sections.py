"""A material as sections: what an outline deals out to lessons, and what coverage is counted in."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col
from sqlmodel.sql.expression import SelectOfScalar

from domain.core.work import UnitOfWork
from domain.generation import cues
from domain.generation.pieces import INDENT_STEP, Piece, Role, Row, pieces_of
from domain.materials import access
from domain.materials.entities import ContentBlock, Edition, Material
from domain.materials.kinds import BlockKind, Format
from domain.verifying.details import stems

MAX_WORDS, CUT_WORDS = 800, 500  # a section longer than the first is cut into parts of about the second
MAX_TITLE_WORDS = 20
MAX_COVER_WORDS = 60
MIN_LABELS, LABEL_LEVEL = 4, 100


@dataclass
class Section:
    path: tuple[str, ...]  # the titles above it, ending with its own
    heading: Piece | None
    pieces: list[Piece] = field(default_factory=list)
    carries_on: bool = False  # under the title of the section before it
    is_apparatus: bool = False  # a cover, contents or references, which is planned only if an author asks
    is_labelled: bool = False  # its own heading is only a label
    key: str = ""  # the same in another edition, while its headings are

    @property
    def title(self) -> str:
        return self.path[-1] if self.path else ""

    @property
    def topic(self) -> str:
        return self.path[-2] if self.is_labelled and len(self.path) > 1 else self.title

    @cached_property
    def text(self) -> str:
        return "\n".join(piece.text for piece in self.pieces)

    @cached_property
    def words(self) -> int:
        return cues.count_words(self.text)

    @property
    def first(self) -> Piece:
        return self.heading or self.pieces[0]


@dataclass(frozen=True)
class Source:
    material: Material
    edition: Edition
    title: str
    sections: Sequence[Section]


def teachable(work: UnitOfWork, course_id: UUID) -> SelectOfScalar[Edition]:
    """In the order in which they were added. What is for authors only never becomes a lesson."""
    open_to_all = access.searchable(work.principal, course_id).where(~col(Material.is_authors_only))
    return open_to_all.order_by(col(Material.created_at))


async def sources_of(work: UnitOfWork, course_id: UUID, material_id: UUID | None = None) -> list[Source]:
    chosen = teachable(work, course_id)
    editions = await work.all(chosen.where(Material.id == material_id) if material_id else chosen)
    materials = await access.by_edition(work, [each.id for each in editions])
    return [
        await asyncio.to_thread(divide, materials[each.id], each, await _rows(work, each.id))
        for each in editions
        if each.id in materials
    ]


def by_key(sources: Sequence[Source]) -> dict[str, tuple[Source, Section]]:
    return {section.key: (source, section) for source in sources for section in source.sections}


def divide(material: Material, edition: Edition, rows: Sequence[Row]) -> Source:
    is_deck = edition.format is Format.PPTX
    title, pieces = _take_title(pieces_of(rows, edition.language), is_deck=is_deck)
    sections = [part for section in _under_headings(pieces, is_deck=is_deck) for part in _cut(section)]
    seen: Counter[tuple[str, ...]] = Counter()
    for at, section in enumerate(sections):
        seen[section.path] += 1
        section.key = (
            f"{material.id}:{hashlib.sha256(repr((section.path, seen[section.path])).encode()).hexdigest()[:12]}"
        )
        section.carries_on = at > 0 and section.path == sections[at - 1].path
        is_cover = at == 0 and len(sections) > 2 and _is_cover(section, is_deck=is_deck)
        is_colophon = (not section.heading or at == len(sections) - 1) and cues.is_colophon(section.text)
        section.is_apparatus = is_cover or is_colophon or any(map(cues.is_apparatus, section.path))
    if all(section.is_apparatus for section in sections):
        for section in sections:
            section.is_apparatus = False
    return Source(material, edition, title or _from_file_name(material.title), sections)


async def _rows(work: UnitOfWork, edition_id: UUID) -> list[Row]:
    block = ContentBlock
    by_depth = col(block.depth) > 0, sa.cast(block.depth, sa.Float) * 2 * INDENT_STEP
    left = sa.case(by_depth, (col(block.kind) == BlockKind.LIST_ITEM, col(block.words)[0][3].as_float()))
    columns = (block.kind, block.text, block.start_offset, sa.func.jsonb_array_length(block.heading_path), block.page)
    chosen = sa.select(*columns, left, block.start_seconds, block.end_seconds, block.picture)  # type: ignore[call-overload]
    rows = await work.execute(chosen.where(block.edition_id == edition_id).order_by(block.position))
    return [Row(*row) for row in rows]


def _take_title(pieces: list[Piece], *, is_deck: bool) -> tuple[str | None, list[Piece]]:
    """A first line that names the whole, and so heads no section of its own."""
    if len(pieces) < 2 or (first := pieces[0]).words > MAX_TITLE_WORDS:
        return None, pieces
    if first.role is Role.HEADING and is_deck:
        is_series = pieces[1].row.page == 1 and cues.has_reference(pieces[1].text)  # as in "Lesson 6: ..."
        return cues.as_title(pieces[is_series].text), pieces
    if first.role is Role.HEADING:
        has_peers = any(each.role is Role.HEADING and each.level <= first.level for each in pieces[1:])
        return (None, pieces) if has_peers else (cues.as_title(first.text), pieces[1:])
    is_name = first.text[-1].isalnum() or cues.has_reference(first.text)
    if first.role is Role.PROSE and first.row.kind is BlockKind.PARAGRAPH and is_name:
        return cues.as_title(first.text), pieces[1:]
    return None, pieces


def _under_headings(pieces: Sequence[Piece], *, is_deck: bool) -> list[Section]:
    """In a deck each slide is a section, and one with nothing but a title heads those after it."""
    sections: list[Section] = []
    above: list[tuple[int, str]] = []
    labels = set() if is_deck else _labels(pieces)
    for at, piece in enumerate(pieces):
        is_new_slide = is_deck and at > 0 and piece.row.page != pieces[at - 1].row.page
        if piece.role is Role.HEADING:
            following = pieces[at + 1] if at + 1 < len(pieces) else piece
            is_divider = is_deck and at > 0 and following.role is Role.HEADING and following.row.page != piece.row.page
            is_label = piece.text.split()[0] in labels
            level = 0 if is_divider else LABEL_LEVEL if is_label else piece.level
            above = [*(each for each in above if each[0] < level), (level, cues.as_title(piece.text))]
            sections.append(Section(tuple(title for _, title in above), piece, is_labelled=is_label))
            continue
        if not sections or is_new_slide:
            path = tuple(title for _, title in above)
            sections.append(Section(() if any(map(cues.is_apparatus, path)) else path, None))
        sections[-1].pieces.append(piece)
    return [each for each in sections if each.pieces]


def _labels(pieces: Sequence[Piece]) -> set[str]:
    """Words such as "Example" or "Proof" that head many small sections, and name no topic."""
    headings = [piece for piece in pieces if piece.role is Role.HEADING]
    labelled = (each.text.split() for each in headings if not cues.has_reference(each.text))
    counts = Counter(words[0] for words in labelled if len(words) == 1 or words[1][0].isdecimal())
    is_all = counts.total() > 0.95 * len(headings)
    return set() if is_all else {word for word, count in counts.items() if count >= MIN_LABELS}


def _cut(section: Section) -> Iterator[Section]:
    """Near each even share, at the break across which the fewest words carry on."""
    pieces, heading = section.pieces, section.heading
    sizes, start = [piece.words for piece in pieces], 0
    left = sum(sizes)
    while left > MAX_WORDS:
        share, taken, breaks = left / max(2, round(left / CUT_WORDS)), 0, dict[int, float]()
        for at in range(start + 1, len(pieces)):
            taken += sizes[at - 1]
            if taken > 1.4 * share and breaks:
                break
            if taken > 0.6 * share:
                breaks[at] = _bond(pieces, at) + abs(taken - share) / share / 10
        if not breaks:
            break
        end = min(breaks, key=breaks.__getitem__)
        yield replace(section, heading=heading, pieces=pieces[start:end])
        heading, start, left = None, end, left - sum(sizes[start:end])
    yield replace(section, heading=heading, pieces=pieces[start:])


def _bond(pieces: Sequence[Piece], at: int) -> float:
    before, after = (stems(" ".join(p.text for p in run)) for run in (pieces[max(0, at - 3) : at], pieces[at : at + 3]))
    is_held = pieces[at].role is not Role.PROSE or pieces[at - 1].text.endswith(":")
    return len(before & after) / max(len(before | after), 1) + is_held


def _is_cover(section: Section, *, is_deck: bool) -> bool:
    is_prose = any(piece.role is not Role.PROSE or piece.text.endswith((".", "。")) for piece in section.pieces)
    return (is_deck or not section.heading) and section.words < MAX_COVER_WORDS and not is_prose


def _from_file_name(name: str) -> str:
    words = name if " " in name else " ".join(name.replace("_", " ").replace("-", " ").split()) or name
    return words[0].upper() + words[1:]
