import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from domain.core.errors import Invalid
from domain.references import files
from domain.references.files import FileFormat
from domain.references.identifiers import arxiv_id_in, doi_in, repository_in
from domain.references.markup import from_tex
from domain.references.record import Entry, Name, ReadingStatus, Reference, Remark, distinct_tags
from domain.references.sameness import is_same, keys_of

BIBTEX = r"""% Encoding: UTF-8
@string{jt = "Journal of " # {Tides}}
@Article(one, Title = "The {M2} tide at {\"O}resund: 50% of \emph{all} range", journal = jt # " Letters",
  author = {van der Gauge, A. and {Harbour and Port Board} and N\'{u}{\~n}ez, Jr., B. and others}, year = 2001, month = mar,
  pages = {3--9}, doi = {https://doi.org/10.5555/A\_B}, keywords = {tides; gauges, coastal}, shelf = {B4})
@article{broken, title = {Never closed, year = 2002,

@whitepaper{one, title = {An unknown type with a used key}, title = {An unknown type}, date = {2003-04-05}}
@article{comma,
  title = {Lacks a comma}
  year = 2004}
% @article{old, title = {Commented out}}
@incollection{part, title = {A chapter}, crossref = {whole}, eprint = {2103.00001v3}, archivePrefix = {arXiv}}
@book{whole, title = {The book}, year = 2005, doi = {10.5555/book}}
@misc{nothing, year = 2006}
"""
RIS = """Provider: a database
TY  - JOUR
T1  - Tides &amp; <i>surges</i>
  over two lines
A1  - Gauge AB
KW  - first
second
PY  - 2001///
DA  - 2001/03/09/
SP  - 3
EP  - 9
ER  -
TI  - No beginning
ER  -
TY - HOLOGRAM
TI - No end, but another follows
TY  - BOOK
PY  - 1999
ER  -
TY  - JOUR
TI  - Cut off"""


def titles_and_lines(text):
    entries, faults = files.read(text)
    return [each.reference.title for each in entries], [each.line for each in faults]


def test_bibtex_as_people_write_it():
    titles = ["The M2 tide at Öresund: 50% of all range", "An unknown type", "A chapter", "The book"]
    assert titles_and_lines(BIBTEX) == (titles, [6, 9, 15])
    first, unknown, chapter, _ = files.read(BIBTEX).entries
    own = first.reference
    assert [each.shown for each in own.authors] == ["A. van der Gauge", "Harbour and Port Board", "B. Núñez Jr."]
    assert (own.container, own.year, own.month, own.pages, own.doi) == (
        "Journal of Tides Letters",
        2001,
        3,
        "3-9",
        "10.5555/a_b",
    )
    assert (first.tags, own.extra) == (["tides", "gauges, coastal"], {"bibtex:shelf": "B4"})
    assert (unknown.reference.type, unknown.reference.day) == ("document", 5)
    part = chapter.reference
    assert (part.container, part.year, part.doi, part.arxiv_id) == ("The book", 2005, "", "2103.00001")


def test_ris_as_databases_write_it():
    assert titles_and_lines(RIS) == (["Tides & surges over two lines", "No end, but another follows"], [13, 17, 20])
    first = files.read(RIS).entries[0]
    assert (first.tags, first.reference.authors) == (["first", "second"], [Name(family="Gauge", given="AB")])
    assert (first.reference.day, first.reference.pages) == (9, "3-9")


def test_a_word_processors_dashes_and_a_data_frames_years():
    assert files.read(RIS.replace("  - ", "  \N{EN DASH} ")).entries == files.read(RIS).entries
    item = {"title": "Tides", "issued": {"date-parts": [[2001.0, 3.0]]}}
    own = files.read(json.dumps([item])).entries[0].reference
    assert (own.year, own.month) == (2001, 3)


def test_a_broken_csl_item_costs_only_itself():
    items = [{"id": 1, "title": name, "author": [{"family": "Gauge"}], "issued": {"raw": "2001"}} for name in "ABC"]
    text = json.dumps([*items, 7], indent=2).replace('"B",', '"B"')
    assert titles_and_lines(text) == (["A", "C"], [14, 38])
    assert (
        titles_and_lines(json.dumps({"items": items})) == titles_and_lines(json.dumps(items)) == (["A", "B", "C"], [])
    )
    assert titles_and_lines(json.dumps(items[0])) == (["A"], [])


def test_other_files_and_huge_ones_are_refused(monkeypatch):
    with pytest.raises(Invalid, match="isn't BibTeX"):
        files.read("title,year\nTides,2001")
    monkeypatch.setattr(files, "MOST_ENTRIES", 2)
    with pytest.raises(Invalid, match="may hold 2"):
        files.read(RIS)


def test_strings_that_double_each_other_are_cut_off():
    doubling = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    assert titles_and_lines(f'@string{{s0 = "ha"}}\n{doubling}@misc{{a, title = s60}}') == ([], [62])


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"$\alpha$-decay \& R&D", "α-decay & R&D"),
        ("From $5 to $10, ~3 times", "From $5 to $10, ~3 times"),
        (r"\c{C}a {\l}\ss{} Fig.~2 ``x''", "Ça łß Fig. 2 “x”"),
        (r"a<b and c>d in \texttt{x\_y}", "a<b and c>d in x_y"),
    ],
)
def test_tex_becomes_plain_text(tex, plain):
    assert from_tex(tex) == plain


def test_identifiers_however_written():
    assert {*map(doi_in, ("doi:10.5555/A(1)b.", "(see 10.5555/a(1)b)", "https://doi.org/10.5555%2Fa(1)b?via=x"))} == {
        "10.5555/a(1)b"
    }
    assert {
        *map(
            arxiv_id_in,
            ("2103.00001v2", "arXiv: 2103.00001", "arxiv.org/pdf/2103.00001v1.pdf", "10.48550/arXiv.2103.00001"),
        )
    } == {"2103.00001"}
    assert {*map(arxiv_id_in, ("math.GT/0309136", "https://arxiv.org/abs/math/0309136v1"))} == {"math/0309136"}
    assert {*map(repository_in, ("o/n.js", "https://github.com/o/n.js/tree/main", "git@github.com:o/n.js.git"))} == {
        "o/n.js"
    }
    assert (arxiv_id_in("10.5555/2103.00001"), repository_in("o/.."), doi_in("10.5")) == ("", "", "")


@pytest.mark.parametrize(
    ("one", "other", "is_one"),
    [
        ({"doi": "10.5555/X"}, {"title": "Retitled", "doi": "https://doi.org/10.5555/x"}, True),
        ({"doi": "10.5555/x"}, {"title": "TIDES OF ÖRESUND.", "authors": [Name(family="van Gauge", given="A")]}, True),
        ({"arxiv_id": "2103.00001"}, {"title": "Retitled", "doi": "10.48550/arXiv.2103.00001"}, True),
        ({"doi": "10.5555/x"}, {"doi": "10.5555/y"}, False),
        ({"doi": "10.5555/x"}, {"doi": "10.5555/x", "title": "Erratum: Tides of Oresund"}, False),
        ({}, {"corrects": True}, False),
        ({}, {"year": 2002}, False),
        ({}, {"authors": [Name(family="Other")]}, False),
        ({"pages": "1-2"}, {"pages": "301"}, False),
        ({"doi": "10.5555/x", "type": "chapter"}, {"doi": "10.5555/x", "type": "chapter", "title": "Next"}, False),
        (
            {"type": "webpage", "url": "http://www.example.org/a/"},
            {"type": "webpage", "title": "New", "url": "https://example.org/a?utm_source=x"},
            True,
        ),
        ({"title": "Correction of tide tables", "doi": "10.5555/x"}, {"doi": "10.5555/x"}, True),
    ],
)
def test_which_records_are_one_work(one, other, is_one):
    usual = Reference(title="Tides of Oresund", year=2001, authors=[Name(family="Gauge")])
    one, other = usual.but(**one), usual.but(**other)
    assert is_same(one, other) == is_same(other, one) == is_one
    assert not is_one or set(keys_of(one)) & set(keys_of(other))


AWKWARD = st.lists(
    st.sampled_from([*'ab Zé{}\\%$&#_~^"@,;=-<>/\n漢', " and ", "ER  - ", "<i>", "&amp;", "@a("]), max_size=8
).map("".join)
WORDS = AWKWARD.map(lambda text: f"x{text}")
NAMES = st.lists(st.builds(Name, family=WORDS, given=AWKWARD, suffix=AWKWARD), max_size=2)
TEXTS = ("container", "publisher", "volume", "pages", "url", "isbn", "issn", "abstract", "note")
REFERENCES = st.builds(
    Reference,
    title=WORDS,
    key=WORDS,
    type=st.sampled_from(["article-journal", "chapter", "thesis", "software", "hologram"]),
    authors=NAMES,
    editors=NAMES,
    year=st.none() | st.integers(1, 2100),
    month=st.none() | st.integers(1, 12),
    day=st.none() | st.integers(1, 28),
    doi=st.sampled_from(["", "10.5555/a_b%c"]),
    arxiv_id=st.sampled_from(["", "math/0309136"]),
    corrects=st.booleans(),
    extra=st.dictionaries(
        st.sampled_from(["bibtex:x", "bibtex:title", "bibtex:@", "ris:M3", "ris:TY", "ris:U5", "csl:PMID"]),
        WORDS,
        max_size=2,
    ),
    **dict.fromkeys(TEXTS, AWKWARD),
)
ENTRIES = st.builds(
    Entry,
    reference=REFERENCES,
    tags=st.lists(WORDS, max_size=2).map(distinct_tags),
    status=st.sampled_from(ReadingStatus),
    collections=st.lists(st.lists(WORDS, min_size=1, max_size=2), max_size=2),
    notes=st.lists(st.builds(Remark, markdown=WORDS, quote=AWKWARD), max_size=1),
)


@pytest.mark.parametrize("kind", FileFormat)
@settings(max_examples=150, deadline=None, derandomize=True, phases=[Phase.generate])
@given(entries=st.lists(ENTRIES, min_size=1, max_size=2, unique_by=lambda each: each.reference.key.lower()))
def test_writing_and_reading_loses_nothing(kind, entries):
    assert files.read(files.write(kind, entries)) == (entries, [])


@pytest.mark.parametrize("kind", FileFormat)
def test_an_ordinary_paper_needs_no_field_of_our_own(kind):
    own = Reference(
        title="The RMSE of 5% & Ö",
        type="article-journal",
        year=2001,
        month=3,
        pages="3-9",
        doi="10.5555/x",
        container="Tides",
    )
    own = own.but(arxiv_id="2103.00001", authors=[Name(family="van Gauge", given="A."), Name(family="Port Board")])
    assert "%7B" not in files.write(kind, [Entry(reference=own, tags=["tides", "gauges"])])


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.sampled_from([BIBTEX, RIS, json.dumps([{"title": "A", "author": [{"family": "B"}]}] * 2, indent=1)]), st.data()
)
def test_a_damaged_file_never_crashes_the_reader(text, data):
    for _ in range(3):
        at = data.draw(st.integers(20, len(text)))
        text = text[:at] + data.draw(AWKWARD) + text[at + data.draw(st.integers(0, 9)) :] + " " * 20
    try:
        entries, faults = files.read(text)
    except Invalid:
        return
    assert all(each.reference.title for each in entries)
    assert all(1 <= each.line <= text.count("\n") + 1 for each in faults)
