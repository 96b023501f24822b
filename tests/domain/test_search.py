import random
from uuid import UUID

import pytest

from domain.ai import encoders
from domain.core.principal import GUEST, Role
from domain.ingestion.placing import Placer
from domain.ingestion.reading import ReadBlock
from domain.materials.entities import Edition
from domain.materials.kinds import BLOCK_SEPARATOR, BlockKind, Format
from domain.search import keywords
from domain.search.chunking import Chunker
from domain.search.entities import Chunk
from domain.search.parents import Outline, make_parents
from domain.search.scope import scope_of
from domain.search.sentences import MAX_SENTENCE, split_sentences
from tests.support.documents import NOTES
from tests.support.product import refusal

NOBODY = UUID(int=1)
EDITION = Edition(organization_id=NOBODY, material_id=NOBODY, file_id=NOBODY, format=Format.TEXT, language="en")


async def test_search_finds_by_meaning_across_languages_and_by_inflected_words(author):
    await author.ingest("notes.md", NOTES)
    await author.ingest("маяк.txt", "Смотрители маяков зажигают лампы на закате и гасят их утром.".encode("cp1251"))
    assert "Diesel" in (await author.search("Где заправить лодку топливом?"))[0]["text"]
    assert "Смотрители" in (await author.search("смотритель маяка"))[0]["text"]


async def test_a_rare_word_outweighs_a_common_one_said_often(product, author):
    texts = ["Boats, boats and more boats.", "A cormorant dives here.", *(f"Boats use berth {n}." for n in range(8))]
    await author.ingest("log.md", "\n\n".join(f"# {n}\n\n{text}" for n, text in enumerate(texts)).encode())
    async with product.runtime.work(GUEST.joining(UUID(author.organization), Role.ADMIN)) as work:
        best = await keywords.best(work, await scope_of(work, UUID(author.course)), "boat cormorants", 2)
        assert [(await work.session.get(Chunk, each)).text for each in best] == [texts[1], texts[0]]


async def test_a_query_is_only_ever_text(author):
    await author.ingest("notes.md", NOTES)
    for query in ("'; DROP TABLE chunks; --", "fee & !(dock | :*", "%s :query \\", "the", "fee\x00", "🙂"):
        assert len(await author.search(query)) == 3
    for query, first in ((" ", 5), ("x" * 2001, 5), ("fee", 0), ("fee", 101)):
        assert (await refusal(author.search(query, first))).code == "INVALID"


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Lo et al. (2020) read 30.5M files, e.g. papers.³", "Dr. Reed agreed."]),
        ("en", ["2. Ask J. R. Hartley.", "Then leave."]),
        ("en", ["(3) Check the pump every day.", "Write the date down."]),
        ("en", ["• Flares expire after three years.", "Hand old ones in."]),
        ("ru", ["Причал закрыт, т. е. швартоваться нельзя.", "Ждите утра."]),
        ("zh", ["船停了。", "风很大。"]),
    ],
)
def test_sentences_end_where_a_reader_would_end_them(language, sentences):
    text = ("" if language == "zh" else " ").join(sentences)
    assert [text[start:end] for start, end in split_sentences(text, language)] == sentences


@pytest.mark.parametrize("seed", range(20))
async def test_chunks_fit_the_window_and_hold_every_word_once_at_its_true_offset(product, seed):
    rng = random.Random(seed)
    words = ["Tide", "rope.", "harbour,", "😀", "漢字。", "3.5", "Мыс!", "x" * 600, "a.", "(b)"]
    read = [
        ReadBlock(
            kind=rng.choice(list(BlockKind)),
            level=rng.randint(1, 3),
            text=" ".join(rng.choices(words, k=rng.choice([1, 4, 90]))),
        )
        for _ in range(25)
    ]
    blocks, ruler = list(map(Placer(EDITION).place, read)), await encoders.ruler(product.runtime)
    chunks = await Chunker(EDITION, "Harbour handbook", ruler).cut(blocks)
    assert max(await ruler.count([chunk.in_context(chunk.text) for chunk in chunks])) <= ruler.window == 126
    whole, covered = BLOCK_SEPARATOR.join(block.text for block in read), []
    for chunk in chunks:
        assert whole[chunk.start_offset :].startswith(chunk.text)
        assert all(0 < end - start <= MAX_SENTENCE for start, end in chunk.sentences)
        covered += [chunk.start_offset + at for start, end in chunk.sentences for at in range(start, end)]
    assert len(covered) == len(set(covered))
    body = (at for b in blocks if b.kind is not BlockKind.HEADING for at in range(b.start_offset, b.end_offset))
    assert {at for at in body if not whole[at].isspace()} <= set(covered)


@pytest.mark.parametrize("seed", range(20))
def test_parents_are_400_to_800_tokens_and_hold_every_child(seed):
    rng = random.Random(seed)
    children = [
        Outline(10 * at, 10 * at + 9, rng.randint(5, 110), rng.choice([None] * 6 + [1, 2]), rng.random() < 0.5)
        for at in range(rng.randint(30, 200))
    ]
    parents = make_parents(EDITION, children)
    assert all(400 <= parent.token_count <= 800 for parent in parents[:-1])
    assert 300 <= parents[-1].token_count <= 800
    assert [parent.start_offset - 1 for parent in parents[1:]] == [parent.end_offset for parent in parents[:-1]]
    assert sum(parent.token_count for parent in parents) == sum(child.tokens for child in children)


async def test_a_passage_carries_its_title_and_headings_and_its_parent_is_its_section(author):
    def section(title):
        return f"## {title}\n\n" + " ".join(
            f"On day {day} the {title.lower()} log was checked at dawn." for day in range(40)
        )

    await author.ingest(
        "file-0001.md", "\n\n".join(["# Port diary", *map(section, ("Tide", "Fuel", "Waste"))]).encode()
    )
    search = (
        'query($id: ID!) { search(corpusId: $id, query: "fuel log", first: 1) { context parent { text tokenCount } } }'
    )
    [found] = await author.query(search, id=author.course)
    assert (found["context"], found["parent"]["text"]) == ("Port diary. Fuel", section("Fuel").removeprefix("## "))
    assert 400 <= found["parent"]["tokenCount"] <= 800


async def test_a_passage_with_the_very_words_comes_first_even_if_the_reranker_dislikes_it(author, monkeypatch):
    async def rerank(_meter, _query, texts):
        return [-6 if "Marlin" in text else -4 for text in texts]

    await author.ingest("notes.md", NOTES)
    monkeypatch.setattr(encoders, "rerank", rerank)
    assert ["Marlin" in (await author.search(query))[0]["text"] for query in ("marlin  services", "Marl")] == [
        True,
        False,
    ]


async def test_filters_narrow_a_search_by_material_kind_and_language(author):
    notes = await author.ingest("notes.md", NOTES)
    russian = await author.ingest("плата.txt", "Плата за швартовку вносится в конторе порта каждое утро.".encode())
    document = 'query($id: ID!, $by: SearchFilter) { search(corpusId: $id, query: "mooring fee", filter: $by) { material { id } } }'
    for by, expected in (
        ({}, [notes, russian]),
        ({"materialIds": [notes["id"], "nonsense"]}, [notes]),
        ({"formats": ["TEXT"]}, [russian]),
        ({"languages": ["ru"]}, [russian]),
        ({"languages": ["ru"], "formats": ["MARKDOWN"]}, []),
    ):
        found = await author.query(document, id=author.course, by=by)
        assert {each["material"]["id"] for each in found} == {each["id"] for each in expected}


async def test_words_are_found_in_writing_that_has_no_spaces(product, author):
    await author.ingest("港.md", "# 一\n\n灯塔每十二秒闪三次。\n\n# 二\n\n柴油在码头出售。".encode())
    async with product.runtime.work(GUEST.joining(UUID(author.organization), Role.ADMIN)) as work:
        [best] = await keywords.best(work, await scope_of(work, UUID(author.course)), "哪里有柴油", 5)
        assert (await work.session.get(Chunk, best)).text == "柴油在码头出售。"
