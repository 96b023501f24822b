"""Which licence some words name, and whether an organisation may use it."""

import re
from typing import NamedTuple

from domain.core.errors import Invalid

CC0, PUBLIC_DOMAIN, OWN_WORK = "CC0-1.0", "LicenseRef-Public-Domain", "LicenseRef-Own-Work"

_LABELS = {CC0: "CC0", PUBLIC_DOMAIN: "Public domain", OWN_WORK: "©"}
_SHORTENINGS = (
    (r"^.*creativecommons\.org/(?:licenses|publicdomain)/([a-z-]+)(/\d\.\d)?.*", r"cc \1 \2"),
    (r"[^a-z\d.]+", " "),
    (r"\b(?:licen[cs]e(?:ref)?|international|unported|generic|universal|dedication)\b", ""),
    (r"creative commons", "cc"),
    (r"attribution", "by"),
    (r"non ?commercial", "nc"),
    (r"share ?alike", "sa"),
    (r"no ?deriv\w*(?: works)?", "nd"),
)
_MENTION = re.compile(
    r"creativecommons\.org/(?:licenses|publicdomain)/[a-z-]+(?:/\d\.\d)?|\bCC0\b"
    r"|\bCC[- ](?:BY|Attribution)(?:[- ](?:NC|ND|SA|NonCommercial|NoDerivs|ShareAlike)\b)*(?:[- ]\d\.\d)?",
    re.I,
)


class Licence(NamedTuple):
    id: str  # as SPDX writes it, though a version may be lacking

    @property
    def label(self) -> str:
        return _LABELS.get(self.id) or re.sub(r"^CC-|-(?=\d)", lambda found: found[0][:-1] + " ", self.id)

    @property
    def url(self) -> str | None:
        if self.id == CC0:
            return "https://creativecommons.org/publicdomain/zero/1.0/"
        found = re.fullmatch(r"CC-(\D+)-(\d\.\d)", self.id)
        return f"https://creativecommons.org/licenses/{found[1].lower()}/{found[2]}/" if found else None

    @property
    def terms(self) -> frozenset[str]:
        return frozenset(self.id.split("-")) & {"BY", "NC", "ND", "SA"}

    def suits(self, *, is_commercial: bool) -> bool:
        return not (is_commercial and self.terms & {"NC", "ND"})


def named(words: str) -> Licence | None:
    """From an SPDX id, a Creative Commons address, or a name such as "CC Attribution-ShareAlike"."""
    short = words[:300].lower()
    for long, replacement in _SHORTENINGS:
        short = re.sub(long, replacement, short)
    short = " ".join(short.split())
    if re.fullmatch(r"cc ?(?:0|zero)(?: 1\.0)?(?: public domain)?", short):
        return Licence(CC0)
    if found := re.fullmatch(r"(?:cc )?(by(?: nc)?(?: sa| nd)?(?: (?:[1-4]\.0|2\.5))?)", short):
        return Licence("CC-" + found[1].upper().replace(" ", "-"))
    return {"public domain": Licence(PUBLIC_DOMAIN), "own work": Licence(OWN_WORK)}.get(short)


def mentioned_in(text: str) -> list[Licence]:
    """One for each set of terms, with its version if that is given anywhere."""
    found = sorted(filter(None, map(named, _MENTION.findall(text))), key=lambda each: len(each.id))
    return list({each.terms: each for each in found}.values())


def admitted(words: str, *, is_commercial: bool) -> Licence:
    if (licence := named(words)) is None:
        raise Invalid(
            "“{words}” isn't a licence that we know. Use CC0, CC BY or CC BY-SA, or mark it as your own work.",
            field="license",
            words=" ".join(words.split())[:80],
        )
    if not licence.suits(is_commercial=is_commercial):
        raise Invalid(
            "A commercial organisation can't use {licence} models. If yours isn't one, its admin can say so.",
            field="license",
            licence=licence.label,
        )
    return licence
