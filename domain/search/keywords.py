"""BM25 over Postgres's stemmed terms. `ts_rank` would do less well: it ignores how rare a term is."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa

from domain.core.work import UnitOfWork
from domain.materials.entities import Edition

# fmt: off
_DICTIONARIES = {
    "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek", "en": "english", "es": "spanish",
    "eu": "basque", "fi": "finnish", "fr": "french", "ga": "irish", "hi": "hindi", "hu": "hungarian", "hy": "armenian",
    "id": "indonesian", "it": "italian", "lt": "lithuanian", "nb": "norwegian", "ne": "nepali", "nl": "dutch",
    "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian", "sv": "swedish",
    "ta": "tamil", "tr": "turkish",
}
# fmt: on

_INDEX = sa.text("""
    UPDATE chunks SET (terms, term_count) = (
        SELECT found, (SELECT coalesce(sum(cardinality(positions)), 0) FROM unnest(found))
        FROM to_tsvector(dictionary::regconfig, concat_ws(' ', context, written_context, text)) AS found
    )
    WHERE edition_id = :edition AND start_offset BETWEEN :first AND :last
""")

_RANK = sa.text("""
    WITH asked AS MATERIALIZED (
        SELECT dictionary, tsvector_to_array(to_tsvector(dictionary::regconfig, :query)) AS lexemes
        FROM unnest(CAST(:dictionaries AS text[])) AS dictionary
    ), corpus AS MATERIALIZED (
        SELECT count(*) AS size, avg(term_count)::float AS mean_length FROM chunks WHERE edition_id = ANY(:editions)
    ), hits AS (
        SELECT id, start_offset, term_count, cardinality(hit.positions) AS frequency,
               count(*) OVER (PARTITION BY hit.lexeme) AS spread
        FROM chunks JOIN asked USING (dictionary),
             unnest(ts_filter(setweight(terms, 'A', lexemes), '{a}')) AS hit
        WHERE edition_id = ANY(:editions)
    )
    SELECT id FROM hits, corpus
    GROUP BY id, start_offset
    ORDER BY sum(
        ln(1 + (size - spread + 0.5)::float / (spread + 0.5))
        * frequency * (:k1 + 1) / (frequency + :k1 * (1 - :b + :b * term_count / mean_length))
    ) DESC, start_offset
    LIMIT :count
""")


def dictionary_for(language: str | None) -> str:
    return _DICTIONARIES.get(language or "", "simple")


async def index(work: UnitOfWork, edition_id: UUID, first_offset: int = 0, last_offset: int = 2**31 - 1) -> None:
    await work.execute(_INDEX, {"edition": edition_id, "first": first_offset, "last": last_offset})


async def best(work: UnitOfWork, editions: Sequence[Edition], query: str, count: int) -> list[UUID]:
    values = {
        "editions": [edition.id for edition in editions],
        "dictionaries": sorted({dictionary_for(edition.language) for edition in editions}),
        "query": query,
        "count": count,
        "k1": 1.2,
        "b": 0.75,
    }
    return list((await work.execute(_RANK, values)).scalars())
