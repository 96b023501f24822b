"""Finding the written procedure that an author's words ask for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.core.languages import language_of
from domain.generation.author import sentences_in
from domain.generation.pieces import Role
from domain.generation.practicals.by_rule import GRAMMARS
from domain.generation.sections import Section, Source

FEWEST_STEPS, MOST_SENTENCES = 2, 40
MOST_COMPARED = 400
RELATED = 0.35  # a cosine

_MARK = re.compile(r"^\s*(?:\d+[.)]|[-*•])\s+")


class Procedure(NamedTuple):
    title: str
    sentences: list[str]
    language: str
    is_quotable: bool  # it is in a material, and was not typed
    section_key: str = ""


def typed_in(prompt: str) -> Procedure | None:
    """A list of steps, perhaps under a title."""
    lines = [each.strip() for each in prompt.splitlines() if each.strip()]
    has_marks = sum(bool(_MARK.match(each)) for each in lines) >= FEWEST_STEPS
    if not has_marks:
        return None
    language, is_titled = language_of(prompt, GRAMMARS), not _MARK.match(lines[0])
    sentences = [one for each in lines[is_titled:] for one in sentences_in(_MARK.sub("", each), language)]
    return Procedure(_MARK.sub("", lines[0]).strip("#:. "), sentences, language, is_quotable=False)


def written_in(sources: Sequence[Source]) -> list[Procedure]:
    found = (_of_section(source, each) for source in sources for each in source.sections if not each.is_apparatus)
    return [each for each in found if each]


async def nearest(meter: Meter, prompt: str, procedures: Sequence[Procedure]) -> Procedure | None:
    compared = procedures[:MOST_COMPARED]
    texts = [text for each in compared for text in (each.title, " ".join([each.title, *each.sentences])[:600])]
    if not texts:
        return None
    vectors = np.array(await encoders.embed_passages(meter, texts, urgent=True))
    likeness = (vectors @ await encoders.embed_query(meter, prompt)).reshape(-1, 2).mean(axis=1)
    return compared[int(likeness.argmax())] if likeness.max() >= RELATED else None


def _of_section(source: Source, section: Section) -> Procedure | None:
    """Its list, if it has one, or else the orders in its prose. A prohibition counts wherever it stands."""
    language = source.edition.language or "en"
    grammar = GRAMMARS.get(language)
    has_list = sum(each.role is Role.ITEM for each in section.pieces) >= FEWEST_STEPS
    sentences = [
        sentence
        for piece in section.pieces
        if piece.role in (Role.ITEM, Role.PROSE)
        for sentence in sentences_in(_MARK.sub("", piece.text), language)
        if (has_list and piece.role is Role.ITEM)
        or (grammar and (grammar.PROHIBITION.match(sentence) or (not has_list and grammar.is_order(sentence))))
    ]
    orders = sum(map(grammar.is_order, sentences)) if grammar else len(sentences)
    if orders < max(FEWEST_STEPS, len(sentences) / 3):
        return None
    return Procedure(section.topic or source.title, sentences, language, is_quotable=True, section_key=section.key)
