"""BM25 over Postgres's stemmed terms. `ts_rank` would do less well: it ignores how rare a term is.

A query reads only its own terms' postings. They are kept by edition, so rarity is judged among exactly the materials
that the caller may see.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

import numpy as np
import sqlalchemy as sa

from domain.core.work import UnitOfWork
from domain.search.scope import Scope

K1, B = 1.2, 0.75
OCCURRENCE = np.dtype([("offset", ">i4"), ("frequency", ">i2"), ("length", ">i2")])

# fmt: off
_DICTIONARIES = {
    "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek", "en": "english", "es": "spanish",
    "eu": "basque", "fi": "finnish", "fr": "french", "ga": "irish", "hi": "hindi", "hu": "hungarian", "hy": "armenian",
    "id": "indonesian", "it": "italian", "lt": "lithuanian", "nb": "norwegian", "ne": "nepali", "nl": "dutch",
    "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian", "sv": "swedish",
    "ta": "tamil", "tr": "turkish",
}
# fmt: on

# Chinese, Japanese and Thai have no spaces for the parser to split at, so each character is a term.
_UNSPACED = {"unspaced": "([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff])"}

_STEM_CHUNKS = sa.text(r"""
    UPDATE chunks SET (terms, term_count) = (
        SELECT found, (SELECT coalesce(sum(cardinality(positions)), 0) FROM unnest(found))
        FROM to_tsvector(
            dictionary::regconfig,
            regexp_replace(concat_ws(' ', context, written_context, text), :unspaced, ' \1 ', 'g')
        ) AS found
    )
    WHERE edition_id = :edition
""")
_INVERT = sa.text("""
    INSERT INTO postings (edition_id, term, organization_id, occurrences)
    SELECT edition_id, lexeme, organization_id, string_agg(
        int4send(start_offset) || int2send(cardinality(positions)::int2) || int2send(term_count::int2), ''
    )
    FROM chunks, unnest(terms) WHERE edition_id = :edition GROUP BY edition_id, lexeme, organization_id
""")
_COUNT = sa.text("""
    UPDATE editions SET (chunk_count, term_count) = (
        SELECT count(*), coalesce(sum(term_count), 0) FROM chunks WHERE edition_id = :edition
    ) WHERE id = :edition
""")
_POSTINGS = sa.text(r"""
    SELECT term, edition_id, occurrences FROM postings
    WHERE edition_id = ANY(:editions) AND term = ANY(CAST((
        SELECT tsvector_to_array(
            to_tsvector(CAST(:dictionary AS regconfig), regexp_replace(:query, :unspaced, ' \1 ', 'g'))
        )
    ) AS text[]))
""")
_CHUNKS_AT = sa.text("""
    SELECT id FROM unnest(CAST(:editions AS uuid[]), CAST(:offsets AS integer[]))
        WITH ORDINALITY AS wanted (edition_id, start_offset, place)
    JOIN chunks USING (edition_id, start_offset) ORDER BY place
""")
_STEMS = sa.text("""
    SELECT word, array_to_string(tsvector_to_array(to_tsvector(CAST(:dictionary AS regconfig), word)), ' ')
    FROM unnest(CAST(:words AS text[])) AS word
""")


def dictionary_for(language: str | None) -> str:
    return _DICTIONARIES.get(language or "", "simple")


async def stems_of(work: UnitOfWork, words: Sequence[str], language: str | None) -> dict[str, str]:
    """A word too common to search for has an empty stem."""
    rows = await work.execute(_STEMS, {"words": list(words), "dictionary": dictionary_for(language)})
    return {row[0]: row[1] for row in rows}


async def index(work: UnitOfWork, edition_id: UUID) -> None:
    edition = {"edition": edition_id}
    await work.execute(_STEM_CHUNKS, edition | _UNSPACED)
    for statement in (sa.text("DELETE FROM postings WHERE edition_id = :edition"), _INVERT, _COUNT):
        await work.execute(statement, edition)


async def best(work: UnitOfWork, scope: Scope, query: str, count: int) -> list[UUID]:
    postings = await _postings(work, scope, query)
    if not postings:
        return []
    numbers = {edition_id: number for number, edition_id in enumerate(scope.edition_ids)}
    size = scope.chunk_count
    mean_length = sum(each.term_count for each in scope.editions) / size or 1
    places, gains = [], []
    for own in postings.values():
        found = np.frombuffer(b"".join(own.values()), OCCURRENCE)
        editions = np.repeat(
            [numbers[each] for each in own], [len(each) // OCCURRENCE.itemsize for each in own.values()]
        )
        rarity = np.log(1 + (size - len(found) + 0.5) / (len(found) + 0.5))
        frequency = found["frequency"]
        places.append(editions.astype(np.int64) << 32 | found["offset"])
        gains.append(rarity * frequency * (K1 + 1) / (frequency + K1 * (1 - B + B * found["length"] / mean_length)))
    chunks, which = np.unique(np.concatenate(places), return_inverse=True)
    leaders = chunks[_highest(np.bincount(which, np.concatenate(gains)), count)].tolist()
    wanted = {
        "editions": [scope.editions[place >> 32].edition_id for place in leaders],
        "offsets": [place & 0xFFFFFFFF for place in leaders],
    }
    return list((await work.execute(_CHUNKS_AT, wanted)).scalars())


async def _postings(work: UnitOfWork, scope: Scope, query: str) -> dict[str, dict[UUID, bytes]]:
    """The query is stemmed once for each language among the materials."""
    by_dictionary = defaultdict(list)
    for edition in scope.editions:
        by_dictionary[dictionary_for(edition.language)].append(edition.edition_id)
    postings: defaultdict[str, dict[UUID, bytes]] = defaultdict(dict)
    for dictionary, editions in by_dictionary.items():
        asked = {"editions": editions, "dictionary": dictionary, "query": query, **_UNSPACED}
        for term, edition_id, occurrences in await work.execute(_POSTINGS, asked):
            postings[term][edition_id] = occurrences
    return postings


def _highest(scores: Any, count: int) -> Any:
    """Their places, best first, and the earlier of two equals first."""
    [among] = np.nonzero(scores >= np.partition(scores, -min(count, len(scores)))[-min(count, len(scores))])
    return among[np.argsort(-scores[among], kind="stable")][:count]
