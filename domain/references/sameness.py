"""Whether two records are of one work, and what they say together."""

from domain.references.identifiers import address_key
from domain.references.markup import folded
from domain.references.record import ItemKind, Name, Reference


def keys_of(reference: Reference) -> list[str]:
    """Two records of one work share at least one. Those that identify it come first."""
    is_online = reference.kind is not ItemKind.PAPER and reference.url
    keys = {
        "doi": reference.doi,
        "arxiv": reference.arxiv_id,
        "url": address_key(reference.url) if is_online else "",
        "title": f"{reference.year}:{_squeezed(reference.title)}",
    }
    return [f"{name}:{value}"[:300] for name, value in keys.items() if value]


def is_same(one: Reference, other: Reference) -> bool:
    if one.is_erratum != other.is_erratum:
        return False
    has_same_title = _squeezed(one.title) == _squeezed(other.title)
    if one.doi and other.doi:
        # Chapters are often exported with their book's DOI.
        return one.doi == other.doi and (has_same_title or "chapter" not in (one.type, other.type))
    if one.arxiv_id and other.arxiv_id:
        return one.arxiv_id == other.arxiv_id
    if ItemKind.PAPER not in (one.kind, other.kind) and one.url and other.url:
        return address_key(one.url) == address_key(other.url)
    first_authors = [[name.surname for name in each.people[:1]] for each in (one, other)]
    places = (one.volume, other.volume), (one.pages.partition("-")[0], other.pages.partition("-")[0])
    stand_apart = any(own and others and folded(own) != folded(others) for own, others in places)
    return has_same_title and one.year == other.year and first_authors[0] == first_authors[1] and not stand_apart


def merged(kept: Reference, other: Reference) -> Reference:
    """What `kept` says stands. The other fills its gaps, and gives fuller names."""
    fuller = {name: max(getattr(kept, name), getattr(other, name), key=_fullness) for name in ("authors", "editors")}
    is_dated_otherwise = kept.year and kept.year != other.year
    gaps = {
        name: value for name, value in other.as_json().items() if not (is_dated_otherwise and name in ("month", "day"))
    }
    return Reference.model_validate(gaps | kept.as_json() | fuller | {"extra": other.extra | kept.extra})


def _squeezed(title: str) -> str:
    return folded(title).replace(" ", "") or title


def _fullness(names: list[Name]) -> tuple[int, int]:
    return len(names), sum(len(each.given) > 4 and "." not in each.given for each in names)
