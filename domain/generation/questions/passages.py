"""What a model is shown of the sections, and where in it the words that it quotes stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.citations.citing import Quote
from domain.generation.pieces import Piece, Role
from domain.generation.questions.studies import Study
from domain.verifying.orders import orders_a_model

MIN_QUOTE = 5  # characters


@dataclass(frozen=True)
class Passage:
    study: Study
    piece: Piece


def batches(studies: Sequence[Study], room: int) -> Iterator[list[Passage]]:
    """Each from one material. Text that gives orders to a model is not shown to one."""
    batch: list[Passage] = []
    used = 0
    for study in studies:
        for piece in study.pieces:
            if piece.role is Role.CODE or orders_a_model(piece.text):
                continue
            if batch and (used + len(piece.text) > room or batch[0].study.source is not study.source):
                yield batch
                batch, used = [], 0
            batch.append(Passage(study, piece))
            used += len(piece.text)
    if batch:
        yield batch


def shown(passages: Sequence[Passage]) -> list[dict[str, object]]:
    studies = dict.fromkeys(each.study for each in passages)
    return [
        {"heading": s.topic, "passages": [each.piece.text for each in passages if each.study is s]} for s in studies
    ]


def located(words: str, passages: Sequence[Passage]) -> tuple[Study, Quote] | None:
    """Only spacing, case and the kind of quotation marks may differ."""
    wanted = words.strip(' \n"“”«»')
    if len(wanted) < MIN_QUOTE:
        return None
    pattern = re.sub("[\"'“”‘’«»]", "[\"'“”‘’«»]", r"\s+".join(map(re.escape, wanted.split())))
    for each in passages:
        if found := re.search(pattern, each.piece.text, re.IGNORECASE):
            return each.study, Quote(each.study.source.edition.id, each.piece.start + found.start(), found[0])
    return None
