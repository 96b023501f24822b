"""One question on its way out: the pictures that it can use, and what it has lost."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from domain.core.documents import Picture
from domain.core.errors import Invalid
from domain.exchange import reasons
from domain.exchange.bundle import PictureFile
from domain.exchange.pictures import Frame, frame_of
from domain.items import kinds
from domain.items.kinds import Option, Question


@dataclass(frozen=True)
class Enclosure:
    name: str  # safe in an address, and unlike any other
    content: bytes
    frame: Frame
    alt: str


class Outgoing:
    def __init__(self, question: Question, pictures: Mapping[UUID, PictureFile]) -> None:
        self.question, self._pictures = question, pictures
        self.losses: dict[str, Invalid] = {}
        self.enclosed: dict[str, bytes] = {}

    def lose(self, reason: Invalid) -> None:
        self.losses[str(reason)] = reason

    def shown(self) -> Iterator[Enclosure]:
        for picture in self.question.pictures:
            if enclosure := self._enclose(picture):
                yield enclosure
            else:
                self.lose(reasons.lost_media())

    def backdrop(self, picture: Picture) -> Enclosure:
        if not (enclosure := self._enclose(picture)):
            raise reasons.missing_picture()
        return enclosure

    def notes(self, rubric: kinds.Rubric | None) -> str:
        """A rubric, as words for whoever marks."""
        if rubric is None:
            return ""
        if rubric.criteria:
            self.lose(Invalid("Its rubric went out as notes for the marker."))
        return "\n".join(filter(None, [rubric.model_answer, *(f"• {each.text}" for each in rubric.criteria)]))

    def _enclose(self, picture: Picture) -> Enclosure | None:
        file = self._pictures.get(picture.attachment_id)
        if not file or not (frame := frame_of(file.content)):
            return None
        self.enclosed[name := f"{picture.attachment_id.hex}.{frame.format}"] = file.content
        return Enclosure(name, file.content, frame, picture.alt)


def tick_values(options: Sequence[Option]) -> list[float]:
    """What each tick adds to the mark. Other systems put no penalty on a wrong tick unless they are told to."""
    whole, wrong = sum(max(each.credit, 0) for each in options), sum(each.credit <= 0 for each in options)
    return [each.credit / whole if each.credit > 0 else each.credit or -1 / wrong for each in options]


def is_pattern(option: Option) -> bool:
    return "*" in option.text.replace("\\*", "")


def by_precedence(options: Sequence[Option]) -> list[Option]:
    """For systems where the first answer that fits is the one that counts."""
    return sorted(options, key=lambda each: (is_pattern(each), -each.credit))


def best_first(ranges: Sequence[kinds.Range]) -> list[kinds.Range]:
    return sorted(ranges, key=lambda each: -each.credit)
