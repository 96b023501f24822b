"""The shapes that a mouth makes, named as a VRM character's expressions are."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import groupby


class Mouth(StrEnum):
    REST = "rest"
    SHUT = "shut"
    AA = "aa"
    EE = "ee"
    IH = "ih"
    OH = "oh"
    OU = "ou"


Cue = tuple[float, Mouth]  # from this share of the sound's length

_SOUNDS = {
    Mouth.AA: "aɑɐæʌɒαая",
    Mouth.EE: "eɛəɜɚᵻэе",
    Mouth.OH: "oɔøœоё",
    Mouth.OU: "uʊwyʉɹrую",
    Mouth.SHUT: "mbpfvмбпфв",
    Mouth.REST: "^$.,;:!?…—",
}
_SHAPES = {sound: shape for shape, sounds in _SOUNDS.items() for sound in sounds}


def cues_of(sounds: Iterable[tuple[str, float]]) -> list[Cue]:
    """From phonemes, or letters, and their lengths. A mark of stress or length is part of its neighbour."""
    timed: list[tuple[Mouth, float]] = []
    for sound, length in sounds:
        is_own = sound in _SHAPES or (sound.isalpha() and sound not in "ˈˌːʲ")
        timed.append((_SHAPES.get(sound, Mouth.IH) if is_own else timed[-1][0] if timed else Mouth.REST, length))
    total, passed, found = sum(length for _, length in timed) or 1, 0.0, []
    for shape, own in groupby(timed, lambda each: each[0]):
        found.append((round(passed / total, 4), shape))
        passed += sum(length for _, length in own)
    return found


def guessed(text: str) -> list[Cue]:
    """For a voice that gives no timings."""
    return cues_of((each, 3 if each in ".,;:!?" else 1) for each in f"^{text.lower()}")
